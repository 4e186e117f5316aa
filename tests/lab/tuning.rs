//! Tuning many settings at once, as a designer does it.

use crate::support::{Lab, shipped};

/// Each seat draws a hero and rolls. The higher of might plus 2d6 wins, and the cloak does nothing.
const HEROES: &str = r#"
local game = {
    players = { min = 2, max = 2, default = 2 },
    params = { heroes = { fields = { might = { default = 5, min = 1, max = 9 }, cloak = 0 }, cards = {
        ["狐"] = { might = 2 }, owl = {}, ox = {}, ["big bear"] = { might = 8 },
    } } },
    moves = { "roll" },
}
function game.setup(rules)
    assert(not rules.heroes.owl or rules.heroes.owl.cloak < 2, "the owl cannot carry that")
    return { seat = 1, heroes = lab.deal(lab.deck(rules.heroes), 2), rolls = {} }
end
function game.play(state, _, rules)
    for seat, hero in state.heroes do
        state.rolls[seat] = rules.heroes[hero].might + lab.roll(6) + lab.roll(6)
        lab.card(seat, hero)
    end
    state.seat = nil
end
function game.score(state, seat) return state.rolls[seat] or 0 end
game.tags = { hero = function(state, seat) return state.heroes[seat] end }
return game
"#;

const EVEN: &str = "[sweep]\nrules.heroes.'*'.'*' = { by = 3 }\n\
    [goal]\nwithin = { 'hero_*_win_rate' = [0.45, 0.55] }\nprefer = 'changes'\n\
    [search]\nmethod = 'optimize'\nbudget = 60_000\n";

fn changes(lab: &Lab) -> Vec<String> {
    let words = |row: &crate::support::Row| format!("{} {} {}", row.text("setting"), row.text("from"), row.text("to"));
    let mut changes: Vec<String> = lab.table("changes").iter().map(words).collect();
    changes.sort();
    changes
}

#[test]
fn the_answer_is_the_fewest_changes_and_pasting_them_meets_the_goal() {
    let lab = Lab::scripted(HEROES, EVEN);
    let answer = lab.run(&[]).out;
    assert_eq!(changes(&lab), ["rules.heroes.big bear.might 8 5", "rules.heroes.狐.might 2 5"]);
    for words in ["狐: might 2 to 5", "Big bear: might 8 to 5", "The game refused", "the owl cannot carry that"] {
        assert!(answer.contains(words), "{words} is not in\n{answer}");
    }
    let matter = answer.lines().find(|line| line.starts_with("Settings that matter")).unwrap();
    assert!(matter.matches("might").count() == 4 && !matter.contains("cloak"), "{matter}");
    let row = &lab.table("changes")[0];
    assert!(row.number("hero_狐_win_rate_before_high") < 0.3 && row.number("hero_狐_win_rate_after_low") > 0.45);
    assert!(lab.read("plots/x/changes.svg").contains("狐: might 2 to 5"));

    let pasted = answer.lines().skip_while(|line| line.trim() != "[[change]]").take(3).collect::<Vec<_>>().join("\n");
    lab.write("x.toml", lab.read("x.toml") + &pasted);
    assert!(lab.run(&[]).out.contains("change nothing"));
    assert_eq!(lab.answer()["status"], "met");
}

#[test]
fn it_gives_the_same_bytes_on_any_threads_and_resumes_without_playing() {
    let [one, two] = ["1", "2"].map(|threads| {
        let lab = Lab::scripted(HEROES, &EVEN.replace("60_000", "6_000"));
        lab.run(&["--threads", threads]);
        lab
    });
    let first = one.outputs();
    assert!(first == two.outputs());
    let ledger = one.read("results/x/ledger/tallies-v2.log");
    one.run(&[]);
    assert!(first == one.outputs() && ledger == one.read("results/x/ledger/tallies-v2.log"));
}

#[test]
fn bad_sweeps_are_refused_at_their_line() {
    for (line, words) in [
        ("rules.heroes.'z*'.might = { by = 1 }", "matches nothing"),
        ("rules.heroes.'*'.migth = { by = 1 }", "did you mean `might`"),
        ("rules.heroes.'*' = { by = 1 }", "A range needs a number"),
        ("rules.heroes.'*'.might = { by = 1, except = ['oxx'] }", "did you mean `ox`"),
        ("rules.heroes.'*'.might = { from = 1, to = 10 }", "from 1 to 9"),
        ("rules.heroes.ox.might = { by = 0.5 }", "whole number"),
        ("rules.heroes.ox.might = { by = 1, to = 3 }", "both `by` and an end"),
        ("rules.heroes.ox.migth = { by = 1 }", "did you mean `might`"),
        ("rules.heroes = { choose = 5 }", "from 1 to 4"),
        ("rules.heroes = { choose = 1, from = ['own'] }", "did you mean `owl`"),
        ("rules.heroes.ox.might = { reorder = true }", "not a list"),
    ] {
        let lab =
            Lab::scripted(HEROES, &format!("search = {{ method = 'optimize', budget = 50_000 }}\n[sweep]\n{line}"));
        lab.refuse(&["check", "x.toml"], &["x.toml:5", words]);
    }
    let lab = Lab::scripted(HEROES, &EVEN.replace("60_000", "500"));
    lab.refuse(&["check", "x.toml"], &["x.toml:10", "too small"]);
}

