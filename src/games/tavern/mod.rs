//! Creative Tavern (暁ゲーム工房, 2018), reconstructed: one player picks an action and all perform it.
//!
//! The five actions, the bot's priorities and the bonus mask come from the engineer's article at
//! gamemarket.jp/blog/97567. Every card and number is assumed. The rules are in `docs/games/tavern.md`.

mod board;
mod cards;
mod display;
mod features;
mod glossary;
mod house;
mod moves;
mod offers;
mod pantry;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod words;

use super::wording::english_unless_read;
use cards::Decks;
use house::House;
use lab_engine::{
    ActionId, AgentKind, Choose, FeatureId, Field, Game, GameInfo, Host, Invalid, Kind, Measures, Metric, Outcome,
    Param, Playable, Seat, SeatSet, Settings, Unit, Value,
};
use lab_text::language::tr;
use rules::Table;
use state::{Action, Decision, MAX_PLAYERS, Move, State};

/// What each seat's three bits of `bonus` give, lowest first.
const BONUSES: [&str; 3] = ["marketing", "ingredient", "tile"];

const CAVEAT: &str = "A reconstruction with assumed cards and numbers, not the boxed game.";

/// The rules in force.
pub struct Tavern {
    players: usize,
    bonus: u16,
    display: usize,
    hand_limit: i16,
    move_range: u8,
    tile_points: i32,
    rotate_start: bool,
    max_rounds: u32,
    decks: Decks,
}

pub fn info() -> GameInfo {
    let seat_fields = |seat| BONUSES.map(|bonus| Field::new(format!("seat{seat}"), bonus));
    let bonus = Kind::Packed((1..=MAX_PLAYERS).flat_map(seat_fields).collect());
    let mut params = vec![
        Param::new("bonus", bonus, 0, "starting bonuses, three bits a seat, seat 1 lowest"),
        Param::int("display", 4, 1..=display::MAX_DISPLAY as i64, "face-up customers"),
        Param::int("hand_limit", 7, 0..=50, "ingredients kept after upkeep"),
        Param::int("move_range", 2, 0..=48, "steps in a move"),
        Param::int("tile_points", 1, 0..=100, "points for laying a tile"),
        Param::flag("rotate_start", true, "whether the start player moves on each round"),
        Param::int("max_rounds", 60, 1..=1000, "a game still going after this many rounds is capped"),
    ];
    params.extend(cards::params());
    let order = Kind::choice(&Action::NAMES).list(5..=5);
    let order = Param::new("order", order, Value::list(Action::NAMES), "the five actions, favourite first");
    let mut metrics = vec![Metric::new("score", Unit::Amount, "final points").per_seat()];
    metrics.extend(
        Action::NAMES.map(|name| Metric::new(&format!("{name}_picks"), Unit::Amount, &format!("{name} picks a game"))),
    );
    GameInfo {
        summary: "One player picks an action and everyone performs it".to_owned(),
        caveat: Some(CAVEAT.to_owned()),
        params,
        agents: vec![AgentKind::new("house", "the engineer's bot: goes for what the customers ask for", vec![order])],
        default_agent: "house".to_owned(),
        metrics,
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("tavern", "Creative Tavern", 2..=MAX_PLAYERS))
    }
}

impl Tavern {
    pub fn new(players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let (bonus, display): (u16, usize) = (rules.int("bonus"), rules.int("display"));
        let masks = 1 << (BONUSES.len() * players);
        if bonus >= masks {
            return Err(Invalid::new(tr!(
                "bonus {bonus} gives something to an empty seat",
                "ボーナス {bonus} には、いないプレイヤーの分が含まれています"
            ))
            .help(tr!(
                "with {players} players, `bonus` goes from 0 to {}",
                "{players}人のとき、`bonus` は0から{}までです",
                masks - 1
            ))
            .under("bonus"));
        }
        let decks = Decks::new(rules)?;
        let customers = decks.customers.pile.len();
        if customers < display {
            return Err(Invalid::new(tr!(
                "{customers} customers cannot fill a display of {display}",
                "客が{customers}枚では、{display}枚を公開できません"
            ))
            .help(tr!("add customers, or lower `display`", "客を増やすか、`display` を減らしてください"))
            .under("customers"));
        }
        Ok(Self {
            players,
            bonus,
            display,
            hand_limit: rules.int("hand_limit"),
            move_range: rules.int("move_range"),
            tile_points: rules.int("tile_points"),
            rotate_start: rules.flag("rotate_start"),
            max_rounds: rules.int("max_rounds"),
            decks,
        })
    }
}

impl Game for Tavern {
    type State = State;
    type Move = Move;
    type Bot = House;

    const ALWAYS_ENDS: bool = true;

    #[inline(always)]
    fn start(&self, host: &mut impl Host) -> State {
        let mut state = State::new(self);
        Table { rules: self, state: &mut state, host, choose: |_: &State, _, _: &mut _| None }.set_up();
        self.play_on(&mut state, host, |_, _, _| None);
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.decision != Decision::Over).then_some(state.actor)
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        self.list_moves(state, moves);
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        let mut chosen = Some(chosen);
        self.play_on(state, host, |_, _, _| chosen.take());
    }

    fn outcome(&self, state: &State) -> Outcome {
        if state.display.len() == self.display {
            return Outcome::Capped;
        }
        Outcome::Won(SeatSet::best(self.players, |seat| (state.player(seat).score, state.player(seat).hand.size())))
    }

    fn rounds(&self, state: &State) -> u32 {
        state.round
    }

    fn score(&self, state: &State, seat: Seat) -> f64 {
        state.player(seat).score.into()
    }

    fn describe(&self, state: &State, chosen: Move) -> String {
        english_unless_read(|| self.move_words(state, chosen))
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| self.table_words(state))
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        let players = || Seat::all(self.players).map(|seat| state.player(seat));
        for kind in pantry::Ingredient::all() {
            count(kind.name(), players().map(|player| player.hand.count(kind) as u32).sum());
        }
        count("tiles", state.laid.count() as u32 - 1);
        count("marketing cards", players().map(|player| u32::from(player.held)).sum());
    }

    fn bot(&self, _kind: &str, settings: &Settings) -> Result<House, Invalid> {
        House::new(settings)
    }

    #[inline(always)]
    fn measure(&self, state: &State, measures: &mut impl Measures) {
        Seat::all(self.players).for_each(|seat| measures.value(self.score(state, seat)));
        state.picks.iter().for_each(|&picks| measures.value(picks.into()));
    }

    fn action(&self, _state: &State, chosen: Move) -> ActionId {
        ActionId(features::MoveKind::of(chosen) as usize)
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.state_feature(state, feature).into()
    }

    fn move_feature(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        self.feature_of_move(state, chosen, feature).into()
    }

    fn check(&self, state: &State) -> Result<(), String> {
        state.check(self)
    }
}

impl Playable for Tavern {
    #[inline(always)]
    fn play_on<H: Host>(&self, state: &mut State, host: &mut H, choose: impl Choose<Self, H>) {
        Table { rules: self, state, host, choose }.play();
    }
}
