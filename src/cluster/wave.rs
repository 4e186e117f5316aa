//! A wave is the games that can be played at once: a grid, one heat of a race, or a confirmation. Its
//! folder, which every node can reach, holds the jobs and a folder for each task.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use lab_experiment::{InputError, Plan, PlanSource};
use lab_output::{OutputError, write_whole};
use lab_run::{Job, Progress};
use serde::{Deserialize, Serialize};

use super::json::{read_json, write_json};

/// Only the lab that wrote a wave reads it.
const FORMAT_VERSION: u64 = 2;
const JOBS: &str = "jobs.json";
const PROGRESS: &str = "progress";
const DONE: &str = "done";
const REPORT_EVERY: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub struct Wave {
    format_version: u64,
    #[serde(rename = "recipe")]
    pub source: PlanSource,
    pub tasks: u32,
    pub jobs: Vec<Job>,
}

impl Wave {
    pub(crate) fn write(folder: &Path, plan: &Plan, tasks: u32, jobs: &[Job]) -> Result<(), OutputError> {
        let mut source = plan.source.clone();
        source.folder = std::path::absolute(source.folder.join(".")).unwrap_or_default();
        write_json(&folder.join(JOBS), &Self { format_version: FORMAT_VERSION, source, tasks, jobs: jobs.to_vec() })
    }

    pub fn read(folder: &Path) -> Result<Self, InputError> {
        read_json::<Self>(&folder.join(JOBS), FORMAT_VERSION).map(|wave| Self { tasks: wave.tasks.max(1), ..wave })
    }
}

/// One task's folder: its ledger, the games that it has got through, and a mark once it is done.
pub struct Task {
    folder: PathBuf,
    /// Games so far, and when that was last written.
    progress: Mutex<(u64, Instant)>,
}

impl Task {
    pub fn new(wave: &Path, index: u32) -> Self {
        Self { folder: wave.join(format!("task-{index}")), progress: Mutex::new((0, Instant::now())) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn mark_done(&self) -> Result<(), OutputError> {
        self.count(0, Duration::ZERO);
        write_whole(&self.folder.join(DONE), "")
    }

    pub(crate) fn is_done(&self) -> bool {
        self.folder.join(DONE).exists()
    }

    pub(crate) fn games(&self) -> u64 {
        std::fs::read_to_string(self.folder.join(PROGRESS)).ok().and_then(|games| games.parse().ok()).unwrap_or(0)
    }

    fn count(&self, games: u64, unless_within: Duration) {
        let Ok(mut progress) = self.progress.lock() else { return };
        progress.0 += games;
        if progress.1.elapsed() >= unless_within {
            progress.1 = Instant::now();
            // It only feeds the progress bar.
            drop(write_whole(&self.folder.join(PROGRESS), progress.0.to_string()));
        }
    }
}

impl Progress for Task {
    fn played(&self, games: u64) {
        self.count(games, REPORT_EVERY);
    }

    fn reused(&self, games: u64) {
        self.played(games);
    }
}
