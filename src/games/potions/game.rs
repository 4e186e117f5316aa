//! The game as the engine plays it.

use lab_engine::{
    ActionId, Contest, FeatureId, Game, Host, Invalid, Measures, Outcome, Playable, Seat, SeatSet, Settings,
};

use super::bots::Bot;
use super::config::Potions;
use super::features;
use super::state::{Move, State};
use super::stock::Stock;
use crate::wording::english_unless_read;

impl Potions {
    fn spells_learnt(&self, state: &State) -> u32 {
        let known: usize =
            state.witches.iter().zip(&self.handed).map(|(witch, handed)| witch.book.len() - handed.len()).sum();
        (known - 2 * self.decks.basic().count()) as u32
    }

    #[inline]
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
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = true;

    fn choosable_cards(&self) -> Vec<&str> {
        let spells = self.decks.spells.iter().map(|spell| spell.name.as_str());
        spells.chain(self.decks.orders.iter().map(|order| order.name.as_str())).collect()
    }

    fn chosen_card(&self, state: &State, chosen: Move) -> Option<&str> {
        let spell = match chosen {
            Move::Brew(order) => return Some(&self.decks.orders[order.index()].name),
            Move::Learn(spell) => spell,
            Move::Cast { slot, .. } => state.witches[state.actor()].book[usize::from(slot)].spell,
            Move::Rest | Move::Wait | Move::Disqualified => return None,
        };
        Some(&self.decks.spells[spell.index()].name)
    }

    fn contest(&self) -> Option<&dyn Contest<Self>> {
        Some(self)
    }
}
