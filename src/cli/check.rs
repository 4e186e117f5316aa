//! `lab check`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::args::CheckArgs;
use super::{Failure, replay, say};
use crate::engine::Pace;
use crate::experiment::{Stage, Trial};
use crate::run::Schedule;
use crate::sim::{AgentId, Catalog};
use crate::words::{counted, grouped};

const TRIAL_TIME: Duration = Duration::from_millis(400);
/// How many variants are timed, spread over the sweep.
const SAMPLES: usize = 8;
const CONFORMANCE_GAMES: u64 = 5;

pub(super) fn check(args: &CheckArgs, catalog: &Catalog) -> Result<(), Failure> {
    let plan = args.experiment.load(catalog)?;
    let schedules = Schedule::all(&plan);
    let (step, mut seconds, mut weight) = (plan.variants.len().div_ceil(SAMPLES), 0.0, 0.0);
    let mut any_ended = false;
    let asked = plan.questions.iter().zip(&schedules);
    let shares = asked
        .flat_map(|(q, schedule)| q.variants.iter().map(|&id| (id, schedule.total() as f64 / q.variants.len() as f64)));
    for (variant, share) in shares.step_by(step) {
        let trial = Trial { variant, robustness: None, stage: Stage::Search };
        let all = plan.series(trial)?;
        let line_up = all.len() / 2;
        let failed = |fault| replay::failure(&plan, trial, line_up, &fault);
        let games = if all[line_up].setup.pace(&plan.game) == Pace::Slow { 1 } else { CONFORMANCE_GAMES };
        // An outside bot need not repeat its games, as the conformance checks demand.
        if plan.programs.is_empty() {
            any_ended |= plan.game.conform(&all[line_up], 0..games).map_err(failed)? > 0;
        }
        let (start, mut played) = (Instant::now(), 0);
        while played == 0 || start.elapsed() < TRIAL_TIME / SAMPLES as u32 {
            let games = played..2 * played + 1;
            let tally = plan.game.play(&all[line_up], games, &AtomicBool::new(false)).map_err(failed)?;
            let forfeits = AgentId::all(all[line_up].setup.agents.len()).filter_map(|agent| tally.forfeits_of(agent));
            super::warn(&forfeits.filter(|_| played == 0).map(|first| first.reason().to_owned()).collect::<Vec<_>>());
            played += tally.games;
            any_ended |= tally.finished() > 0;
        }
        seconds += share * start.elapsed().as_secs_f64() / played as f64;
        weight += share;
    }

    if !any_ended {
        return Err(Failure::RunTime(
            "none of the trial games ended. Check that the rules end the game, and that these agents can".to_owned(),
        ));
    }
    let name = &plan.game.info().name;
    let mut conformance = "";
    if name.ends_with(crate::script::EXTENSION) {
        Catalog::default()
            .with(plan.game.clone())
            .conform(name)
            .map_err(|error| Failure::RunTime(error.to_string()))?;
        conformance = "; it conforms at every table size, and its games repeat";
    }

    let sum = |part: fn(&Schedule) -> u64| schedules.iter().map(part).fold(0, u64::saturating_add);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let seconds = seconds / weight * sum(Schedule::total) as f64 / threads as f64;
    say(&format!(
        "{} is valid.\nGame:     {}{conformance}\nVariants: {}, in {}\nGames:    {} in the search{}\nTime:     about {} on {}",
        args.experiment.file.display(),
        plan.game.info().title,
        grouped(plan.variants.len() as u64),
        counted(plan.questions.len() as u64, "question"),
        grouped(sum(|schedule| schedule.search_total)),
        match sum(|schedule| schedule.fresh_total) {
            0 => String::new(),
            fresh => format!(", and up to {} to check the leaders", grouped(fresh)),
        },
        indicatif::HumanDuration(Duration::from_secs_f64(seconds.clamp(1.0, 1e12))),
        counted(threads as u64, "thread"),
    ))
}
