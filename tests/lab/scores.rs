//! Games that the lowest score wins, and games that the scores do not decide.

use crate::support::{Lab, Row};

/// Each seat plays one hole: 4 strokes for sure, 9 for sure, or a die. Tests add to it from line 8.
const HOLE: &str = "local game = { players = { min = 1, max = 4, default = 2 }, moves = { 'slice', 'safe', 'die' } }
    function game.setup(rules) return { seat = 1, strokes = lab.each(rules.players, 0) } end
    function game.play(s, move, rules)
        s.strokes[s.seat] = if move == 'die' then lab.roll() elseif move == 'safe' then 4 else 9
        s.seat = if s.seat < rules.players then s.seat + 1 else nil
    end
    function game.score(s, seat) return s.strokes[seat] end; game.metrics = { first = function(s) return s.strokes[1] end }";
const LOWEST: &str = "game.lowest_wins = true";
const FEWEST: &str = "function game.winners(s) return table.find(s.strokes, math.min(unpack(s.strokes))) end";
const MOST: &str = "function game.winners(s) return table.find(s.strokes, math.max(unpack(s.strokes))) end";
const UNDER_PAR: &str = "function game.winners(s) return s.strokes[1] + (s.strokes[2] or 4) < 9 end";

fn hole(more: &[&str], experiment: &str) -> Lab {
    Lab::scripted(&format!("{HOLE}\n{}\nreturn game", more.join("\n")), experiment)
}

fn reading(lab: &Lab, measure: &str) -> Option<Row> {
    lab.table("design").into_iter().find(|row| row.text("measure") == measure)
}

#[test]
fn the_lowest_score_wins_and_the_margin_is_how_far_below_it_is() {
    let lab = hole(&[LOWEST, "game.moves = { 'die' }"], "games = 1000");
    lab.run(&["--set", "report.games=1000", "--per-game"]);
    reading(&lab, "margin").unwrap().assert_exactly("value", 35.0 / 18.0);
    let final_score = |row: &Row| row.text("measure") == "winner_score" && row.number("at") == 1.0;
    lab.table("design").iter().find(|row| final_score(row)).unwrap().assert_exactly("value", 91.0 / 36.0);
    lab.table("summary")[0].assert_exactly("tie_rate", 1.0 / 6.0);
    assert!(lab.read("results/x/manifest.json").replace(' ', "").contains("\"lowest_wins\":true"));
}

#[test]
fn a_real_draw_goes_to_the_lowest_scores() {
    let lab = hole(&[LOWEST], "games = 300\nplayers = 3");
    lab.run(&["--per-game"]);
    lab.write("real.csv", format!("winner,seat1_score,seat2_score,seat3_score\n{}", "draw,2,2,6\n1,1,5,9\n".repeat(6)));
    lab.succeed(&["compare", "results/x", "real.csv"]);
    let rows = lab.csv("results/x_vs_real/playtests.csv");
    let real = |figure| rows.iter().find(|row| row.text("figure") == figure).unwrap().number("real");
    assert_eq!(["seat2_win_rate", "seat3_win_rate", "margin", "winner_score"].map(real), [0.25, 0.0, 2.0, 1.5]);
}

#[test]
fn general_agents_play_for_a_low_score_alone_together_and_in_teams() {
    // Nobody wins, so only the scores can guide them.
    let unwinnable = "game.moves = { 'slice', 'safe' }; function game.winners() return {} end";
    let teams = "function game.team(_, seat) return seat % 2 end";
    for (more, players) in [("", 1), ("", 2), ("game.cooperative = true", 2), (teams, 4)] {
        for agent in ["kind = 'greedy'", "kind = 'mcts', playouts = 10, horizon = 1"] {
            let experiment = format!("games = 8\nplayers = {players}\nagents.a = {{ {agent} }}\ntable.agents = ['a']");
            let lab = hole(&[LOWEST, unwinnable, more], &experiment);
            lab.run(&[]);
            assert_eq!(lab.table("summary")[0].number("first"), 4.0, "{agent}, {players} players: {more}");
        }
    }
}

#[test]
fn training_rewards_a_low_score() {
    let always_won = "game.moves = { 'slice', 'safe' }; game.face_up = true";
    let lab = hole(
        &[LOWEST, always_won],
        "games = 50\nplayers = 1\nagents.learned.games = 2000\nagents.learned.trainings = 1\ntable.agents = ['learned']",
    );
    lab.run(&[]);
    assert!(lab.table("summary")[0].number("first") < 4.5);
}

#[test]
fn winners_that_contradict_the_scores_are_refused_with_the_line_that_cures_it() {
    let teams = "function game.team(_, seat) return 'team ' .. seat end";
    for (more, players) in
        [([FEWEST, ""], 3), ([FEWEST, teams], 2), ([UNDER_PAR, ""], 1), ([UNDER_PAR, "game.cooperative = true"], 2)]
    {
        let experiment = format!("games = 20\nplayers = {players}");
        let refused = hole(&more, &experiment).call(&["run", "x.toml"]);
        assert_eq!(refused.status, Some(1), "{more:?}");
        assert!(
            ["g.luau:8:", "add this line", LOWEST].iter().all(|words| refused.err.contains(words)),
            "{}",
            refused.err
        );
        assert!(!hole(&[more[0], more[1], LOWEST], &experiment).run(&[]).err.contains("lowest_wins"));
    }
    let refused = hole(&[MOST, LOWEST], "games = 20").call(&["run", "x.toml"]);
    assert!(refused.status == Some(1) && refused.err.contains("remove this line"), "{}", refused.err);
}

#[test]
fn a_game_with_another_way_to_win_is_played_and_has_no_margins() {
    let knock_out = "function game.winners(s) return if s.strokes[1] == 1 then 1 elseif s.strokes[1] > s.strokes[2] then 1 else 2 end";
    let lab = hole(&[knock_out, "game.moves = { 'die' }"], "games = 600");
    assert!(!lab.run(&["--set", "report.games=600"]).err.contains("lowest_wins"));
    reading(&lab, "winner_behind").unwrap().assert_exactly("value", 5.0 / 36.0);
    assert!(reading(&lab, "margin").is_none() && reading(&lab, "leader_wins").is_none());
    assert!(lab.read("plots/x/report.html").contains("Margins are left out"));

    let saboteur = "function game.team(s, seat) return if s.strokes[seat] == math.min(unpack(s.strokes)) and seat == table.find(s.strokes, s.strokes[seat]) then 'mole' else 'crew' end
        function game.winners() return 'mole' end";
    assert!(!hole(&[saboteur], "games = 20\nplayers = 3").run(&[]).err.contains("lowest_wins"));

    let mostly_lowest =
        "function game.winners(s) return if s.strokes[1] == 6 or s.strokes[1] < s.strokes[2] then 1 else 2 end";
    assert!(hole(&[mostly_lowest], "games = 20").run(&[]).err.contains(LOWEST));
}
