//! `lab solve`, and perfect play.

use serde_json::Value;

use crate::support::Lab;

fn solve(lab: &Lab, flags: &[&str]) -> Value {
    serde_json::from_str(&lab.succeed(&[&["solve", "second_best", "--json"], flags].concat()).out).unwrap()
}

#[test]
fn perfect_wins_every_game_as_second_player_within_42_plies() {
    let cases = ["perfect", "random", "greedy", "mcts", "clumsy", "eager"]
        .map(|first| format!("[[case]]\ntable.agents = ['{first}', 'perfect']\n"));
    let lab = Lab::after(&format!(
        "game = 'second_best'\ngames = 200\nrules.max_plies = 42\ntable.seating = 'fixed'\nagents.clumsy = {{ kind = 'perfect', blunder = 0.05 }}\n\
         agents.eager = {{ kind = 'priority', list = ['place by wins - loses', 'move by wins - loses', 'veto if proposal_wins', 'accept'] }}\n{}",
        cases.concat()
    ));
    let rows = lab.table("summary");
    assert_eq!((rows.len(), rows[0].number("plies")), (6, 42.0));
    assert!(rows.iter().all(|row| row.number("seat2_win_rate") == 1.0 && row.number("capped_rate") == 0.0));
}

#[test]
fn solve_answers_and_writes_tables_and_charts() {
    let lab = Lab::new("");
    let text = lab.succeed(&["solve", "second_best"]).out;
    assert!(
        text.contains("the second player (W) wins in 42 plies")
            && text.contains("8,363,027")
            && text.contains("(0)1 (1)5 (5)3")
    );
    assert!(lab.read("results/second_best_solved/by_distance.csv").ends_with("140,0,2\n"));
    assert!(
        ["distances", "openings"]
            .iter()
            .all(|chart| lab.path(&format!("plots/second_best_solved/{chart}.png")).exists())
    );
    let without = solve(&lab, &["--set", "rules.veto=false"]);
    assert_eq!((without["value"].as_str(), without["line"].as_array().map(Vec::len)), (Some("W15"), Some(15)));
}

#[test]
fn a_position_gives_every_moves_value_and_the_one_to_veto() {
    let lab = Lab::new("");
    let answer = solve(&lab, &["--position", "-/-/-/B/-/-/-/-"]);
    assert_eq!(
        [&answer["value"], &answer["veto"], &answer["moves"][0]["value"], &answer["moves"][1]["move"]],
        ["W41", "3", "W36", "7"]
    );
    let swapped = solve(&lab, &["--position", "W/B/BBW/BWW/B/WBB/W/WWB", "--to-move", "w"]);
    assert_eq!((swapped["value"].as_str(), swapped["moves"].as_array().map(Vec::len)), (Some("L10"), Some(5)));
    assert!(!lab.path("results").exists());
}

#[test]
fn a_bad_board_is_told_what_is_wrong_with_it() {
    for (flags, words) in [
        (&["--position", "B/W"][..], "it has 2 spots"),
        (&["--position", "BWBW/-/-/-/-/-/-/-"], "spot 0 is `BWBW`"),
        (&["--position", "B/X/-/-/-/-/-/-"], "spot 1 has `X`"),
        (&["--position", "B/B/-/-/-/-/-/-"], "2 B and 0 W"),
        (&["--position", "BBB/BBB/BBB/WWW/WWW/WW/-/-"], "each side has only 8"),
        (&["--position", "B/-/-/-/-/-/-/-", "--to-move", "B"], "the turn of W"),
        (&["--set", "rules.vito=false"], "did you mean `veto`?"),
    ] {
        let failed = Lab::new("").call(&[&["solve", "second_best"], flags].concat());
        assert!(failed.status == Some(2) && failed.err.contains(words), "{}", failed.err);
    }
    assert!(Lab::new("").call(&["solve", "tavern"]).err.contains("these have one: second_best"));
}
