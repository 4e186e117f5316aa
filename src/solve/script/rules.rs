//! The rules that a solver works with, on one thread or on all.

use lab_engine::{Abstraction, Expandable, Expansion, Position};
use rayon::prelude::*;

use super::refusal::Unsolved;

/// Hears how many more positions have been expanded. It gives false to stop the solver.
pub type Watcher<'a> = &'a (dyn Fn(u64) -> bool + Sync);

pub trait Rules {
    /// This thread's.
    fn own(&self) -> &dyn Expandable;

    /// The results are in the order of the positions, and the first obstacle among them is the one that is given.
    fn expand_all(&self, abstraction: &Abstraction, positions: &[&Position]) -> Result<Vec<Expansion>, Unsolved>;
}

pub struct OnThisThread<'a>(pub &'a dyn Expandable);

impl Rules for OnThisThread<'_> {
    fn own(&self) -> &dyn Expandable {
        self.0
    }

    fn expand_all(&self, abstraction: &Abstraction, positions: &[&Position]) -> Result<Vec<Expansion>, Unsolved> {
        positions.iter().map(|position| Ok(self.0.expand(abstraction, Some(position))?)).collect()
    }
}

/// Work on some positions with one thread's rules.
pub type Expanding<'a> = &'a dyn Fn(&dyn Expandable) -> Result<Vec<Expansion>, Unsolved>;

pub struct OnAllThreads<'a> {
    pub own: &'a dyn Expandable,
    /// Builds the same rules on the thread that calls it, and has them do the work.
    pub elsewhere: &'a (dyn Fn(Expanding<'_>) -> Result<Vec<Expansion>, Unsolved> + Sync),
    pub watcher: Watcher<'a>,
}

impl Rules for OnAllThreads<'_> {
    fn own(&self) -> &dyn Expandable {
        self.own
    }

    fn expand_all(&self, abstraction: &Abstraction, positions: &[&Position]) -> Result<Vec<Expansion>, Unsolved> {
        let elsewhere = self.elsewhere;
        let expand = |part: &[&Position]| elsewhere(&|rules| OnThisThread(rules).expand_all(abstraction, part));
        let part_size = positions.len().div_ceil(4 * rayon::current_num_threads()).max(1);
        let parts: Vec<_> = positions.par_chunks(part_size).map(expand).collect();
        let mut expansions = Vec::with_capacity(positions.len());
        for part in parts {
            expansions.append(&mut part?);
        }
        if (self.watcher)(positions.len() as u64) { Ok(expansions) } else { Err(Unsolved::Interrupted) }
    }
}
