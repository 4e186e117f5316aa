//! How long a run will take, from a few moments of each of its parts.

use std::time::Duration;

use lab_experiment::{Plan, Trial, VariantId};
use lab_learn::{PlayerCache, TrainingForecast};

use lab_run::{Stopped, busy_threads, seconds_a_game};
use lab_search::{Schedule, fresh_trial};
use lab_study::{MOST_QUESTIONS, study_seconds};
use lab_text::language::tr;
use lab_text::words::{Noun, rough_duration};

use super::error::Error;
use super::experiment::Experiment;
use super::folders::RunLocation;
use super::options::RunOptions;
use super::replay::failure;

/// How many variants are timed, spread over the sweep.
const SAMPLES: usize = 8;
/// CPU-seconds of tables and charts: for a run, for each question that has charts, and for each variant.
const FOR_A_RUN: f64 = 0.5;
const FOR_A_QUESTION: f64 = 0.5;
const FOR_A_VARIANT: f64 = 0.0005;
/// The optimiser's own CPU-seconds, for the square of its number of settings.
const FOR_OPTIMISING: f64 = 0.015;
/// A run that is sure to be shorter than this is not worth a word.
const WORTH_TELLING: Duration = Duration::from_secs(5);

/// Times are in CPU-seconds.
pub struct Forecast {
    /// The most games of the search, and of the checks on its leaders.
    pub search_games: u64,
    pub fresh_games: u64,
    /// Whether it plays only until the question is decided.
    pub may_stop_early: bool,
    /// Those of its learned players that are not kept from an earlier run.
    pub training_games: u64,
    training: f64,
    /// Up to the first look, and after it.
    games: f64,
    later_looks: f64,
    report: f64,
}

pub(crate) fn sampled_variants(plan: &Plan) -> impl Iterator<Item = VariantId> {
    let variants = plan.questions.iter().flat_map(|question| &question.variants);
    variants.step_by(plan.variants.len().div_ceil(SAMPLES)).copied()
}

pub(crate) fn time_trial(plan: &Plan, trial: Trial) -> f64 {
    plan.series(trial).map_or(0.0, |all| seconds_a_game(&plan.game, &all[all.len() / 2]))
}

pub(crate) fn on_all_threads(cpu_seconds: f64) -> Duration {
    Duration::from_secs_f64((cpu_seconds / busy_threads() as f64).clamp(0.0, 1e12))
}

impl Experiment {
    /// Players that are kept at `location` take no time to train.
    #[doc(hidden)]
    pub fn forecast(&self, location: &RunLocation, options: &RunOptions<'_>) -> Result<Forecast, Error> {
        Forecast::new(&self.plan, &options.player_cache(Some(location))).map_err(|stopped| failure(&self.plan, stopped))
    }
}

impl Forecast {
    fn new(plan: &Plan, cache: &PlayerCache<'_>) -> Result<Self, Stopped> {
        let mut plan = plan.clone();
        let (mut training, mut training_games) = (0.0, 0);
        let mut last: Option<TrainingForecast> = None;
        for index in 0..plan.training_jobs.len() {
            let job = &plan.training_jobs[index];
            // A player's trainings come in a row, and one that has been timed stands for the rest.
            let timed = last.take().filter(|last| last.seconds > 0.0 && !job.replicate.is_first());
            let forecast = timed.map_or_else(|| cache.forecast(&plan.game, job), Ok)?;
            training += forecast.seconds;
            training_games += if forecast.seconds > 0.0 { forecast.player.record.games } else { 0 };
            plan.set_player(index, forecast.player.clone());
            last = Some(forecast);
        }
        let plan = &plan;
        let schedules = Schedule::all(plan);
        let sum = |part: fn(&Schedule) -> u64| schedules.iter().map(part).fold(0, u64::saturating_add);
        let (mut seconds, mut weight) = (0.0, 0.0);
        for variant in sampled_variants(plan) {
            let question = plan.variant(variant).question;
            let share = schedules[question.0].total() as f64 / plan.question(question).variants.len() as f64;
            seconds += share * time_trial(plan, Trial::searched(variant));
            weight += share;
        }
        let each = seconds / weight;
        let later_games = sum(|schedule| schedule.later_search_looks.saturating_add(schedule.later_fresh_looks));
        Ok(Self {
            search_games: sum(|schedule| schedule.search_total.saturating_add(schedule.later_search_looks)),
            fresh_games: sum(|schedule| schedule.fresh_total.saturating_add(schedule.later_fresh_looks)),
            may_stop_early: later_games > 0,
            training_games,
            training,
            games: each * sum(Schedule::total) as f64 + other_tables(plan, &schedules, each) + optimising(plan),
            later_looks: each * later_games as f64,
            report: report_seconds(plan, each, cache)?,
        })
    }

