//! Games written in Luau.

use crate::support::{Lab, shipped};

/// One move each, then a die decides. `extra` starts on line 8, and may replace any function.
fn coin(extra: &str) -> Lab {
    let lab = Lab::new("game = 'g.luau'\ngames = 600");
    lab.write(
        "g.luau",
        format!(
            "local game = {{ players = 2 }}\nfunction game.setup() return {{ seat = 1 }} end\nfunction game.turn(s) return s.seat end\n\
             function game.moves() return {{ 'a', 'b' }} end\nfunction game.play(s) s.die = lab.roll(100)\n\
             s.seat = if s.seat == 1 then 2 else nil end\nfunction game.score(s, seat) return if seat == 1 then s.die or 0 else 50.5 end\n{extra}\nreturn game"
        ),
    );
    lab
}

/// The chance that seat 1 wins two-player Pig when both hold at `limit`, by value iteration.
fn exact_pig(goal: usize, limit: usize, head_start: usize) -> f64 {
    fn turn(wins: &[Vec<f64>], limit: usize, mine: usize, theirs: usize, at_stake: usize) -> f64 {
        let goal = wins.len();
        if at_stake >= limit.min(goal - mine) {
            return if mine + at_stake >= goal { 1.0 } else { 1.0 - wins[theirs][mine + at_stake] };
        }
        (1.0 - wins[theirs][mine] + (2..=6).map(|die| turn(wins, limit, mine, theirs, at_stake + die)).sum::<f64>())
            / 6.0
    }
    let mut wins = vec![vec![0.5; goal]; goal];
    for _ in 0..100 {
        wins = (0..goal).map(|mine| (0..goal).map(|theirs| turn(&wins, limit, mine, theirs, 0)).collect()).collect();
    }
    wins[0][head_start]
}

#[test]
fn pig_matches_dynamic_programming() {
    let lab = Lab::new(
        "game = 'pig.luau'\nplayers = 2\nrules.goal = 30\nagents.hold_at.limit = 12\nsweep.rules.head_start = [0, 5]",
    );
    lab.write("pig.luau", shipped("pig.luau"));
    lab.run(&[]);
    let rows = lab.table("summary");
    assert_eq!(rows.len(), 2);
    for (row, head_start) in rows.iter().zip([0, 5]) {
        row.assert_near("seat1_win_rate", exact_pig(30, 12, head_start), 1e5, f64::INFINITY, 0.0);
    }
}

#[test]
fn a_scripted_race_is_byte_identical_on_any_threads_and_an_edit_reuses_nothing() {
    let labs = ["1", "2", "7"].map(|threads| {
        let lab = Lab::new(
            &shipped("workshop_costs.toml").replace("confirm_games = 10_000", "method = 'race'\nbudget = 8000"),
        );
        lab.write("workshop.luau", shipped("workshop.luau"));
        lab.run(&["--threads", threads]);
        lab
    });
    assert!(labs[0].outputs() == labs[1].outputs() && labs[0].outputs() == labs[2].outputs());
    assert!(labs[0].table("summary")[0].number("purchases") > 5.0);
    assert!(labs[0].run(&[]).err.contains("Played 0 games"));
    labs[0].write("workshop.luau", shipped("workshop.luau").replace("coins = 3", "coins = 4"));
    assert!(labs[0].run(&[]).err.contains("reused 0 "));
}

#[test]
fn nothing_leaks_from_one_game_into_the_next() {
    let lab = coin(
        "local calls, seen = 0, {}\nfunction game.setup() calls += 1; table.insert(seen, 1); count = (count or 0) + 1; return { seat = 1 } end\n\
         game.metrics = { leaks = function() return calls + #seen + count end }",
    );
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("leaks"), 3.0);
}

#[test]
fn a_script_has_no_files_clock_or_unseeded_chance_and_cannot_change_what_games_share() {
    let lab = coin(
        "function game.check(_, rules)\n\
         assert(not (io or os or require or debug or loadstring or getfenv or collectgarbage or gcinfo or coroutine))\n\
         assert(not pcall(math.randomseed, 1) and not pcall(math.random))\n\
         for _, shared in { rules, lab, math, string, getmetatable('') } do assert(not pcall(rawset, shared, 'x', 1)) end end",
    );
    assert!(lab.succeed(&["check", "g.luau"]).out.contains("its games repeat"));
}

