//! Slurm's commands: submitting a job, following it, and cancelling it.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lab_run::Stopped;
use lab_text::language::tr;
use lab_text::words::printable;

/// The queue is asked often at first, and then rarely, to spare the controller.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// How long the controller may fail to answer.
const CONTROLLER_TIMEOUT: Duration = Duration::from_secs(600);

/// What `sbatch` says when a later try may work.
const BUSY: [&str; 5] = [
    "timed out",
    "Unable to contact",
    "temporarily",
    "Zero Bytes were transmitted or received",
    "backup controller in standby mode",
];
/// What it says when the user has as many jobs as `MaxSubmitJobs` allows.
const FULL: [&str; 2] = ["MaxSubmitJob", "SubmitJobsLimit"];
/// What it says of an index beyond `MaxArraySize`.
const TOO_LONG: &str = "Invalid job array specification";

/// Held while a job is submitted or cancelled, so that the program never ends in the middle of either.
static LIVE: Mutex<Vec<JobId>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<JobId>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to end without unwinding.
pub fn cancel_all_jobs() {
    live().drain(..).for_each(|job| job.cancel());
}

#[derive(Clone, PartialEq)]
struct JobId {
    number: u64,
    cluster: Option<String>,
}

impl JobId {
    /// From `NUMBER` or `NUMBER;CLUSTER`.
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.split(';');
        Some(Self { number: parts.next()?.parse().ok()?, cluster: parts.next().map(str::to_owned) })
    }

    fn on_its_cluster(&self, arguments: &[&str]) -> Vec<String> {
        let cluster = self.cluster.iter().map(|name| format!("--clusters={name}"));
        cluster.chain(arguments.iter().map(|&argument| argument.to_owned())).collect()
    }

    fn list(&self, options: &[&str]) -> Result<Vec<String>, String> {
        let own = format!("--jobs={}", self.number);
        let listed = call("squeue", &self.on_its_cluster(&[&["--noheader", "--all", &own], options].concat()))?;
        Ok(listed.lines().filter(|line| !line.starts_with("CLUSTER:")).map(str::to_owned).collect())
    }

    fn cancel(&self) {
        drop(call("scancel", &self.on_its_cluster(&[&self.number.to_string()])));
    }
}

/// A job in the queue. Dropping it cancels whatever is left of it.
pub(crate) struct Submitted(JobId);

impl Drop for Submitted {
    fn drop(&mut self) {
        let mut live = live();
        if let Some(place) = live.iter().position(|job| *job == self.0) {
            live.remove(place).cancel();
        }
    }
}

/// Exponential backoff, which Ctrl-C cuts short.
pub(crate) struct Backoff<'a> {
    interrupt: &'a AtomicBool,
    next: Duration,
}

impl<'a> Backoff<'a> {
    pub fn new(interrupt: &'a AtomicBool) -> Self {
        Self { interrupt, next: FIRST_WAIT }
    }

    /// Ends early, with `true`, once `is_over` says so.
    pub fn pause(&mut self, mut is_over: impl FnMut() -> bool) -> Result<bool, Stopped> {
        let end = Instant::now() + self.next;
        self.next = (self.next + self.next / 4).min(LONGEST_WAIT);
        while !is_over() {
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Stopped::Interrupted);
            } else if Instant::now() >= end {
                return Ok(false);
            }
            std::thread::sleep(FIRST_WAIT);
        }
        Ok(true)
    }
}

/// Submits an array of `length` tasks that run in `folder`, on one of `clusters` if the user named any. `None` asks for a shorter one.
pub(crate) fn submit(
    arguments: &[String],
    folder: &Path,
    clusters: Option<&str>,
    length: u32,
    interrupt: &AtomicBool,
) -> Result<Option<Submitted>, Stopped> {
    let started = Instant::now();
    let mut backoff = Backoff::new(interrupt);
    let mut may_be_queued = false;
    loop {
        let mut live = live();
        if interrupt.load(Ordering::Relaxed) {
            return Err(Stopped::Interrupted);
        }
        let printed = match may_be_queued.then(|| queued_in(folder, clusters)).transpose().map(Option::flatten) {
            Ok(None) => call("sbatch", arguments),
            Ok(Some(number)) => Ok(number),
            Err(error) => Err(error),
        };
        let error = match printed {
            Ok(printed) => {
                let job = printed.lines().last().and_then(JobId::parse).ok_or_else(|| no_number(&printed))?;
                live.push(job.clone());
                return Ok(Some(Submitted(job)));
            }
            Err(error) => error,
        };
        drop(live);
        let is_busy = BUSY.iter().any(|words| error.contains(words));
        let is_full = FULL.iter().any(|words| error.contains(words));
        if length > 1 && (is_full || error.contains(TOO_LONG)) {
            return Ok(None);
        } else if !(is_busy || is_full) || started.elapsed() > CONTROLLER_TIMEOUT {
            return Err(Stopped::Cluster(error));
        }
        // The controller may have taken the job, and only its reply be lost.
        may_be_queued |= is_busy;
        backoff.pause(|| false)?;
    }
}

