//! Answers that rest on several trained players, and on a challenger.

use crate::support::{Lab, shipped};

/// Seat 1 says a number, and then a die decides who wins.
const WORDS: &str = "local game = { players = 2, moves = { 1, 2, 3, 4, 5, 6 }, face_up = true }
    function game.setup() return { seat = 1 } end
    function game.play(s, move) s.luck, s.seat = lab.roll(7) <= move, nil end
    function game.score(s, seat) return if (seat == 1) == (s.luck == true) then 1 else 0 end
    return game";

fn pig(more: &str) -> Lab {
    let learned = "players = 2\ngames = 100\nrules.goal = 20\nagents.learned.games = 200\ntable.agents = ['learned']";
    Lab::scripted(&shipped("pig.luau"), &format!("{learned}\nreport.solve = false\n{more}"))
}

#[test]
fn three_trainings_share_the_games_and_the_interval_is_students_over_them() {
    let lab = pig("");
    let finished = lab.run(&["--per-game"]);
    assert!(finished.out.contains("first of 3 trainings") && !finished.out.contains("dice alone"), "{}", finished.out);
    let trainings = lab.table("trainings");
    assert_eq!(
        trainings.iter().map(|row| [row.text("training"), row.text("games")]).collect::<Vec<_>>(),
        [["1", "34"], ["2", "33"], ["3", "33"]]
    );
    let each: Vec<f64> = trainings.iter().map(|row| row.number("rounds")).collect();
    let mean = each.iter().sum::<f64>() / 3.0;
    let margin = 4.3026 * (each.iter().map(|own| (own - mean).powi(2)).sum::<f64>() / 6.0).sqrt();
    let summary = &lab.table("summary")[0];
    assert!(summary.number("rounds_high") >= summary.number("rounds") + margin);

    lab.succeed(&["slice", "results/x"]);
    assert!(
        (lab.csv("results/x_slice/slice.csv")[0].number("rounds_high") - summary.number("rounds_high")).abs() < 1e-6
    );
    lab.succeed(&["slice", "results/x", "--by", "game,training", "--where", "game < 9"]);
    for row in lab.csv("results/x_slice/slice.csv") {
        assert_eq!(row.number("training"), row.number("game") % 3.0 + 1.0);
        let winner = if row.number("seat1_win_rate") == 1.0 { "seat 1" } else { "seat 2" };
        let told = lab.succeed(&["replay", "x.toml", "--game", row.text("game")]).out;
        assert!(told.lines().last().unwrap().to_lowercase().contains(winner), "{told}");
    }
}

#[test]
fn one_training_says_that_its_interval_covers_the_dice_alone() {
    let lab = pig("agents.learned.trainings = 1");
    assert!(lab.run(&[]).out.contains("! The ranges cover the dice alone"));
    assert!(!lab.path("results/x/trainings.csv").exists());
}

#[test]
fn no_trainings_and_several_of_a_saved_player_are_refused() {
    pig("agents.learned.trainings = 0").refuse(&["run", "x.toml"], &["`trainings`", "1 to 30"]);
    let saved =
        Lab::scripted(WORDS, "agents.learned = { file = 'ace.bot', trainings = 2 }\ntable.agents = ['learned']");
    saved.refuse(&["run", "x.toml"], &["holds one trained player", "remove `trainings`"]);
}

#[test]
fn a_challenger_that_could_overturn_the_verdict_withholds_it() {
    let lab = Lab::new(
        "game = 'g.luau'\ngames = 30_000\nagents.learned.file = 'ace.bot'\ntable.agents = ['learned']\nreport.solve = false",
    );
    lab.write("g.luau", WORDS.replace("lab.roll(7) <= move", "lab.roll(10) <= (if move == 1 then 5 else 1)"));
    lab.write("train.toml", "game = 'g.luau'\nagents.learned.games = 3000");
    lab.succeed(&["train", "train.toml", "--save", "ace.bot"]);
    assert!(lab.run(&[]).out.contains("Turn order is fair"));

    // The edit gives seat 1 a better move, which the saved player never tries.
    lab.write("g.luau", WORDS.replace("lab.roll(7) <= move", "lab.roll(10) <= (if move == 1 then 5 else 9)"));
    let out = lab.run(&[]).out;
    assert!(out.contains("Whether turn order is fair is not known: a challenger wins"), "{out}");
    assert_eq!((lab.table("summary")[0].text("verdict"), &lab.answer()["no_verdict"]), ("", &"beaten".into()));
    assert!(lab.run(&["--set", "report.challenge=false"]).out.contains("Turn order is fair"));
}

#[test]
fn trainings_that_disagree_leave_it_not_known_with_the_range_and_the_price() {
    // Each move is as good as any, so what a training comes to prefer is chance.
    let script = WORDS.replace("s.luck, s.seat =", "s.said, s.luck, s.seat = move,").replace("<= move", "<= 3");
    let script = script.replace("return game", "game.metrics = { said = function(s) return s.said end }\nreturn game");
    let learned = "games = 30_000\nagents.learned.games = 2000\ntable.agents = ['learned']\nreport.solve = false";
    let lab = Lab::scripted(&script, &format!("{learned}\ngoal.within.said = [3.45, 3.55]"));
    let finished = lab.run(&[]);
    let said = format!("{}{}", finished.out, finished.err);
    for words in
        ["is not known: the 3 trained players disagree", "said runs from", "--set agents.learned.", "on this machine"]
    {
        assert!(said.contains(words), "{words} is not in {said}");
    }
    assert_eq!(lab.answer()["status"], "undecided");
}
