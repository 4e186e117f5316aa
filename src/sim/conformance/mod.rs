//! What every game must do, whatever its rules.

mod positions;
mod ways;

use super::Series;
use super::simulator::Simulator;
use crate::engine::{Fault, Game, GameInfo};

impl<G: Game> Simulator<G> {
    /// Plays one game with every check on, and says whether it finished rather than being capped.
    pub fn conform(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<bool, Fault> {
        // A replay goes first, so that a fault is one that `lab replay` shows.
        let first = self.replay(info, series, index);
        if let Some(fault) = first.fault {
            return Err(Fault::new(fault));
        }
        require(first == self.replay(info, series, index), "the same seed gave two different games")?;
        let finished = positions::check(self, info, series, index)?;
        ways::check(self, series, index)?;
        Ok(finished)
    }
}

fn require(holds: bool, problem: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(problem)) }
}
