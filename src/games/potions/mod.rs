//! Potions: CodinGame's Fall Challenge 2020, by the rules of its top leagues. Two witches move at once.
//!
//! The rules are in `docs/games/potions.md`.

mod bots;
mod cards;
mod features;
mod glossary;
mod protocol;
mod rules;
mod state;
mod stock;
#[cfg(test)]
mod tests;
mod words;

use super::wording::english_unless_read;
use bots::Bot;
use cards::{Decks, MAX_CARDS, numbers};
use lab_engine::{
    ActionId, CardId, Contest, FeatureId, Game, GameInfo, Host, Invalid, Kind, Measures, Metric, Outcome, Param,
    Playable, Seat, SeatSet, Settings, Unit, Value,
};
use lab_text::language::tr;
use state::{MAX_ROW, Move, State, Urgency};
use stock::{Change, MAX_CAPACITY, MAX_CHANGE, Stock, TIERS};

/// The rules in force.
pub struct Potions {
    decks: Decks,
    capacity: i32,
    starting_stock: Stock,
    /// Each seat's extra starting spells.
    handed: [Vec<CardId>; 2],
    tome_size: usize,
    order_slots: usize,
    urgency: [Urgency; 2],
    potions_to_end: u32,
    max_turns: u32,
    ingredient_points: i32,
}

pub fn info() -> GameInfo {
    let pair =
        |name, default: [i64; 2], help| Param::new(name, Kind::Int(0..=100).list(2..=2), Value::list(default), help);
    let mut params = vec![
        Param::int("potions_to_end", 6, 1..=50, "the game ends once a player has brewed this many"),
        Param::int("max_turns", 100, 1..=1000, "the game ends after this turn"),
        Param::int("capacity", 10, 1..=MAX_CAPACITY, "ingredients that an inventory holds"),
        Param::new(
            "inventory",
            Kind::Int(0..=MAX_CHANGE).list(TIERS..=TIERS),
            Value::list([3, 0, 0, 0]),
            "at the start, by tier",
        ),
        Param::int("tome_size", 6, 0..=MAX_ROW as i64, "face-up spells"),
        Param::int("order_slots", 5, 1..=MAX_ROW as i64, "face-up orders"),
        pair("urgency_bonus", [3, 1], "extra points for the first and the second order"),
        pair("urgency_uses", [4, 4], "how often each of those bonuses is paid"),
        Param::int("ingredient_points", 1, 0..=100, "points at the end for each ingredient above tier 0"),
        Param::new(
            "starting_spells",
            Kind::Int(0..=MAX_CARDS as i64 - 1).list(0..=16).list(0..=2),
            Value::list::<Value>([]),
            "for each seat, the numbers of tome spells that it starts with a copy of",
        ),
    ];
    params.extend(cards::params());
    GameInfo {
        summary: "Two witches learn spells and race to brew the same orders".to_owned(),
        params,
        agents: bots::kinds(),
        default_agent: "first_order".to_owned(),
        metrics: vec![
            Metric::new("score", Unit::Amount, "final points").per_seat(),
            Metric::new("potions", Unit::Amount, "potions that one player brews"),
            Metric::new("spells_learnt", Unit::Amount, "spells that one player learns"),
        ],
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        pace: lab_engine::Pace::Moderate,
        ..glossary::added_to(GameInfo::new("potions", "Potions", 2..=2))
    }
}

