//! `lab replay`.

use super::args::ReplayArgs;
use super::console::say;
use crate::api::{Error, GameChoice};
use crate::sim::Catalog;

pub(super) fn replay(args: &ReplayArgs, catalog: &Catalog) -> Result<(), Error> {
    let transcript = args.experiment.load_trained(catalog)?.replay(&GameChoice {
        variant: args.variant,
        stage: args.stage,
        robustness: args.robustness.as_deref(),
        line_up: args.lineup,
        game: args.game,
    })?;
    say(&transcript.lines.join("\n"))?;
    transcript.fault.map_or(Ok(()), |fault| Err(Error::run_time(fault)))
}
