//! Teams and co-operative games whose win rates are known exactly.

use lab::engine::{Game, GameInfo, Host, Name, NoBot, Outcome, Rivalry, Seat, SeatSet, Tag, TagId};
use lab::{Catalog, Entry, Loader, TableName};

use crate::support::{Lab, assert_coverage};

/// A game of one move. Its state has a ten-sided `die`, and a seat drawn by `lot`.
fn script(declarations: &str) -> String {
    format!(
        "local game = {{ players = {{ min = 1, max = 5, default = 4 }}, moves = {{ 'go' }}, face_up = true, params = {{ idle = 0, need = 7 }} }}
        function game.setup(rules) return {{ seat = 1, die = lab.roll(10), lot = lab.roll(rules.players) }} end
        function game.play(state) state.seat = nil end
        {declarations}
        return game"
    )
}

/// Odd seats win on 1 to 6, even seats on 7 to 9, and a 10 is a draw.
const PAIRS_WIN: &str = "function game.winners(s) return if s.die <= 6 then { 1, 3 } elseif s.die <= 9 then { 2, 4 } else { 1, 2, 3, 4 } end";
const PAIRS: &str = "function game.team(_, seat) return if seat % 2 == 1 then 'odd' else 'even' end";

/// One seat is the wolf, and wins on 1 to 3.
const WOLF: &str = "function game.team(s, seat) return if seat == s.lot then '狼' else 'village' end
    function game.winners(s) return if s.die <= 3 then '狼' else 'village' end";

const COOPERATIVE: &str = "game.cooperative = true
    function game.winners(s, rules) return s.die <= rules.need end";

const REPEATS: &str = "games = 100\nsweep.rules.idle = { from = 0, to = 399 }\nsearch.confirm = 0";

#[test]
fn a_teams_win_is_no_tie_and_the_verdict_is_about_the_teams() {
    let lab = Lab::scripted(&script(&format!("{PAIRS_WIN}\n{PAIRS}")), "games = 20_000");
    lab.run(&[]);
    let summary = &lab.table("summary")[0];
    let exact = [("team_odd_win_rate", 0.65), ("team_even_win_rate", 0.35), ("team_gap", 0.3), ("tie_rate", 0.1)];
    exact.into_iter().for_each(|(column, rate)| summary.assert_exactly(column, rate));
    assert_eq!(summary.text("verdict"), "unfair");
    assert_eq!(summary.text("seat3_win_rate"), summary.text("team_odd_win_rate"));
    assert_eq!(lab.table("teams")[0].text("win_rate"), summary.text("team_even_win_rate"));

    lab.run(&["--strict", "--set", "goal={ team_targets = { odd = 0.65, even = 0.35 }, tolerance = 0.04 }"]);
    assert_eq!(lab.table("summary")[0].text("verdict"), "fair");
    lab.run(&["--set", "goal.team_targets={ odds = 0.65, even = 0.35 }"]);
    assert_eq!(lab.answer()["status"], "cannot_judge");
}

#[test]
fn teams_that_are_not_declared_get_no_verdict() {
    let one_against_three = "function game.winners(s) return if s.die <= 3 then 1 else { 2, 3, 4 } end";
    let all_or_none = "function game.winners(s) return if s.die <= 3 then {} else { 1, 2, 3, 4 } end";
    for winners in [PAIRS_WIN, one_against_three, all_or_none] {
        let lab = Lab::scripted(&script(winners), "games = 2000");
        lab.run(&[]);
        assert_eq!(lab.table("summary")[0].text("verdict"), "", "{winners}");
        assert_eq!(lab.answer()["no_verdict"], "undeclared_teams");
    }
}

#[test]
fn dealt_teams_of_uneven_sizes_have_intervals_that_cover() {
    let lab = Lab::scripted(&script(WOLF), &format!("{REPEATS}\ntable.agents = ['random', 'greedy']"));
    lab.run(&[]);
    let summary = lab.table("summary");
    let of_a_seat = 0.25 * 0.3 + 0.75 * 0.7;
    assert_coverage(&summary, "team_狼_win_rate", 0.3);
    assert_coverage(&summary, "team_gap", 0.4);
    assert_coverage(&summary, "seat2_win_rate", of_a_seat);
    assert_coverage(&summary, "greedy_win_rate", of_a_seat);
}

