//! The optimiser, on games whose best settings are known.

use super::Shortcuts;
use super::{plan, run};
use lab_results::EstimateColumn;
use lab_results::{Results, Status, TableName};
use lab_search::Importance;

const OPTIMIZE: &str = "search.method = 'optimize'\nsearch.budget = 200_000";
/// The gap is `edge - cure + players × crowding`.
const CURES: &str = "rules.edge = 0.31\nsweep.rules.cure = { from = 0, to = 0.6, step = 0.000001 }";

fn importance(results: &Results, setting: &str) -> Importance {
    let influences = &results.answer().insight.as_ref().unwrap().influences;
    influences.iter().find(|influence| influence.setting == setting).unwrap().importance
}

fn changed(results: &Results) -> Vec<String> {
    results.answer().changes.iter().map(|change| change.path[1].clone()).collect()
}

#[test]
fn it_finds_a_fine_decimal_and_leaves_what_is_idle_alone() {
    let results =
        run(&format!("{OPTIMIZE}\n{CURES}\nsweep.rules.idle = {{ by = 9 }}\nsweep.rules.rounds = [5, 10, 20]"));
    // The gap's standard error on the whole budget is 0.002.
    assert!((results.best("rules.cure") - 0.31).abs() < 0.015, "{}", results.best("rules.cure"));
    assert_eq!(changed(&results), ["cure"]);
    assert!(
        importance(&results, "rules.cure") == Importance::Matters
            && importance(&results, "rules.idle") != Importance::Matters
    );
    assert!((190_000..=200_000).contains(&results.manifest.games_by_stage["search"]));
}

#[test]
fn prefer_changes_takes_one_change_where_two_would_do_too() {
    let sweep = "rules.edge = 0.2\nsweep.rules.cure = { by = 0.3, step = 0.05 }\nsweep.rules.crowding = { by = 0.06, step = 0.01 }";
    let results = run(&format!("{OPTIMIZE}\n{sweep}\ngoal = {{ prefer = 'changes', tolerance = 0.03 }}"));
    assert_eq!((changed(&results), results.answer().status), (vec!["cure".to_owned()], Status::Met));
    assert_eq!([results.best("rules.cure"), results.best("changes")], [0.2, 1.0]);
}

#[test]
fn it_takes_every_kind_of_goal() {
    let rounds = "sweep.rules.rounds = { from = 1, to = 100 }";
    let best = |goal: &str, column| run(&format!("{OPTIMIZE}\n{CURES}\n{rounds}\n{goal}")).best(column);
    // A game lasts `rounds` and a half on average.
    assert_eq!(best("goal.target.rounds = 61.5", "rules.rounds"), 61.0);
    assert_eq!(best("goal.within.rounds = [30, 31]", "rules.rounds"), 30.0);
    assert_eq!(best("goal = { maximize = 'rounds', require = ['rounds <= 40'] }", "rules.rounds"), 39.0);
    assert_eq!(best("goal.maximize = 'rounds'\nsearch.where = ['rules.rounds <= 70']", "rules.rounds"), 70.0);
    let shares = best("goal.seat_targets = [0.6, 0.4]", "rules.cure");
    assert!((shares - 0.11).abs() < 0.015, "{shares}");
    // The two tables want cures of 0.31 and 0.41.
    let both = best("goal.worst_case = true\n[[robustness]]\nrules.edge = 0.41", "rules.cure");
    assert!((both - 0.36).abs() < 0.02, "{both}");
}

#[test]
fn each_table_size_is_tuned_by_itself() {
    let results = run(&format!("{OPTIMIZE}\n{CURES}\nrules.crowding = 0.05\nsweep.players = [2, 4]"));
    for (answer, fair) in results.manifest.answers.iter().zip([0.41, 0.51]) {
        let cure = answer.changes[0].to.as_ref().unwrap().as_number().unwrap();
        assert!((cure - fair).abs() < 0.02, "{cure} for {}", answer.players);
    }
    assert_eq!(results.manifest.answers.len(), 2);
}

#[test]
fn it_keeps_away_from_variants_whose_games_never_end() {
    let sweep = "rules.edge = 0.2\nsweep.rules.cure = { by = 0.2 }\nsweep.rules.ending = ['never', 'lot']";
    let results = run(&format!("search = {{ method = 'optimize', budget = 3000, confirm_games = 5000 }}\n{sweep}"));
    assert_eq!(changed(&results), ["cure"]);
}

#[test]
fn a_goal_beyond_the_ranges_is_not_met_and_the_range_is_named() {
    let results = run(&format!("{OPTIMIZE}\nrules.edge = 0.4\nsweep.rules.cure = {{ by = 0.2 }}"));
    let answer = results.answer();
    assert_eq!((answer.status, answer.edges[0].column.name()), (Status::NotMet, "rules.cure"));
    assert!(!answer.insight.as_ref().unwrap().is_promising);
    let words = lab_report::answer(&results);
    assert!(
        words.contains("Wider ranges may help") && words.contains("A larger budget is unlikely to help"),
        "{words}"
    );
}

#[test]
fn among_equal_variants_its_confirmed_intervals_cover_and_little_is_claimed() {
    const SEEDS: usize = 60;
    let mut covered = 0;
    let mut claimed = 0;
    for seed in 0..SEEDS {
        let results = run(&format!(
            "seed = {seed}\nrules.edge = 0.1\ngoal.maximize = 'seat1_win_rate'\nsweep.rules.idle = {{ from = 0, to = 999 }}\n\
             search = {{ method = 'optimize', budget = 1500 }}"
        ));
        let covers = |row: lab_results::Row<'_>| {
            row.get(&EstimateColumn::named("seat1_win_rate")).is_some_and(|it| (it.low..=it.high).contains(&0.55))
        };
        covered += usize::from(results.rows(TableName::Confirmed).all(covers));
        claimed += usize::from(importance(&results, "rules.idle") == Importance::Matters);
    }
    // 5% of 60, and three standard errors.
    assert!(SEEDS - covered <= 8 && claimed <= 8, "{covered} {claimed}");
}

#[test]
fn a_baseline_that_where_rules_out_is_never_recommended() {
    for method in ["games = 20_000", OPTIMIZE] {
        let results = run(&format!("{method}\nsweep.rules.edge = [0, 0.1, 0.2]\nsearch.where = ['changes > 0']"));
        assert_eq!(results.best("rules.edge"), 0.1);
    }
}

#[test]
fn by_keeps_within_a_settings_own_range() {
    let plan = plan(
        "rules.rounds = 98\nrules.cure = -0.95\n[sweep]\nrules.rounds = { by = 5 }\nrules.cure = { by = 0.1, step = 0.05 }",
    );
    let ends = [&plan.variants[0], &plan.variants[31]]
        .map(|it| it.values.iter().flatten().map(ToString::to_string).collect::<Vec<_>>());
    assert_eq!(
        (plan.variants.len(), ends),
        (32, [["93", "-1"].map(String::from).to_vec(), ["100", "-0.85"].map(String::from).to_vec()])
    );
}
