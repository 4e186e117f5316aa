//! `lab solve` on scripts, the agent `perfect`, and the exact result in a run.

use std::fs;

use crate::support::{Lab, files};

/// The blocks of one language on the manual's page.
fn from_manual(language: &str) -> Vec<String> {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solving.md")).unwrap().replace("\r\n", "\n");
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

fn nim(experiment: &str) -> Lab {
    Lab::scripted(&from_manual("lua")[0], experiment)
}

fn solved(script: &str) -> crate::support::Row {
    let lab = Lab::scripted(script, "");
    lab.succeed(&["solve", "g.luau"]);
    lab.csv("results/g_solved/exact.csv").remove(0)
}

#[track_caller]
fn assert_solves_to(script: &str, exact: f64) {
    let found = solved(script).number("seat1_win_rate");
    assert!((found - exact).abs() < 1e-6, "{found}, not {exact}");
}

/// Seat 1 is to move. `play` ends the game by setting `s.winner`.
fn game(setup: &str, moves: &str, play: &str, more: &str) -> String {
    format!(
        "local game = {{ players = 2 }}
         function game.setup() local s = {{ seat = 1 }}; {setup}; return s end
         function game.moves(s) return {moves} end
         function game.play(s, move)
             {play}
             if s.winner then s.seat = nil end
         end
         function game.winners(s) return s.winner end
         {more}
         return game"
    )
}

#[test]
fn the_manuals_example_prints_what_it_shows() {
    assert!(nim("").succeed(&["solve", "g.luau"]).out.contains(&from_manual("text")[0]));
}

/// Bouton (1901): the first player loses just when the heaps' binary digits cancel.
#[test]
fn each_variant_of_nim_is_as_bouton_found() {
    let heaps = [[1, 2, 3], [1, 2, 4], [2, 5, 7], [3, 3, 1]];
    let lab = nim(&format!("sweep.rules.heaps = {heaps:?}"));
    lab.succeed(&["solve", "x.toml"]);
    for (row, [a, b, c]) in lab.csv("results/x_solved/exact.csv").iter().zip(heaps) {
        assert_eq!(row.number("seat1_win_rate"), f64::from(a ^ b ^ c != 0));
    }
    assert!(lab.path("plots/x_solved/exact.png").exists());
}

/// The first to roll a 6 wins. Seat 1 does so with chance p = 1/6 + (5/6)^2 p.
#[test]
fn a_game_that_can_go_on_for_ever_ignores_its_counter_and_its_log() {
    let play = "s.turns += 1
        table.insert(s.log, s.turns)
        if lab.roll(6) == 6 then s.winner = s.seat else s.seat = 3 - s.seat end";
    let row = solved(&game("s.turns, s.log = 0, {}", "{ 'roll' }", play, ""));
    assert!((row.number("seat1_win_rate") - 6.0 / 11.0).abs() < 1e-6 && row.number("positions") == 2.0, "{row:?}");
    // Once the rules read the counter, it tells positions apart.
    let limited = format!("{play}\nif s.turns == 2 and not s.winner then s.winner = 2 end");
    assert_solves_to(&game("s.turns, s.log = 0, {}", "{ 'roll' }", &limited, ""), 1.0 / 6.0);
}

/// Whoever draws the bomb among five cards loses, and seat 1 draws three of them.
#[test]
fn it_follows_draws_from_a_deck() {
    let play = "if lab.draw(s.deck) == 'bomb' then s.winner = 3 - s.seat else s.seat = 3 - s.seat end";
    assert_solves_to(&game("s.deck = { 'a', 'b', 'bomb', 'c', 'd' }", "{ 'draw' }", play, ""), 0.4);
}

/// Seat 1 may roll once more, and wins on 5 or 6.
#[test]
fn it_answers_questions_by_what_the_seat_can_see() {
    let ask = "if lab.ask(1, { 'keep', 'again' }) == 'again' then";
    let open = format!("s.die = lab.roll(6); {ask} s.die = lab.roll(6) end; s.winner = if s.die > 4 then 1 else 2");
    assert_solves_to(&game("s.die = 0", "{ 'roll' }", &open, ""), 5.0 / 9.0);
    // It sees the die in the state, though the rules only read their local.
    let shown = format!(
        "local die = lab.roll(6); s.die = die; {ask} die = lab.roll(6) end; s.winner = if die > 4 then 1 else 2"
    );
    assert_solves_to(&game("s.x = 0", "{ 'roll' }", &shown, ""), 5.0 / 9.0);
    let secret = open.replacen("s.die", "local die", 1).replace("s.die", "die");
    Lab::scripted(&game("s.x = 0", "{ 'roll' }", &secret, ""), "")
        .refuse(&["solve", "g.luau"], &["hidden information", "`learned`"]);
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let guess = "s.winner = if move == s.die then 1 else 2";
    let hidden = game("s.die = lab.roll(2)", "{ 1, 2 }", guess, "function game.hide(s) s.die = lab.roll(2) end");
    let three = game("s.die = 1", "{ 1, 2 }", guess, "game.players = 3");
    let walk = "s.at[move] += lab.roll(6); s.seat = 3 - s.seat; if s.at[move] > 60 then s.winner = s.seat end";
    let large = game("s.at = table.create(9, 0)", "lab.range(1, 9)", walk, "");
    for (script, reason) in [(hidden, "`hide` changes state.die"), (three, "3 sides"), (large, "too large")] {
        Lab::scripted(&script, "").refuse(&["solve", "g.luau"], &[reason, "`learned`"]);
    }
}

#[test]
fn a_pick_that_only_winners_reads_is_doubted_as_a_secret() {
    let pennies = "s.picks[s.seat] = move; s.seat = if s.seat == 1 then 2 else nil";
    let winners = "function game.winners(s) return if s.picks[1] == s.picks[2] then 1 else 2 end";
    let lab = Lab::scripted(&game("s.picks = {}", "{ 'heads', 'tails' }", pennies, winners), "");
    let doubted = lab.call(&["solve", "g.luau"]);
    assert!(doubted.status == Some(1) && doubted.err.contains("picks"), "{}", doubted.err);
}

#[test]
fn a_game_that_neither_side_can_afford_to_end_is_a_draw_that_perfect_is_not_made_to_play() {
    let script =
        game("s.x = 0", "{ 'wait', 'quit' }", "s.seat = 3 - s.seat; if move == 'quit' then s.winner = s.seat end", "");
    assert_solves_to(&script, 0.5);
    Lab::scripted(&script, "table.agents = ['perfect']").refuse(&["run", "x.toml"], &["for ever"]);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_a_torn_solution_is_made_again() {
    let lab = nim("rules.heaps = [5, 6, 7, 3]");
    let solve = |out: &str, threads: &str| {
        lab.succeed(&["solve", "x.toml", "--out", out, "--threads", threads]);
        (
            files(&lab.path(&format!("{out}/results/x_solved/ledger/solutions"))),
            lab.read(&format!("{out}/results/x_solved/exact.csv")),
        )
    };
    let first = solve("a", "1");
    assert!(first == solve("b", "3"));
    let (name, bytes) = first.0.first_key_value().unwrap();
    lab.write(&format!("b/results/x_solved/ledger/solutions/{name}"), &bytes[..bytes.len() / 2]);
    assert!(first == solve("b", "3"));
}

#[test]
fn perfect_never_lets_a_win_go_and_its_games_vary() {
    let lab = nim("games = 200\ntable = { agents = ['perfect', 'random'], seating = 'fixed' }");
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("seat1_win_rate"), 1.0);
    let lab = nim("games = 200\nrules.heaps = [1, 3, 5, 7]\ntable.agents = ['perfect']");
    lab.run(&[]);
    assert!(lab.table("summary")[0].number("seat2_win_rate") == 1.0 && lab.table("lengths").len() > 1);
    assert!(lab.type_in(&["play", "x.toml", "--seat", "1"], "1\n").contains("seat 2 takes"));
}

#[test]
fn a_run_leads_with_the_exact_result_and_says_where_its_players_differ() {
    let lab = nim("games = 200\nrules.heaps = [1, 3, 5, 7]\nagents.mcts.playouts = 4\ntable.agents = ['mcts']");
    let out = lab.run(&[]).out;
    assert!(
        out.contains("tree search]\nWith perfect play, seat 2 always wins.") && out.contains("! The players differ"),
        "{out}"
    );
    assert_eq!(lab.table("exact")[0].number("seat1_win_rate"), 0.0);
    assert!(lab.succeed(&["report", "results/x", "--lang", "ja"]).out.contains("必ず勝ちます"));
    assert!(!lab.run(&["--set", "report.solve=false"]).out.contains("perfect play"));
}
