//! What the answer, its warnings and its charts say of teams, tables of one side, tags and ranges.

use crate::support::{Finished, Lab};

/// A game that is over after one move. `setup` fills `state`, and `declarations` say who won.
fn script(players: usize, setup: &str, declarations: &str) -> String {
    format!(
        "local game = {{ players = {players}, moves = {{ 1 }}, face_up = true, params = {{ edge = {{ default = 70, min = 0, max = 100 }} }} }}
function game.setup(rules)
    local state = {{ seat = 1, round = 1, lucky = lab.chance(rules.edge / 100) }}
    {setup}
    return state
end
function game.play(state) state.seat = nil end
{declarations}
return game"
    )
}

fn run(script: &str, experiment: &str) -> (Lab, Finished) {
    let lab = Lab::new(&format!("game = 'g.luau'\ngames = 3000\nreport.games = 0\n{experiment}"));
    lab.write("g.luau", script);
    let finished = lab.run(&[]);
    (lab, finished)
}

#[track_caller]
fn assert_says(text: &str, present: &[&str], absent: &[&str]) {
    for words in present {
        assert!(text.contains(words), "`{words}` is not in\n{text}");
    }
    for words in absent {
        assert!(!text.contains(words), "`{words}` is in\n{text}");
    }
}

/// The percentage that follows these words is within four standard errors of the truth.
#[track_caller]
fn assert_rate(text: &str, words: &str, truth: f64, games: f64) {
    let (_, rest) = text.split_once(words).unwrap_or_else(|| panic!("`{words}` is not in\n{text}"));
    let stated = rest.split('%').next().unwrap().parse::<f64>().unwrap() / 100.0;
    assert!((stated - truth).abs() < 4.0 * (truth * (1.0 - truth) / games).sqrt(), "{words}{stated}");
}

fn charts(lab: &Lab) -> Vec<String> {
    lab.outputs().keys().filter_map(|name| Some(name.strip_suffix(".svg")?.to_owned())).collect()
}

const PAIRS_WIN: &str = "function game.winners(state) return if state.lucky then { 1, 3 } else { 2, 4 } end\n";
const PAIRS: &str = "function game.team(_, seat) return if seat % 2 == 1 then 'red' else 'blue' end\n";

fn pairs() -> String {
    script(4, "", &format!("{PAIRS_WIN}{PAIRS}"))
}

#[test]
fn fixed_teams_get_the_verdict_and_their_seats_no_word() {
    let (lab, said) = run(&pairs(), "");
    assert_rate(&said.out, "The teams are uneven: red wins ", 0.7, 3000.0);
    assert_says(&format!("{}{}", said.out, said.err), &[], &["seat", "Turn order", "ties"]);
    assert_eq!(charts(&lab), ["teams"]);
    let japanese = lab.succeed(&["report", "results/x", "--lang", "ja"]).out;
    assert_says(&japanese, &["チームは互角ではありません。「red」の勝率は"], &["team "]);
}

