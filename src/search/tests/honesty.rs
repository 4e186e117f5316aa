//! Whole runs over many seeds: the intervals and claims must hold as often as they say.

use super::Shortcuts;
use super::run;
use lab_results::{EstimateColumn, ValueColumn};
use lab_results::{Results, TableName};

const SEEDS: usize = 200;
const METHODS: [&str; 2] = ["games = 1000", "search = { method = 'race', budget = 30_000 }"];

fn share_of_seeds(experiment: &str, holds: impl Fn(&Results) -> bool) -> f64 {
    (0..SEEDS).filter(|seed| holds(&run(&format!("seed = {seed}\n{experiment}")))).count() as f64 / SEEDS as f64
}

/// 95%, less three standard errors.
fn least_coverage() -> f64 {
    0.95 - 3.0 * (0.95 * 0.05 / SEEDS as f64).sqrt()
}

#[test]
fn confirmed_intervals_cover_the_truth_for_all_leaders_at_once() {
    for method in METHODS {
        let experiment = format!("players = 4\n{method}\nsweep.rules.edge = {{ from = 0, to = 0.03, step = 0.001 }}");
        for (column, truth) in
            [("seat_gap", (|edge| edge) as fn(f64) -> f64), ("seat1_win_rate", |edge| 0.25 + 0.75 * edge)]
        {
            let coverage = share_of_seeds(&experiment, |results| {
                assert!(results.rows(TableName::Confirmed).count() >= 10);
                results.rows(TableName::Confirmed).all(|row| {
                    let (estimate, truth) = (
                        row.get(&EstimateColumn::named(column)).unwrap(),
                        truth(row.number(&ValueColumn::named("rules.edge")).unwrap()),
                    );
                    estimate.low <= truth && truth <= estimate.high
                })
            });
            assert!(coverage >= least_coverage(), "{method}, {column}: {coverage}");
        }
    }
}

#[test]
fn a_perfectly_fair_game_is_rarely_called_uneven() {
    let coverage = share_of_seeds("players = 4\ngames = 5000", |results| {
        results.first().get(&EstimateColumn::named("seat_gap")).map(|gap| gap.low) == Some(0.0)
    });
    assert!(coverage >= least_coverage(), "{coverage}");
}

#[test]
fn among_equal_variants_one_is_rarely_claimed_better() {
    for method in METHODS {
        for goal in ["", "goal.maximize = 'seat1_win_rate'"] {
            let experiment = format!("rules.edge = 0.1\n{method}\n{goal}\nsweep.rules.idle = {{ from = 0, to = 29 }}");
            let claimed = share_of_seeds(&experiment, |results| results.answer().tied.len() < 29);
            assert!(claimed <= 0.05, "{method} {goal}: {claimed}");
        }
    }
}

#[test]
fn a_clearly_better_variant_is_claimed_better() {
    let results = run("games = 20_000\nsweep.rules.edge = [0, 0.1, 0.2]\ngoal.maximize = 'seat1_win_rate'");
    assert_eq!((results.best("rules.edge"), results.answer().tied.len()), (0.2, 0));
}
