//! When a player is trained, where it is kept, and how it travels.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{Finished, Lab, files, shipped};

const PLAYERS: &str = "results/x/ledger/players";

fn pig(more: &str) -> Lab {
    let experiment = format!(
        "players = 2\ngames = 200\nrules.goal = 20\nagents.ace = {{ kind = 'learned', {more} }}\ntable.agents = ['ace', 'hold_at']"
    );
    Lab::scripted(&shipped("pig.luau"), &experiment)
}

fn saved(lab: &Lab, flags: &[&str]) -> Vec<u8> {
    lab.succeed(&[&["train", "x.toml", "--save", "ace.bot"], flags].concat());
    fs::read(lab.path("ace.bot")).unwrap()
}

#[test]
fn it_trains_again_only_when_the_game_changes() {
    let lab = pig("games = 600");
    let trains = |flags: &[&str]| lab.run(flags).err.contains("Training `ace` for 600 games");
    assert!(trains(&[]));
    assert!(
        !trains(&["--games", "300", "--fresh"]) && !trains(&["--name", "other", "--set", "agents.ace.blunder=0.1"])
    );
    assert!(!lab.succeed(&["replay", "x.toml"]).err.contains("Training"));
    assert!(trains(&["--set", "rules.goal=21"]));
    lab.write("g.luau", lab.read("g.luau").replace("die > 1", "die > 2"));
    assert!(trains(&[]));
    assert!(lab.succeed(&["report", "results/x", "--lang", "ja"]).out.contains("600ゲームで学習しました"));
}

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    let tricks = || Lab::scripted(&shipped("tricks.luau"), "agents.learned.games = 1000");
    let one = saved(&tricks(), &["--threads", "1"]);
    assert!(one == saved(&tricks(), &["--threads", "3"]));
    assert!(one != saved(&tricks(), &["--seed", "1"]));
}

#[test]
fn a_training_that_is_killed_goes_on_to_the_same_bytes() {
    let lab = pig("games = 30_000");
    lab.write("x.toml", lab.read("x.toml").replace("rules.goal = 20", "rules.goal = 100"));
    let mut training = lab.command(&["train", "x.toml", "--threads", "1"]).stderr(Stdio::null()).spawn().unwrap();
    let is_saved = || {
        fs::read_dir(lab.path(PLAYERS))
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.path().extension().unwrap() == "training")
    };
    while !is_saved() {
        assert!(training.try_wait().unwrap().is_none(), "it ended before it was ever saved");
        std::thread::sleep(Duration::from_millis(5));
    }
    training.kill().unwrap();
    training.wait().unwrap();
    assert!(lab.succeed(&["train", "x.toml", "--save", "resumed.bot"]).err.contains(", from game "));
    assert!(fs::read(lab.path("resumed.bot")).unwrap() == saved(&lab, &["--out", "elsewhere"]));
}

#[test]
fn a_saved_player_plays_as_the_one_that_was_trained() {
    let lab = pig("games = 600, trainings = 1");
    lab.run(&[]);
    let other = pig("file = 'ace.bot'");
    other.write("ace.bot", saved(&lab, &[]));
    let finished = other.run(&["--quiet"]);
    assert!(!finished.err.contains("Training") && !finished.err.contains("was trained"), "{}", finished.err);
    assert_eq!(other.table("summary"), lab.table("summary"));
    assert!(other.run(&["--set", "rules.goal=25"]).err.contains("ace.bot was trained with other rules"));
    assert!(other.run(&["--set", "players=3"]).err.contains("for 2 players, and here there are 3"));

    // The games of one player are not reused for another in its file.
    other.write("ace.bot", saved(&lab, &["--seed", "1"]));
    assert!(other.run(&[]).err.contains("reused 0 "));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = saved(&pig("games = 200"), &[]);
    let lab = pig("file = 'ace.bot'");
    let refuse = |bytes: &[u8], cause: &str| {
        lab.write("ace.bot", bytes);
        lab.refuse(&["run", "x.toml"], &[cause, "x.toml:6:"]);
    };
    lab.refuse(&["run", "x.toml"], &["cannot read", "ace.bot"]);
    refuse(&good[..good.len() / 2], "damaged");
    let mut flipped = good.clone();
    flipped[good.len() - 9] ^= 1;
    refuse(&flipped, "damaged");
    refuse(b"name,cost", "not a player");
    refuse(&[b"lab player 4", &good[b"lab player 3".len()..]].concat(), "from a newer lab");
    refuse(&saved(&Lab::new("game = 'flip7'\nagents.learned.games = 100"), &[]), "another game, Flip 7");

    let lab = pig("games = 200");
    assert!(lab.succeed(&["train", "x.toml", "--games", "120"]).out.contains("trained for 120 games"));
    lab.refuse(&["train", "x.toml", "--save", "g.luau"], &["something other than a player"]);
    lab.refuse(&["train", "x.toml", "--agent", "hold_at"], &["not a learned agent"]);
    pig("against = ['ace']").refuse(&["run", "x.toml"], &["in a circle"]);
}