#[test]
fn teams_are_judged_by_their_targets_if_those_name_them() {
    let (_, said) = run(&pairs(), "goal = { tolerance = 0.1, team_targets = { red = 0.7, blue = 0.3 } }");
    assert_says(&said.out, &["The teams win as intended", "(the aim is 70%)"], &[]);
    let (_, said) = run(&pairs(), "goal.team_targets = { red = 0.7, green = 0.3 }");
    assert_says(&said.out, &["The teams get no verdict: red wins"], &["aim"]);
    assert_says(&said.err, &[r#"names "red", "green", but the teams that played are "blue", "red""#], &[]);
}

#[test]
fn the_seats_of_dealt_teams_have_a_verdict_of_their_own() {
    // Seat 1's team always wins, and is red or blue by lot.
    let dealt = script(
        4,
        "state.partner = 1 + lab.roll(3)",
        "function game.team(state, seat) return if (seat == 1 or seat == state.partner) == state.lucky then 'red' else 'blue' end
function game.winners(state) return { 1, state.partner } end",
    );
    let (lab, said) = run(&dealt, "rules.edge = 50\ngoal.tolerance = 0.1");
    assert_says(&said.out, &["The teams are even", "Turn order is unfair: seat 1 wins 100%"], &[]);
    assert_eq!(charts(&lab), ["seats", "teams"]);
    let (_, said) =
        run(&dealt, "rules.edge = 50\nsweep.rules.edge = [50, 90]\ngoal = { minimize = 'seat_gap', tolerance = 0.1 }");
    assert_says(&said.out, &["As written, turn order is unfair: seat 1", "the game stays unfair"], &[]);
}

#[test]
fn undeclared_teams_and_fixed_seats_get_a_remedy_and_no_verdict() {
    let (lab, said) = run(&script(4, "", PAIRS_WIN), "sweep.rules.edge = [50, 70]");
    let everything =
        format!("{}{}{}", said.out, said.err, lab.read("plots/x/leaders.svg") + &lab.read("plots/x/seats.svg"));
    assert_says(&everything, &["seats win together", "`game.team`", "- Edge 70 to 50"], &["fair", "were ties"]);

    let duel = script(2, "", "function game.winners(state) return if state.lucky then 1 else 2 end");
    let (lab, said) = run(&duel, "table = { seating = 'fixed', agents = ['random', 'greedy'] }");
    let everything = said.out + &lab.read("plots/x/seats.svg");
    assert_says(
        &everything,
        &["Turn order gets no verdict", "mixes seat and skill", "seating = \"rotate\""],
        &["fair"],
    );
}

const COOPERATIVE: &str = "game.cooperative = true
function game.winners(state) return state.lucky end
game.game_tags = { ending = function(state) return if state.lucky then 'rescued' else 'burnt' end }";

#[test]
fn a_table_of_one_side_has_a_win_rate_and_endings() {
    let (lab, said) = run(&script(3, "", COOPERATIVE), "");
    assert_rate(&said.out, "]\nThe players win ", 0.7, 3000.0);
    assert_rate(&said.out, "Games by ending: rescued ", 0.7, 3000.0);
    assert_says(&said.out, &[], &["seat", "fair", "easiest", "100%"]);
    assert_eq!(charts(&lab), ["tag1_shares"]);

    let (_, said) = run(&script(1, "", "function game.score() return 1 end"), "");
    assert_says(&said.out, &["A game lasts"], &["100%"]);
}

#[test]
fn a_goal_that_only_shows_gives_both_ends_and_a_target_gives_its_figure() {
    let game = script(3, "", COOPERATIVE);
    let (lab, said) = run(&game, "sweep.rules.edge = [20, 70, 90]");
    assert_rate(&said.out, "Win rate: from ", 0.2, 3000.0);
    assert_says(&said.out, &["with edge 90", "For a recommendation"], &["ecommended", "best", "Runners"]);
    assert!(!charts(&lab).contains(&"leaders".to_owned()));

    let (_, said) = run(&game, "sweep.rules.edge = [50, 70]\ngoal.target.win_rate = 0.5");
    assert_rate(&said.out, "As written, the game is too easy: the players win ", 0.7, 1000.0);
    assert_says(&said.out, &["the aim is 50%", "- Edge 70 to 50"], &[]);
}

/// The stronger of two heroes wins when the game is lucky. `deal` gives each seat's strength.
fn heroes(deal: &str) -> String {
    let declarations = "local NAMES = { 'imp', 'monk', 'ogre' }
game.tags = { hero = function(state, seat) return NAMES[state.heroes[seat]] end }
function game.winners(state) return if (state.heroes[1] > state.heroes[2]) == state.lucky then 1 else 2 end";
    script(2, &format!("state.heroes = {deal}"), declarations)
}

const ANY_TWO: &str = "lab.deal({ 1, 2, 3 }, 2)";

#[test]
fn a_seat_tag_has_a_strongest_only_when_the_games_show_one() {
    let (lab, said) = run(&heroes(ANY_TWO), "");
    assert_rate(&said.out, "Win rates by hero are uneven: ogre is strongest, winning ", 0.7, 2000.0);
    assert_rate(&said.out, "imp weakest, winning ", 0.3, 2000.0);
    assert_says(&said.out, &["The most lopsided matchup"], &["evened out"]);
    assert_eq!(charts(&lab), ["seats", "tag1_matchups", "tag1_win_rates"]);

    let (_, said) = run(&heroes(ANY_TWO), "rules.edge = 50\ngoal.tolerance = 0.1");
    assert_says(&said.out, &["by hero are even: none is clearly stronger", "No matchup is clearly lopsided"], &[]);
}

#[test]
fn neither_a_rare_value_nor_a_good_seat_makes_a_value_strongest() {
    let first_wins = "function game.winners(state) return if state.lucky then 1 else 2 end
game.tags = { hand = function(state, seat) return state.hands[seat] end }";
    let deal =
        "state.hands = lab.each(2, function() return if lab.chance(0.05) then `rare{lab.roll(60)}` else 'usual' end)";
    let (lab, said) = run(&script(2, deal, first_wins), "rules.edge = 50");
    assert_says(&said.out, &["none is clearly stronger"], &["are even"]);
    assert_says(&lab.read("plots/x/tag1_win_rates.svg"), &["more values are in the tables"], &[]);

    let deal = "state.hands = if lab.chance(0.85) then { 'early', 'late' } else { 'late', 'early' }";
    let (_, said) = run(&script(2, deal, first_wins), "");
    assert_says(&said.out, &["none is clearly stronger", "with seats evened out"], &[]);
}

#[test]
fn a_range_is_answered_with_the_figures_and_their_direction() {
    let within = "goal.within = { 'hero_*_win_rate' = [0.45, 0.55] }";
    let (_, said) =
        run(&heroes(ANY_TWO), &format!("sweep.rules.edge = [50, 70]\nsearch.confirm_games = 4000\n{within}"));
    let met = "It meets the goal: every hero's win rate is within 45% to 55%: from ";
    assert_says(&said.out, &["ogre wins too often", "Also outside: imp", "- Edge 70 to 50", met], &[]);

    let (_, said) = run(&heroes(ANY_TWO), &format!("sweep.rules.edge = [70, 90]\ngoal.minimize = 'rounds'\n{within}"));
    assert_says(&said.out, &["none of the leaders meets every hero's win rate 45% to 55%"], &[]);
}

#[test]
fn a_game_tag_that_favours_a_seat_is_named() {
    let declarations = "game.game_tags = { map = function(state) return state.map end }
function game.winners(state) return if state.map == 'hill' and state.lucky or state.coin == 1 then 1 else 2 end";
    let (_, said) =
        run(&script(2, "state.map = lab.draw({ 'hill', 'plain' }); state.coin = lab.roll(2)", declarations), "");
    assert_rate(&said.out, "With hill, seat 1 is favoured: it wins ", 0.85, 1500.0);
    assert_says(&said.out, &[], &["With plain", "Also favoured"]);
}

#[test]
fn what_never_occurred_is_warned_of_and_not_listed() {
    let game = heroes(ANY_TWO).replace(
        "return game",
        "game.game_tags = { map = function() end }\ngame.metrics = { gold = function() end }\nreturn game",
    );
    let (_, said) = run(&game, "goal.within = { hero_orge_share = [0, 0.5], 'hero_x*_share' = [0, 1] }");
    let warnings = [
        r#"hero was never "orge""#,
        r#"Did you mean "ogre"? These did occur: "imp", "monk", "ogre"."#,
        r#""hero_x*_share", which matched no column"#,
        r#"the tag "map" never had a value"#,
        r#"the metric "gold" never had a value"#,
    ];
    assert_says(&said.err, &warnings, &[]);

    let (_, said) = run(&script(4, "", &format!("{PAIRS_WIN}function game.team() return 'us' end")), "");
    assert_says(&said.err, &["named only part of a team", r#"always on the team "us""#], &[]);
    assert_says(&said.out, &["The teams get no verdict: only us played"], &[]);
}
