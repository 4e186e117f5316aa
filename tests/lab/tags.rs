//! Tags, on games whose rates can be worked out, and goals that name them.

use crate::support::{Lab, Row, assert_coverage};

/// Each seat rolls the die that it was dealt, and seat 1 adds one. Seat 1 is dealt the d8 far more often.
const DICE: &str = "
    local game = { players = 2, moves = { 'roll' }, params = { idle = 0, bonus = 0 } }
    function game.setup()
        return { seat = 1, die = { lab.pick({ 4, 6, 8, 8, 8, 8 }), lab.pick({ 4, 6, 8 }) }, sum = { 1, 0 } }
    end
    function game.play(s, _, rules)
        s.sum[s.seat] += lab.roll(s.die[s.seat]) + if s.die[s.seat] == 4 then rules.bonus else 0
        s.seat = if s.seat == 1 then 2 else nil
    end
    function game.score(s, seat) return s.sum[seat] end
    game.tags = { die = function(s, seat) return `d{s.die[seat]}` end }
    game.game_tags = { mirror = function(s) return s.die[1] == s.die[2] end }
    game.metrics = { d4_roll = function(s) return if s.die[2] == 4 then s.sum[2] else nil end }
    return game";

const SIDES: [u32; 3] = [4, 6, 8];
const IN_FIRST_SEAT: [f64; 3] = [1.0 / 6.0, 1.0 / 6.0, 4.0 / 6.0];
const REPEATS: &str = "games = 300\nsweep.rules.idle = { from = 0, to = 299 }\nsearch.confirm = 0";

/// Seat 1's share of the win, with these dice.
fn first_wins(first: u32, second: u32) -> f64 {
    let share = |a: u32, b: u32| f64::from(u8::from(a + 1 > b) + u8::from(a + 1 >= b)) / 2.0;
    let total: f64 = (1..=first).flat_map(|a| (1..=second).map(move |b| share(a, b))).sum();
    total / f64::from(first * second)
}

/// A die's win rate in seat 1, and in seat 2.
fn by_seat(die: u32) -> [f64; 2] {
    let first = SIDES.iter().map(|&other| first_wins(die, other) / 3.0).sum();
    let second = SIDES.iter().zip(IN_FIRST_SEAT).map(|(&other, odds)| odds * (1.0 - first_wins(other, die))).sum();
    [first, second]
}

fn overall(index: usize) -> f64 {
    let [first, second] = by_seat(SIDES[index]);
    (IN_FIRST_SEAT[index] * first + second / 3.0) / (IN_FIRST_SEAT[index] + 1.0 / 3.0)
}

fn evened(die: u32, opponent: u32) -> f64 {
    (first_wins(die, opponent) + 1.0 - first_wins(opponent, die)) / 2.0
}

fn with<'a>(rows: &'a [Row], cells: &'a [(&str, &str)]) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(|row| cells.iter().all(|(column, text)| row.text(column) == *text))
}

#[test]
fn tags_and_matchups_have_their_exact_rates() {
    let lab = Lab::scripted(DICE, "games = 60_000");
    lab.run(&[]);
    let (summary, tags, matchups) = (&lab.table("summary")[0], lab.table("tags"), lab.table("tag_matchups"));
    for (index, die) in SIDES.into_iter().enumerate() {
        let [first, second] = by_seat(die);
        assert_eq!((tags[index].text("tag"), tags[index].text("value")), ("die", format!("d{die}").as_str()));
        tags[index].assert_exactly("win_rate", overall(index));
        tags[index].assert_exactly("share", (IN_FIRST_SEAT[index] + 1.0 / 3.0) / 2.0);
        tags[index].assert_exactly("share_of_games", 1.0 - (1.0 - IN_FIRST_SEAT[index]) * 2.0 / 3.0);
        tags[index].assert_exactly("seat2_win_rate", second);
        tags[index].assert_exactly("evened_win_rate", (first + second) / 2.0);
        assert_eq!(summary.text(&format!("die_d{die}_win_rate")), tags[index].text("win_rate"));
        for (row, opponent) in matchups[3 * index..].iter().zip(SIDES) {
            assert_eq!((row.text("opponent"), row.text("seats_evened")), (format!("d{opponent}").as_str(), "true"));
            row.assert_exactly("win_rate", evened(die, opponent));
        }
    }
    summary.assert_exactly("mirror_true_share", 1.0 / 3.0);
    assert_eq!((tags[4].text("of"), tags[4].text("win_rate")), ("game", ""));
    // A metric that is nil leaves the game out.
    summary.assert_exactly("d4_roll", 2.5);
}

