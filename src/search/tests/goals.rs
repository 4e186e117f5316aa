use super::Shortcuts;
use super::run;
use lab_results::{EstimateColumn, ValueColumn, schema};
use lab_results::{Status, Survival, TableName};

const RACE: &str = "[search]\nmethod = 'race'\nbudget = 2_000_000";

#[test]
fn a_race_keeps_to_its_budget_and_spends_it_on_the_best() {
    let results = run(&format!("rules.edge = 0.4\nsweep.rules.cure = {{ from = 0, to = 0.4, step = 0.002 }}\n{RACE}"));
    assert!((1_990_000..=2_000_000).contains(&results.manifest.games_by_stage["search"]));
    assert!(results.best("rules.cure") >= 0.39);
    assert!(results.recommended().get(schema::GAMES) > 20 * results.first().get(schema::GAMES));
}

#[test]
fn a_race_serves_any_goal() {
    let sweep = "sweep.rules.edge = { from = 0, to = 0.9, step = 0.02 }";
    assert_eq!(run(&format!("{sweep}\ngoal.maximize = 'seat1_win_rate'\n{RACE}")).best("rules.edge"), 0.9);
    assert_eq!(run(&format!("{sweep}\ngoal.target = {{ seat1_win_rate = 0.7 }}\n{RACE}")).best("rules.edge"), 0.4);
}

#[test]
fn require_is_met_only_by_the_whole_interval() {
    let goal = |limit| {
        format!(
            "games = 4000\nsweep.rules.rounds = {{ from = 1, to = 40 }}\n[goal]\nmaximize = 'rounds'\nrequire = ['rounds <= {limit}']"
        )
    };
    let results = run(&goal("14"));
    assert_eq!((results.best("rules.rounds"), results.answer().status), (13.0, Status::Met));
    // Variant 14 averages exactly 14.5, so it can never be shown to meet this.
    assert_eq!(run(&goal("14.5")).best("rules.rounds"), 13.0);
    let results = run(&goal("1"));
    assert_eq!((results.answer().recommended, results.answer().status), (None, Status::NotMet));
}

#[test]
fn seat_targets_find_the_intended_imbalance() {
    let results = run(
        "games = 50_000\nsweep.rules.edge = [0, 0.1, 0.2, 0.3]\ngoal.seat_targets = [0.6, 0.4]\nsearch.confirm_games = 50_000",
    );
    assert_eq!((results.best("rules.edge"), results.answer().status), (0.2, Status::Met));
}

#[test]
fn prefer_finds_the_simplest_fair_variant_far_from_the_top_ten() {
    // Cures of 0.17 and up are fair. Forty variants, with the full cure, have smaller gaps than the answer.
    let space = "rules.edge = 0.25\ngoal = { tolerance = 0.1, prefer = 'rules.cure' }\n[sweep]\n\
                 rules.cure = [0, 0.05, 0.1, 0.12, 0.19, 0.22, 0.25]\nrules.idle = { from = 1, to = 40 }";
    for experiment in [format!("games = 5000\n{space}"), format!("{space}\n{RACE}")] {
        let results = run(&experiment);
        assert_eq!((results.best("rules.cure"), results.answer().status), (0.19, Status::Met));
    }
}

#[test]
fn an_undecided_answer_says_how_many_games_would_decide_it() {
    let experiment = |games| format!("games = {games}\nrules.edge = 0.05");
    let needed = |games| run(&experiment(games)).answer().games_to_decide;
    // The gap is 3 points past the tolerance, which takes about (1.96 / 0.03)² = 4,300 games to show.
    let first = (500..520).find_map(needed).unwrap();
    assert!((600..2_000_000).contains(&first), "{first}");
    assert_eq!(needed(50_000), None);
}

#[test]
fn robustness_says_where_the_recommendation_fails_or_cannot_apply() {
    let results =
        run("games = 100_000\nrules.edge = 0.2\nsweep.rules.cure = [0, 0.1, 0.2]\nsearch.confirm_games = 100_000\n\
         [[robustness]]\nplayers = 3\n[[robustness]]\nrules.edge = 0.4\n\
         [[robustness]]\ntable = { agents = ['strong', 'passer'], seating = 'fixed' }\n\
         [[robustness]]\nplayers = 3\ntable = { agents = ['strong', 'passer'], seating = 'fixed' }");
    let survivals: Vec<_> = results.answer().robustness.iter().map(|check| &check.survival).collect();
    let [Survival::Survives, Survival::Fails, Survival::CannotApply(mixed), Survival::CannotApply(_)] = survivals[..]
    else {
        panic!("{survivals:?}");
    };
    assert!(mixed.contains("no verdict"), "{mixed}");
}

#[test]
fn worst_case_finds_the_best_compromise() {
    // Seat 1 is 0.2 ahead with two players and 0.4 with four.
    let experiment = |worst| {
        format!(
            "games = 20_000\nrules.crowding = 0.1\nsweep.rules.cure = [0.1, 0.2, 0.3, 0.4]\ngoal.worst_case = {worst}\n[[robustness]]\nplayers = 4"
        )
    };
    assert_eq!(run(&experiment(false)).best("rules.cure"), 0.2);
    let results = run(&experiment(true));
    assert_eq!(results.best("rules.cure"), 0.3);
    let worst = results.row(TableName::Confirmed, 0).unwrap().get(&EstimateColumn::named("worst_case")).unwrap();
    assert!(worst.low < 0.1 && 0.1 < worst.high, "{worst:?}");
}

#[test]
fn where_drops_combinations_before_they_are_validated() {
    let results = run(
        "games = 1\n[sweep]\nrules.rounds = [10, 500]\nplayers = [2, 3, 99]\n[search]\nwhere = ['rules.rounds <= 100 and players < 7']",
    );
    assert_eq!(results.rows(TableName::Summary).count(), 2);
}

#[test]
fn sample_draws_from_a_space_too_large_to_list() {
    let drawn = |count| {
        let results = run(&format!(
            "games = 1\n[sweep]\nrules.idle = {{ from = 1, to = 1_000_000_000_000_000_000 }}\nrules.rounds = {{ from = 1, to = 100 }}\n\
             [search]\nsample = {count}\nwhere = ['rules.rounds > 50']"
        ));
        results
            .rows(TableName::Summary)
            .map(|row| {
                (
                    row.number(&ValueColumn::named("rules.idle")).unwrap() as u64,
                    row.number(&ValueColumn::named("rules.rounds")).unwrap() as u64,
                )
            })
            .collect::<Vec<_>>()
    };
    let (few, many) = (drawn(50), drawn(80));
    assert_eq!((few.len(), few[50]), (52, (0, 10)), "the baseline follows, then the leader without `idle`");
    assert!(few[..50].is_sorted() && few[..50].iter().all(|variant| variant.1 > 50 && many.contains(variant)));
}