/// Release 37433e5 trained it, and with it won this many of these games.
#[test]
fn a_player_of_format_2_plays_as_it_did_and_can_be_trained_on() {
    let lab = pig("file = 'ace.bot'");
    lab.write("ace.bot", include_bytes!("stored/player-v2.bot"));
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("ace_win_rate"), 0.38);
    lab.write("x.toml", lab.read("x.toml").replace("file =", "games = 200, from ="));
    assert!(lab.run(&[]).out.contains("trained for 200 games"));
}

#[test]
fn it_goes_on_only_from_a_sound_player_of_the_same_game_and_table() {
    let good = saved(&pig("games = 200"), &[]);
    let lab = pig("games = 200, from = 'ace.bot'");
    lab.write("ace.bot", &good[..good.len() / 2]);
    lab.refuse(&["run", "x.toml"], &["damaged", "remove `from`"]);
    lab.write("ace.bot", saved(&Lab::new("game = 'flip7'\nagents.learned.games = 100"), &[]));
    lab.refuse(&["run", "x.toml"], &["another game, Flip 7"]);
    lab.write("ace.bot", &good);
    lab.refuse(&["run", "x.toml", "--set", "players=3"], &["trained for 2 players"]);
    // Another player in the file is another training.
    assert!(lab.run(&[]).err.contains("Training") && !lab.run(&[]).err.contains("Training"));
    lab.write("ace.bot", saved(&pig("games = 200"), &["--seed", "1"]));
    assert!(lab.run(&[]).err.contains("Training"));
}

#[test]
fn shards_carry_the_player_to_the_merge() {
    let whole = pig("games = 600");
    whole.run(&[]);
    let lab = pig("games = 600");
    lab.run(&["--shard", "1/2", "--out", "a"]);
    lab.run(&["--shard", "2/2", "--out", "b"]);
    let merged = lab.succeed(&["merge", "a/results/x", "b/results/x"]).err;
    assert!(!merged.contains("Training") && merged.contains("reused 200 "), "{merged}");
    assert_eq!(lab.table("summary"), whole.table("summary"));
}

#[test]
fn a_log_of_a_game_against_it_needs_nothing_else() {
    let lab = pig("games = 600, against = ['hold_at']");
    let played = lab.type_in(&["play", "x.toml", "--seat", "2", "--game", "0"], "roll\nhint\nhold\n");
    assert!(played.contains("seat 1 plays") && files(&lab.path(PLAYERS)).keys().any(|name| name.ends_with(".bot")));
    let replayed = lab.succeed(&["play", "x.toml", "--replay"]).out;
    fs::remove_dir_all(lab.path("results")).unwrap();
    let again = lab.succeed(&["play", "x.toml", "--replay"]);
    assert!(again.out == replayed && !again.err.contains("Training"));
}

/// What `lab train` prints for a game that ends once `ends` holds.
fn trained_on_counting(moves: &str, ends: &str, more: &str) -> Finished {
    let script = format!(
        "local game = {{ players = 2 }}
         function game.setup() return {{ seat = 1, turn = 0, points = {{ 0, 0 }} }} end
         function game.moves(s) return {moves} end
         function game.play(s, move)
             s.turn += 1
             s.points[s.seat] += move
             s.seat = if {ends} then nil else 3 - s.seat
         end
         function game.score(s, seat) return s.points[seat] end
         {more}
         return game"
    );
    Lab::scripted(&script, "agents.learned.games = 100").call(&["train", "x.toml"])
}

#[test]
fn long_games_are_played_to_their_end() {
    // One game in 50 is far longer than any that the lab is likely to meet before it trains.
    let trained = trained_on_counting("{ 0, 1 }", "s.turn == 4 and lab.chance(0.98) or s.turn == 1500", "");
    assert!(trained.out.contains("an even share is 50%") && !trained.out.contains("ended"), "{}", trained.out);
}

#[test]
fn a_comparison_that_fails_is_left_out_with_its_cause() {
    let broken = "game.agents = { broken = function() error('no such card') end }";
    let out = trained_on_counting("{ 0, 1 }", "s.turn == 4", broken).out;
    assert!(out.contains("comparison with broken is left out") && out.contains("no such card"), "{out}");
}

#[test]
fn games_that_never_end_are_counted_aloud() {
    let out = trained_on_counting("if s.turn < 4 then { 0, 1 } else { 0 }", "s.turn == 4 and lab.chance(0.95)", "").out;
    assert!(out.contains("never ended, and nobody won them"), "{out}");
}

#[test]
fn a_searchers_comparison_that_fails_is_left_out_with_its_cause() {
    let script = shipped("pig.luau")
        .replace("return game", "game.agents.hold_at = function() error('no such card') end\nreturn game");
    let lab = Lab::new(
        "game = 'g.luau'\nplayers = 2\ngames = 40\nrules.goal = 10\nreport.games = 20\ntable.agents = ['greedy']",
    );
    lab.write("g.luau", script);
    lab.run(&[]);
    let told = lab.succeed(&["report", "results/x"]);
    let told = told.out + &told.err;
    assert!(told.contains("comparison with hold_at is left out") && told.contains("no such card"), "{told}");
}
