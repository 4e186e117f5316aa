//! How a run is made. None of it changes a figure.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::folders::Place;
use lab_learn::PlayerCache;
use lab_run::{Progress, Runner};

static NEVER: AtomicBool = AtomicBool::new(false);

/// Where a run goes, and who hears of it. By default it stays in memory and is silent.
#[derive(Clone)]
#[must_use]
pub struct RunOptions<'a> {
    pub place: Option<Place>,
    pub progress: &'a dyn Progress,
    pub interrupt: &'a AtomicBool,
    /// Empties the ledger first.
    pub fresh: bool,
    pub per_game: bool,
    pub slurm: Option<SlurmOptions>,
}

#[derive(Clone)]
pub struct SlurmOptions {
    /// The tasks of each job array.
    pub tasks: u32,
    pub sbatch: Vec<String>,
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        Self { place: None, progress: &(), interrupt: &NEVER, fresh: false, per_game: false, slurm: None }
    }
}

impl<'a> RunOptions<'a> {
    /// Writes `ROOT/results/NAME` and `ROOT/plots/NAME` as `lab run` does, and reuses the games stored there.
    pub fn saved_in(self, root: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { place: Some(Place { root: root.into(), name: name.into() }), ..self }
    }

    /// Tells `progress` how the run is going.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Stops soon after `interrupt` is raised. A saved run can then be resumed.
    pub fn interrupt(self, interrupt: &'a AtomicBool) -> Self {
        Self { interrupt, ..self }
    }

    /// It keeps its players with the run at `place`.
    pub fn school<'b>(&self, place: Option<&'b Place>) -> PlayerCache<'b>
    where
        'a: 'b,
    {
        let run = place.map(|place| (place.root.as_path(), place.name.as_str()));
        PlayerCache { run, progress: self.progress, stop: self.interrupt }
    }

    pub fn runner(&self) -> Runner<'a> {
        Runner::new(self.progress, self.interrupt)
    }
}