impl Potions {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let handed: [Vec<CardId>; 2] = std::array::from_fn(|seat| {
            let listed = rules.value("starting_spells").items().get(seat).map_or(&[][..], Value::items);
            listed.iter().filter_map(Value::as_int).map(|id| CardId(id as u8)).collect()
        });
        let decks = Decks::new(rules, handed[0].len().max(handed[1].len()))?;
        if let Some(unknown) = handed.iter().flatten().find(|spell| spell.index() >= decks.tome_cards) {
            return Err(Invalid::new(tr!("the tome has no spell {}", "魔導書に呪文{}はありません", unknown.0))
                .help(tr!(
                    "its {} spells are numbered from 0",
                    "{}枚の呪文には、0から番号が付いています",
                    decks.tome_cards
                ))
                .under("starting_spells"));
        }
        let capacity = rules.int("capacity");
        let starting_stock =
            Stock::empty(capacity).after(Change::of(numbers(rules.value("inventory")))).ok_or_else(|| {
                Invalid::new(tr!(
                    "the starting `inventory` does not fit a `capacity` of {capacity}",
                    "最初の `inventory` が、`capacity` の{capacity}個に収まりません"
                ))
                .help(tr!("lower the one or raise the other", "`inventory` を減らすか、`capacity` を増やしてください"))
                .under("capacity")
            })?;
        let [points, uses] = ["urgency_bonus", "urgency_uses"].map(|name| numbers::<2>(rules.value(name)));
        Ok(Self {
            decks,
            capacity,
            starting_stock,
            handed,
            tome_size: rules.int("tome_size"),
            order_slots: rules.int("order_slots"),
            urgency: [0, 1].map(|position| Urgency { points: points[position], uses: uses[position] }),
            potions_to_end: rules.int("potions_to_end"),
            max_turns: rules.int("max_turns"),
            ingredient_points: rules.int("ingredient_points"),
        })
    }

    fn spells_learnt(&self, state: &State) -> u32 {
        let known: usize =
            state.witches.iter().zip(&self.handed).map(|(witch, handed)| witch.book.len() - handed.len()).sum();
        (known - 2 * self.decks.basic().count()) as u32
    }

    fn legal_for(&self, state: &State, player: usize, moves: &mut impl Extend<Move>) {
        self.each_action(state, player, |action| moves.extend([action]));
        moves.extend([Move::Wait]);
    }
}

impl Game for Potions {
    type State = State;
    type Move = Move;
    type Bot = Bot;

    const ALWAYS_ENDS: bool = true;

    fn start(&self, host: &mut impl Host) -> State {
        self.set_up(host)
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        (!state.over).then(|| Seat::new(state.actor()))
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        self.legal_for(state, state.actor(), moves);
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        match state.pending.take() {
            Some(first) => self.resolve(state, [first, chosen], host),
            None => state.pending = Some(chosen),
        }
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::Won(SeatSet::best(2, |seat| self.final_score(&state.witches[seat.index()])))
    }

    fn rounds(&self, state: &State) -> u32 {
        state.turns + u32::from(!state.over)
    }

    fn score(&self, state: &State, seat: Seat) -> f64 {
        self.final_score(&state.witches[seat.index()]).into()
    }

    fn describe(&self, state: &State, chosen: Move) -> String {
        english_unless_read(|| self.move_words(state, chosen))
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| self.table_words(state))
    }

    fn is_secret(&self, state: &State, _: Move) -> bool {
        state.pending.is_none()
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        let held = state.witches.iter().flat_map(|witch| witch.stock.tiers());
        count("ingredients", held.chain(state.tome.iter().map(|page| page.pile)).sum::<i32>() as u32);
        count("learnt spells", self.spells_learnt(state));
    }

    fn bot(&self, kind: &str, settings: &Settings) -> Result<Bot, Invalid> {
        Ok(Bot::new(self, kind, settings))
    }

    fn measure(&self, state: &State, measures: &mut impl Measures) {
        Seat::all(2).for_each(|seat| measures.value(self.score(state, seat)));
        measures.ratio(state.witches.iter().map(|witch| witch.brewed).sum::<u32>().into(), 2);
        measures.ratio(self.spells_learnt(state).into(), 2);
    }

    fn action(&self, _: &State, chosen: Move) -> ActionId {
        ActionId(features::MoveKind::of(chosen) as usize)
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.state_feature(state, feature)
    }

    fn move_feature(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        self.feature_of_move(state, chosen, feature).into()
    }

    fn resample_hidden(&self, state: &mut State, seat: Seat, host: &mut impl Host) {
        if seat != Seat::FIRST && state.pending.is_some() {
            let mut moves = Vec::new();
            self.legal_for(state, 0, &mut moves);
            state.pending = Some(moves[host.roll("pending move", moves.len())]);
        }
    }

    fn check(&self, state: &State) -> Result<(), String> {
        let fits = |stock: Stock| stock.tiers().iter().sum::<i32>() + stock.room() == self.capacity;
        let shown = state.tome.len() + state.tome_deck.len();
        let (gone, learnt) = (self.decks.tome.len() - shown, self.spells_learnt(state) as usize);
        let whole = state.witches.iter().all(|witch| fits(witch.stock)) && (gone..=2 * gone).contains(&learnt);
        if whole { Ok(()) } else { Err("an ingredient or a spell is lost or doubled".to_owned()) }
    }
}

impl Playable for Potions {
    fn contest(&self) -> Option<&dyn Contest<Self>> {
        Some(self)
    }
}
