//! What every game must do, whatever its rules.

mod positions;
mod require;
mod ways;

use lab_engine::{Fault, GameInfo, Playable};
use lab_text::language::tr;

use super::simulator::Simulator;
use super::{Series, Translator};
use require::require;

impl<G: Playable> Simulator<G> {
    /// Plays one game with every check on, and says whether it finished rather than being capped.
    pub fn conform(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<bool, Fault> {
        // A replay goes first, so that a fault is one that `lab replay` shows.
        // Nobody reads it, so it goes without the glossary, which is slow.
        let first = self.tell(info, series, index, &Translator::default());
        if let Some(fault) = first.fault {
            return Err(Fault::new(fault));
        }
        let second = self.tell(info, series, index, &Translator::default());
        require(
            first == second,
            &tr!("the same seed gave two different games", "同じシードなのに、違うゲームになりました"),
        )?;
        let finished = positions::check(self, info, series, index)?;
        ways::check(self, series, index)?;
        Ok(finished)
    }
}
