//! `lab run`, `lab merge`, and the task that a cluster runs.

use std::path::PathBuf;

use clap::Args;
use lab_api::{Catalog, Error, Findings, RunLocation, RunOptions, Shards, SlurmOptions, display_path, play_task};
use lab_run::Share;
use lab_text::language::tr;
use lab_text::shell::command_line;
use lab_text::words::Noun;

use super::args::{Exec, ExperimentArgs, LanguageFlag, Threads};
use super::console::{note, say};
use super::print::print_report;
use super::progress::ConsoleProgress;

/// Where a finished run goes, and what is done with it.
#[derive(Args)]
pub(super) struct Presentation {
    /// Where results/ and plots/ go
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// The folder name under results/ and plots/ [default: the experiment file's name]
    #[arg(long)]
    pub name: Option<String>,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
    /// Exit with status 1 unless the goal is shown to be met
    #[arg(long)]
    pub strict: bool,
    /// Open the report in a browser
    #[arg(long)]
    pub open: bool,
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub presentation: Presentation,
    /// Forget the games of earlier runs, and play them all again
    #[arg(long)]
    pub fresh: bool,
    /// Also write a row for every game, to games.parquet. No earlier game is reused
    #[arg(long, conflicts_with_all = ["shard", "on"])]
    pub per_game: bool,
    /// Play share I of N of a grid, for `lab merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["on", "strict", "open"], help_heading = "Several machines")]
    pub shard: Option<Share>,
    /// Play the games on a cluster
    #[arg(long, value_parser = ["slurm"], requires = "shards", help_heading = "Several machines")]
    on: Option<String>,
    /// The tasks of each job array
    #[arg(long, value_name = "N", requires = "on", help_heading = "Several machines")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Share::MOST)))]
    pub shards: Option<u32>,
    /// Print the job script, and submit nothing
    #[arg(long, requires = "on", help_heading = "Several machines")]
    pub dry_run: bool,
    /// Options for sbatch, such as --partition=short
    #[arg(last = true, requires = "on", value_name = "SBATCH_OPTIONS", help_heading = "Several machines")]
    pub sbatch: Vec<String>,
}

#[derive(Args)]
pub(super) struct MergeArgs {
    /// The results/NAME folders that `lab run --shard` wrote
    #[arg(required = true, value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub presentation: Presentation,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub exec: Exec,
}

#[derive(Args)]
pub(super) struct TaskArgs {
    pub dir: PathBuf,
    #[arg(long)]
    pub index: u32,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub exec: Exec,
}

pub(super) fn run(args: &RunArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let location = location(&args.presentation, &args.experiment.usual_name());
    let slurm = args.shards.map(|tasks| SlurmOptions { tasks, sbatch: args.sbatch.clone() });
    if let Some(slurm) = slurm.as_ref().filter(|_| args.dry_run) {
        return say(&experiment.job_script(&location, slurm)?);
    }
    let progress = ConsoleProgress::new(args.presentation.quiet);
    let forecasts = !args.presentation.quiet;
    let options = RunOptions { fresh: args.fresh, per_game: args.per_game, slurm, forecasts, ..progress.options() };
    let Some(share @ Share { index, count }) = args.shard else {
        return present(&experiment.run_with(&options.saved_in(location.root, location.name))?, &args.presentation);
    };
    let shard = experiment.play_shard(share, &location, &options)?;
    let results = command_line([display_path(&shard.results)]);
    say(&tr!(
        "Shard {index} of {count} is in {}.\nOnce all are played: lab merge {results} ...",
        "シャード {index}/{count} を {} に保存しました。\nすべてプレイし終えたら: lab merge {results} ...",
        display_path(&shard.folder)
    ))
}

pub(super) fn merge(args: &MergeArgs, catalog: &Catalog) -> Result<(), Error> {
    let shards = Shards::gather(&args.dirs, args.language.lang, &args.exec.loader(catalog))?;
    let location = location(&args.presentation, &shards.name);
    let progress = ConsoleProgress::new(args.presentation.quiet);
    present(&shards.merge(&location, &progress.options())?, &args.presentation)
}

pub(super) fn task(args: &TaskArgs, catalog: &Catalog) -> Result<(), Error> {
    play_task(&args.dir, args.index, &args.exec.loader(catalog), &ConsoleProgress::new(true).options())
}

fn location(how: &Presentation, usual_name: &str) -> RunLocation {
    RunLocation { root: how.out.clone(), name: how.name.as_deref().unwrap_or(usual_name).to_owned() }
}

fn present(findings: &Findings, how: &Presentation) -> Result<(), Error> {
    findings.saved_report.iter().try_for_each(|saved_report| print_report(saved_report, how.open))?;
    findings.price_of_advice.iter().for_each(|price| note(price));
    let unmet = findings.conclusions().iter().filter(|conclusion| !conclusion.goal_met).count();
    if how.strict && unmet > 0 {
        let questions = Noun::Question.counted(unmet as u64);
        return Err(Error::run_time(tr!(
            "--strict: the goal is not shown to be met for {questions}",
            "--strict: {questions}で、目標の達成を確認できませんでした"
        )));
    }
    Ok(())
}
