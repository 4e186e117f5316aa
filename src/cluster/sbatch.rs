//! What `sbatch` is given: the job script and its arguments.

use std::path::{Path, PathBuf};

use lab_experiment::Plan;
use lab_text::shell::Quoting;

pub(crate) const SCRIPT: &str = "job.sh";

pub(crate) struct Sbatch {
    /// The lab, as the nodes find it.
    pub program: PathBuf,
    /// The user's own.
    pub options: Vec<String>,
}

impl Sbatch {
    pub fn script(&self, plan: &Plan) -> String {
        let program = Quoting::Posix.join([self.program.to_string_lossy()]);
        let exec = if plan.programs.is_empty() { "" } else { " --allow-exec" };
        format!(
            "#!/bin/sh\n#SBATCH --job-name=lab\n#SBATCH --open-mode=append\n\
             exec {program} task . --index \"$((SLURM_ARRAY_TASK_ID + ${{1:-0}}))\" --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"{exec}\n"
        )
    }

    pub fn arguments(&self, wave: &Path, array: &JobArray<'_>) -> Vec<String> {
        // Slurm fills in `%j` and the like even in the folder's name.
        let folder = wave.display().to_string().replace('%', "%%");
        let mut arguments = vec![format!("--output={folder}/{}", array.log("%a"))];
        arguments.extend(self.options.iter().cloned());
        arguments.extend([
            "--parsable".to_owned(),
            format!("--array={}{}", array.indices(), self.throttle()),
            format!("--chdir={}", wave.display()),
            wave.join(SCRIPT).display().to_string(),
        ]);
        arguments.extend((array.offset > 0).then(|| array.offset.to_string()));
        arguments
    }

    /// Those that the user sends the jobs to, if not this machine's own.
    pub fn clusters(&self) -> Option<String> {
        self.option(&["--clusters", "--cluster"], "-M", "SBATCH_CLUSTERS")
    }

    /// The `%N` of the user's own `--array`, which the lab's replaces.
    fn throttle(&self) -> String {
        let array = self.option(&["--array"], "-a", "SBATCH_ARRAY_INX");
        array.and_then(|array| Some(format!("%{}", array.split_once('%')?.1))).unwrap_or_default()
    }

    /// The last value that the user gave an option, in any of its spellings.
    fn option(&self, long: &[&str], short: &str, variable: &str) -> Option<String> {
        let value_at = |(place, option): (usize, &String)| match option.split_once('=') {
            Some((name, value)) if long.contains(&name) => Some(value.to_owned()),
            _ if long.contains(&option.as_str()) || option == short => self.options.get(place + 1).cloned(),
            _ => option.strip_prefix(short).map(str::to_owned),
        };
        self.options.iter().enumerate().rev().find_map(value_at).or_else(|| std::env::var(variable).ok())
    }
}

/// Tasks that are submitted together. A task's number is its index in the array plus `offset`.
pub(crate) struct JobArray<'a> {
    pub tasks: &'a [u32],
    pub offset: u32,
}

impl<'a> JobArray<'a> {
    /// As many of the first `tasks` as fit in the indices 1 to `longest`.
    pub fn first_of(tasks: &'a [u32], longest: u32) -> Self {
        let offset = if tasks[tasks.len() - 1] <= longest { 0 } else { tasks[0] - 1 };
        Self { tasks: &tasks[..tasks.partition_point(|task| task - offset <= longest)], offset }
    }

    fn indices(&self) -> String {
        let runs = self.tasks.chunk_by(|a, b| a + 1 == *b);
        let ranges = runs.map(|run| format!("{}-{}", run[0] - self.offset, run[run.len() - 1] - self.offset));
        ranges.collect::<Vec<_>>().join(",")
    }

    pub fn log(&self, index: impl std::fmt::Display) -> String {
        if self.offset == 0 { format!("task-{index}.log") } else { format!("task-{}+{index}.log", self.offset) }
    }
}
