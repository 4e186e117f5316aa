//! Input that is well formed, but cannot be what was meant.

use crate::support::Lab;

/// One roll each. Seat 1 adds its lead, and the bonus of every card.
const HEAD_START: &str = r#"
local game = { players = 2, moves = { "roll" } }
game.params = {
    lead = 0,
    ties = { default = "shared", choices = { "shared", "replay", "last" } },
    motto = "onward",
    cards = { cards = { ["Old\n\"Map\""] = { bonus = 3, suit = "red" } } },
}
function game.setup(rules)
    local lead = rules.lead
    for _, card in rules.cards do lead += card.bonus end
    return { seat = 1, at = { lead, 0 } }
end
function game.play(state)
    state.at[state.seat] += lab.roll(6)
    state.seat = if state.seat == 1 then 2 else nil
end
function game.score(state, seat) return state.at[seat] end
return game"#;

fn head_start(settings: &str) -> Lab {
    Lab::scripted(HEAD_START, &format!("games = 200\nsweep.rules.lead = [0, 1]\n{settings}"))
}

#[track_caller]
fn assert_refused(settings: &str, words: &str) {
    let lab = head_start(settings);
    let said = lab.call(&["run", "x.toml"]);
    let unwrapped = said.err.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.status == Some(2) && unwrapped.contains(words), "{settings}: {}", said.err);
    assert!(!lab.path("results").exists());
}

#[test]
fn a_rate_in_percent_is_refused_with_the_fraction_to_write() {
    for (settings, fix) in [
        ("goal.require = ['seat_gap <= 2']", "2% as 0.02"),
        ("goal.require = ['seat_gap < 1']", "1% as 0.01"),
        ("goal.require = ['rounds < 9 or 2.2 < tie_rate']", "2.2% as 0.022"),
        ("goal.require = ['abs(seat1_win_rate - 50) <= 0.1']", "50% as 0.5"),
        ("goal.require = ['seat1_win_rate <= seat2_win_rate + 5']", "5% as 0.05"),
        ("goal.require = ['seat1_win_rate - seat2_win_rate >= -5']", "-5% as -0.05"),
        ("goal.target.seat1_win_rate = 48", "48% as 0.48"),
        ("goal.within.seat_gap = [0, 3]", "3% as 0.03"),
        ("goal.tolerance = 2", "2% as 0.02"),
        ("goal.seat_targets = [60, 40]", "60% as 0.6"),
        ("agents.random.blunder = 10", "10% as 0.1"),
    ] {
        assert_refused(settings, fix);
    }
    let meant = "'100 * seat_gap <= 2', 'seat1_win_rate / seat2_win_rate <= 2', 'seat1_win_rate <= 2 * seat2_win_rate', \
                 'seat1_win_rate - seat2_win_rate >= -0.05', 'capped_rate == 0', 'seat_gap < 0.1 or rules.lead < 2'";
    head_start(&format!("goal.require = [{meant}]")).succeed(&["check", "x.toml"]);
}

#[test]
fn a_text_that_a_setting_cannot_have_is_refused_with_the_near_match() {
    for (settings, words) in [
        (r#"search.where = ["rules.ties != 'replya'"]"#, "did you mean `replay`"),
        (r#"goal.require = ["'Shared' == rules.ties"]"#, "did you mean `shared`"),
        (r#"goal.prefer = "changes + (rules.motto == 'onwards')""#, "did you mean `onward`"),
        (r#"goal.require = ["table.seating == 'rotat'"]"#, "did you mean `rotate`"),
        (r#"search.where = ["rules.lead == '1'"]"#, "holds no text"),
        (r#"goal.require = ["seat_gap <= '0.1'"]"#, "can only be compared"),
        (r#"search.where = ["rules.ties == 'shared' or 'last'"]"#, "repeat the setting"),
        (r#"search.where = ["'rules.ties' != 'last'"]"#, "without quotes"),
        (r#"search.where = ["rules.ties != 1"]"#, "is text, not a number"),
        (r#"goal.prefer = "rules.ties""#, "is text, not a number"),
    ] {
        assert_refused(settings, words);
    }
    let meant = r#"search.where = ["rules.ties != 'last' and (rules.motto != 'back' or rules.lead == 1)"]"#;
    let lab = head_start(&format!("sweep.rules.motto = ['onward', 'back']\n{meant}"));
    lab.run(&[]);
    assert_eq!(lab.table("summary").len(), 3);
}

#[test]
fn a_slice_refuses_the_same_slips() {
    let lab = head_start("");
    lab.run(&["--per-game"]);
    lab.refuse(&["slice", "results/x", "--where", "seat1_win < 50"], &["50% as 0.5"]);
    lab.refuse(&["slice", "results/x", "--where", "rules.ties != 'shaerd'"], &["`shared`"]);
    lab.succeed(&["slice", "results/x", "--where", "seat1_win < 1 and rules.ties == 'shared'"]);
}

#[test]
fn a_change_to_a_card_with_a_line_break_in_its_name_pastes() {
    let sweep = r#"sweep.rules.cards."Old\n\"Map\"".bonus = [0, 3]"#;
    let lab = Lab::scripted(
        HEAD_START,
        &format!("games = 2000\ngoal.tolerance = 0.1\nrules.lead = 3\nsweep.rules.lead = [0, 3]\n{sweep}"),
    );
    lab.run(&[]);
    let page = lab.read("plots/x/report.html");
    let change = page[page.find("[[change]]").unwrap()..].split('<').next().unwrap().replace("&quot;", "\"");
    lab.write("x.toml", format!("game = 'g.luau'\ngames = 2000\nreport.games = 0\nrules.lead = 3\n{change}"));
    lab.run(&[]);
    lab.table("summary")[0].assert_exactly("seat1_win_rate", 0.5);
}

#[test]
fn a_name_that_windows_has_no_folder_for_is_refused_before_any_game() {
    let lab = head_start("");
    for name in ["aux", "a:b", "NUL.2", "why?", "last."] {
        lab.refuse(&["run", "x.toml", "--name", name], &["cannot be the name of a run", "Windows"]);
    }
    lab.refuse(&["new", "con"], &["Windows"]);
    #[cfg(unix)]
    {
        lab.write("prn.toml", lab.read("x.toml"));
        lab.refuse(&["run", "prn.toml"], &["`prn`", "--name"]);
        lab.refuse(&["run", "prn.toml", "--shard", "1/2"], &["`prn`"]);
    }
    assert!(!lab.path("results").exists());
}
