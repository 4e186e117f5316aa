use super::Shortcuts;
use super::run;
use lab_report::warnings;
use lab_results::{EstimateColumn, schema};
use lab_results::{Status, TableName};

#[test]
fn a_strong_agent_rotated_wins_from_every_seat_and_each_seat_wins_a_third() {
    let results = run("players = 3\ngames = 999\ntable.agents = ['strong', 'passer', 'passer']");
    let strong = results.row(TableName::Agents, 0).unwrap();
    for seat in ["seat1_win_rate", "seat2_win_rate", "seat3_win_rate"] {
        assert_eq!(results.first().point_estimate(&EstimateColumn::named(seat)), Some(1.0 / 3.0));
        assert_eq!(strong.point_estimate(&EstimateColumn::named(seat)), Some(1.0));
    }
    let rate = results.first().get(&EstimateColumn::named("strong_win_rate")).unwrap();
    assert!(rate.low > 0.99 && rate.low < 1.0 && rate.high == 1.0, "{rate:?}");
}

#[test]
fn a_game_that_always_ties_gives_a_third_each() {
    let results = run("players = 3\ngames = 100\nrules.ending = 'tie'");
    assert!(
        (results.first().point_estimate(&EstimateColumn::named("seat2_win_rate")).unwrap() - 1.0 / 3.0).abs() < 1e-12
    );
    assert_eq!(results.first().point_estimate(&EstimateColumn::named("tie_rate")), Some(1.0));
    assert!(warnings(&results)[0].contains("ties"));
}

#[test]
fn games_that_never_end_are_capped_and_never_fair() {
    let results = run("games = 20\ngoal.tolerance = 1\nrules.ending = 'never'");
    let row = results.first();
    assert_eq!(
        (
            row.point_estimate(&EstimateColumn::named("capped_rate")),
            row.point_estimate(&EstimateColumn::named("tie_rate")),
            row.point_estimate(&EstimateColumn::named("seat1_win_rate"))
        ),
        (Some(1.0), None, None)
    );
    assert_eq!(
        (row.get(schema::VERDICT), results.answer().status, results.answer().recommended),
        (Some(lab_stats::Verdict::Undecided), Status::CannotJudge, None)
    );
    assert!(warnings(&results)[0].contains("capped"));
}

#[test]
fn a_capped_variant_is_not_recommended() {
    let results = run("games = 20\nrules.edge = 0.5\nsweep.rules.ending = ['never', 'lot']");
    assert_eq!(results.answer().recommended.map(|id| id.0), Some(1));
}

#[test]
fn a_solo_game_has_no_seat_verdict() {
    let results = run("players = 1\ngames = 10");
    assert_eq!(
        (results.first().get(schema::VERDICT), results.first().point_estimate(&EstimateColumn::named("seat_gap"))),
        (None, None)
    );
}

#[test]
fn a_variant_plays_the_same_games_wherever_it_is_in_the_sweep() {
    let rate = |sweep: &str, row| {
        run(&format!("games = 5000\n[sweep]\n{sweep}"))
            .row(TableName::Summary, row)
            .unwrap()
            .point_estimate(&EstimateColumn::named("seat1_win_rate"))
    };
    let alone = rate("rules.idle = [7]\nrules.rounds = [3]", 0);
    assert_eq!(alone, rate("rules.rounds = [2, 3]\nrules.idle = [5, 6, 7]", 5));
    assert_ne!(alone, rate("rules.idle = [8]\nrules.rounds = [3]", 0));
}

#[test]
fn confirmation_costs_about_a_tenth_and_ends_with_the_baseline() {
    let results = run("games = 10_000\nrules.edge = 0.3\nsweep.rules.cure = { from = 0.1, to = 0.3, step = 0.005 }");
    let games = &results.manifest.games_by_stage;
    assert_eq!(games["search"], 42 * 10_000);
    assert!((41_000..=42_000).contains(&games["confirmation"]));
    let rows: Vec<_> = results.rows(TableName::Confirmed).map(|row| row.variant()).collect();
    assert_eq!(
        (rows.len(), Some(rows[0]), Some(rows[10])),
        (11, results.answer().recommended, results.answer().baseline)
    );
}
