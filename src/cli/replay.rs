//! `lab replay`.

use clap::Args;
use lab_api::{Catalog, Error, GameChoice, Trainings};
use lab_experiment::Stage;

use super::args::ExperimentArgs;
use super::console::say;

#[derive(Args)]
pub(super) struct ReplayArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,
    /// The variant's number in summary.csv, from 0
    #[arg(long, value_name = "V", default_value_t = 0)]
    pub variant: usize,
    /// The game's number, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub game: u64,
    /// Which stage's game
    #[arg(long, value_enum, default_value = "search")]
    pub stage: Stage,
    /// The line-up of a round robin, from 0
    #[arg(long, value_name = "L", default_value_t = 0)]
    pub lineup: usize,
    /// The name of a robustness table [default for that stage: the first]
    #[arg(long, value_name = "NAME")]
    pub robustness: Option<String>,
}

pub(super) fn replay(args: &ReplayArgs, catalog: &Catalog) -> Result<(), Error> {
    let transcript = args.experiment.load_to_play(catalog, args.variant, Trainings::All)?.replay(&GameChoice {
        variant: args.variant,
        stage: args.stage,
        robustness: args.robustness.as_deref(),
        line_up: args.lineup,
        game: args.game,
    })?;
    say(&transcript.lines.join("\n"))?;
    transcript.fault.map_or(Ok(()), |fault| Err(Error::run_time(fault)))
}