#[test]
fn a_team_that_is_not_always_dealt_is_judged_on_its_own_games() {
    // Half of the games have no traitor, and the crew wins those.
    let teams = "function game.team(s, seat) return if seat == s.lot and seat <= 2 then 'traitor' else 'crew' end
        function game.winners(s) return if s.lot <= 2 and s.die <= 4 then 'traitor' else 'crew' end";
    let lab = Lab::scripted(&script(teams), REPEATS);
    lab.run(&[]);
    let summary = lab.table("summary");
    assert_coverage(&summary, "team_traitor_win_rate", 0.4);
    assert_coverage(&summary, "team_crew_win_rate", 0.8);
    assert!(summary.iter().filter(|row| row.covers("team_gap", 0.4)).count() >= 380);
}

#[test]
fn a_team_wins_when_one_of_its_seats_does() {
    let lab = Lab::scripted(&script(&format!("{PAIRS}\nfunction game.winners() return 3 end")), "games = 50");
    lab.run(&[]);
    let summary = &lab.table("summary")[0];
    assert_eq!(
        ["seat1_win_rate", "team_odd_win_rate", "seat2_win_rate"].map(|rate| summary.number(rate)),
        [1.0, 1.0, 0.0]
    );
    assert!(lab.read("results/x/manifest.json").contains("\"split_teams\": 50"));
}

#[test]
fn a_co_operative_game_has_a_win_rate_and_no_seat_verdict() {
    let lab = Lab::scripted(&script(COOPERATIVE), REPEATS);
    lab.run(&[]);
    let summary = lab.table("summary");
    assert_coverage(&summary, "win_rate", 0.7);
    assert_coverage(&summary, "random_win_rate", 0.7);
    assert_eq!(["verdict", "seat_gap"].map(|column| summary[0].text(column)), ["", ""]);
    assert_eq!(summary[0].number("tie_rate"), 0.0);
    assert!(lab.answer()["recommended"].is_null());
}

#[test]
fn a_co_operative_game_is_tuned_to_its_target_at_any_table_size() {
    let experiment =
        "games = 2000\ngoal.target.win_rate = 0.5\n[sweep]\nplayers = [1, 3]\nrules.need = { from = 1, to = 10 }";
    let lab = Lab::scripted(&script(COOPERATIVE), experiment);
    lab.run(&[]);
    let mut recommended = lab.table("confirmed");
    recommended.retain(|row| row.text("recommended") == "true" && row.text("players") != "4");
    assert_eq!(recommended.iter().map(|row| row.text("rules.need")).collect::<Vec<_>>(), ["5", "5"]);
}

#[test]
fn a_solo_game_has_a_win_rate_whose_name_no_metric_may_take() {
    let winners = "function game.winners(s) return s.die <= 7 end";
    let lab = Lab::scripted(&script(winners), "players = 1\ngames = 5000");
    lab.run(&[]);
    lab.table("summary")[0].assert_exactly("win_rate", 0.7);

    lab.write("g.luau", script(&format!("{winners}\ngame.metrics = {{ win_rate = function() return 9 end }}")));
    lab.refuse(&["run", "x.toml"], &["`win_rate`", "rename"]);
}

#[test]
fn slips_in_teams_are_errors_at_their_line() {
    let wins = "function game.winners() return 1 end";
    for (declarations, message) in [
        (
            format!("function game.team(_, seat) return seat < 3 and 'a' or nil end\n{wins}"),
            "g.luau:4: the team of seat 3 must be",
        ),
        (
            format!("function game.team() return {{}} end\n{wins}"),
            "g.luau:4: the team of seat 1 must be text or a number, not a table",
        ),
        (format!("{PAIRS}\nfunction game.winners() return 'red' end"), "g.luau:5: `winners` gave the team \"red\""),
        (format!("game.cooperative = true\n{wins}"), "g.luau:5: in a co-operative game all win or all lose"),
    ] {
        let failed = Lab::scripted(&script(&declarations), "games = 5").call(&["run", "x.toml"]);
        assert!(failed.status == Some(1) && failed.err.contains(message), "{}", failed.err);
    }
}

