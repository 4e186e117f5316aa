//! Search, the study and replays in games of teams and in co-operative games.

use crate::support::{Lab, Row};

const SEARCHERS: [&str; 2] = ["greedy", "mcts"];

fn with_script(script: &str, settings: &str) -> Lab {
    let lab = Lab::new(&format!("game = 'g.luau'\n{settings}"));
    lab.write("g.luau", script);
    lab
}

/// The summary of `games` games with `agent` in every seat.
fn played(script: &str, agent: &str, games: u32) -> Row {
    let lab = with_script(script, &format!("games = {games}\nreport.games = 0\ntable.agents = ['{agent}']"));
    lab.run(&[]);
    lab.table("summary").remove(0)
}

#[track_caller]
fn assert_rate(found: f64, expected: f64, games: f64) {
    let error = (expected * (1.0 - expected) / games).sqrt();
    assert!((found - expected).abs() <= 4.0 * error, "{found}, not {expected}");
}

/// Seat 1 takes 3 points, or gives its partner 10. The game then stops, or goes on for longer than any playout.
fn sacrifice(declaration: &str, moves: u32) -> String {
    format!(
        "return {{
            players = 3,
            {declaration},
            setup = function() return {{ seat = 1, left = {moves}, points = {{ 0, 4, 0 }} }} end,
            moves = function(s) return if s.left == {moves} then {{ 'take', 'give' }} else {{ 'wait' }} end,
            play = function(s, move)
                if move == 'take' then s.points[1] += 3 elseif move == 'give' then s.points[3] += 10 end
                s.left -= 1
                if s.left == 0 then s.seat = nil end
            end,
            score = function(s, seat) return s.points[seat] end,
            metrics = {{ gave = function(s) return s.points[3] > 0 end }},
        }}"
    )
}

const PAIR_AGAINST_ONE: &str = "team = function(s, seat) return if seat == 2 then 'lone' else 'pair' end";

#[test]
fn search_gives_up_its_own_points_for_a_team_mate_and_for_nobody_else() {
    let together = "cooperative = true, winners = function(s) return s.points[3] > 0 end";
    for agent in SEARCHERS {
        for moves in [1, 70] {
            for declaration in [PAIR_AGAINST_ONE, together] {
                assert_eq!(played(&sacrifice(declaration, moves), agent, 4).number("gave"), 1.0, "{agent}, {moves}");
            }
        }
        assert_eq!(played(&sacrifice("title = 'Alone'", 70), agent, 4).number("gave"), 0.0, "{agent}");
    }
}

/// Seat 1 hands the win to seat 2 or seat 3, one of which is its partner.
fn secret_partner(hide: &str) -> String {
    format!(
        "return {{
            players = 3,
            setup = function() return {{ seat = 1, partner = 1 + lab.roll(2) }} end,
            moves = {{ 2, 3 }},
            play = function(s, move) s.crowned, s.seat = move, nil end,
            team = function(s, seat) return if seat == 1 or seat == s.partner then 'pair' else 'lone' end,
            score = function(s, seat) return if seat == s.crowned then 1 else 0 end,
            hide = function(s, seat) {hide} end,
        }}"
    )
}

#[test]
fn search_knows_an_open_team_but_not_a_secret_one() {
    for agent in SEARCHERS {
        let secret = played(&secret_partner("s.partner = 1 + lab.roll(2)"), agent, 200);
        assert_rate(secret.number("team_pair_win_rate"), 0.5, 200.0);
        assert_eq!(played(&secret_partner(""), agent, 20).number("team_pair_win_rate"), 1.0, "{agent}");
    }
}

#[test]
fn a_seat_plays_for_the_team_that_it_will_end_on() {
    for first_team in ["nil", "'red'"] {
        let script = format!(
            "return {{
                players = 3,
                setup = function() return {{ seat = 1, teams = {{ {first_team}, 'red', 'blue' }} }} end,
                moves = {{ 'red', 'blue' }},
                play = function(s, move) s.teams[1], s.seat = move, nil end,
                team = function(s, seat) return s.teams[seat] end,
                winners = function() return 3 end,
            }}"
        );
        for agent in SEARCHERS {
            assert_eq!(played(&script, agent, 10).number("seat1_win_rate"), 1.0, "{agent} from {first_team}");
        }
    }
}

