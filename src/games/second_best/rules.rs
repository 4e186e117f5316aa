//! Who has won, and which moves may be vetoed.

use lab_engine::Settings;
use lab_solve::{ChoiceRule, Exact};

use super::board::{Board, Colour, STONES};

/// The rules that bear on who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rules {
    pub(super) choice: ChoiceRule,
    pub(super) double_line_wins: bool,
}

impl Rules {
    pub(super) fn new(rules: &Settings) -> Self {
        let veto = rules.flag("veto");
        let choice = ChoiceRule { rank: 1 + usize::from(veto), worst_stands: veto && !rules.flag("veto_sole_move") };
        Self { choice, double_line_wins: rules.text("double_line") == "mover_wins" }
    }

    /// The result for the side to move, if a line has ended the game.
    #[inline(always)]
    pub(super) fn judge_lines(self, board: Board, next: Colour) -> Option<Exact> {
        match (board.has_line(next), board.has_line(next.other())) {
            (false, false) => None,
            (true, false) => Some(Exact::Win(0)),
            (true, true) if !self.double_line_wins => Some(Exact::Win(0)),
            (_, true) => Some(Exact::Loss(0)),
        }
    }

    /// The winner, if the game is over with `next` to move.
    #[inline]
    pub(super) fn winner(self, board: Board, next: Colour) -> Option<Colour> {
        match self.judge_lines(board, next) {
            Some(Exact::Win(_)) => Some(next),
            Some(_) => Some(next.other()),
            None => {
                (board.stones() == STONES && self.choice.among(board.steps(next).len()).is_none()).then(|| next.other())
            }
        }
    }
}