#[test]
fn their_intervals_cover() {
    let lab = Lab::scripted(DICE, REPEATS);
    lab.run(&[]);
    let (summary, matchups) = (lab.table("summary"), lab.table("tag_matchups"));
    assert_coverage(&summary, "die_d4_win_rate", overall(0));
    assert_coverage(&summary, "die_d8_win_rate", overall(2));
    assert_coverage(&summary, "die_d8_share", 0.5);
    assert_coverage(&summary, "mirror_true_share", 1.0 / 3.0);
    assert_coverage(&summary, "d4_roll", 2.5);
    assert_coverage(with(&matchups, &[("value", "d8"), ("opponent", "d4")]), "win_rate", evened(8, 4));
    assert_coverage(with(&matchups, &[("value", "d4"), ("opponent", "d6")]), "win_rate", evened(4, 6));
}

#[test]
fn a_tag_that_a_whole_team_shares_counts_once_a_game() {
    let script = "
        local game = { players = 6, moves = { 'go' }, params = { idle = 0 } }
        function game.setup() return { seat = 1, elves = lab.roll(2), elves_win = lab.chance(0.6) } end
        function game.play(s) s.seat = nil end
        function game.team(_, seat) return `side{seat % 2 + 1}` end
        function game.winners(s) return `side{if s.elves_win then s.elves else 3 - s.elves}` end
        game.tags = { folk = function(s, seat) return if seat % 2 + 1 == s.elves then 'elf' else 'orc' end }
        return game";
    let lab = Lab::scripted(script, &REPEATS.replace("games = 300", "games = 100"));
    lab.run(&[]);
    let (tags, matchups) = (lab.table("tags"), lab.table("tag_matchups"));
    for column in ["win_rate", "evened_win_rate", "team_side1_win_rate"] {
        assert_coverage(with(&tags, &[("value", "elf")]), column, 0.6);
    }
    assert_coverage(with(&matchups, &[("value", "elf")]), "win_rate", 0.6);
    assert!(matchups.iter().all(|row| row.text("value") != row.text("opponent")), "allies are not opponents");
}

#[test]
fn a_value_that_keeps_to_one_seat_is_not_called_evened() {
    let lab = Lab::scripted(&DICE.replace("lab.pick({ 4, 6, 8, 8, 8, 8 })", "10"), "games = 300");
    lab.run(&[]);
    assert!(lab.table("tag_matchups").iter().all(|row| row.text("seats_evened") == "false"));
    assert!(lab.table("tags").iter().all(|row| row.text("evened_win_rate").is_empty()));
}

#[test]
fn tags_resume_and_shard_to_the_same_tables() {
    let tables = |lab: &Lab| ["summary", "tags", "tag_matchups"].map(|table| lab.table(table));
    let whole = Lab::scripted(DICE, "games = 5000");
    whole.run(&["--threads", "1", "--per-game"]);

    let resumed = Lab::scripted(DICE, "games = 5000");
    resumed.run(&["--games", "1500"]);
    resumed.run(&[]);
    assert_eq!(tables(&resumed), tables(&whole));

    let sharded = Lab::scripted(DICE, "games = 5000");
    sharded.run(&["--shard", "1/2", "--out", "a"]);
    sharded.run(&["--shard", "2/2", "--out", "b"]);
    sharded.succeed(&["merge", "a/results/x", "b/results/x"]);
    assert_eq!(tables(&sharded), tables(&whole));
}

