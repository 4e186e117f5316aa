//! Sweeps and overrides that do not do what they seem to.

use crate::support::Lab;

const BOT: &str = "game = 'flip7'\ngames = 5\nreport.games = 0\ntable.agents = ['bot']\n\
                   agents.bot = { kind = 'priority', list = ['stay if sum > enough', 'hit'], vars = { enough = 20, spare = 1 } }\n";

#[test]
fn changing_a_variable_that_no_line_uses_is_refused_at_its_line() {
    for (text, line) in [
        ("sweep.agents.bot.vars.enogh = [10, 30]", 6),
        ("sweep.agents.bot.vars.enogh = { from = 10, to = 12 }", 6),
        ("sweep.style = [{ agents.bot.vars.enogh = 10 }]", 6),
        ("[[case]]\nagents.bot.vars.enogh = 10", 7),
        ("[[robustness]]\nagents.bot.vars.enogh = 10", 7),
    ] {
        Lab::new(&format!("{BOT}{text}"))
            .refuse(&["run", "x.toml"], &[&format!("x.toml:{line}:"), "did you mean `enough`?"]);
    }
    Lab::new(BOT).refuse(&["run", "x.toml", "--set", "agents.bot.vars.spare=2"], &["uses `spare`"]);
}

#[test]
fn a_variable_that_any_list_uses_can_be_swept() {
    let other_list =
        "sweep.agents.bot.vars.spare = [1, 2]\n[[robustness]]\nagents.bot.list = ['stay if sum > vars.spare', 'hit']";
    assert!(!Lab::new(&format!("{BOT}{other_list}")).succeed(&["check", "x.toml"]).err.contains("warning"));
}

#[test]
fn a_setting_that_does_nothing_gets_one_warning_at_its_line() {
    for (text, words) in [
        ("search.budget = 5000", "`budget` does nothing"),
        ("search = { confirm = 0, confirm_games = 10 }", "`confirm_games` does nothing"),
        ("report.skill_games = 10", "without `skill = true`"),
        ("sweep.rules.target = [50, 70, 50]", "values 1 and 3 of `rules.target` are the same"),
        ("sweep.agents.heuristic.blunder = [0, 0.0]", "values 1 and 2"),
        ("sweep.pace = [{ name = 'a', rules.target = 200 }, { name = 'b' }]", "values 1 and 2 of `pace`"),
        ("sweep.rules.target = { from = 50, to = 70, step = 15 }", "stops at 65"),
    ] {
        let file = format!("game = 'flip7'\ntable.agents = ['heuristic']\n{text}\n[[case]]\n[[case]]");
        let warnings = lab::Loader::new(&lab::Catalog::built_in()).text(&file).unwrap().warnings().to_vec();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("experiment:3: ") && only.contains(words)),
            "{warnings:?}"
        );
    }
    let printed = Lab::new("game = 'flip7'\ngames = 1\nsweep.rules.target = [50, 50]").run(&[]).err;
    assert!(printed.contains("warning: x.toml:3: values 1 and 2"), "{printed}");
}

#[test]
fn a_card_list_that_is_replaced_is_not_read() {
    let lab = Lab::new("game = 'tavern'\nrules.customers = 'gone.csv'");
    lab.write("new.csv", "name,order,points,copies\nstew,meat,1,20");
    assert!(lab.succeed(&["replay", "x.toml", "--set", "rules.customers=new.csv"]).out.contains("stew"));
    lab.refuse(&["replay", "x.toml", "--set", "rules.customers.stew.points=2"], &["cannot read gone.csv"]);
    lab.write("x.toml", "game = 'tavern'\nrules.customers = 'gone.csv'\n[[case]]\nrules.customers = 'new.csv'");
    lab.succeed(&["replay", "x.toml"]);
}

#[test]
fn a_swept_layer_can_empty_a_deck_beneath_the_files_own_cards() {
    let lab = Lab::new(
        "game = 'tavern'\nrules.customers.stew = { order = ['meat'], points = 1, copies = 30 }\n\
         sweep.deck = [{ name = 'only stew', rules.replace_decks = ['customers'] }, { name = 'mixed' }]",
    );
    let serves_others = |variant| {
        let story = lab.succeed(&["replay", "x.toml", "--variant", variant]).out;
        assert!(story.contains("customer stew"));
        story.lines().any(|line| line.trim_start().starts_with("customer ") && !line.contains("stew"))
    };
    assert_eq!([serves_others("0"), serves_others("1")], [false, true]);
}