/// One of four moves bails, and the boat sinks on the third miss. It has no score, and no playout from the start
/// lasts the 30 turns.
const BOAT: &str = "return {
    players = 2,
    cooperative = true,
    face_up = { 'leak' },
    setup = function() return { seat = 1, turns = 0, water = 0, leak = lab.roll(4) } end,
    moves = { 1, 2, 3, 4 },
    play = function(s, move)
        s.water += if move == s.leak then 0 else 1
        s.turns, s.leak = s.turns + 1, lab.roll(4)
        s.seat = if s.water < 3 and s.turns < 30 then 3 - s.seat else nil
    end,
    winners = function(s) return s.water < 3 end,
}";

#[test]
fn mcts_holds_out_together_when_random_play_always_loses_and_there_is_no_score() {
    assert_eq!(played(BOAT, "random", 1000).number("win_rate"), 0.0);
    assert!(played(BOAT, "mcts", 10).number("win_rate_low") > 0.5);
}

#[test]
fn mcts_neither_gives_up_to_save_its_score_nor_puts_off_a_win_to_raise_it() {
    for (points, won, rounds) in [(-1, "s.round == 80", 80.0), (1, "true", 1.0)] {
        let script = format!(
            "return {{
                players = 2,
                cooperative = true,
                setup = function() return {{ seat = 1, round = 0, points = 0 }} end,
                moves = {{ 'stop', 'go on' }},
                play = function(s, move)
                    s.round += 1
                    if move == 'go on' then s.points += {points} end
                    s.seat = if move == 'go on' and s.round < 80 then 3 - s.seat else nil
                end,
                score = function(s) return s.points end,
                winners = function(s) return {won} end,
            }}"
        );
        let row = played(&script, "mcts", 2);
        assert_eq!([row.number("win_rate"), row.number("rounds")], [1.0, rounds]);
    }
}

/// Four seats each score a die for 20 rounds. `extra` is added to each roll.
fn race(declaration: &str, moves: &str, extra: &str) -> String {
    format!(
        "local function mean(s, red)
            local total, count = 0, 0
            for seat = 1, 4 do
                if s.red[seat] == red then total, count = total + s.points[seat], count + 1 end
            end
            return total / count
        end
        local function colour(s, seat) return if s.red[seat] then 'red' else 'blue' end
        local function lead(s) return mean(s, s.red[s.seat]) - mean(s, not s.red[s.seat]) end
        return {{
            players = 4,
            params = {{ dealt = false }},
            actions = {{ 'walk', 'run', 'sneak' }},
            {declaration},
            setup = function(rules)
                local odd = if rules.dealt then lab.roll(4) else nil
                local red = lab.each(4, function(seat) return if odd then seat == odd else seat % 2 == 1 end)
                return {{ seat = 1, round = 1, points = {{ 0, 0, 0, 0 }}, red = red }}
            end,
            moves = function(s) return {moves} end,
            play = function(s, move)
                s.points[s.seat] += lab.roll(6) + lab.roll(1000) * 1e-9 + ({extra})
                if s.seat < 4 then s.seat += 1
                elseif s.round < 20 then s.seat, s.round = 1, s.round + 1
                else s.seat = nil end
            end,
            score = function(s, seat) return mean(s, s.red[seat]) end,
        }}"
    )
}

const ANY_PACE: &str = "{ 'walk', 'run', 'sneak' }";

fn readings(lab: &Lab, measure: &str) -> Vec<Row> {
    lab.table("design").into_iter().filter(|row| row.text("measure") == measure).collect()
}

#[test]
fn the_study_of_a_race_of_luck_sees_two_teams_and_no_dead_heat() {
    let lab = with_script(&race("team = colour", ANY_PACE, "0"), "games = 600");
    assert!(!lab.run(&[]).out.contains("Alarm"));
    for measure in ["leader_wins", "leader_wins_shuffled"] {
        let halfway = readings(&lab, measure).into_iter().find(|row| row.number("at") == 0.5).unwrap();
        // In the rest the teams are level but for the tie-break.
        assert!((560.0..600.0).contains(&halfway.number("games")));
        assert_rate(halfway.number("value"), 0.75, 600.0);
    }
    // Half the difference of two sums of 40 dice is nearly normal, and this is the mean of its size.
    let margin = (80.0 * 35.0 / 12.0 / 4.0 * 2.0 / std::f64::consts::PI).sqrt();
    readings(&lab, "margin")[0].assert_near("value", margin, 600.0, f64::INFINITY, 0.05);
    assert!(lab.read("plots/x/report.html").contains("games are tied between teams"));
}