    /// "about 3 minutes on 2 threads, with 2 minutes for training".
    pub fn words(&self) -> String {
        let time = |seconds| rough_duration(on_all_threads(seconds));
        let least = self.training + self.games + self.report;
        let threads = Noun::Thread.counted(busy_threads() as u64);
        let whole = if time(least) == time(least + self.later_looks) {
            tr!("about {} on {threads}", "約{}（{threads}）", time(least))
        } else {
            tr!(
                "from {} to {} on {threads}, as the question is easy or hard to decide",
                "結論の出やすさに応じて{}〜{}（{threads}）",
                time(least),
                time(least + self.later_looks)
            )
        };
        let parts = [(tr!("training", "学習"), self.training), (tr!("the report", "レポート"), self.report)];
        let notable = parts.into_iter().filter(|&(_, seconds)| on_all_threads(seconds) >= WORTH_TELLING);
        let parts: Vec<String> =
            notable.map(|(part, seconds)| tr!("{} for {part}", "{part}に{}", time(seconds))).collect();
        if parts.is_empty() {
            whole
        } else {
            tr!("{whole}, with {}", "{whole}。うち{}", parts.join(&tr!(" and ", "、")))
        }
    }
}

/// What robustness tables take beyond `usual` seconds a game. Their agents may be far slower than the variants' own.
fn other_tables(plan: &Plan, schedules: &[Schedule], usual: f64) -> f64 {
    let (question, schedule) = (&plan.questions[0], &schedules[0]);
    let games = schedule.fresh_games(Some(0)) * (schedule.leaders + 1).min(question.variants.len()) as u64;
    let tables = plan.cases[question.case].tables().skip(1).take(SAMPLES);
    let extra: f64 = tables.map(|table| time_trial(plan, fresh_trial(question.variants[0], table)) - usual).sum();
    extra.max(0.0) * (games * plan.questions.len() as u64) as f64
}

fn optimising(plan: &Plan) -> f64 {
    let optimised = plan.questions.iter().map(|question| &plan.cases[question.case]);
    let settings = optimised.filter(|case| case.search.method.optimises()).map(|case| case.space.axes.len());
    settings.map(|settings| FOR_OPTIMISING * (settings * settings) as f64).sum()
}

/// The first question's study stands for them all.
fn report_seconds(plan: &Plan, seconds_a_game: f64, cache: &PlayerCache<'_>) -> Result<f64, Stopped> {
    let charted = || plan.questions.iter().take(MOST_QUESTIONS);
    let studied: usize = charted().map(|question| question.variants.len().min(2)).sum();
    let first = plan.questions[0].baseline.unwrap_or(VariantId(0));
    let study = study_seconds(plan, first, seconds_a_game, cache)?;
    let files = FOR_A_RUN + FOR_A_QUESTION * charted().count() as f64 + FOR_A_VARIANT * plan.variants.len() as f64;
    Ok(studied as f64 * study + files)
}

/// Says how long the run will take, unless finding out would be much of that.
pub(crate) fn announce(plan: &Plan, options: &RunOptions<'_>) {
    const FEWEST_GAMES: u64 = 100;
    const FEWEST_OF_TRAINING: u64 = 5000;
    let games: u64 = Schedule::all(plan).iter().map(Schedule::total).fold(0, u64::saturating_add);
    let is_short = |games: Option<u64>| games.is_some_and(|games| games < FEWEST_OF_TRAINING);
    let is_small = games < FEWEST_GAMES || plan.training_jobs.iter().any(|job| is_short(job.config.games));
    // An outside bot would be sent games that are no part of the run.
    if !options.forecasts || is_small || !plan.programs.is_empty() || options.slurm.is_some() {
        return;
    }
    // A fault is left to the run, which can name the game that shows it.
    let Ok(forecast) = Forecast::new(plan, &options.player_cache(options.location.as_ref())) else { return };
    if on_all_threads(forecast.training + forecast.games + forecast.later_looks + forecast.report) >= WORTH_TELLING {
        options.progress.note(&tr!(
            "This takes {}. Games that are kept from earlier runs make it shorter.",
            "所要時間: {}。以前の実行のゲームを再利用できれば、もっと短くなります。",
            forecast.words()
        ));
    }
}