const BONUSES: &str = "games = 6000\nsweep.rules.bonus = { from = 0, to = 5 }\n[goal]";

fn recommended(lab: &Lab) -> Option<u64> {
    lab.answer()["recommended"].as_u64()
}

#[test]
fn within_wants_every_matching_column_inside_its_band() {
    let lab = Lab::scripted(DICE, &format!("{BONUSES}\nwithin = {{ 'die_*_win_rate' = [0.25, 0.75] }}"));
    lab.run(&["--strict"]);
    let summary = lab.table("summary");
    for row in &summary {
        let outside = |die| (row.number(&format!("die_d{die}_win_rate")) - 0.5).abs() - 0.25;
        assert!((row.number("band_miss") - SIDES.map(outside).into_iter().fold(f64::MIN, f64::max)).abs() < 1e-9);
    }
    let best = &summary[recommended(&lab).unwrap() as usize];
    assert!(best.number("band_miss_high") < 0.0);
    assert!(summary[5].number("band_miss_low") > best.number("band_miss_high"));

    lab.run(&["--set", "goal.within={ 'die_*_win_rate' = [0.49, 0.51] }"]);
    assert_eq!(lab.answer()["status"], "not_met");
}

#[test]
fn within_is_a_condition_beside_another_objective() {
    // The mean roll is 2.5 plus the bonus.
    let lab = Lab::scripted(DICE, &format!("{BONUSES}\nmaximize = 'die_d4_win_rate'\nwithin.d4_roll = [3, 6]"));
    lab.run(&["--strict"]);
    assert_eq!(recommended(&lab), Some(3));
    lab.write("x.toml", format!("game = 'g.luau'\n{BONUSES}\nwithin.d4_roll = [4, 9]\nprefer = 'rules.bonus'"));
    lab.run(&["--strict"]);
    assert_eq!(recommended(&lab), Some(2));
}

#[test]
fn a_goal_that_asks_for_a_picture_recommends_nothing() {
    for goal in ["show = 'die_d4_win_rate'", "per = ['rules.bonus']"] {
        let lab = Lab::scripted(DICE, &format!("{BONUSES}\n{goal}"));
        assert!(!lab.run(&["--games", "200"]).out.contains("Recommended"));
        assert_eq!(recommended(&lab), None);
        assert!(!lab.path("results/x/confirmed.csv").exists());
    }
}

#[test]
fn bad_bands_are_refused_at_their_line() {
    for (band, message) in [
        ("'dice_*_win_rate' = [0.4, 0.6]", "no column matches"),
        ("'die_*_win_rate' = [45, 55]", "write 45% as 0.45"),
        ("rounds = [9, 3]", "lower end first"),
        ("rounds = 3", "needs a range"),
        ("round = [3, 9]", "did you mean `rounds`"),
    ] {
        Lab::scripted(DICE, &format!("goal.within = {{ {band} }}")).refuse(&["run", "x.toml"], &["x.toml:3", message]);
    }
}

#[test]
fn a_bad_tag_stops_the_run_and_is_named() {
    for (value, message) in [
        ("s.die", "g.luau:11: the tag \"die\" must be text or a number, not a table"),
        ("0 / 0", "g.luau:11: the tag \"die\" must be text or a number, not nan"),
        ("s.sum[seat] + s.noise", "the tag \"die\" has more than 100 values"),
    ] {
        let script = DICE.replace("`d{s.die[seat]}`", value).replace("seat = 1,", "seat = 1, noise = lab.roll(1000),");
        let failed = Lab::scripted(&script, "games = 500").call(&["run", "x.toml"]);
        assert!(failed.status == Some(1) && failed.err.contains(message), "{}", failed.err);
    }
}
