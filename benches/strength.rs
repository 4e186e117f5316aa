//! Long runs that hold the agents to their known strength. Each fails if its agent falls short.
//!
//! `cargo bench --bench strength -- WORD` runs those with that word in their names.

#[allow(dead_code, reason = "it is the tests', which use the rest")]
#[path = "../tests/lab/support.rs"]
mod support;

use std::time::Instant;

use support::{Lab, shipped};

fn mcts_and_greedy_beat_random_by_a_wide_margin() {
    for (game, games, least) in [
        ("tavern", 30, 0.7),
        ("flip7", 100, 0.7),
        ("second_best", 60, 0.7),
        ("pig.luau", 60, 0.6),
        ("tricks.luau", 600, 0.6),
        ("workshop.luau", 60, 0.7),
    ] {
        let lab = Lab::new(&format!(
            "game = '{game}'\nplayers = 2\ngames = {games}\ntable.agents = ['mcts', 'random']\nagents.mcts.playouts = 60"
        ));
        if game.ends_with(".luau") {
            lab.write(game, shipped(game));
        }
        lab.run(&[]);
        let row = &lab.table("summary")[0];
        assert!(row.number("mcts_win_rate_low") > least, "{game}: {}", row.text("mcts_win_rate"));
    }
    let lab = Lab::after("game = 'flip7'\nplayers = 2\ngames = 1000\ntable.agents = ['greedy', 'random']");
    assert!(lab.table("summary")[0].number("greedy_win_rate_low") > 0.6);
}

fn each_rung_of_the_ladder_beats_the_one_below() {
    for [upper, lower] in [["first_order", "random"], ["monte_carlo", "first_order"], ["beam", "monte_carlo"]] {
        let budgets = "agents.monte_carlo.playouts = 100\nagents.beam.width = 40";
        let lab = Lab::after(&format!(
            "game = 'potions'\ngames = 40\nreport.games = 0\n{budgets}\ntable.agents = ['{upper}', '{lower}']"
        ));
        assert!(lab.table("summary")[0].number(&format!("{upper}_win_rate_low")) > 0.5, "{upper}");
    }
}

fn to_win_beats_the_studys_best() {
    let lab = Lab::new(&shipped("flip7_to_win.toml"));
    lab.run(&["--games", "20000", "--set", "search.confirm=0"]);
    for row in lab.table("summary") {
        assert!(row.number("to_win_win_rate_high") > 0.54 && row.number("to_win_win_rate_low") > 0.52, "{row:?}");
    }
}

/// With default settings, on three seeds.
fn learned_players_beat_the_games_own_bots() {
    for (game, table, games, least) in [
        (
            "tavern",
            "players = 4\nagents.learned.trainings = 1\ntable.agents = ['learned', 'house', 'house', 'house']",
            4000,
            0.75,
        ),
        (
            "flip7",
            "players = 2\nagents.learned.trainings = 1\ntable.agents = ['learned', 'expected_value']",
            40_000,
            0.54,
        ),
        ("pig.luau", "players = 2\nagents.learned.trainings = 1\ntable.agents = ['learned', 'hold_at']", 40_000, 0.525),
        (
            "tricks.luau",
            "players = 3\nagents.learned.trainings = 1\ntable.agents = ['learned', 'steady', 'steady']",
            20_000,
            0.39,
        ),
    ] {
        for seed in 0..3 {
            let lab = Lab::new(&format!("game = '{game}'\nseed = {seed}\ngames = {games}\nreport.games = 0\n{table}"));
            if game.ends_with(".luau") {
                lab.write(game, shipped(game));
            }
            let start = Instant::now();
            lab.run(&["--threads", "1"]);
            let row = &lab.table("summary")[0];
            println!("  {game}, seed {seed}: {} in {:.0?}", row.text("learned_win_rate"), start.elapsed());
            assert!(row.number("learned_win_rate_high") > least);
        }
    }
}

/// Neller and Presser (2004) give the first player of Pig 53.06%.
fn pig_is_solved() {
    let lab = Lab::scripted(&shipped("pig.luau"), "players = 2");
    lab.succeed(&["solve", "x.toml", "--threads", "1"]);
    assert!((lab.csv("results/x_solved/exact.csv")[0].number("seat1_win_rate") - 0.5306).abs() < 0.00005);
}

fn main() {
    let runs: [(&str, fn()); 5] = [
        ("learned players", learned_players_beat_the_games_own_bots),
        ("solving pig", pig_is_solved),
        ("mcts and greedy against random", mcts_and_greedy_beat_random_by_a_wide_margin),
        ("the potions ladder", each_rung_of_the_ladder_beats_the_one_below),
        ("flip7's to_win", to_win_beats_the_studys_best),
    ];
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (name, run) in runs.into_iter().filter(|(name, _)| name.contains(&word)) {
        let start = Instant::now();
        run();
        println!("{name}: held, in {:.0?}", start.elapsed());
    }
}