#[test]
fn a_failure_in_play_names_its_line_and_the_game_that_shows_it() {
    let rarely = "function game.play(s) s.seat = nil\nif lab.roll(400) == 1 then\n";
    for (extra, words) in [
        (format!("{rarely}s.missing.field = 1 end end"), "g.luau:10: attempt to index nil"),
        (format!("{rarely}lab.roll(0) end end"), "g.luau:10: a die cannot have 0 sides"),
        (
            format!("{rarely}while true do pcall(function() while true do end end) end end end"),
            "g.luau:10: still running after 5 seconds",
        ),
        (
            format!("{rarely}local t = {{}} while true do t[#t + 1] = string.rep('x', 1e5) .. #t end end end"),
            "g.luau:8: the script ran out of its 64 MiB",
        ),
        (
            "function game.score(s) return 0 / 0 end".to_owned(),
            "g.luau:8: the score of seat 1 must be a finite number, not NaN",
        ),
        ("game.metrics = { m = function() return 'many' end }".to_owned(), "g.luau:8: the metric \"m\" must be"),
        ("function game.moves() return {} end".to_owned(), "g.luau:8: `moves` must give a list"),
        (
            "function game.play(s) s.seat = 3 end\ngame.turn = nil".to_owned(),
            "g.luau:8: `state.seat` must be a seat from 1 to 2",
        ),
        ("function game.setup() return {} end\ngame.turn = nil".to_owned(), "g.luau:8: nobody has the first turn"),
        (
            "game.default_agent = 'x'\ngame.agents = { x = function() return 'c' end }".to_owned(),
            "g.luau:9: the agent \"x\" chose c, but the legal moves are: a, b",
        ),
    ] {
        let lab = coin(&extra);
        let failed = lab.call(&["run", "x.toml", "--games", "9000", "--threads", "1"]);
        assert!(failed.status == Some(1) && failed.err.contains(words), "{}", failed.err);
        let replayed = lab.call(&failed.err.split_once("game: lab ").unwrap().1.split_whitespace().collect::<Vec<_>>());
        assert!(replayed.status == Some(1) && replayed.err.contains(words), "{}", replayed.err);
    }
}

#[test]
fn state_seat_and_a_fixed_list_play_the_same_games_as_turn_and_moves() {
    let [long, short] = ["", "game.turn, game.moves = nil, { 'a', 'b' }"].map(|extra| {
        let lab = coin(extra);
        lab.run(&[]);
        lab.read("results/x/summary.csv")
    });
    assert_eq!(long, short);
}

#[test]
fn games_finished_before_a_failure_are_kept() {
    let lab = coin(
        "game.params = { broken = false }\nfunction game.turn(s, rules) assert(not rules.broken) return s.seat end",
    );
    assert_eq!(
        lab.call(&["run", "x.toml", "--threads", "1", "--set", "sweep.rules.broken=[false, true]"]).status,
        Some(1)
    );
    assert!(lab.run(&["--set", "sweep.rules.broken=[false]"]).err.contains("Played 0 games"));
}

#[test]
fn a_script_that_cannot_load_is_bad_input() {
    for (extra, words) in [
        ("local x = = 1", "g.luau:8:"),
        ("error('no')", "g.luau:8:"),
        ("game.mvoes = game.moves", "did you mean `moves`?"),
        ("game.play = nil", "at `play`: this function is missing"),
        ("game.params = { n = { default = 0, min = 1 } }", "at `params.n`: the default, 0, is outside"),
        ("game.metrics = { rounds = game.score }", "a column `rounds` already"),
        ("game.moves = {}", "at `moves`: this must be a function, or a list of at least one move"),
        ("game.players = 40", "from 1 to 18"),
    ] {
        let failed = coin(extra).call(&["run", "x.toml"]);
        assert!(failed.status == Some(2) && failed.err.contains(words), "{}", failed.err);
    }
}

#[test]
fn check_finds_state_kept_outside_the_state_and_a_faulty_hide() {
    for (extra, words) in [
        (
            "local n = 0\nfunction game.play(s) n += 1; lab.say(n); s.seat = nil end",
            "a clone of the state played on differently",
        ),
        ("function game.hide(s) s.seat = 2 end", "changed whose turn it is"),
        ("function game.moves() return { 'a', 'a' } end", "listed twice"),
    ] {
        let failed = coin(extra).call(&["check", "x.toml"]);
        assert!(
            failed.status == Some(1) && failed.err.contains(words) && failed.err.contains("lab replay"),
            "{}",
            failed.err
        );
    }
}

#[test]
fn a_game_played_inside_the_vm_is_the_one_that_replay_shows() {
    let lab =
        Lab::new("game = 'pig.luau'\ngames = 6\ntable.agents = ['random', 'hold_at', 'random']\nrules.goal = 300");
    lab.write(
        "pig.luau",
        shipped("pig.luau")
            .replace("lab.roll(6)", "math.max(lab.roll(6), lab.roll(2))")
            .replace("params.limit,", "lab.roll(params.limit),"),
    );
    lab.run(&[]);
    let rounds = |game: u32| {
        let story = lab.succeed(&["replay", "x.toml", "--game", &game.to_string()]).out;
        story.split_once("scores after ").unwrap().1.split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    assert_eq!((0..6).map(rounds).sum::<f64>() / 6.0, lab.table("summary")[0].number("rounds"));
}
