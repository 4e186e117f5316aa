//! `games = "auto"` stops early, and stays honest.

use std::sync::atomic::AtomicBool;

use lab_results::{EstimateColumn, Status, Survival, TableName, schema};
use lab_run::{Evidence, Runner};
use lab_search::answer_questions;
use rayon::prelude::*;

use super::{Shortcuts, plan, run};

fn auto(experiment: &str) -> lab_results::Results {
    run(&format!("games = 'auto'\n{experiment}"))
}

#[test]
fn a_gap_of_ten_points_is_called_unfair_in_under_5000_games() {
    for (seed, players) in (0..20).zip([2, 3, 4, 6].into_iter().cycle()) {
        let results = auto(&format!("seed = {seed}\nplayers = {players}\nrules.edge = 0.1"));
        assert_eq!(results.answer().status, Status::NotMet);
        assert!(results.manifest.games_played < 5000, "seed {seed}: {}", results.manifest.games_played);
    }
}

/// At the tolerance itself, a rule that stops at the first plain 95% interval to clear it errs in about 14% of runs.
#[test]
fn at_most_one_verdict_in_twenty_is_wrong_beside_the_tolerance() {
    const RUNS: usize = 500;
    for (gap, wrong) in [(0.0199, lab_search::Status::NotMet), (0.0201, lab_search::Status::Met)] {
        let is_wrong = |seed: &usize| {
            let mut plan = plan(&format!("games = 'auto'\nseed = {seed}\nrules.edge = {gap}"));
            let stop = AtomicBool::new(false);
            answer_questions(&mut plan, &Runner::new(&(), &stop), &mut Evidence::default()).unwrap()[0].status == wrong
        };
        let errors = (0..RUNS).into_par_iter().filter(is_wrong).count();
        assert!(errors <= RUNS / 20, "{gap}: {errors}");
    }
}

#[test]
fn intervals_hold_the_truth_wherever_a_run_stops() {
    const RUNS: usize = 200;
    let covers = |seed: &usize| {
        let results = auto(&format!("seed = {seed}\nrules.edge = 0.05"));
        let rate = results.first().get(&EstimateColumn::named("seat1_win_rate")).unwrap();
        (rate.low..=rate.high).contains(&0.525)
    };
    let covered = (0..RUNS).into_par_iter().filter(covers).count();
    assert!(covered >= RUNS * 19 / 20, "{covered}");
}

#[test]
fn a_sweep_drops_the_hopeless_early_and_confirms_the_fix() {
    let results =
        auto("rules.edge = 0.2\nsweep.rules.cure = [0, 0.05, 0.1, 0.2]\n[[robustness]]\nname = 'three'\nplayers = 3");
    assert_eq!((results.best("rules.cure"), results.answer().status), (0.2, Status::Met));
    assert_eq!(results.answer().robustness[0].survival, Survival::Survives);
    assert!(results.rows(TableName::Summary).take(2).all(|row| row.get(schema::GAMES) <= 2400));
    assert!(results.manifest.games_played < 200_000, "{}", results.manifest.games_played);
}

#[test]
fn rules_that_are_fair_already_are_left_alone() {
    let results = auto("sweep.rules.edge = [0, 0.005, 0.2]");
    assert_eq!((results.best("rules.edge"), results.answer().status), (0.0, Status::Met));
}

#[test]
fn a_figure_to_maximize_is_played_until_the_best_stands_out() {
    let results = auto("sweep.rules.edge = [0, 0.1, 0.16]\ngoal.maximize = 'seat1_win_rate'");
    assert_eq!(results.best("rules.edge"), 0.16);
    assert!(results.manifest.games_played < 100_000, "{}", results.manifest.games_played);
}

#[test]
fn a_figure_to_show_is_played_until_its_range_is_within_the_tolerance() {
    let results = auto("sweep.rules.edge = [0, 0.5]\ngoal.show = 'seat1_win_rate'");
    for row in results.rows(TableName::Summary) {
        let rate = row.get(&EstimateColumn::named("seat1_win_rate")).unwrap();
        assert!((0.01..=0.02).contains(&(rate.high - rate.low)), "{rate:?}");
    }
}

#[test]
fn equal_agents_are_played_until_they_are_shown_to_be_alike() {
    let games = |agents| auto(&format!("rules.edge = 0.5\nagents.twin.kind = 'passer'\ntable.agents = {agents}"));
    assert_eq!(games("['passer']").manifest.games_played, 600);
    assert!(games("['passer', 'twin']").manifest.games_played > 10_000);
}

#[test]
fn a_race_keeps_its_budget_and_only_its_leaders_play_until_decided() {
    let results =
        auto("rules.edge = 0.2\nsweep.rules.cure = [0, 0.1, 0.2]\nsearch = { method = 'race', budget = 3000 }");
    assert_eq!((results.best("rules.cure"), results.answer().status), (0.2, Status::Met));
    assert!(results.manifest.games_in(lab_experiment::Stage::Search) <= 3000);
}
