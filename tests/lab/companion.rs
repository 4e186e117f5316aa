//! Whole games of `lab play` and `lab advise`.

use crate::support::{Lab, shipped};

const ADVISE: [&str; 6] = ["advise", "flip7", "--players", "2", "--set", "rules.target=40"];

fn ending(printed: &str) -> &str {
    printed[printed.find("Final scores").expect(printed)..].split("\nRefused").next().unwrap().trim_end()
}

#[test]
fn every_game_can_be_played_to_its_end_and_an_undo_and_a_resume_change_nothing() {
    for (game, typed) in [
        ("'flip7'\nrules.target = 120", "2\n1\n"),
        ("'tavern'", "1\n"),
        ("'second_best'\nagents.mcts.playouts = 20", "1\n"),
        ("'potions'", "1\n"),
        ("'blackjack'", "BETS １０\nstand\n"),
        ("'tricks.luau'", "1\n"),
    ] {
        let lab = Lab::new(&format!("game = {game}"));
        lab.write("tricks.luau", shipped("tricks.luau"));
        let whole = lab.type_in(&["play", "x.toml", "--game", "5", "--log", "whole.log"], &typed.repeat(400));

        let first = lab.type_in(
            &["play", "x.toml", "--game", "5"],
            &format!("hint\nfly\n9999\n{typed}undo\nredo\n{typed}u\nr\nq\n1\n"),
        );
        assert!(first.contains("Hint: ") && first.contains("Refused: `fly` is not a legal move"), "{first}");
        let rest = lab.type_in(&["play", "x.toml"], &typed.repeat(400));
        assert!(rest.starts_with("Resumed x.play.log"), "{rest}");
        assert_eq!(ending(&rest), ending(&whole), "{game}");
        assert_eq!(ending(&lab.succeed(&["play", "x.toml", "--replay"]).out), ending(&whole));
    }
}

#[test]
fn a_person_sees_neither_other_hands_nor_a_pending_move() {
    let lab = Lab::new("game = 'potions'");
    let play = ["play", "x.toml", "--seat", "2", "--game", "0"];
    assert!(!lab.type_in(&play, "").contains("seat 1 casts") && lab.type_in(&play, "wait\n").contains("seat 1 casts"));

    lab.write("tricks.luau", shipped("tricks.luau"));
    let shown = lab.type_in(&["play", "tricks.luau", "--seat", "2", "--game", "0"], "");
    assert!(
        shown.contains("bids=(1 hidden)") && shown.contains("hands=((5 hidden), (") && !shown.contains("seat 1 bids"),
        "{shown}"
    );
}

#[test]
fn a_real_table_is_followed_across_rounds_with_slips_mended_and_a_resume() {
    let lab = Lab::new("");
    let first = lab.type_in(&ADVISE, "12 11\n9\nundo\n１０\nh\nF\n3\n2\nS\n");
    // Eleven 12s among the 92 cards left.
    assert!(
        first.contains("Bust risk 12.0%")
            && first.contains("to_win would hit")
            && first.contains("to_win would aim at seat 1"),
        "{first}"
    );
    assert!(first.contains("Refused: `3` is no seat") && first.contains("Round 2 (banked: 22, 11)"), "{first}");

    let rest = lab.type_in(&["advise", "flip7"], "0 X2\n1 0\n1\n12\nundo\nundo\nredo\nredo\n1\nundo\ns s\n");
    assert!(
        rest.contains("Resumed") && rest.contains("Refused: no 0 is left") && rest.contains("Refused: no 1 is left"),
        "{rest}"
    );
    assert!(rest.contains("seat 1 has banked 22 and holds [x2]") && !rest.contains("Final"), "{rest}");

    let end = lab.type_in(&["advise", "flip7"], "12 12 s s\n");
    assert!(!end.contains("Refused"), "{end}");
    lab.refuse(&["advise", "flip7", "--players", "5"], &["unfinished game", "--new"]);
    let end = lab.type_in(&["advise", "flip7"], "11 11 s s\n");
    assert!(ending(&end).ends_with("Winner: seat 1"), "{end}");
    assert_eq!(ending(&lab.succeed(&["advise", "flip7", "--replay"]).out), ending(&end));

    let saved = lab.read("flip7.advise.log");
    assert!(lab.type_in(&ADVISE, "").contains("A new game"));
    assert_eq!(lab.read("flip7.advise.1.log"), saved);
}

#[test]
fn the_deck_is_tracked_through_a_reshuffle() {
    let lab = Lab::new("");
    let rules = "rules={ target = 9999, modifier_copies = 0, freeze_copies = 0, flip_three_copies = 0, second_chance_copies = 0 }";
    let deck: String =
        (0..=12).flat_map(|number| std::iter::repeat_n(format!("{number} s\n"), number.max(1))).collect();
    let printed = lab.type_in(&["advise", "flip7", "--players", "1", "--set", rules], &format!("{deck}0\n"));
    assert!(!printed.contains("Refused") && printed.contains("the 79 discards are shuffled"), "{printed}");
    assert!(printed.contains("holds [0], worth 0\n78 cards are in the draw pile"), "{printed}");
}

#[test]
fn a_torn_entry_is_dropped_and_another_file_is_left_alone() {
    let lab = Lab::new("game = 'flip7'");
    lab.type_in(&ADVISE, "12\n");
    lab.write("flip7.advise.log", lab.read("flip7.advise.log") + "1");
    assert!(lab.type_in(&ADVISE, "5\n").contains("seat 2 has banked 0 and holds [5]"));
    lab.refuse(&["advise", "flip7", "--log", "x.toml"], &["not a log"]);
    assert_eq!(lab.read("x.toml"), "game = 'flip7'");
    lab.refuse(&["advise", "tavern"], &["these have one: flip7"]);
    lab.refuse(&["play", "x.toml", "--seat", "5"], &["no seat 5"]);
}