#[test]
fn a_star_leaves_out_what_it_is_told_to_and_what_is_written_out() {
    let sweep = "games = 1\n[sweep]\nrules.heroes.'*'.might = { by = 1, except = ['狐', 'owl'] }\nrules.heroes.ox.might = [5, 9]";
    let lab = Lab::scripted(HEROES, sweep);
    lab.run(&[]);
    let counts: Vec<f64> = lab.table("summary").iter().map(|row| row.number("changes")).collect();
    assert_eq!(counts, [1.0, 2.0, 0.0, 1.0, 1.0, 2.0]);
}

#[test]
fn choosing_cards_finds_the_even_pair_and_never_the_whole_deck() {
    for method in ["games = 2000", "search = { method = 'optimize', budget = 20_000 }"] {
        let goal = "goal.maximize = 'tie_rate'\nsweep.rules.heroes = { choose = 2 }";
        let lab = Lab::scripted(HEROES, &format!("{method}\n{goal}"));
        lab.run(&[]);
        assert_eq!(lab.table("summary").len(), 7);
        assert_eq!(changes(&lab), ["rules.heroes.big bear.copies 1 0", "rules.heroes.狐.copies 1 0"]);
    }
}

#[test]
fn use_rates_are_exact_and_a_fixed_bot_is_called_out() {
    let lab =
        Lab::scripted(HEROES, "games = 20_000\nrules.heroes.ox.copies = 2\ngoal.within.'*_use_rate' = [0.1, 0.9]");
    let finished = lab.run(&[]);
    let row = &lab.table("summary")[0];
    row.assert_exactly("ox_use_rate", 0.4);
    row.assert_exactly("狐_use_rate", 0.2);
    assert!(finished.out.contains("Do not price cards by this") && finished.err.contains("Seat `learned`"));
    // Counting cards changes no game.
    let plain = Lab::scripted(HEROES, "games = 20_000\nrules.heroes.ox.copies = 2");
    plain.run(&[]);
    assert_eq!(plain.table("summary")[0].text("seat1_win_rate"), row.text("seat1_win_rate"));

    lab.write("g.luau", HEROES.replace("lab.card(seat, hero)", ""));
    assert!(lab.run(&[]).err.contains("must call `lab.card"));
}

#[test]
fn a_bot_is_tuned_by_its_variables_and_the_order_of_its_lines() {
    let lab = Lab::new(
        "game = 'flip7'\nplayers = 2\nreport.games = 0\ntable.agents = ['hero', 'heuristic']\ngoal.maximize = 'hero_win_rate'\n\
         search = { method = 'optimize', budget = 100_000 }\n\
         agents.hero = { kind = 'priority', vars = { limit = 8 }, list = ['hit', 'stay if score >= limit'] }\n\
         [sweep]\nagents.hero.vars.'*' = { from = 0, to = 60 }\nagents.hero.list = { reorder = true }",
    );
    lab.run(&[]);
    let changes = lab.table("changes");
    assert!((20.0..=34.0).contains(&changes[0].number("to")), "{changes:?}");
    assert!(changes[1].text("to").starts_with("stay if"));
}

#[test]
fn a_race_says_what_it_dropped() {
    let answer = Lab::new(&shipped("tavern_race.toml"))
        .run(&["--set", "search.budget=100000", "--set", "search.confirm_games=20000", "--set", "report.games=0"])
        .out;
    assert!(
        answer.contains("were dropped early for doing worse") && !answer.contains("too few games to rule out"),
        "{answer}"
    );
}

#[test]
fn more_games_of_confirmation_leave_the_search_as_it_was() {
    let lab = Lab::scripted(HEROES, &EVEN.replace("60_000", "6_000"));
    lab.run(&[]);
    let searched = lab.read("results/x/summary.csv");
    lab.run(&["--set", "search.confirm_games=20000"]);
    let games_of = |csv: &str| csv.lines().map(|line| line.split(',').take(12).collect()).collect::<Vec<String>>();
    assert_eq!(games_of(&lab.read("results/x/summary.csv")), games_of(&searched));
}

#[test]
fn a_requirement_that_nothing_meets_says_how_near_the_leaders_came() {
    let impossible = EVEN.replace("60_000", "6_000").replace("prefer = 'changes'", "require = ['tie_rate >= 0.9']");
    let answer = Lab::scripted(HEROES, &impossible).run(&[]).out;
    assert!(answer.contains("No variant is recommended") && answer.contains("tie rate runs from"), "{answer}");
}

#[test]
fn a_variant_that_the_optimiser_proposed_can_be_replayed_and_played() {
    let lab = Lab::scripted(HEROES, &EVEN.replace("60_000", "6_000"));
    lab.run(&[]);
    let last = lab.table("summary").pop().unwrap();
    let variant = last.text("variant");
    let ledger = lab.read("results/x/ledger/tallies-v2.log");
    let replay = lab.succeed(&["replay", "x.toml", "--variant", variant]);
    assert!(replay.err.contains("Retracing") && replay.out.contains(last.text("label")), "{}", replay.out);
    assert!(ledger == lab.read("results/x/ledger/tallies-v2.log"));
    lab.refuse(&["replay", "x.toml", "--variant", "9999"], &[&format!("0 to {variant}")]);

    std::fs::remove_dir_all(lab.path("results")).unwrap();
    assert_eq!(lab.succeed(&["replay", "x.toml", "--variant", variant]).out, replay.out);
    lab.type_in(&["play", "x.toml", "--variant", variant, "--game", "0"], "1\n");
    let saved = lab.succeed(&["play", "x.toml", "--replay"]);
    assert!(!saved.err.contains("Retracing"));
    assert_eq!(saved.out.lines().last(), replay.out.lines().last());
}
