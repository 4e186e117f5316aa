//! `lab train`.

use std::path::PathBuf;

use clap::Args;
use lab_api::{Catalog, Error, RunLocation, display_path};
use lab_experiment::GameCount;
use lab_text::language::tr;

use super::args::{ExperimentArgs, Threads};
use super::console::say;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct TrainArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,
    /// Which agent [default: the experiment's only learned one, or else `learned`]
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Save the player here, for an agent's `file`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Where results/ goes. The player is kept there too, for `lab run` to find
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub threads: Threads,
}

pub(super) fn train(args: &TrainArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let location = RunLocation { root: args.out.clone(), name: args.experiment.usual_name() };
    // No other games are played here, so that is what --games must mean.
    let games = match experiment.plan.cases[0].games {
        GameCount::Fixed(games) if args.experiment.games.is_some() => Some(games),
        _ => None,
    };
    let progress = ConsoleProgress::new(args.quiet);
    say(&experiment.train_one(args.agent.as_deref(), games, args.save.as_deref(), &location, &progress.options())?)?;
    args.save.iter().try_for_each(|path| say(&tr!("Saved in {}.", "{} に保存しました。", display_path(path))))
}
