//! Bots written as priority rules.

use crate::support::Lab;

/// Plays the agent `bot` as `built_in` and as `list`: the tables and the stories must be the same.
fn assert_same_games(game: &str, built_in: &str, list: &str) {
    let experiment =
        |agent: String| format!("game = '{game}'\ngames = 5000\ntable.agents = ['bot']\n[agents.bot]\n{agent}");
    let coded = Lab::after(&experiment(format!("kind = '{built_in}'")));
    let written = Lab::after(&experiment(format!("kind = 'priority'\nfallback = 'random'\nlist = {list}")));
    assert_eq!(coded.table("summary"), written.table("summary"));
    assert_eq!(written.table("priority").last().unwrap().number("fired"), 0.0, "nothing falls back");
    for game in ["0", "1", "2"] {
        let story = |lab: &Lab| lab.succeed(&["replay", "x.toml", "--game", game]).out;
        assert_eq!(story(&coded), story(&written));
    }
}

const LEADER_TARGETING: &str = "'freeze if target_is_me and active_lead > 0 and risk > 0.5', \
    'freeze if not target_is_me by target_banked', 'freeze', \
    'flip_three if not target_is_me by target_banked', 'flip_three', 'give by -target_banked'";

#[test]
fn heuristic_as_a_list_plays_the_very_same_games() {
    assert_same_games(
        "flip7",
        "heuristic",
        &format!("['hit if second_chance', 'stay if sum >= 27', 'hit', {LEADER_TARGETING}]"),
    );
}

#[test]
fn cautious_as_a_list_plays_the_very_same_games() {
    let rules = "'hit if second_chance or numbers == 0', 'stay if score > 30 or risk > 0.1', 'hit'";
    assert_same_games("flip7", "cautious", &format!("[{rules}, {LEADER_TARGETING}]"));
}

#[test]
fn every_shape_of_condition_and_a_very_long_list_play_alike() {
    let dead = "'stay if sum < 0', ".repeat(70);
    for rules in [
        "'stay if not (second_chance or sum < 27)', 'hit'",
        "'stay if sum >= 27 and sum <= 40 and second_chance == 0', 'stay if sum > 40 and second_chance != 1', 'hit'",
        "'hit if second_chance or (sum < 27 and numbers < 7)', 'stay', 'hit'",
        "'hit if sum + 1 <= 27 or second_chance by target_banked', 'stay', 'hit'",
        &format!("'hit if second_chance', {dead} 'stay if sum >= 27', 'hit'"),
    ] {
        assert_same_games("flip7", "heuristic", &format!("[{rules}, {LEADER_TARGETING}]"));
    }
}

#[test]
fn expected_value_as_a_list_plays_the_very_same_games() {
    let rules = "'hit if second_chance or expected_gain > 0', 'stay', 'hit'";
    assert_same_games("flip7", "expected_value", &format!("[{rules}, {LEADER_TARGETING}]"));
}

#[test]
fn house_as_a_list_plays_the_very_same_games() {
    assert_same_games(
        "tavern",
        "house",
        "['pick_cook if can_serve', 'pick_harvest if on_tile', 'pick_move', 'pick_research', 'pick_develop', 'pick_cook',
          'serve by points', 'pass', 'move by 2 * need + stays', 'go_home', 'develop by -distance', 'gain by need',
          'play if cards == 2', 'keep', 'pay by -need', 'discard by -need']",
    );
}

fn bot(settings: &str) -> String {
    format!(
        "game = 'flip7'\ngames = 200\ntable.agents = ['bot', 'cautious']\n[agents.bot]\nkind = 'priority'\n{settings}"
    )
}

#[test]
fn a_dead_line_shows_and_the_rest_falls_back() {
    let lab = Lab::new(&bot("list = ['stay if sum > limit', 'stay if sum > 99']\nvars.limit = 20"));
    assert!(lab.run(&[]).out.contains("Line 2 of bot never fired"));
    let fired: Vec<bool> = lab.table("priority").iter().map(|row| row.number("fired") > 0.0).collect();
    assert_eq!(fired, [true, false, true]);
}

#[test]
fn a_division_by_zero_in_play_names_the_line_and_the_game() {
    let lab = Lab::new(&bot("list = ['hit if sum < 10', 'stay if 1 / (sum - 12) > 0']"));
    let failed = lab.call(&["run", "x.toml"]);
    assert_eq!(failed.status, Some(1));
    assert!(failed.err.contains("division by zero in line 2 of the agent `bot`"), "{}", failed.err);
    let command: Vec<&str> = failed.err.split_once("game: lab ").unwrap().1.split_whitespace().collect();
    let replayed = lab.call(&command);
    assert!(replayed.out.contains("Round 1") && replayed.err.contains("division by zero"));
}

#[test]
fn mistakes_are_errors_at_their_place() {
    let deep = format!("list = ['hit if {}1{}']", "(".repeat(65), ")".repeat(65));
    for (settings, place, words) in [
        ("list = ['hit',\n 'stya']", "x.toml:7:3", "did you mean `stay`? The choices are: hit, stay, freeze"),
        ("list = ['stay if rsik > 1']", "x.toml:6:18", "did you mean `risk`?"),
        ("list = ['stay when risk > 1']", "x.toml:6:15", "ACTION [CARD] [if CONDITION] [by SCORE]"),
        ("list = ['stay if sum / n > 1']\nvars.n = 0", "x.toml:6:22", "division by zero"),
        ("list = ['hit']\nfallback = 'bot'", "x.toml:7:", "in a circle"),
        ("list = ['hit']\nvars.risk = 1", "x.toml:7:", "is a feature"),
        (&deep, "x.toml:6:", "64 levels"),
    ] {
        let failed = Lab::new(&bot(settings)).call(&["run", "x.toml"]);
        assert!(failed.status == Some(2) && failed.err.contains(place) && failed.err.contains(words), "{}", failed.err);
    }
}
