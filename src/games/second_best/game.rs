//! The game as the engine plays it.

use lab_engine::{ActionId, FeatureId, Game, Host, Invalid, Measures, Outcome, Playable, Seat, SeatSet, Settings};
use lab_solve::ChoiceRule;
use lab_text::language::tr;

use super::board::{Board, STONES, Step};
use super::config::SecondBest;
use super::features::MoveKind;
use super::perfect::Perfect;
use super::state::{Move, Phase, State};
use crate::wording::english_unless_read;

impl SecondBest {
    #[inline]
    fn can_be_vetoed(&self, state: &State) -> bool {
        let ChoiceRule { rank, worst_stands } = self.rules.choice;
        state.phase == Phase::Open && rank > 1 && !(worst_stands && state.board.steps(state.mover()).len() == 1)
    }

    #[inline]
    fn let_stand(&self, state: &mut State, step: Step, host: &mut impl Host) {
        let winner = self.winner_after(state, step);
        state.board = state.board.after(state.mover(), step);
        state.plies += 1;
        state.phase = if winner.is_some() || state.plies == self.max_plies { Phase::Over(winner) } else { Phase::Open };
        host.narrate(|| format!("  {}", state.board));
    }
}

impl Game for SecondBest {
    type State = State;
    type Move = Move;
    type Bot = Perfect;

    const ALWAYS_ENDS: bool = true;

    fn start(&self, _: &mut impl Host) -> State {
        State { board: Board::EMPTY, plies: 0, vetoes: 0, phase: Phase::Open }
    }

    fn turn(&self, state: &State) -> Option<Seat> {
        match state.phase {
            Phase::Over(_) => None,
            Phase::Proposed(_) => Some(Seat::new(state.mover().other() as usize)),
            Phase::Open | Phase::Vetoed(_) => Some(Seat::new(state.mover() as usize)),
        }
    }

    fn legal_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        if let Phase::Proposed(_) = state.phase {
            return moves.extend([Move::Accept, Move::Veto]);
        }
        state.board.each_step(state.mover(), |step| {
            moves.extend((state.phase != Phase::Vetoed(step)).then_some(Move::Step(step)))
        });
    }

    fn apply(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        match (chosen, state.phase) {
            (Move::Step(step), _) if self.can_be_vetoed(state) => state.phase = Phase::Proposed(step),
            (Move::Step(step), _) | (Move::Accept, Phase::Proposed(step)) => self.let_stand(state, step, host),
            (Move::Veto, Phase::Proposed(step)) => {
                (state.phase, state.vetoes) = (Phase::Vetoed(step), state.vetoes + 1)
            }
            (Move::Accept | Move::Veto, _) => {}
        }
    }

    fn outcome(&self, state: &State) -> Outcome {
        let Phase::Over(Some(winner)) = state.phase else { return Outcome::Capped };
        Outcome::Won(SeatSet::only(Seat::new(winner as usize)))
    }

    fn rounds(&self, state: &State) -> u32 {
        state.plies.div_ceil(2)
    }

    /// There are no points: only the winner has any standing.
    fn score(&self, state: &State, seat: Seat) -> f64 {
        self.outcome(state).share(seat)
    }

    fn describe(&self, state: &State, chosen: Move) -> String {
        english_unless_read(|| match chosen {
            Move::Step(step) if self.can_be_vetoed(state) => tr!("proposes {step}", "{step} を提案する"),
            Move::Step(step) => tr!("plays {step}", "{step} を指す"),
            Move::Accept => tr!("accepts", "認める"),
            Move::Veto => tr!("vetoes", "待った"),
        })
    }

    fn view(&self, state: &State, _: Seat) -> String {
        english_unless_read(|| {
            let proposal = if let Phase::Proposed(step) = state.phase {
                tr!(". Proposed: {step}", "。提案された手: {step}")
            } else {
                String::new()
            };
            tr!(
                "Stacks, each from the bottom (seat 1 is B): {}{proposal}",
                "各マスの石（下から順。1番手は B）: {}{proposal}",
                state.board
            )
        })
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        count("stones", state.board.stones());
    }

    fn bot(&self, _: &str, _: &Settings) -> Result<Perfect, Invalid> {
        Ok(Perfect::default())
    }

    fn measure(&self, state: &State, measures: &mut impl Measures) {
        measures.value(state.plies.into());
        measures.ratio(state.vetoes.into(), state.plies);
    }

    fn action(&self, _: &State, chosen: Move) -> ActionId {
        ActionId(match chosen {
            Move::Step(Step { from: None, .. }) => MoveKind::Place,
            Move::Step(_) => MoveKind::Shift,
            Move::Accept => MoveKind::Accept,
            Move::Veto => MoveKind::Veto,
        } as usize)
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.state_feature(state, feature)
    }

    fn move_feature(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        self.feature_of_move(state, chosen, feature)
    }

    fn check(&self, state: &State) -> Result<(), String> {
        let whole =
            Board::parse(&state.board.to_string())? == state.board && state.board.stones() == state.plies.min(STONES);
        if whole { Ok(()) } else { Err("a stone is lost or doubled".to_owned()) }
    }
}

impl Playable for SecondBest {
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = true;
}
