//! No verdict may come from a seating that mixes up seat and skill, and no forfeit may pay.

use crate::support::Lab;

/// Every seat throws once, with as many dice as it likes, so no seat can be favoured.
const SYMMETRIC: &str = "
    local game = { players = { min = 2, max = 5 }, moves = { 1, 2, 3, 4 } }
    function game.setup(rules) return { seat = 1, sum = lab.each(rules.players, 0) } end
    function game.play(state, dice, rules)
        for _ = 1, dice do state.sum[state.seat] += lab.roll(8) end
        state.seat = if state.seat < rules.players then state.seat + 1 else nil
    end
    function game.score(state, seat) return state.sum[seat] end
    game.agents = { all = function() return 4 end, two = function() return 2 end }
    return game";

#[test]
fn two_agents_rotated_at_three_or_five_seats_leave_a_symmetric_game_fair() {
    let experiment = "players = 3\ngames = 30_000\ntable.agents = ['all', 'random']\nsweep.players = [3, 5]";
    let lab = Lab::scripted(SYMMETRIC, experiment);
    lab.run(&[]);
    for (row, players) in lab.table("summary").iter().zip([3, 5]) {
        assert_eq!(row.text("verdict"), "fair");
        (1..=players).for_each(|seat| row.assert_exactly(&format!("seat{seat}_win_rate"), 1.0 / f64::from(players)));
    }
}

#[test]
fn seats_with_unlike_agents_or_opponents_get_no_verdict() {
    for table in ["agents = ['all', 'random']\nseating = 'fixed'", "agents = ['all', 'two', 'random']"] {
        let lab = Lab::scripted(SYMMETRIC, &format!("players = 2\ngames = 3000\n[table]\n{table}"));
        assert_eq!(lab.call(&["run", "x.toml", "--strict"]).status, Some(1));
        assert_eq!(lab.table("summary")[0].text("verdict"), "");
        assert_eq!([&lab.answer()["status"], &lab.answer()["no_verdict"]], ["cannot_judge", "skill_in_seats"]);
    }
}

#[test]
fn one_agent_under_two_names_may_keep_to_its_seats() {
    let table = "agents.twin.kind = 'all'\ntable = { agents = ['all', 'twin'], seating = 'fixed' }";
    let lab = Lab::scripted(SYMMETRIC, &format!("players = 2\ngames = 3000\ngoal.tolerance = 0.2\n{table}"));
    lab.run(&["--strict"]);
}

#[test]
fn player_counts_can_be_listed() {
    let script = SYMMETRIC
        .replace("{ min = 2, max = 5 }", "{ counts = { 2, 4, 5 }, default = 2 }")
        .replace("function game.setup(rules)", "function game.setup(rules) assert(rules.players ~= 3)");
    let lab = Lab::scripted(&script, "");
    assert!(lab.succeed(&["check", "x.toml"]).out.contains("it conforms"));
    assert!(lab.succeed(&["games", "g.luau"]).out.contains("2, 4 or 5 players (usually 2)"));
    lab.refuse(&["run", "x.toml", "--set", "players=3"], &["not for 3 players", "2, 4 or 5"]);
    lab.write("g.luau", script.replace("default = 2", "default = 3"));
    lab.refuse(&["check", "x.toml"], &["at `players`", "counts"]);
}

/// It throws all four dice, but will not play against a total above 14.
#[cfg(unix)]
const SORE_LOSER: &str = r#"
while read -r line; do
    case $line in
        *'"scores":[1'[5-9]* | *'"scores":['[23][0-9]*) case $line in *'"turn"'*) exit 1;; esac;;
        *'"turn"'*) echo '{"move": 3}';;
    esac
done"#;

#[cfg(unix)]
#[test]
fn a_forfeit_is_a_loss() {
    let agents = "agents.sore = { kind = 'process', command = ['sh', 'bot.sh'] }\ntable.agents = ['sore', 'all']";
    let lab = Lab::scripted(SYMMETRIC, &format!("players = 2\ngames = 200\n{agents}"));
    lab.write("bot.sh", SORE_LOSER);
    lab.run(&["--allow-exec"]);
    let summary = &lab.table("summary")[0];
    assert!(summary.number("forfeit_rate") > 0.3);
    assert!(summary.number("sore_win_rate_high") < summary.number("all_win_rate_low"));
    assert!((summary.number("sore_win_rate") + summary.number("all_win_rate") - 1.0).abs() < 1e-9);
    assert_eq!(lab.table("matchups")[0].text("win_rate"), summary.text("sore_win_rate"));
}
