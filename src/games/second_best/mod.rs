//! Second Best: stack stones on a ring, while your opponent may veto your first choice on every turn.
//!
//! The rules are in `docs/games/second_best.md`. It was first solved by `mat-der-D/second-best-analysis`.

mod analysis;
mod board;
mod census;
mod glossary;
mod index;
mod perfect;
mod solved;
#[cfg(test)]
mod tests;

pub use analysis::analyse;

use super::wording::english_unless_read;
use board::{Board, Colour, STONES, Step};
use lab_engine::{
    ActionId, AgentKind, FeatureId, Game, GameInfo, Host, Invalid, Measures, Metric, Outcome, Pace, Param, Playable,
    Seat, SeatSet, Settings, Unit, terms,
};
use lab_solve::{Choice, Exact};
use lab_text::language::tr;
use perfect::Perfect;

terms! {
    enum MoveKind {
        Place = "place": "place a stone",
        Shift = "move": "move a top stone to a linked spot",
        Accept = "accept": "let the proposed move stand",
        Veto = "veto": "reject the proposed move",
    }
}

terms! {
    enum Feature {
        Plies = "plies": "moves that have stood so far",
        Vetoed = "vetoed": "1 if my first choice has just been vetoed",
        ProposalWins = "proposal_wins": "1 if the move proposed to me would end the game in its maker's favour",
    }
}

terms! {
    enum MoveFeature {
        Wins = "wins": "place, move: 1 if it wins at once, should it stand",
        Loses = "loses": "place, move: 1 if it loses at once, should it stand",
    }
}

pub fn info() -> GameInfo {
    GameInfo {
        summary: "Make a line on a ring of stacks, though your first choice can always be vetoed".to_owned(),
        params: vec![
            Param::flag("veto", true, "whether the opponent may reject a move"),
            Param::flag("veto_sole_move", true, "whether a player's only move may be rejected, so that they lose"),
            Param::choice(
                "double_line",
                &["mover_wins", "mover_loses"],
                "the result of a move that gives both colours a line",
            ),
            Param::int("max_plies", 1000, 1..=30_000, "a game still going after this many moves is capped"),
        ],
        agents: vec![
            AgentKind::new("perfect", "plays and vetoes by the exact solution", Vec::new()).paced(Pace::Moderate),
        ],
        default_agent: "mcts".to_owned(),
        metrics: vec![
            Metric::new("plies", Unit::Amount, "moves that stood"),
            Metric::new("veto_rate", Unit::Rate, "the share of turns with a veto").ratio(),
        ],
        actions: MoveKind::terms(),
        features: Feature::terms(),
        move_features: MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("second_best", "Second Best", 2..=2))
    }
}

/// The rules that bear on who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rules {
    choice: Choice,
    double_line_wins: bool,
}

impl Rules {
    fn new(rules: &Settings) -> Self {
        let veto = rules.flag("veto");
        let choice = Choice { rank: 1 + usize::from(veto), worst_stands: veto && !rules.flag("veto_sole_move") };
        Self { choice, double_line_wins: rules.text("double_line") == "mover_wins" }
    }

    /// The result for the side to move, if a line has ended the game.
    #[inline(always)]
    fn judge_lines(self, board: Board, next: Colour) -> Option<Exact> {
        match (board.has_line(next), board.has_line(next.other())) {
            (false, false) => None,
            (true, false) => Some(Exact::Win(0)),
            (true, true) if !self.double_line_wins => Some(Exact::Win(0)),
            (_, true) => Some(Exact::Loss(0)),
        }
    }

    /// The winner, if the game is over with `next` to move.
    fn winner(self, board: Board, next: Colour) -> Option<Colour> {
        match self.judge_lines(board, next) {
            Some(Exact::Win(_)) => Some(next),
            Some(_) => Some(next.other()),
            None => {
                (board.stones() == STONES && self.choice.among(board.steps(next).len()).is_none()).then(|| next.other())
            }
        }
    }
}

pub struct SecondBest {
    rules: Rules,
    max_plies: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Step),
    Accept,
    Veto,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    /// The opponent is to accept or veto this.
    Proposed(Step),
    /// The mover is to play anything but this.
    Vetoed(Step),
    /// With the winner, unless it was capped.
    Over(Option<Colour>),
}

#[derive(Clone, Debug)]
pub struct State {
    board: Board,
    plies: u32,
    vetoes: u32,
    phase: Phase,
}

impl State {
    fn mover(&self) -> Colour {
        Colour::after(self.plies)
    }
}

impl SecondBest {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        Ok(Self { rules: Rules::new(rules), max_plies: rules.int("max_plies") })
    }

    fn can_be_vetoed(&self, state: &State) -> bool {
        let Choice { rank, worst_stands } = self.rules.choice;
        state.phase == Phase::Open && rank > 1 && !(worst_stands && state.board.steps(state.mover()).len() == 1)
    }

    fn winner_after(&self, state: &State, step: Step) -> Option<Colour> {
        self.rules.winner(state.board.after(state.mover(), step), state.mover().other())
    }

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
        match (Feature::at(feature.0), state.phase) {
            (Feature::Plies, _) => state.plies.into(),
            (Feature::Vetoed, Phase::Vetoed(_)) => 1.0,
            (Feature::ProposalWins, Phase::Proposed(step)) => {
                (self.winner_after(state, step) == Some(state.mover())).into()
            }
            _ => 0.0,
        }
    }

    fn move_feature(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        let Move::Step(step) = chosen else { return 0.0 };
        let side = if MoveFeature::at(feature.0) == MoveFeature::Wins { state.mover() } else { state.mover().other() };
        (self.winner_after(state, step) == Some(side)).into()
    }

    fn check(&self, state: &State) -> Result<(), String> {
        let whole =
            Board::parse(&state.board.to_string())? == state.board && state.board.stones() == state.plies.min(STONES);
        if whole { Ok(()) } else { Err("a stone is lost or doubled".to_owned()) }
    }
}

impl Playable for SecondBest {}