fn no_number(printed: &str) -> Stopped {
    Stopped::Cluster(tr!(
        "`sbatch` gave no job number, but `{printed}`. Check the options after --",
        "`sbatch` がジョブ番号ではなく `{printed}` を返しました。-- の後のオプションを確認してください"
    ))
}

/// A waiting or running job that works in `folder`, as `sbatch` would have printed it.
fn queued_in(folder: &Path, clusters: Option<&str>) -> Result<Option<String>, String> {
    // The headings stay, since they say which cluster each job is on.
    let options = ["--all", "--states=pending,running", "--format=%F %Z"].map(str::to_owned);
    let arguments: Vec<String> =
        clusters.map(|names| format!("--clusters={names}")).into_iter().chain(options).collect();
    let mut cluster = None;
    for line in call("squeue", &arguments)?.lines() {
        match line.split_once(' ') {
            Some(("CLUSTER:", name)) => cluster = Some(name.trim()),
            Some((number, place)) if Path::new(place).file_name() == folder.file_name() => {
                return Ok(Some(cluster.map_or_else(|| number.to_owned(), |name| format!("{number};{name}"))));
            }
            _ => {}
        }
    }
    Ok(None)
}

impl Submitted {
    /// Waits until the job has left the queue, or `is_done` says that all its tasks are.
    pub fn follow(&self, interrupt: &AtomicBool, mut is_done: impl FnMut() -> bool) -> Result<(), Stopped> {
        let mut backoff = Backoff::new(interrupt);
        let mut answered = Instant::now();
        while !backoff.pause(&mut is_done)? {
            match self.0.list(&["--format=%i"]) {
                Ok(listed) if listed.is_empty() => break,
                Ok(_) => answered = Instant::now(),
                Err(error) if error.contains("Invalid job id") => break,
                Err(error) if answered.elapsed() > CONTROLLER_TIMEOUT => return Err(Stopped::Cluster(error)),
                Err(_) => {}
            }
        }
        live().retain(|job| *job != self.0);
        Ok(())
    }

    /// The indices that Slurm remembers as having ended badly.
    pub fn failures(&self) -> Vec<u32> {
        let listed = self.0.list(&["--array", "--states=all", "--format=%K %T"]).unwrap_or_default();
        let states = listed.iter().filter_map(|line| line.split_once(' '));
        states.filter(|(_, state)| *state != "COMPLETED").filter_map(|(index, _)| index.parse().ok()).collect()
    }
}

fn call(program: &str, arguments: &[String]) -> Result<String, String> {
    let mut command = Command::new(program);
    // Ctrl-C must not reach `sbatch`, or a job could be queued whose number is never learnt.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // These are filters, which could hide a live job.
    let is_filter =
        |name: &OsString| ["SQUEUE_", "SCANCEL_"].iter().any(|start| name.to_string_lossy().starts_with(start));
    for name in std::env::vars_os().map(|(name, _)| name).filter(is_filter) {
        command.env_remove(name);
    }
    let output = command.args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| {
        tr!(
            "cannot run `{program}`: {error}. Run this where Slurm's commands are on the PATH",
            "`{program}` を実行できません: {error}。Slurm のコマンドに PATH が通っている環境で実行してください"
        )
    })?;
    let text = |bytes: &[u8]| printable(String::from_utf8_lossy(bytes).trim());
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(tr!("`{program}` failed: {}", "`{program}` が失敗しました: {}", text(&output.stderr)))
    }
}
