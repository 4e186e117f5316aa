//! Flip 7, by the official rules: flip cards for points, and stop before a number repeats.
//!
//! The six study agents follow `2222-42/flip7_strategy`. The rules are in `docs/games/flip7.md`.

mod advisor;
mod bots;
mod cards;
mod features;
mod glossary;
mod hand;
mod odds;
mod rules;
mod state;
mod targeting;
#[cfg(test)]
mod tests;
mod to_win;
mod words;

use super::wording::english_unless_read;
pub use advisor::advisor;
use bots::Bot;
use cards::{Card, Cards, Counts};
use lab_engine::{
    ActionId, Choose, FeatureId, Game, GameInfo, Host, Invalid, MAX_SEATS, Measures, Metric, Outcome, Param, Playable,
    Seat, SeatSet, Settings, Unit,
};
use state::{Decision, Move, State};

/// The rules in force.
pub struct Flip7 {
    players: usize,
    target: i32,
    seven_bonus: i32,
    max_rounds: u32,
    deck: Counts,
    /// `deck` as a pile.
    full_pile: Cards,
}

pub fn info() -> GameInfo {
    let copies = |name, card: &str| Param::int(name, 3, 0..=cards::MAX_ACTION_COPIES as i64, &format!("{card} cards"));
    GameInfo {
        summary: "Flip cards for points, and stop before a number repeats".to_owned(),
        usual_players: 4,
        params: vec![
            Param::int("target", 200, 1..=100_000, "banked points that end the game"),
            Param::int("flip7_bonus", 15, 0..=1000, "points for seven different numbers"),
            Param::int("modifier_copies", 1, 0..=10, "copies of each of +2, +4, +6, +8, +10 and x2"),
            copies("freeze_copies", "Freeze"),
            copies("flip_three_copies", "Flip Three"),
            copies("second_chance_copies", "Second Chance"),
            Param::int("max_rounds", 1000, 1..=10_000, "a game still going after this many rounds is capped"),
        ],
        agents: bots::kinds(),
        default_agent: "expected_value".to_owned(),
        metrics: vec![
            Metric::new("bust_rate", Unit::Rate, "the share of hands that bust").ratio(),
            Metric::new("flip7_rate", Unit::Rate, "the share of hands that reach seven numbers").ratio(),
            Metric::new("points_per_round", Unit::Amount, "points banked by one player in one round").ratio(),
        ],
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("flip7", "Flip 7", 1..=MAX_SEATS))
    }
}

impl Flip7 {
    pub fn new(players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let deck = Counts::of(|card| match card {
            Card::FREEZE => rules.int("freeze_copies"),
            Card::FLIP_THREE => rules.int("flip_three_copies"),
            Card::SECOND_CHANCE => rules.int("second_chance_copies"),
            _ => card.number().map_or_else(|| rules.int("modifier_copies"), |number| number.max(1)),
        });
        Ok(Self {
            players,
            target: rules.int("target"),
            seven_bonus: rules.int("flip7_bonus"),
            max_rounds: rules.int("max_rounds"),
            deck,
            full_pile: deck.pile(),
        })
    }
}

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
    const QUICK_FEATURES: usize = features::Feature::RiskThree as usize;

    #[inline(always)]
    fn play_on<H: Host>(&self, state: &mut State, host: &mut H, choose: impl Choose<Self, H>) {
        self.play(state, host, choose);
    }
}
