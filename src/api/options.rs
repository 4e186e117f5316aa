//! How a run is made. None of it changes a figure.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use lab_learn::PlayerCache;
use lab_run::{Progress, Runner};

use super::folders::RunLocation;

static NEVER: AtomicBool = AtomicBool::new(false);

/// Where a run goes, and who hears of it. By default it stays in memory and is silent.
#[derive(Clone)]
#[must_use]
pub struct RunOptions<'a> {
    #[doc(hidden)]
    pub location: Option<RunLocation>,
    #[doc(hidden)]
    pub progress: &'a dyn Progress,
    #[doc(hidden)]
    pub interrupt: &'a AtomicBool,
    /// Empties the ledger first.
    #[doc(hidden)]
    pub fresh: bool,
    #[doc(hidden)]
    pub per_game: bool,
    /// Whether to time a few games first, and say how long the run will take.
    #[doc(hidden)]
    pub forecasts: bool,
    #[doc(hidden)]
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
        Self {
            location: None,
            progress: &(),
            interrupt: &NEVER,
            fresh: false,
            per_game: false,
            forecasts: false,
            slurm: None,
        }
    }
}

impl<'a> RunOptions<'a> {
    /// Writes `ROOT/results/NAME` and `ROOT/plots/NAME` as `lab run` does, and reuses the games stored there.
    pub fn saved_in(self, root: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { location: Some(RunLocation { root: root.into(), name: name.into() }), ..self }
    }

    /// Tells `progress` how the run is going.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Stops soon after `interrupt` is raised. A saved run can then be resumed.
    pub fn interrupt(self, interrupt: &'a AtomicBool) -> Self {
        Self { interrupt, ..self }
    }

    /// It keeps its players with the run at `location`.
    pub(crate) fn player_cache<'b>(&self, location: Option<&'b RunLocation>) -> PlayerCache<'b>
    where
        'a: 'b,
    {
        let run = location.map(|location| (location.root.as_path(), location.name.as_str()));
        PlayerCache { run, progress: self.progress, stop: self.interrupt }
    }

    pub(crate) fn runner(&self) -> Runner<'a> {
        Runner::new(self.progress, self.interrupt)
    }
}
