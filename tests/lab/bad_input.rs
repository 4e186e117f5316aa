//! Bad input exits 2, pointing at its line, before anything is played or written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::Lab;

#[track_caller]
fn assert_refused(lab: &Lab, arguments: &[&str], expected: &[&str]) {
    lab.refuse(arguments, expected);
    assert!(!lab.path("results").exists());
}

#[test]
fn a_mistake_in_the_file_is_shown_at_its_line() {
    for (text, line, words) in [
        ("[rules]\nbonsu = 2", 3, "did you mean `bonus`?"),
        ("[rules]\nseed = 2", 3, "belongs at the top"),
        ("lang = 'jp'", 2, "en, ja"),
        ("report.skil = true", 2, "did you mean `skill`?"),
        ("gmaes = 5", 2, "did you mean `games`?"),
        ("games = 'many'", 2, "must be a whole number"),
        ("games = 0", 2, "out of range"),
        ("games = 40,000", 2, "no comma"),
        ("title = “Mine”", 2, "curly quotes"),
        ("games\u{3000}= 5", 2, "full-width"),
        ("players = 5", 2, "from 2 to 4"),
        ("players = 3\nrules.bonus = 512", 3, "empty seat"),
        ("players = 3\n[sweep]\nrules.bonus = { from = 0, to = 4095 }", 4, "empty seat"),
        ("rules.bonus.seat1.tiles = true", 2, "did you mean `tile`?"),
        ("rules.customers.grain_fsh.points = 4", 2, "did you mean `grain_fish`?"),
        ("rules.customers.stew = { order = ['beef'], points = 1 }", 2, "grain, greens, fish, meat, fruit"),
        ("rules.replace_decks = ['customers']", 2, "cannot fill a display"),
        ("table.agents = ['huose']", 2, "did you mean `house`?"),
        ("table = { agents = ['house', 'random'], seating = 'fixed' }", 2, "2 agents for 4 seats"),
        ("table = { agents = ['house', 'random'], seating = 'round_robin' }", 2, "only 2 different agents"),
        ("[agents.bot]\norder = []", 2, "has no `kind`"),
        ("agents.house.order = ['cook', 'cook', 'move', 'research', 'develop']", 2, "lacks `harvest`"),
        ("[sweep]\nrules.display = []", 3, "is empty"),
        ("[sweep]\nrules.display = { from = 1, to = 4, step = 0 }", 3, "step above zero"),
        ("[sweep]\nrules.display = { from = 4, to = 1 }", 3, "reversed"),
        ("[sweep]\nrules.display = { from = 1, to = 1_000_000_000_000_000_000 }", 3, "the limit is 1000000"),
        ("[sweep]\nrules.display = [4, 99]", 3, "from 1 to 12"),
        ("[sweep]\nbonus = [1, 2]", 3, "`rules.bonus`"),
        ("[sweep]\nrules.display = [3]\nsize = [{ rules.display = 5 }]", 4, "two axes"),
        ("goal.minimize = 'round'", 2, "did you mean `rounds`?"),
        ("goal.per = ['rules.display']", 2, "not an axis"),
        ("goal.require = ['runds <= 14']", 2, "did you mean `rounds`?"),
        ("goal.seat_targets = [0.5, 0.5]", 2, "2 values for 4 seats"),
        ("goal.worst_case = true", 2, "[[robustness]]"),
        ("search.method = 'race'", 2, "needs a `budget`"),
        ("search.where = ['players > 9']", 2, "rules out every variant"),
        ("[[case]]\nname = 'a'\n[[case]]\nname = 'a'", 5, "two of [[case]]"),
        ("[[robustness]]\nrules.dispaly = 3", 3, "did you mean `display`?"),
    ] {
        assert_refused(
            &Lab::new(&format!("game = 'tavern'\n{text}")),
            &["run", "x.toml"],
            &[&format!("x.toml:{line}:"), words],
        );
    }
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    let lab = Lab::new("game = 'tavern'");
    assert_refused(&lab, &["run", "nothing.toml"], &["cannot read nothing.toml"]);
    assert_refused(&lab, &["run", "x.toml", "--set", "rules.bonsu=1"], &["--set", "did you mean `bonus`?"]);
    assert_refused(&lab, &["run", "x.toml", "--set", "game=chess"], &["tavern, flip7"]);
    assert_refused(&lab, &["run", "x.toml", "--games", "-5"], &["out of range"]);
    assert_refused(&lab, &["run", "x.toml", "--threads", "0"], &["--threads"]);
    assert_refused(&lab, &["run", "x.toml", "--name", "../y"], &["cannot be the name"]);
    assert_refused(&lab, &["replay", "x.toml", "--variant", "1"], &["no variant 1"]);
    assert_refused(&lab, &["report", "results/x"], &["manifest.json"]);
    assert_refused(&Lab::new(""), &["check", "x.toml"], &["which `game`"]);
}

#[test]
fn past_a_limit_comes_a_refusal_that_names_it() {
    let nested = format!("game = 'tavern'\ntitle = {}{}", "[".repeat(20), "]".repeat(20));
    let vast = format!("game = 'tavern'\n{}", "# filler\n".repeat(500_000));
    for (text, words) in [
        (nested, "16 levels"),
        (vast, "limit of 4 MiB"),
        ("game = 'tavern'\ngames = 3_000_000_000".into(), "2000000000"),
    ] {
        assert_refused(&Lab::new(&text), &["run", "x.toml"], &[words]);
    }
}

#[test]
fn an_unwritable_folder_is_found_before_the_run() {
    let lab = Lab::new("game = 'tavern'\ngames = 2_000_000_000");
    assert_refused(&lab, &["run", "x.toml", "--out", "x.toml"], &["cannot write to", "--out"]);
    lab.write("plots", "in the way");
    assert_eq!(lab.call(&["run", "x.toml"]).status, Some(2));
}

const KEYS: &str = "(sweep\\.|sweep\\.|case = \\[\\{|robustness = \\[\\{)?(players|rules|rules\\.(display|bonus|bonus\\.seat1|bonus\\.seat2\\.tile|tiles|tiles\\.a|\
    tiles\\.a\\.yield|replace_decks)|agents|agents\\.a|agents\\.(a|priority|house)\\.(kind|list|vars|vars\\.v|fallback|order)|table|table\\.(agents|seating)|\
    goal|goal\\.(per|require|prefer|target|seat_targets)|search\\.(where|sample|budget|method)|sweep|case|pair)";
const VALUES: &str = "-1|0|3|1.5|true|''|'a'|'priority'|'players'|'race'|\\[\\]|\\[2, 3\\]|\\[\\[\\]\\]|\\['a'\\]|\\['keep'\\]|\\['players > 2'\\]|\\{\\}|\\[\\{\\}\\]|\
    \\{ from = 1, to = 3 \\}|\\{ from = 1 \\}|\\[\\{ players = 2 \\}\\]|\\{ rounds = 0 \\}|-9223372036854775808";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 4000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_experiment_panics(lines in prop::collection::vec((KEYS, VALUES), 1..4)) {
        let line = |(key, value): &(String, String)| format!("{key} = {value}{}\n", if key.contains('{') { " }]" } else { "" });
        let experiment = format!("game = 'tavern'\ngames = 1\n{}", lines.iter().map(line).collect::<String>());
        match lab::Catalog::built_in().play(&experiment) {
            Ok(games) => prop_assert!(games > 0),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