#[test]
fn goals_that_do_not_suit_the_game_are_refused() {
    for (declarations, experiment, message) in [
        (WOLF, "goal.seat_targets = [0.25, 0.25, 0.25, 0.25]", "team_targets"),
        (WOLF, "goal.team_targets = { village = 0.6 }", "adds up to 0.60"),
        (PAIRS_WIN, "goal.team_targets = { a = 0.5, b = 0.5 }", "without teams"),
        (COOPERATIVE, "goal.target.win_rate = 50", "write 50% as 0.5"),
        (COOPERATIVE, "sweep.rules.need = [1, 2]\ngoal.prefer = 'rules.need'", "only shows a figure"),
        ("game.cooperative = true\nfunction game.score() return 1 end", "", "whether the players won"),
    ] {
        Lab::scripted(&script(declarations), experiment).refuse(&["check", "x.toml"], &[message]);
    }
}

/// Seat 1 plays against the other two, and wins on a 1 of a four-sided die. It has the ace in half of the games.
struct OneAgainstTwo;

impl Game for OneAgainstTwo {
    /// The die, the holder of the ace, and whether the one move has been made.
    type State = (usize, Seat, bool);
    type Move = ();
    type Bot = NoBot;

    fn start(&self, host: &mut impl Host) -> Self::State {
        (host.roll("die", 4), Seat::new(host.roll("ace", 2)), false)
    }

    fn turn(&self, state: &Self::State) -> Option<Seat> {
        (!state.2).then_some(Seat::FIRST)
    }

    fn legal_moves(&self, _: &Self::State, moves: &mut impl Extend<()>) {
        moves.extend([()]);
    }

    fn apply(&self, state: &mut Self::State, (): (), _: &mut impl Host) {
        state.2 = true;
    }

    fn outcome(&self, state: &Self::State) -> Outcome {
        Outcome::Won(if state.0 == 0 { SeatSet::only(Seat::FIRST) } else { SeatSet::all(3).without(Seat::FIRST) })
    }

    fn team(&self, _: &Self::State, seat: Seat) -> Option<Name> {
        Some(if seat == Seat::FIRST { "lord" } else { "peasants" }.into())
    }

    fn seat_tag(&self, state: &Self::State, _: TagId, seat: Seat) -> Option<Name> {
        (seat == state.1).then(|| "ace".into())
    }

    fn rounds(&self, _: &Self::State) -> u32 {
        1
    }

    fn score(&self, _: &Self::State, _: Seat) -> f64 {
        0.0
    }

    fn describe(&self, _: &Self::State, (): ()) -> String {
        "goes".to_owned()
    }
}

#[test]
fn a_game_in_rust_has_teams_and_tags_too() {
    let mut info = GameInfo::new("lord", "Lord", 3..=3);
    info.rivalry = Rivalry::Teams;
    info.tags = vec![Tag::of_seat("card", "")];
    let catalog = Catalog::default().with(Entry::new(info, |_, _| Ok(OneAgainstTwo)));
    catalog.conform("lord").unwrap();
    let findings = Loader::new(&catalog).text("game = 'lord'\ngames = 40_000").unwrap().run().unwrap();
    let summary = findings.frame(TableName::Summary).unwrap();
    for (column, exact) in [("team_lord_win_rate", 0.25), ("card_ace_win_rate", 0.5), ("card_ace_share", 1.0 / 3.0)] {
        let found = summary.column(column).unwrap().f64().unwrap().get(0).unwrap();
        assert!((found - exact).abs() < 4.0 * (0.25_f64 / 40_000.0).sqrt(), "{column}: {found}");
    }
}

#[test]
fn targets_that_a_goal_of_ranges_would_ignore_are_refused() {
    let lab = Lab::new(
        "game = 'flip7'\nplayers = 2\ngames = 10\ngoal = { within = { rounds = [5, 9] }, seat_targets = [0.4, 0.6] }",
    );
    lab.refuse(&["run", "x.toml"], &["`seat_targets` would be ignored", "minimize = \"seat_gap\""]);
    lab.run(&["--set", "goal.minimize=seat_gap"]);
}
