//! What is on the table, and whose decision it is.

use super::board::{Board, Colour, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Step),
    Accept,
    Veto,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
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
    pub(super) board: Board,
    pub(super) plies: u32,
    pub(super) vetoes: u32,
    pub(super) phase: Phase,
}

impl State {
    #[inline]
    pub(super) fn mover(&self) -> Colour {
        Colour::after(self.plies)
    }
}
