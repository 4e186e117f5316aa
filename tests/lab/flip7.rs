//! Flip 7 against the figures of an independent model of the same rules.

use crate::support::{Lab, shipped};

const AGENTS: [&str; 6] = ["cautious", "aggressive", "probabilistic", "heuristic", "expected_value", "adaptive"];

fn run(file: &str, games: f64, flags: &[&str]) -> Lab {
    let lab = Lab::new(&shipped(file));
    lab.run(&[&["--games", &games.to_string(), "--set", "search.confirm=0"], flags].concat());
    lab
}

#[test]
fn solo_rounds_hold_on_both_decks() {
    let rounds = [13.452, 11.708, 10.747, 10.862, 10.600, 10.600, 12.262, 11.332, 9.907, 10.057, 9.833, 9.833];
    let rows = run("flip7_solo.toml", 1e5, &[]).table("summary");
    assert_eq!(rows.len(), rounds.len());
    rows.iter().zip(rounds).for_each(|(row, rounds)| row.assert_near("rounds", rounds, 1e5, 1e6, 5e-4));
}

#[test]
fn solo_rounds_hold_for_each_threshold() {
    let rounds = [10.790, 10.713, 10.669, 10.661, 10.685, 10.714, 10.776, 10.858, 10.981];
    let experiment = "game = 'flip7'\nplayers = 1\ntable.agents = ['heuristic']\ngoal.minimize = 'rounds'\n\
                      sweep.agents.heuristic.threshold = { from = 20, to = 28 }";
    let rows = Lab::after(experiment).table("summary");
    assert_eq!(rows.len(), rounds.len());
    rows.iter().zip(rounds).for_each(|(row, rounds)| row.assert_near("rounds", rounds, 1e5, 1e6, 5e-4));
}

#[test]
fn head_to_head_rates_hold() {
    let rates: [&[f64]; 5] = [
        &[33.04, 23.44, 25.05, 20.75, 21.12],
        &[46.67, 46.04, 43.31, 43.33],
        &[48.54, 45.97, 46.17],
        &[47.61, 47.53],
        &[50.11],
    ];
    let rows = run("flip7_head_to_head.toml", 1e5, &[]).table("matchups");
    for (index, rates) in rates.into_iter().enumerate() {
        for (opponent, rate) in AGENTS[index + 1..].iter().zip(rates) {
            let row = rows.iter().find(|row| row.text("agent") == AGENTS[index] && row.text("opponent") == *opponent);
            row.unwrap().assert_near("win_rate", rate / 100.0, 1e5, 1e6, 5e-5);
        }
    }
}

#[test]
fn shares_of_wins_hold_at_each_table_size() {
    let shares = [
        [9.06, 18.95, 16.95, 16.51, 17.06, 21.47],
        [5.89, 19.27, 17.55, 16.83, 19.34, 21.13],
        [4.43, 19.45, 16.71, 19.05, 19.56, 20.81],
        [3.92, 19.56, 16.96, 19.22, 20.10, 20.24],
    ];
    let rows = run("flip7_tables.toml", 1.8e5, &[]).table("agents");
    assert_eq!(rows.len(), 24);
    for (row, share) in rows.iter().zip(shares.as_flattened()) {
        row.assert_near("share_of_wins", share / 100.0, 1.8e5, 3e6, 5e-5);
    }
}

#[test]
fn to_win_is_no_weaker_than_the_studys_best() {
    for row in run("flip7_to_win.toml", 3e3, &["--set", "report.games=0"]).table("summary") {
        assert!(row.number("to_win_win_rate_low") > 0.5, "{row:?}");
    }
}

#[test]
fn extreme_rules_are_played_legally() {
    let played = lab::Catalog::built_in().play(
        "game = 'flip7'\ngames = 3\nrules.max_rounds = 20\ntable.agents = ['random', 'to_win', 'aggressive']\n[sweep]\n\
         players = [1, 2, 4, 18]\nagents.aggressive.targeting = ['leader', 'risk', 'random']\nrules.modifier_copies = [0, 1, 10]\n\
         rules.freeze_copies = [0, 3, 30]\nrules.flip_three_copies = [0, 3, 30]\nrules.second_chance_copies = [0, 3, 30]",
    );
    assert_eq!(played.unwrap(), 3 * 4 * 3 * 81);
}
