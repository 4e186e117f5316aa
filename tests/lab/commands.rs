//! `replay`, `check`, `games`, `report`, and the flags of `run`.

use std::collections::HashSet;
use std::process::Stdio;

use crate::support::{Finished, Lab};

/// The cards laid out before the first round of a Tavern game.
fn opening(lab: &Lab, game: usize) -> String {
    let story = lab.succeed(&["replay", "x.toml", "--game", &game.to_string()]).out;
    let set_up = story.split_once("Round 1").unwrap().0.lines();
    set_up.filter(|line| line.starts_with("customer") || line.starts_with("tile")).collect()
}

#[test]
fn one_seed_gives_100_different_deals_in_each_seating() {
    for seating in ["fixed", "rotate", "round_robin"] {
        let lab = Lab::new(&format!(
            "game = 'tavern'\nplayers = 2\ntable = {{ agents = ['house', 'random'], seating = '{seating}' }}"
        ));
        assert_eq!((0..100).map(|game| opening(&lab, game)).collect::<HashSet<_>>().len(), 100);
    }
}

#[test]
fn swapping_an_agent_for_random_keeps_the_opening_deal() {
    let lab = |second| Lab::new(&format!("game = 'tavern'\ntable.agents = ['house', '{second}', 'house', 'house']"));
    let (before, after) = (lab("house"), lab("random"));
    (0..10).for_each(|game| assert_eq!(opening(&before, game), opening(&after, game)));
}

#[test]
fn replay_shows_the_very_games_that_were_counted() {
    let lab = Lab::after(
        "game = 'flip7'\nplayers = 2\ngames = 12\ntable.agents = ['random', 'cautious']\nsweep.rules.target = [50, 200]",
    );
    for (table, stage) in [("summary", "search"), ("confirmed", "confirmation")] {
        let row = lab.table(table).into_iter().find(|row| row.text("variant") == "1").unwrap();
        let rounds = |game: u32| {
            let story =
                lab.succeed(&["replay", "x.toml", "--variant", "1", "--stage", stage, "--game", &game.to_string()]).out;
            story.matches("\nRound ").count() as f64
        };
        assert_eq!((0..12).map(rounds).sum::<f64>() / 12.0, row.number("rounds"));
    }
}

#[test]
fn check_counts_without_writing() {
    let lab = Lab::new(&crate::support::shipped("tavern_one_bot.toml"));
    let report = lab.succeed(&["check", "x.toml"]).out;
    // The grid's 40,001,536 games, and a tenth more for its run-off.
    assert!(["4,096", "44,001,689 in the search", "Time:"].iter().all(|words| report.contains(words)), "{report}");
    assert!(!lab.path("results").exists() && !lab.path("plots").exists());
}

#[test]
fn games_lists_what_a_file_can_name() {
    let lab = Lab::new("");
    assert!(lab.succeed(&["games"]).out.contains("flip7"));
    let page = lab.succeed(&["games", "tavern"]).out;
    let expected = [
        "reconstruction",
        "hand_limit = 7",
        "(0 to 50)",
        "customers.grain_greens",
        "bonus.seat4.tile",
        "house",
        "cook_picks",
        "can_serve",
    ];
    assert!(expected.iter().all(|words| page.contains(words)), "{page}");
}

#[test]
fn report_redraws_the_same_answer_and_charts_without_the_experiment() {
    let lab = Lab::new(
        "game = 'tavern'\ngames = 50\nplayers = 2\nsweep.rules.bonus = { from = 0, to = 63 }\n[[robustness]]\nplayers = 3",
    );
    let (answer, before) = (lab.run(&[]).out, lab.outputs());
    std::fs::remove_file(lab.path("x.toml")).unwrap();
    ["plots", "results/x/ledger"].into_iter().for_each(|folder| std::fs::remove_dir_all(lab.path(folder)).unwrap());
    assert_eq!(lab.succeed(&["report", "results/x"]).out, answer);
    assert!(lab.outputs() == before);

    lab.write(
        "results/x/manifest.json",
        lab.read("results/x/manifest.json").replace("\"format_version\": 2", "\"format_version\": 9"),
    );
    assert!(lab.call(&["report", "results/x"]).err.contains("newer lab"));
}

#[test]
fn strict_fails_unless_the_goal_is_shown_to_be_met() {
    let lab = Lab::new("game = 'tavern'\ngames = 5000");
    let status = |tolerance: &str| {
        lab.call(&["run", "x.toml", "--strict", "--set", &format!("goal.tolerance={tolerance}")]).status
    };
    assert_eq!([status("0.01"), status("0.065"), status("0.2")], [Some(1), Some(1), Some(0)]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let lab = Lab::new("game = 'tavern'");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let finished: Finished =
        lab.command(&["replay", "x.toml"]).stdout(writer).stderr(Stdio::piped()).output().unwrap().into();
    assert_eq!((finished.status, finished.err.as_str()), (Some(0), ""));
}

#[test]
fn every_command_has_examples_and_completions() {
    let lab = Lab::new("");
    let completions = lab.succeed(&["completions", "bash"]).out;
    for command in ["run", "check", "games", "new", "replay", "report", "compare", "merge", "solve", "play", "advise"] {
        assert!(lab.succeed(&[command, "--help"]).out.contains(&format!("Examples:\n  lab {command}")), "{command}");
        assert!(completions.contains(command));
    }
}
