//! `seating = "crowd"`, and the styles that make one up.

use crate::support::{Lab, assert_coverage};

/// Each seat names a number, and the highest wins. No seat has any edge.
const BIDS: &str = "local game = { players = { min = 2, max = 6 }, moves = { 1, 2, 3 }, params = { unused = { default = 0, min = 0, max = 999 } }, face_up = true }
    function game.setup() return { seat = 1, bids = {} } end
    function game.play(s, move, rules) s.bids[s.seat] = move + lab.roll(3); s.seat = if s.seat < rules.players then s.seat + 1 else nil end
    function game.score(s, seat) return s.bids[seat] or 0 end
    game.agents = { bidder = { params = { bid = 1 }, choose = function(_, _, _, _, params) return params.bid end } }
    return game";
const CROWD: &str = "table = { agents = ['bidder'], seating = 'crowd' }
    agents.bidder.styles = { low.bid = 1, middle.bid = 2, high.bid = 3 }";

#[test]
fn drawing_seats_invents_no_seat_bias_at_any_table_size() {
    for players in [2, 3, 5] {
        let sweep = "games = 120\nsweep.rules.unused = { from = 0, to = 199 }\ngoal.show = 'seat_gap'";
        let lab = Lab::scripted(BIDS, &format!("players = {players}\n{sweep}\n{CROWD}"));
        lab.run(&[]);
        let summary = lab.table("summary");
        for seat in 1..=players {
            let (column, even) = (format!("seat{seat}_win_rate"), 1.0 / f64::from(players));
            assert_coverage(&summary, &column, even);
            let mean = summary.iter().map(|row| row.number(&column)).sum::<f64>() / 200.0;
            assert!((mean - even).abs() < 4.0 * (even * (1.0 - even) / 24_000.0).sqrt(), "{column}: {mean}");
        }
        assert!(summary.iter().all(|row| !row.text("verdict").is_empty()));
    }
}

#[test]
fn each_style_wins_what_it_must_against_seats_that_are_drawn_apart() {
    let lab = Lab::scripted(BIDS, &format!("players = 2\ngames = 20_000\n{CROWD}"));
    assert!(lab.run(&[]).out.contains("a crowd of 3 styles of play (low, middle, high)"));
    // With a lead of 0, 1 or 2 before two dice of three sides, a seat wins 1/2, 7/9 or 17/18.
    let high = (0.5 + 7.0 / 9.0 + 17.0 / 18.0) / 3.0;
    for (style, exact) in [("high", high), ("middle", 0.5), ("low", 1.0 - high)] {
        lab.table("summary")[0].assert_exactly(&format!("{style}_win_rate"), exact);
    }
}

#[test]
fn replays_stored_games_and_shards_seat_a_crowd_as_the_run_did() {
    let lab = Lab::scripted(BIDS, &format!("players = 4\ngames = 40\n{CROWD}"));
    lab.run(&["--per-game"]);
    let whole = lab.read("results/x/agents.csv");
    lab.succeed(&["slice", "results/x", "--by", "game,seat,agent"]);
    let seats = lab.csv("results/x_slice/slice.csv");
    for game in ["0", "17", "39"] {
        let told = lab.succeed(&["replay", "x.toml", "--game", game]).out;
        let own: Vec<_> = seats.iter().filter(|row| row.text("game") == game).collect();
        assert!(
            own.len() == 4
                && own.iter().all(|row| told.contains(&format!("seat {} is {}", row.text("seat"), row.text("agent")))),
            "{told}"
        );
    }
    for share in ["1/2", "2/2"] {
        lab.run(&["--shard", share, "--out", "parts"]);
    }
    lab.succeed(&["merge", "parts/results/x", "--out", "merged"]);
    assert_eq!(lab.read("merged/results/x/agents.csv"), whole);
}

#[test]
fn a_crowd_plays_in_teams_and_in_a_race() {
    let teams = BIDS.replace(
        "return game",
        "function game.team(_, seat) return if seat % 2 == 1 then 'red' else 'blue' end\nreturn game",
    );
    let race = "sweep.rules.unused = [0, 1, 2, 3, 4]\nsearch = { method = 'race', budget = 20_000 }";
    let lab = Lab::scripted(&teams, &format!("players = 4\n{race}\n{CROWD}"));
    lab.run(&[]);
    lab.table("confirmed").iter().for_each(|row| row.assert_exactly("team_red_win_rate", 0.5));
}

#[test]
fn styles_of_a_priority_list_share_its_lines_and_can_be_swept() {
    let lab = Lab::after(
        "game = 'flip7'\nplayers = 2\ngames = 2000\nreport.games = 0\ntable = { agents = ['bot'], seating = 'crowd' }
         sweep.agents.bot.styles.bold.vars.limit = [25, 200]\ngoal.show = 'bold_win_rate'
         [agents.bot]\nkind = 'priority'\nlist = ['stay if sum >= limit', 'hit']
         styles.timid.vars.limit = 20\nstyles.bold.vars.limit = 25",
    );
    let rates: Vec<f64> = lab.table("summary").iter().map(|row| row.number("bold_win_rate")).collect();
    assert!(rates[0] > 0.45 && rates[1] < 0.35, "{rates:?}");
}

#[test]
fn an_empty_crowd_and_a_style_with_a_slip_are_refused() {
    let refuse = |more: &str, expected: &[&str]| Lab::scripted(BIDS, more).refuse(&["run", "x.toml"], expected);
    refuse("table = { agents = [], seating = 'crowd' }", &["lists 0 agents", "from 1 to"]);
    refuse("agents.bidder.styles = {}", &["0 styles", "styles.careless.blunder"]);
    refuse(&CROWD.replace("high.bid", "high.bed"), &["`bed`", "`bid`", "x.toml:"]);
    refuse(&format!("{CROWD}\nagents.low.kind = 'random'"), &["`low` cannot be a style", "name of its own"]);
}
