//! Flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lab_api::{Catalog, Error, Experiment, Loader, RunLocation, Trainings};
use lab_experiment::Override;
use lab_text::language::{Language, tr};

use super::console::warn;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct ExperimentArgs {
    /// The experiment file, or a script alone for its default experiment
    pub file: PathBuf,
    /// Games for each variant (a number, or auto), or with `train` of training, instead of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub games: Option<String>,
    /// The seed, instead of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Override any setting of the file, such as rules.display=5; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub exec: Exec,
}

#[derive(Args)]
pub(super) struct LanguageFlag {
    /// Write in this language, instead of the experiment's or that of LAB_LANG
    #[arg(long, value_enum)]
    pub lang: Option<Language>,
}

impl LanguageFlag {
    pub fn as_override(&self) -> Option<Override> {
        let code = self.lang?.to_possible_value()?;
        Some(Override::new("--lang", format!("lang={}", code.get_name())))
    }
}

#[derive(Args)]
pub(super) struct Exec {
    /// Let the experiment start the programs that its `process` agents name
    #[arg(long)]
    pub allow_exec: bool,
}

impl Exec {
    pub fn loader<'a>(&self, catalog: &'a Catalog) -> Loader<'a> {
        Loader::new(catalog).allow_exec(self.allow_exec)
    }
}

impl ExperimentArgs {
    /// That of its runs, unless they are given another.
    pub fn usual_name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// With its learned players and that variant, both from the run in this folder if there is one.
    pub fn load_to_play(&self, catalog: &Catalog, variant: usize, trainings: Trainings) -> Result<Experiment, Error> {
        let location = RunLocation { root: ".".into(), name: self.usual_name() };
        let progress = ConsoleProgress::new(false);
        self.load(catalog)?.trained(trainings, &location, &progress.options())?.with_proposed_variant(
            variant,
            &location,
            &progress.options(),
        )
    }

    /// In rising priority.
    pub fn overrides(&self) -> Vec<Override> {
        let mut overrides: Vec<_> = self.set.iter().map(|assignment| Override::new("--set", assignment)).collect();
        for (key, value) in [("games", &self.games), ("seed", &self.seed)] {
            if let Some(value) = value {
                overrides.push(Override::new(&format!("--{key}"), format!("{key}={value}")));
            }
        }
        overrides.extend(self.language.as_override());
        overrides
    }

    /// Prints its warnings too.
    pub fn load(&self, catalog: &Catalog) -> Result<Experiment, Error> {
        let loader = self.overrides().into_iter().fold(self.exec.loader(catalog), Loader::overriding);
        let experiment = loader.file(&self.file)?;
        experiment.warnings().iter().for_each(|warning| warn(warning));
        Ok(experiment)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct Threads {
    /// Threads to play on [default: all cores]. Results do not depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Their stacks are as large as the main thread has on Linux. On Windows that has too little for deep scripts.
    pub fn install(self, work: impl FnOnce() -> Result<(), Error> + Send) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .build();
        pool.map_err(|error| {
            Error::run_time(tr!(
                "cannot start the threads: {error}. Try a lower --threads",
                "スレッドを開始できません: {error}。--threads を小さくしてみてください"
            ))
        })?
        .install(work)
    }
}
