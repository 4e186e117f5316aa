//! How a run tells of itself while it works.

/// Hears how a run is going, from any of its threads. `()` hears nothing.
pub trait Progress: Sync {
    /// About this many games lie ahead.
    fn begin(&self, _games: u64) {}

    /// This many more than that turn out to be needed.
    fn extend(&self, _games: u64) {}

    /// Games of this stage, such as "search" or "confirmation", are about to be played. It is said often.
    fn stage(&self, _name: &'static str) {}

    /// This many more games have been played.
    fn played(&self, _games: u64) {}

    /// The same on another machine. They are later [reused](Progress::reused) too.
    fn played_elsewhere(&self, _games: u64) {}

    /// This many more games were found stored, and need not be played.
    fn reused(&self, _games: u64) {}

    /// No more games will be counted.
    fn end(&self) {}

    /// A solver has been through this many positions, of so many if that is known.
    fn solving(&self, _positions: u64, _of: Option<u64>) {}

    /// The solver has stopped.
    fn end_solving(&self) {}

    /// Something that the user should know now, such as why nothing is happening.
    fn note(&self, _message: &str) {}

    /// Something that is amiss, but does not stop the run.
    fn warn(&self, _message: &str) {}
}

impl Progress for () {}
