//! The rules in force, read from the settings.

use lab_engine::{Invalid, Settings};

use super::board::{Colour, Step};
use super::rules::Rules;
use super::state::State;

/// The rules in force.
pub struct SecondBest {
    pub(super) rules: Rules,
    pub(super) max_plies: u32,
}

impl SecondBest {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        Ok(Self { rules: Rules::new(rules), max_plies: rules.int("max_plies") })
    }

    #[inline(always)]
    pub(super) fn winner_after(&self, state: &State, step: Step) -> Option<Colour> {
        self.rules.winner(state.board.after(state.mover(), step), state.mover().other())
    }
}