#[test]
fn a_team_that_gains_by_leading_raises_the_alarm() {
    let lab = with_script(&race("team = colour", ANY_PACE, "math.max(0, lead(s) / 5)"), "games = 1000");
    let answer = lab.run(&[]).out;
    assert!(answer.contains("Runaway leader: the halfway leading team wins"), "{answer}");
}

#[test]
fn teams_whose_scores_cannot_be_compared_have_no_margin_and_no_leader() {
    let red_holds_blue_back =
        "team = colour, winners = function(s) return if mean(s, false) < 270 then 'red' else 'blue' end";
    let lab = with_script(&race(red_holds_blue_back, ANY_PACE, "if s.red[s.seat] then 0 else 10"), "games = 100");
    lab.run(&[]);
    for measure in ["margin", "leader_wins", "winner_score"] {
        assert_eq!(readings(&lab, measure), []);
    }
    let page = lab.read("plots/x/report.html");
    assert!(page.contains("do not show which team is ahead") && !page.contains("lopsided"));
}

#[test]
fn what_only_the_stronger_dealt_team_can_do_raises_no_alarm() {
    let moves = "if s.red[s.seat] then { 'walk', 'run', 'sneak' } else { 'walk', 'run' }";
    let red_mostly_wins =
        "team = colour, winners = function(s) return if s.points[1] % 10 < 9 then 'red' else 'blue' end";
    let lab = with_script(&race(red_mostly_wins, moves, "0"), "games = 600\nrules.dealt = true\nreport.bans = true");
    let answer = lab.run(&[]).out;
    assert!(!answer.contains("Alarm"), "{answer}");
    let sneak = readings(&lab, "ban_cost").into_iter().find(|row| row.text("item") == "sneak").unwrap();
    sneak.assert_near("value", 0.0, 600.0, f64::INFINITY, 0.0);
}

#[test]
fn the_study_of_a_cooperative_game_has_no_margins_and_no_leader() {
    let together = "cooperative = true, winners = function(s) return mean(s, true) + mean(s, false) > 180 end";
    let settings =
        "games = 300\nreport.bans = true\ntable.agents = ['a', 'b']\nagents = { a.kind = 'random', b.kind = 'random' }";
    let lab = with_script(&race(together, ANY_PACE, "if move == 'run' then 3 else 0"), settings);
    lab.run(&[]);
    for measure in ["margin", "margin_within", "lead_changes", "leader_wins"] {
        assert_eq!(readings(&lab, measure), []);
    }
    let run = readings(&lab, "ban_cost").into_iter().find(|row| row.text("item") == "run").unwrap();
    assert!(run.number("value_low") > 0.0);
    let page = lab.read("plots/x/report.html");
    for words in ["lopsided", "run away", "are tied", "dominant strategy"] {
        assert!(!page.contains(words), "{words}");
    }
}

/// The one rung of 8 playouts against 4.
fn ladder(script: &str) -> Lab {
    let lab = with_script(script, "games = 10\nreport = { skill = true, skill_games = 120, skill_playouts = 8 }");
    lab.run(&[]);
    lab
}

/// Each seat names one of 8 numbers, and scores for a 1. So 8 playouts always find it, and 4 do half the time.
fn needles(declaration: &str) -> String {
    format!(
        "local function found(s, team)
            local all = true
            for seat = 1, 3 do all = all and (s.teams[seat] ~= team or s.named[seat] == 1) end
            return all
        end
        return {{
            players = 3,
            {declaration},
            face_up = true,
            setup = function()
                local lone = lab.roll(3)
                local teams = lab.each(3, function(seat) return if seat == lone then 'lone' else 'pair' end)
                return {{ seat = 1, named = {{ 0, 0, 0 }}, teams = teams, wait = 0 }}
            end,
            moves = function(s) return if s.wait == 0 then lab.range(1, 8) else {{ 0 }} end,
            play = function(s, move)
                if s.wait == 0 then s.named[s.seat] = move end
                s.wait = (s.wait + 1) % 61
                if s.wait == 0 then s.seat = if s.seat < 3 then s.seat + 1 else nil end
            end,
            score = function(s, seat) return if s.named[seat] == 1 then 1 else 0 end,
        }}"
    )
}

#[test]
fn the_ladder_sets_a_strong_team_against_a_weak_one_even_when_they_are_dealt() {
    let teams = "team = function(s, seat) return s.teams[seat] end";

    let lab = ladder(&needles(&format!(
        "{teams}, winners = function(s) return if found(s, 'lone') then 'lone' else 'pair' end"
    )));
    // A strong lone seat always wins. A strong pair wins when the weak lone seat misses.
    assert_rate(readings(&lab, "doubling")[0].number("value"), 0.75, 120.0);
    assert_eq!(readings(&lab, "doubling_even")[0].number("value"), 0.5);
    assert!(lab.read("plots/x/report.html").contains("A team that searches twice as much"));
}

