//! The game as the engine plays it.

use lab_engine::{
    ActionId, Choose, FeatureId, Game, Host, Invalid, Measures, Outcome, Playable, Seat, SeatSet, Settings,
};

use super::board::Space;
use super::config::Tavern;
use super::house::House;
use super::rules::Table;
use super::state::{Decision, Move, State};
use super::{features, pantry};
use crate::wording::english_unless_read;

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
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = true;

    #[inline(always)]
    fn play_on<H: Host>(&self, state: &mut State, host: &mut H, choose: impl Choose<Self, H>) {
        Table { rules: self, state, host, choose }.play();
    }

    fn choosable_cards(&self) -> Vec<&str> {
        self.decks.marketing.names().chain(self.decks.customers.names()).chain(self.decks.tiles.names()).collect()
    }

    fn chosen_card(&self, state: &State, chosen: Move) -> Option<&str> {
        match chosen {
            Move::Serve(slot) => Some(self.decks.customers.name(state.display.card(slot))),
            Move::Play(position) => Some(self.decks.marketing.name(state.me().marketing[usize::from(position)])),
            Move::Walk(space) if space != Space::START => Some(self.decks.tiles.name(state.tiles_at[space.index()])),
            _ => None,
        }
    }
}
