//! Wins counted from whoever starts, and the length of a script with no rounds.

use crate::support::{Lab, Row};

/// Each seat takes one turn, and the first to do so wins with chance `edge`. Otherwise the last does, unless `throne`
/// hands the game to seat 1. `ORDER` gives the seats in their order of play.
const LAP: &str = r#"
local game = { players = { min = 2, max = 4 }, moves = { "go", "run" } }
game.params = { edge = { default = 0.7, min = 0, max = 1, decimals = true }, throne = false, drawn = true }
local function from(start, step, players)
	return lab.each(players, function(turn) return (start - 1 + (turn - 1) * step) % players + 1 end)
end
local function draw(rules) return ORDER end
function game.setup(rules)
	local order = draw(rules)
	return { order = order, turn = 1, seat = order[1] }
end
function game.play(state, _, rules)
	state.turn += 1
	state.seat = state.order[state.turn]
	if not state.seat then
		state.winner = if rules.throne then 1 else state.order[if lab.chance(rules.edge) then 1 else rules.players]
	end
end
function game.score(state, seat) return if seat == state.winner then 1 else 0 end
MORE
return game
"#;
const CLOCKWISE: &str = "from(if rules.drawn then lab.roll(rules.players) else 2, 1, rules.players)";
const GAMES: f64 = 2000.0;

fn lap(order: &str, more: &str, experiment: &str) -> Lab {
    Lab::scripted(&LAP.replace("ORDER", order).replace("MORE", more), &format!("games = {GAMES}\n{experiment}"))
}

#[track_caller]
fn assert_rate(row: &Row, column: &str, exact: f64) {
    let found = row.number(column);
    assert!((found - exact).abs() <= 4.0 * (exact * (1.0 - exact) / GAMES).sqrt(), "{column} is {found}, not {exact}");
}

fn has_turns(lab: &Lab) -> bool {
    lab.read("results/x/summary.csv").contains("turn")
}

#[test]
fn a_game_that_its_drawn_start_player_wins_is_unfair() {
    let lab = lap(CLOCKWISE, "", "players = 2");
    let out = lab.run(&[]).out;
    let row = &lab.table("summary")[0];
    assert_rate(row, "seat1_win_rate", 0.5);
    assert_rate(row, "turn1_win_rate", 0.7);
    assert_eq!((row.text("verdict"), row.text("fairness_gap")), ("unfair", row.text("turn_gap")));
    assert!(out.contains("Turn order is unfair: whoever starts wins"), "{out}");
    assert!(lab.read("plots/x/report.html").contains("Whoever starts wins"));

    // From the ledger, with agents that are asked move by move, and in Japanese.
    let first = lab.read("results/x/summary.csv");
    assert!(lab.run(&["--set", "lang=ja"]).out.contains("スタートプレイヤーの勝率は"));
    lab.run(&[]);
    assert_eq!(lab.read("results/x/summary.csv"), first);
    lab.run(&["--set", "table.agents=['greedy']"]);
    assert_rate(&lab.table("summary")[0], "turn1_win_rate", 0.7);
}

#[test]
fn later_turns_follow_the_order_of_play_whichever_way_it_goes() {
    let anticlockwise = "from(lab.roll(rules.players), -1, rules.players)";
    for order in [CLOCKWISE, anticlockwise, "lab.deal(lab.range(1, rules.players), rules.players)"] {
        let lab = lap(order, "", "players = 4");
        lab.run(&[]);
        let row = &lab.table("summary")[0];
        for (turn, exact) in (1..).zip([0.7, 0.0, 0.0, 0.3]) {
            assert_rate(row, &format!("turn{turn}_win_rate"), exact);
        }
    }
}

