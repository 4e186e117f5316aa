//! The game as the engine plays it.

use lab_engine::{
    ActionId, Contest, FeatureId, Game, Host, Invalid, Measures, Outcome, Playable, Seat, SeatSet, Settings,
};
use lab_text::language::tr;

use super::bots::Bot;
use super::config::Blackjack;
use super::features::MoveKind;
use super::rules::{Move, Phase, State};
use crate::wording::english_unless_read;

impl Game for Blackjack {
    type State = State;
    type Move = Move;
    type Bot = Bot;

    const ALWAYS_ENDS: bool = true;

    fn start(&self, _: &mut impl Host) -> State {
        self.set_up()
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        (state.phase != Phase::Over).then_some(Seat::FIRST)
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        match state.phase {
            Phase::Betting => moves.extend((0..=self.highest_bet(state)).map(Move::Bet)),
            _ => moves.extend([Move::Hit, Move::Stand]),
        }
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        self.play(state, chosen, host);
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::Won(if state.chips > self.chips { SeatSet::only(Seat::FIRST) } else { SeatSet::EMPTY })
    }

    fn rounds(&self, state: &State) -> u32 {
        state.hand
    }

    fn score(&self, state: &State, _: Seat) -> f64 {
        state.chips.into()
    }

    fn describe(&self, _: &State, chosen: Move) -> String {
        english_unless_read(|| match chosen {
            Move::Bet(bet) => tr!("bets {bet}", "ベット {bet}"),
            Move::Hit => tr!("hits", "ヒット"),
            Move::Stand => tr!("stands", "スタンド"),
        })
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| {
            let heading = tr!(
                "Hand {} of {}, with {} chips and a streak of {}",
                "ハンド{}（全{}回）、チップ{}枚、{}連勝中",
                state.hand,
                self.hands,
                state.chips,
                state.streak
            );
            if state.phase != Phase::Playing {
                return heading;
            }
            tr!(
                "{heading}\nFor a bet of {}, {}",
                "{heading}\nベット{}枚、{}",
                state.bet,
                self.hands_words(state, self.face_up(state))
            )
        })
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        count("chips", state.chips);
        count("cards on the table", (state.player.cards.len() + state.dealer.cards.len()) as u32);
    }

    fn bot(&self, kind: &str, settings: &Settings) -> Result<Bot, Invalid> {
        Bot::new(self, kind, settings)
    }

    fn measure(&self, state: &State, measures: &mut impl Measures) {
        measures.ratio(state.wins.into(), state.hand);
        measures.ratio((state.chips + state.staked - self.chips).into(), state.staked);
        measures.value(state.chips.into());
        measures.value((state.chips == 0).into());
    }

    fn action(&self, _: &State, chosen: Move) -> ActionId {
        ActionId(match chosen {
            Move::Bet(_) => MoveKind::Bet,
            Move::Hit => MoveKind::Hit,
            Move::Stand => MoveKind::Stand,
        } as usize)
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.state_feature(state, feature)
    }

    fn move_feature(&self, _: &State, chosen: Move, _: FeatureId) -> f64 {
        if let Move::Bet(bet) = chosen { bet.into() } else { 0.0 }
    }

    fn resample_hidden(&self, state: &mut State, _: Seat, host: &mut impl Host) {
        self.redeal_hidden(state, host);
    }

    fn check(&self, state: &State) -> Result<(), String> {
        let dealt = state.player.cards.iter().chain(&state.dealer.cards);
        let whole = dealt.fold(self.table.shoe, |shoe, &card| shoe.without(card)) == state.shoe;
        if whole { Ok(()) } else { Err("a card is lost or doubled".to_owned()) }
    }
}

impl Playable for Blackjack {
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = true;

    fn contest(&self) -> Option<&dyn Contest<Self>> {
        Some(self)
    }
}
