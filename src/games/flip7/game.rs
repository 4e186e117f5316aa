//! The game as the engine plays it.

use lab_engine::{
    ActionId, Choose, FeatureId, Game, Host, Invalid, Measures, Outcome, Playable, Seat, SeatSet, Settings,
};

use super::bots::Bot;
use super::cards::Card;
use super::config::Flip7;
use super::state::{Decision, Move, State};
use super::{features, words};
use crate::wording::english_unless_read;

impl Game for Flip7 {
    type State = State;
    type Move = Move;
    type Bot = Bot;

    #[inline(always)]
    fn start(&self, host: &mut impl Host) -> State {
        let mut state = State::new(self);
        self.begin_round(&mut state, host);
        self.play_on(&mut state, host, |_, _, _| None);
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.decision != Decision::Over).then_some(state.actor)
    }

    #[inline(always)]
    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        match state.decision {
            Decision::HitOrStay if state.hand().may_stay() => moves.extend([Move::Hit, Move::Stay]),
            Decision::HitOrStay => moves.extend([Move::Hit]),
            _ => state.list_targets(moves),
        }
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        let mut chosen = Some(chosen);
        self.play_on(state, host, |_, _, _| chosen.take());
    }

    #[inline]
    fn outcome(&self, state: &State) -> Outcome {
        self.winner(state).map_or(Outcome::Capped, |winner| Outcome::Won(SeatSet::only(winner)))
    }

    fn rounds(&self, state: &State) -> u32 {
        state.round
    }

    /// What is banked, and the hand too while its player is still in.
    fn score(&self, state: &State, seat: Seat) -> f64 {
        f64::from(state.banked(seat) + if state.active.contains(seat) { state.hand_of(seat).score() } else { 0 })
    }

    fn describe(&self, state: &State, chosen: Move) -> String {
        english_unless_read(|| words::move_words(state, chosen))
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| self.table_words(state))
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        let on_table = state.on_table();
        count("cards on the table", Card::all().map(|card| u32::from(on_table.count(card))).sum());
    }

    fn bot(&self, kind: &str, settings: &Settings) -> Result<Bot, Invalid> {
        Ok(Bot::new(kind, settings))
    }

    #[inline(always)]
    fn measure(&self, state: &State, measures: &mut impl Measures) {
        let hands = state.round * self.players as u32;
        measures.ratio(state.busts.into(), hands);
        measures.ratio(state.sevens.into(), hands);
        measures.ratio(Seat::all(self.players).map(|seat| state.banked(seat)).sum::<i32>().into(), hands);
    }

    #[inline(always)]
    fn action(&self, _state: &State, chosen: Move) -> ActionId {
        ActionId(features::MoveKind::of(chosen) as usize)
    }

    #[inline(always)]
    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.state_feature(state, feature)
    }

    fn move_feature(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        self.feature_of_move(state, chosen, feature)
    }

    fn check(&self, state: &State) -> Result<(), String> {
        state.check(self)
    }
}

impl Playable for Flip7 {
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = true;
    const QUICK_FEATURES: usize = features::Feature::RiskThree as usize;

    #[inline(always)]
    fn play_on<H: Host>(&self, state: &mut State, host: &mut H, choose: impl Choose<Self, H>) {
        self.play(state, host, choose);
    }
}