#[test]
fn a_start_player_who_is_drawn_after_an_opening_is_found() {
    let picks = r#"
local play = game.play
function game.setup() return { seat = 1 } end
function game.moves(state) return if state.order then { "go" } else { "knight", "witch" } end
function game.play(state, move, rules)
	if state.order then return play(state, move, rules) end
	state.seat += 1
	if state.seat > rules.players then
		state.order, state.turn = draw(rules), 1
		state.seat = state.order[1]
	end
end"#;
    let lab = lap(CLOCKWISE, picks, "players = 3");
    lab.run(&[]);
    assert_rate(&lab.table("summary")[0], "turn1_win_rate", 0.7);

    // A lead that a choice earns is no draw, and nor is a roll in the course of play.
    let chosen = lap("from(1, 1, 3)", &picks.replace("draw(rules), 1", "from(#move - 4, 1, 3), 1"), "players = 3");
    let rolled = lap(CLOCKWISE, &picks.replace(r#"{ "knight", "witch" }"#, r#"{ "go" }"#), "players = 3");
    for lab in [chosen, rolled] {
        lab.run(&[]);
        assert!(!has_turns(&lab));
    }
}

#[test]
fn uneven_seats_are_unfair_though_the_turns_are_even() {
    let lab = lap(CLOCKWISE, "", "players = 2\nrules.throne = true");
    let out = lab.run(&[]).out;
    let row = &lab.table("summary")[0];
    assert_rate(row, "turn1_win_rate", 0.5);
    assert_eq!((row.text("verdict"), row.number("fairness_gap")), ("unfair", 1.0));
    assert!(out.contains("The seating is unfair: seat 1 wins 100"), "{out}");
}

#[test]
fn goals_go_by_the_order_of_play() {
    let goals = [
        "",
        "goal.minimize = 'seat_gap'",
        "goal.minimize = 'turn_gap'",
        "goal.target = { turn1_win_rate = 0.5 }",
        "goal.within = { 'turn*_win_rate' = [0.4, 0.6] }",
        "goal.maximize = 'turn1_win_rate'\ngoal.require = ['turn_gap < 0.2']",
    ];
    // They share a folder, and so their games.
    let lab = lap(CLOCKWISE, "", "players = 2\nsweep.rules.edge = [0.1, 0.5, 0.7]");
    let experiment = lab.read("x.toml");
    for goal in goals {
        lab.write("x.toml", format!("{experiment}\n{goal}"));
        lab.run(&[]);
        let best = lab.answer()["recommended"].as_u64().unwrap() as usize;
        assert_eq!(lab.table("summary")[best].number("rules.edge"), 0.5, "{goal}");
    }
}

#[test]
fn turns_have_columns_only_where_some_variant_draws_its_start_player() {
    let fixed = lap(CLOCKWISE, "", "players = 2\nrules.drawn = false");
    fixed.run(&[]);
    assert!(!has_turns(&fixed));

    let both = lap(CLOCKWISE, "", "players = 2\nsweep.rules.drawn = [true, false]");
    both.run(&[]);
    both.table("summary").iter().for_each(|row| assert_rate(row, "turn1_win_rate", 0.7));

    let together = "game.cooperative = true\nfunction game.winners() return {} end";
    let cooperative = lap(CLOCKWISE, together, "players = 2");
    cooperative.run(&[]);
    assert!(!has_turns(&cooperative));
}

#[test]
fn even_teams_are_unfair_if_the_one_that_starts_wins() {
    let teams = r#"function game.team(_, seat) return if seat % 2 == 1 then "red" else "blue" end"#;
    let lab = lap(CLOCKWISE, teams, "players = 4");
    let out = lab.run(&[]).out;
    let row = &lab.table("summary")[0];
    assert_rate(row, "team_red_win_rate", 0.5);
    assert_rate(row, "turn3_win_rate", 0.7);
    assert_eq!(row.text("verdict"), "unfair");
    assert!(out.contains("Turn order is unfair: whoever starts wins"), "{out}");
}

#[test]
fn a_script_with_no_rounds_is_as_long_as_its_decisions() {
    let asks = "local play = game.play\nfunction game.play(...) lab.ask(1, { 'yes', 'no' }); play(...) end";
    let lab = lap("from(1, 1, 3)", asks, "players = 3");
    for agents in ["table.agents=['random']", "table.agents=['greedy']"] {
        let out = lab.run(&["--set", agents, "--games", "40", "--set", "report.games=40"]).out;
        assert!(out.contains("A game lasts 6 decisions on average"), "{out}");
    }
    let page = lab.read("plots/x/report.html");
    assert!(page.contains("a typical one takes 6 decisions") && !page.contains("0 rounds"));
    assert!(lab.succeed(&["replay", "x.toml"]).out.contains("Final scores after 6 decisions"));
}
