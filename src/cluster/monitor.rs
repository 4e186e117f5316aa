//! Sees a wave's tasks through the queue, and submits again those that fail.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lab_run::{Runner, Stopped};
use lab_text::language::tr;
use lab_text::words::printable;

use super::queue::{self, Backoff};
use super::sbatch::{JobArray, Sbatch};
use super::wave::Task;

/// How often a task is submitted before the run gives up.
const ATTEMPTS: usize = 4;
/// NFS can hide a new file for a minute.
const LONGEST_HIDDEN: Duration = Duration::from_secs(75);

pub(crate) struct WaveMonitor<'a> {
    sbatch: &'a Sbatch,
    folder: &'a Path,
    runner: &'a Runner<'a>,
    tasks: Vec<Task>,
    /// The longest array that Slurm has not refused.
    longest: u32,
    /// The games that the progress bar knows of.
    counted: u64,
    logs: HashMap<u32, PathBuf>,
}

impl<'a> WaveMonitor<'a> {
    pub fn new(sbatch: &'a Sbatch, folder: &'a Path, count: u32, runner: &'a Runner<'a>) -> Self {
        let tasks = (1..=count).map(|index| Task::new(folder, index)).collect();
        Self { sbatch, folder, runner, tasks, longest: count, counted: 0, logs: HashMap::new() }
    }

    /// The tasks, once they are all done.
    pub fn finish(mut self) -> Result<Vec<Task>, Stopped> {
        for attempt in 0.. {
            let left = self.unfinished();
            let Some(&first) = left.first() else { break };
            if attempt == ATTEMPTS {
                return Err(self.giving_up(first));
            } else if attempt > 0 {
                self.runner.progress.note(&tr!(
                    "Slurm tasks {left:?} did not finish, and are submitted again.",
                    "Slurm のタスク {left:?} が完了しなかったため、再投入します。"
                ));
            }
            self.attempt(&left)?;
        }
        self.poll(&[]);
        Ok(self.tasks)
    }

    fn unfinished(&self) -> Vec<u32> {
        (1..).zip(&self.tasks).filter(|(_, task)| !task.is_done()).map(|(number, _)| number).collect()
    }

    /// Moves the progress bar, and says whether these tasks are all done.
    fn poll(&mut self, at: &[u32]) -> bool {
        let are_done = at.iter().all(|&number| self.tasks[number as usize - 1].is_done());
        let games = self.tasks.iter().map(Task::games).sum::<u64>().max(self.counted);
        self.runner.progress.played_elsewhere(games - std::mem::replace(&mut self.counted, games));
        are_done
    }

    /// Runs each task once. The arrays go one after another, so that a throttle and a limit on jobs both hold.
    fn attempt(&mut self, mut left: &[u32]) -> Result<(), Stopped> {
        let interrupt = self.runner.interrupt;
        while !left.is_empty() {
            let array = JobArray::first_of(left, self.longest);
            let arguments = self.sbatch.arguments(self.folder, &array);
            let clusters = self.sbatch.clusters();
            let Some(job) = queue::submit(&arguments, self.folder, clusters.as_deref(), self.longest, interrupt)?
            else {
                self.longest /= 2;
                continue;
            };
            self.logs.extend(array.tasks.iter().map(|&task| (task, self.folder.join(array.log(task - array.offset)))));
            job.follow(interrupt, || self.poll(array.tasks))?;
            if !self.poll(array.tasks) {
                let failures = job.failures();
                let mut expected = array.tasks.to_vec();
                expected.retain(|task| !failures.contains(&(task - array.offset)));
                self.wait_for_files(&expected)?;
            }
            left = &left[array.tasks.len()..];
        }
        Ok(())
    }

    fn wait_for_files(&mut self, of: &[u32]) -> Result<(), Stopped> {
        let started = Instant::now();
        let mut backoff = Backoff::new(self.runner.interrupt);
        while started.elapsed() < LONGEST_HIDDEN && !backoff.pause(|| self.poll(of))? {}
        Ok(())
    }

    fn giving_up(&self, task: u32) -> Stopped {
        let log = self.logs.get(&task).map_or(self.folder, PathBuf::as_path);
        let text = fs::read_to_string(log).unwrap_or_else(|_| {
            tr!(
                "(nothing: can the nodes reach this folder and the lab?)",
                "（何もありません。ノードからこのフォルダと lab にアクセスできるか確認してください）"
            )
        });
        let last: Vec<&str> = text.lines().rev().take(6).collect();
        Stopped::Cluster(tr!(
            "task {task} failed {ATTEMPTS} times. The games so far are kept. {} ends:\n{}",
            "タスク {task} が{ATTEMPTS}回失敗しました。ここまでのゲームは保存されています。{} の末尾:\n{}",
            log.display(),
            printable(&last.into_iter().rev().collect::<Vec<_>>().join("\n"))
        ))
    }
}
