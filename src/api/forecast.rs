//! A short trial of an experiment: whether its games work, and how long it would take.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use lab_engine::Pace;
use lab_experiment::{Plan, Trial, VariantId};
use lab_learn::PlayerCache;
use lab_run::Progress;
use lab_search::Schedule;
use lab_sim::AgentId;
use lab_text::language::tr;

use super::audit::{audit, audit_for_search};
use super::conformance::conform;
use super::error::Error;
use super::experiment::Experiment;
use super::replay::{failure, game_failure};

const TRIAL_TIME: Duration = Duration::from_millis(400);
/// How many variants are timed, spread over the sweep.
const SAMPLES: usize = 8;
/// A game of training takes about as long as this many games between players that read nothing.
const COST_OF_TRAINING: f64 = 3.0;
const CONFORMANCE_GAMES: u64 = 5;

pub struct Forecast {
    pub search_games: u64,
    /// At most this many, to check the leaders.
    pub fresh_games: u64,
    /// Those of its learned players, unless they are kept from an earlier run.
    pub training_games: u64,
    pub cpu_seconds: f64,
    /// Whether the game is a script, which has passed the whole conformance suite.
    pub script_conforms: bool,
    /// The tables that the suite left out, because the experiment's rules make them impossible.
    pub impossible_tables: Vec<String>,
}

/// What a few games of one variant showed.
struct Timing {
    seconds_a_game: f64,
    any_ended: bool,
}

impl Experiment {
    #[doc(hidden)]
    pub fn forecast(&self, progress: &dyn Progress) -> Result<Forecast, Error> {
        let plan = &self.plan.with_untrained_players();
        audit(plan, progress)?;
        audit_for_search(plan)?;
        let schedules = Schedule::all(plan);
        let mut seconds = 0.0;
        let mut weight = 0.0;
        let mut any_ended = false;
        let variants = plan.questions.iter().flat_map(|question| &question.variants);
        for &variant in variants.step_by(plan.variants.len().div_ceil(SAMPLES)) {
            let question = plan.variant(variant).question;
            let share = schedules[question.0].total() as f64 / plan.question(question).variants.len() as f64;
            let timing = try_out(plan, variant, progress)?;
            seconds += share * timing.seconds_a_game;
            weight += share;
            any_ended |= timing.any_ended;
        }
        if !any_ended {
            return Err(Error::run_time(tr!(
                "none of the trial games ended. Check that the rules end the game, and that these agents can",
                "試しのゲームが1つも終わりませんでした。ルールにゲームの終わりがあることと、このエージェントがそこまで進められることを確認してください"
            )));
        }
        let is_script = plan.is_of_a_script();
        let impossible_tables = if is_script { conform(plan)? } else { Vec::new() };
        let sum = |part: fn(&Schedule) -> u64| schedules.iter().map(part).fold(0, u64::saturating_add);
        let player_cache = PlayerCache { run: None, progress, stop: &AtomicBool::new(false) };
        let mut training_games = 0;
        for job in self.plan.training_jobs.iter().filter(|job| job.player.is_none()) {
            training_games += player_cache.budget(&plan.game, job).map_err(|stopped| failure(plan, stopped))?;
        }
        Ok(Forecast {
            training_games,
            search_games: sum(|schedule| schedule.search_total),
            fresh_games: sum(|schedule| schedule.fresh_total),
            cpu_seconds: seconds / weight * (sum(Schedule::total) as f64 + COST_OF_TRAINING * training_games as f64),
            script_conforms: is_script,
            impossible_tables,
        })
    }
}

fn try_out(plan: &Plan, variant: VariantId, progress: &dyn Progress) -> Result<Timing, Error> {
    let trial = Trial::searched(variant);
    let all = plan.series(trial)?;
    let line_up = all.len() / 2;
    let series = &all[line_up];
    let failed = |fault| game_failure(plan, trial, line_up, &fault);
    let games = if plan.game.pace(&series.setup) == Pace::Slow { 1 } else { CONFORMANCE_GAMES };
    let mut any_ended = false;
    let start = Instant::now();
    let mut played = 0;
    while played == 0 || !any_ended && played < games || start.elapsed() < TRIAL_TIME / SAMPLES as u32 {
        let tally = plan.game.play(series, played..2 * played + 1, &AtomicBool::new(false)).map_err(failed)?;
        if played == 0 {
            let forfeits = AgentId::all(series.setup.agents.len()).filter_map(|agent| tally.forfeits_of(agent));
            forfeits.for_each(|forfeit| progress.warn(forfeit.reason()));
        }
        played += tally.games;
        any_ended |= tally.finished() > 0;
    }
    let seconds_a_game = start.elapsed().as_secs_f64() / played as f64;
    // An outside bot need not repeat its games, as the checks demand. A game that never ends takes minutes to check.
    if plan.programs.is_empty() && any_ended {
        plan.game.conform(series, 0..games).map_err(failed)?;
    }
    Ok(Timing { seconds_a_game, any_ended })
}
