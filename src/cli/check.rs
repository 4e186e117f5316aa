//! `lab check`.

use std::time::Duration;

use super::args::CheckArgs;
use super::console::say;
use super::progress::Meter;
use crate::api::Error;
use crate::sim::Catalog;
use crate::words::{counted, grouped};

pub(super) fn check(args: &CheckArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let forecast = experiment.forecast(&Meter::new(true))?;
    let plan = &experiment.plan;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let time = Duration::from_secs_f64((forecast.cpu_seconds / threads as f64).clamp(1.0, 1e12));
    let conformance = match (forecast.script_conforms, forecast.impossible_tables.is_empty()) {
        (false, _) => "",
        (true, true) => "; it conforms at every table size, and its games repeat",
        (true, false) => "; it conforms at every table that these rules allow, and its games repeat",
    };
    let checks = match forecast.fresh_games {
        0 => String::new(),
        fresh => format!(", and up to {} to check the leaders", grouped(fresh)),
    };
    let mut lines = vec![
        format!("{} is valid.", args.experiment.file.display()),
        format!("Game:     {}{conformance}", plan.game.info().title),
        format!(
            "Variants: {}, in {}",
            grouped(plan.variants.len() as u64),
            counted(plan.questions.len() as u64, "question")
        ),
        format!("Games:    {} in the search{checks}", grouped(forecast.search_games)),
        format!("Time:     about {} on {}", indicatif::HumanDuration(time), counted(threads as u64, "thread")),
    ];
    lines.extend(forecast.impossible_tables.iter().map(|table| format!("Cannot be played with these rules: {table}")));
    say(&lines.join("\n"))
}
