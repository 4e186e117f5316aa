//! What it would cost to follow the answers' advice. It is measured, and so is no part of the results.

use indexmap::IndexMap;
use lab_experiment::{Plan, TrainingJob, Trial};
use lab_learn::PlayerCache;
use lab_report::LONGER_TRAINING;
use lab_results::{AnswerInfo, Results, Status};
use lab_run::Evidence;
use lab_search::fresh_trial;
use lab_text::language::tr;
use lab_text::words::{Noun, rough_duration};

use super::forecast::{on_all_threads, time_trial};
use super::options::RunOptions;

/// More games, and one trial that stands for their pace.
struct MoreGames {
    games: u64,
    timed: Trial,
}

pub(crate) fn price_of_advice(
    plan: &Plan,
    evidence: &Evidence,
    results: &Results,
    options: &RunOptions<'_>,
) -> Option<String> {
    let manifest = &results.manifest;
    let open: Vec<&AnswerInfo> =
        manifest.answers.iter().filter(|answer| !manifest.is_settled_exactly(answer)).collect();
    let needs: Vec<MoreGames> = open.iter().filter_map(|answer| more_games(plan, evidence, answer)).collect();
    let timed = needs.first().filter(|_| plan.programs.is_empty())?.timed;
    let games: u64 = needs.iter().map(|need| need.games).sum();
    let training = seconds_of_training(plan, &open, &options.player_cache(None));
    let time = rough_duration(on_all_threads(training + games as f64 * time_trial(plan, timed)));
    let games = Noun::Game.counted(lab_report::roughly(games));
    Some(if training > 0.0 {
        tr!(
            "Training and playing as advised takes about {time} on this machine.",
            "案内のとおり学習とゲームを増やすと、このマシンで約{time}かかります。"
        )
    } else {
        tr!(
            "Playing on as advised takes about {games} more in all: about {time} on this machine.",
            "案内のとおりゲームを増やすと、全体であと約{games}、このマシンで約{time}かかります。"
        )
    })
}

fn more_games(plan: &Plan, evidence: &Evidence, answer: &AnswerInfo) -> Option<MoreGames> {
    let case = &plan.cases[answer.case];
    let trials: Vec<Trial> = if answer.confirmed {
        answer
            .finalists
            .iter()
            .flat_map(|&variant| case.tables().map(move |table| fresh_trial(variant, table)))
            .collect()
    } else {
        answer.variants.iter().copied().map(Trial::searched).collect()
    };
    let each: u64 = if answer.doubts_its_players() {
        // Longer trainings play all the games again, and more of them play only their own.
        let times = answer.times_the_trainings().map_or(1, |times| times - 1);
        trials.iter().map(|&trial| evidence.reached(trial) * u64::from(times)).sum()
    } else {
        let undecided = answer.games_to_decide.filter(|_| answer.status == Status::Undecided);
        let needed = undecided.max(answer.games_to_show_gain)?;
        // A trial that has stopped by itself plays no more.
        let goes_on =
            |trial: &&Trial| case.looks(trial.stage).is_none_or(|looks| evidence.reached(**trial) == looks.ceiling);
        trials.iter().filter(goes_on).map(|&trial| needed.saturating_sub(evidence.reached(trial))).sum()
    };
    (each > 0).then(|| MoreGames { games: each * answer.line_ups, timed: trials[0] })
}

fn seconds_of_training(plan: &Plan, answers: &[&AnswerInfo], cache: &PlayerCache<'_>) -> f64 {
    // By the job of a player's first training: how many times as long as that one the advice takes.
    let mut wanted: IndexMap<usize, u64> = IndexMap::new();
    for answer in answers.iter().filter(|answer| answer.doubts_its_players()) {
        let times = answer.times_the_trainings().map_or(LONGER_TRAINING, |times| u64::from(times) - 1);
        for (index, job) in plan.training_jobs.iter().enumerate() {
            if job.case == answer.case
                && job.players() == answer.players
                && job.replicate.is_first()
                && job.config.file.is_none()
            {
                wanted.insert(index, times * u64::from(job.trainings));
            }
        }
    }
    let seconds = |(index, times): (usize, u64)| {
        let untrained = TrainingJob { player: None, ..plan.training_jobs[index].clone() };
        cache.forecast(&plan.game, &untrained).map_or(0.0, |forecast| forecast.seconds * times as f64)
    };
    wanted.into_iter().map(seconds).sum()
}
