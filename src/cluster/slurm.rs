//! Plays each wave as a Slurm job array.

use std::fs;
use std::path::{Path, PathBuf};

use lab_experiment::Plan;
use lab_output::{OutputError, write_whole};
use lab_run::{Cluster, Job, Ledger, Runner, Stopped};
use lab_text::language::tr;
use lab_text::shell::Quoting;
use lab_text::words::printable;

use super::monitor::WaveMonitor;
use super::sbatch::{JobArray, SCRIPT, Sbatch};
use super::wave::Wave;

pub struct Slurm {
    /// Holds a folder for each wave.
    folder: PathBuf,
    tasks: u32,
    sbatch: Sbatch,
}

impl Slurm {
    /// `options` go to `sbatch`.
    pub fn new(ledger: &Path, tasks: u32, options: &[String]) -> Result<Self, String> {
        let paths = std::path::absolute(ledger.join("slurm")).and_then(|folder| Ok((folder, std::env::current_exe()?)));
        let (folder, program) = paths.map_err(|error| {
            tr!("cannot tell the nodes where the lab is: {error}", "lab の場所をノードに伝えられません: {error}")
        })?;
        Ok(Self { folder, tasks, sbatch: Sbatch { program, options: options.to_vec() } })
    }

    /// The script, and how it would be submitted.
    pub fn preview(&self, plan: &Plan) -> String {
        let tasks: Vec<u32> = (1..=self.tasks).collect();
        let arguments = self.sbatch.arguments(&self.folder.join("WAVE"), &JobArray::first_of(&tasks, self.tasks));
        let command = printable(&Quoting::Posix.join(arguments)).replace('\n', " ");
        format!("{}\n# Submitted once for each stage, heat or round, as:\n# sbatch {command}", self.sbatch.script(plan))
    }

    /// Clears away the waves of a run that was cut short, first saving their games in the ledger. Those of
    /// outside bots are dropped, since the bots may have changed.
    pub fn collect_leftovers(&self, plan: &Plan, ledger: Option<&Ledger>) {
        let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        if let Some(ledger) = ledger.filter(|_| plan.programs.is_empty()) {
            // What cannot be read is played again.
            inside(&self.folder).flat_map(|wave| inside(&wave)).for_each(|task| drop(ledger.import(&task, plan)));
        }
        drop(fs::remove_dir_all(&self.folder));
    }
}

impl Cluster for Slurm {
    fn play(&self, plan: &Plan, jobs: &[Job], runner: &Runner<'_>) -> Result<(), Stopped> {
        let unwritten = |cause| Stopped::Output(OutputError { path: self.folder.clone(), cause });
        // A name of its own, so that a stray task of an earlier run cannot mark this one's done.
        let wave = fs::create_dir_all(&self.folder)
            .and_then(|()| tempfile::Builder::new().prefix("wave-").tempdir_in(&self.folder));
        let wave = wave.map_err(unwritten)?.keep();
        Wave::write(&wave, plan, self.tasks, jobs).map_err(Stopped::Output)?;
        write_whole(&wave.join(SCRIPT), self.sbatch.script(plan)).map_err(Stopped::Output)?;

        let tasks = WaveMonitor::new(&self.sbatch, &wave, self.tasks, runner).finish()?;
        if let Some(ledger) = runner.ledger {
            tasks.iter().try_for_each(|task| ledger.import(task.folder(), plan)).map_err(unwritten)?;
        }
        drop(fs::remove_dir_all(&wave));
        Ok(())
    }
}