#[test]
fn in_a_cooperative_ladder_every_seat_searches_alike() {
    let lab =
        ladder(&needles("cooperative = true, winners = function(s) return found(s, 'lone') and found(s, 'pair') end"));
    let rung = &readings(&lab, "doubling")[0];
    assert_eq!([rung.number("value"), rung.number("games")], [1.0, 120.0]);
}

/// A game of one move.
fn brief(declarations: &str) -> Lab {
    let script = format!(
        "return {{
            players = 3,
            setup = function() return {{ seat = 1 }} end,
            moves = {{ 'left', 'right' }},
            play = function(s) s.seat = nil end,
            {declarations}
        }}"
    );
    with_script(&script, "games = 1\nreport.games = 0")
}

#[test]
fn a_replay_and_a_played_game_end_with_the_result_of_the_sides() {
    let teams = |winners: &str| format!("{PAIR_AGAINST_ONE}, winners = function() return {winners} end");
    let together = |won: bool| format!("cooperative = true, winners = function() return {won} end");
    let tags = "winners = function() return 2 end,
        tags = { hero = function(s, seat) return ({ 'fox', 7 })[seat] end },
        game_tags = { ending = function() return 'time' end }";
    for (declarations, ending) in [
        (teams("3"), "Teams: pair (seat 1, seat 3), lone (seat 2)\nTeam pair wins: seat 1, seat 3\n"),
        (teams("{ 1, 2 }"), "Shared win: team pair (seat 1, seat 3), team lone (seat 2)\n"),
        (teams("{}"), "No team wins\n"),
        (together(true), "The players win\n"),
        (together(false), "The players lose\n"),
        (tags.to_owned(), "Tag hero: seat 1: fox, seat 2: 7, seat 3: (none)\nTag ending: time\nWinner: seat 2\n"),
    ] {
        let lab = brief(&declarations);
        let replay = lab.succeed(&["replay", "x.toml"]).out;
        assert!(replay.ends_with(ending), "{replay}");
        let game = lab.type_in(&["play", "x.toml"], "left\n");
        assert!(game.contains(ending), "{game}");
    }
}

#[test]
fn a_replay_shows_a_team_or_a_tag_that_fails() {
    for (declaration, words) in [
        ("team = function() return nil end", "the team of seat 1"),
        ("tags = { hand = function() return {} end }", "the tag \"hand\""),
    ] {
        let failed = brief(&format!("{declaration}, score = function() return 0 end")).call(&["replay", "x.toml"]);
        assert!(
            failed.status != Some(0) && failed.err.contains(words) && failed.err.contains("g.luau:6"),
            "{}",
            failed.err
        );
        assert!(failed.out.contains("Final scores") && !failed.out.contains("win"), "{}", failed.out);
    }
}

#[cfg(unix)]
#[test]
fn an_outside_bot_is_told_its_whole_teams_win_and_no_secret_team() {
    let table =
        "table = { agents = ['bot'] }\nagents.bot = { kind = 'process', command = ['sh', 'bot.sh'], move_ms = 20000 }";
    let lab =
        with_script(&secret_partner("s.partner = 1 + lab.roll(2)"), &format!("games = 101\nreport.games = 0\n{table}"));
    lab.write("bot.sh", r#"while read -r line; do echo "$line" >> heard.$$; case "$line" in *'"turn"'*) echo '{"move": 0}';; esac; done"#);
    lab.run(&["--allow-exec"]);
    let mut games = 0.0;
    let mut guessed_right = 0.0;
    for (_, heard) in crate::support::files(&lab.path("")).iter().filter(|(name, _)| name.starts_with("heard")) {
        let messages: Vec<serde_json::Value> =
            serde_json::Deserializer::from_slice(heard).into_iter().flatten().collect();
        // A bot may be stopped before it has written down the end of its last game.
        for [_, turn, end] in messages.as_chunks().0 {
            let winners = if end["teams"][1] == "pair" { vec![1, 2] } else { vec![2] };
            assert_eq!(end["winners"], serde_json::json!(winners));
            assert_eq!(turn["teams"][0], "pair");
            games += 1.0;
            guessed_right += f64::from(turn["teams"] == end["teams"]);
        }
    }
    assert!(games > 30.0);
    assert_rate(guessed_right / games, 0.5, games);
}
