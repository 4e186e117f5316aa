//! Nothing of a user's is lost, and `previous/` changes only when the figures do.

use std::fs;

use crate::support::{Lab, files};

const SMALL: &str = "game = 'tavern'\ngames = 20\nreport.games = 0";

/// Gives a folder the list that release 10d4a83 wrote: names alone, and never `games.parquet`.
fn as_first_released(lab: &Lab, folder: &str) {
    let names = files(&lab.path(folder)).into_keys().filter(|name| name != ".files" && name != "games.parquet");
    lab.write(&format!("{folder}/.files"), names.map(|name| name + "\n").collect::<String>());
}

#[test]
fn edited_files_are_kept_and_never_over_earlier_ones() {
    let lab = Lab::after(SMALL);
    let written = lab.outputs();
    for number in 1..=2 {
        lab.write("results/x/summary.csv", format!("notes {number}"));
        lab.write("plots/x/report.html", "my page");
        let told = lab.run(&[]).err;
        assert!(told.contains("you changed summary.csv") && told.contains("you changed report.html"), "{told}");
        assert!(told.replace('\\', "/").contains(&format!("results/x/kept-{number}")), "{told}");
        assert!(lab.outputs() == written);
    }
    assert_eq!(lab.read("results/x/kept-1/summary.csv"), "notes 1");
    assert_eq!(lab.read("results/x/kept-2/summary.csv"), "notes 2");
    assert_eq!(lab.read("plots/x/kept-1/report.html"), "my page");
    assert!(!lab.run(&[]).err.contains("kept") && !lab.path("results/x/previous").exists());
}

#[test]
fn a_users_own_file_moves_only_when_its_name_is_needed() {
    let lab = Lab::new(SMALL);
    fs::create_dir_all(lab.path("plots/x")).unwrap();
    lab.write("plots/x/seats.png", "my picture");
    assert!(lab.run(&["--set", "lang=ja"]).err.contains("seats.png は"));
    assert_eq!(lab.read("plots/x/kept-1/seats.png"), "my picture");

    lab.write("results/x/games.parquet", "my games");
    lab.run(&["--seed", "1"]);
    assert_eq!(lab.read("results/x/games.parquet"), "my games");
    assert!(lab.run(&["--per-game"]).err.contains("games.parquet"));
    assert_eq!(lab.read("results/x/kept-1/games.parquet"), "my games");
}

#[test]
fn edits_outlive_new_figures_and_tables_that_are_no_longer_written() {
    let lab = Lab::new(SMALL);
    lab.run(&["--set", "sweep.rules.display=[3, 4]"]);
    lab.write("results/x/confirmed.csv", "notes");
    lab.run(&[]);
    assert!(!lab.path("results/x/confirmed.csv").exists());
    lab.write("results/x/previous/summary.csv", "more notes");
    assert!(lab.run(&["--seed", "1"]).err.contains("you changed summary.csv"));
    lab.run(&["--seed", "2"]);
    assert_eq!(lab.read("results/x/kept-1/confirmed.csv"), "notes");
    assert_eq!(lab.read("results/x/previous/kept-1/summary.csv"), "more notes");
}

#[test]
fn an_edit_among_partial_tables_outlives_them() {
    let lab = Lab::after(SMALL);
    fs::create_dir(lab.path("results/x/partial")).unwrap();
    for (name, bytes) in files(&lab.path("results/x")) {
        lab.write(&format!("results/x/partial/{name}"), bytes);
    }
    lab.write("results/x/partial/seats.csv", "notes");
    assert!(lab.run(&[]).err.contains("you changed seats.csv"));
    assert_eq!(lab.read("results/x/partial/kept-1/seats.csv"), "notes");
    assert!(files(&lab.path("results/x/partial")).is_empty());
}

#[test]
fn report_compare_and_solve_keep_files_too() {
    let lab = Lab::after(SMALL);
    lab.run(&["--seed", "1"]);
    for (command, folder, name) in [
        (&["report", "results/x"][..], "plots/x", "seats.svg"),
        (&["compare", "results/x", "--name", "c"], "results/c", "differences.csv"),
        (&["solve", "blackjack", "--name", "s"], "results/s", "solution.json"),
    ] {
        fs::create_dir_all(lab.path(folder)).unwrap();
        lab.write(&format!("{folder}/{name}"), "mine");
        assert!(lab.succeed(command).err.contains(name));
        assert_eq!(lab.read(&format!("{folder}/kept-1/{name}")), "mine");
    }
}

#[test]
fn previous_stays_when_only_the_title_or_language_changes() {
    let lab = Lab::after(SMALL);
    let first = files(&lab.path("results/x"));
    lab.run(&["--seed", "1"]);
    for change in ["title=Other", "lang=ja"] {
        assert!(!lab.run(&["--seed", "1", "--set", change]).err.contains("kept-"));
        assert!(files(&lab.path("results/x/previous")) == first);
    }
}

#[test]
fn the_rows_for_each_game_stay_with_their_figures() {
    let lab = Lab::new(SMALL);
    lab.run(&["--per-game"]);
    let rows = lab.outputs().remove("games.parquet");
    lab.run(&["--set", "title=Other"]);
    assert!(rows.is_some() && lab.outputs().remove("games.parquet") == rows);
    assert!(!lab.path("results/x/previous").exists());

    lab.run(&["--seed", "1"]);
    assert!(files(&lab.path("results/x/previous")).remove("games.parquet") == rows);
    assert!(!lab.path("results/x/games.parquet").exists());
    assert!(!lab.run(&["--seed", "2"]).err.contains("kept"));
    assert!(!lab.path("results/x/previous/games.parquet").exists());
}

#[test]
fn a_folder_of_the_first_release_loses_nothing_and_blames_nobody() {
    let lab = Lab::new(SMALL);
    lab.run(&["--per-game"]);
    as_first_released(&lab, "results/x");
    as_first_released(&lab, "plots/x");
    assert!(!lab.run(&[]).err.contains("kept") && !lab.path("results/x/previous").exists());

    as_first_released(&lab, "results/x");
    lab.write("results/x/summary.csv", "notes");
    let told = lab.run(&[]).err;
    assert!(told.contains("in case you edited any: summary.csv\n") && !told.contains("you changed"), "{told}");
    assert_eq!(lab.read("results/x/kept-1/summary.csv"), "notes");
    assert!(!lab.path("results/x/previous").exists());

    as_first_released(&lab, "results/x");
    lab.write("results/x/summary.csv", "more notes");
    assert!(lab.run(&["--seed", "1"]).err.contains("previous, in case you edited any"));
    assert!(lab.path("results/x/previous/games.parquet").exists() && !lab.path("results/x/kept-2").exists());
    lab.run(&["--seed", "2"]);
    assert_eq!(lab.read("results/x/previous/kept-1/summary.csv"), "more notes");
}
