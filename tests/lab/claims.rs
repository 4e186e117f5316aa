//! What the answer may and may not claim, on games whose truth is known.

use crate::support::{Lab, assert_coverage, shipped};

/// One move. A careful seat 1 wins with the chance `lead`, and a careless one half the time, less 5% for each `head_start`.
const LOTTERY: &str = r#"
local game = {
    players = { min = 2, max = 2, default = 2 },
    params = {
        lead = { default = 0.5, min = 0, max = 1, decimals = true },
        head_start = { default = 0, min = 0, max = 9 },
        odds = { default = 1000, min = 1, max = 1e6 },
        jackpot = { default = 1, min = 0, max = 1e6 },
        length = { default = 10, min = 1, max = 99 },
        idle = { default = 0, min = 0, max = 999 },
    },
    moves = { "care", "rush" },
    agents = { careful = function() return "care" end, careless = function() return "rush" end },
    default_agent = "careful",
    names = { careful = "the careful bot", payout = "prize money" },
    sentences = { head_start = "seat 2 starts {value} spaces ahead" },
    japanese = { ["seat 2 starts {value} spaces ahead"] = "2番手は{value}マス先から始める" },
}
function game.setup(rules) return { seat = 1, round = rules.length, pay = if lab.roll(rules.odds) == 1 then rules.jackpot else 0 } end
function game.play(state, move, rules)
    local lead = if move == "care" then rules.lead else 0.5
    state.winner = if lab.chance(math.max(0, lead - 0.05 * rules.head_start)) then 1 else 2
    state.seat = nil
end
function game.score(state, seat) return if state.winner == seat then 1 else 0 end
game.metrics = {
    payout = function(state) return state.pay end,
    tenth = function() return 0.1 end,
    third = function() return 1 / 3 end,
    swing = function(state) return if state.winner == 1 then 1 else -1 end,
}
return game
"#;

fn lottery(experiment: &str) -> Lab {
    Lab::scripted(LOTTERY, experiment)
}

fn status(experiment: &str) -> String {
    let lab = lottery(experiment);
    lab.run(&[]);
    lab.answer()["status"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_in_order(answer: &str, parts: &[&str]) {
    let mut rest = answer;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}\nis not next in\n{answer}")).1;
    }
}

#[test]
fn a_rare_event_is_covered_and_a_signed_metric_keeps_its_negative_bound() {
    let lab = lottery("games = 1000\nsweep.rules.idle = { from = 0, to = 299 }\nsearch.confirm = 0");
    lab.run(&[]);
    let summary = lab.table("summary");
    assert_coverage(&summary, "payout", 0.001);
    assert_coverage(&summary, "swing", 0.0);
    assert!(summary.iter().all(|row| row.number("payout_low") >= 0.0 && row.number("payout_high") > 0.0));
}

#[test]
fn what_has_never_varied_meets_a_goal_only_after_enough_games() {
    let unseen = "rules = { odds = 1_000_000, jackpot = 1_000_000 }\ngoal = { minimize = 'rounds', require = ['payout <= 0.5'] }";
    assert_eq!(status(&format!("games = 1000\n{unseen}")), "undecided");
    let constants = "goal = { minimize = 'rounds', require = ['tenth >= 0.1', 'tenth <= 0.1', 'third >= 1 / 3'] }";
    assert_eq!(status(&format!("games = 1000\n{constants}")), "met");
    assert_eq!(status(&format!("games = 50\n{constants}")), "undecided");
    assert_ne!(status("games = 1\ngoal.target.median_rounds = 10"), "met");
}

#[test]
fn a_handful_of_games_is_told_how_many_would_decide() {
    let lab = lottery("games = 40");
    lab.run(&[]);
    // A margin of one point on the gap between two even seats takes (1.96 / 0.01)² games.
    assert!((38_000..=44_000).contains(&lab.answer()["games_to_decide"].as_u64().unwrap()), "{}", lab.answer());
}

#[test]
fn a_better_figure_is_no_tie_with_the_preferred_one() {
    let lab = lottery(
        "games = 20_000\nsweep.rules.length = [5, 10, 20]\ngoal = { maximize = 'rounds', prefer = 'rules.length', tolerance = 0.2 }",
    );
    lab.run(&[]);
    assert_eq!((lab.answer()["recommended"].as_u64(), lab.answer()["tied"].as_array().unwrap().len()), (Some(0), 0));
}

#[test]
fn an_action_raises_no_alarm_for_being_chosen_in_good_positions_or_for_needing_company() {
    for name in ["flip7_solo.toml", "blackjack_tutorial.toml"] {
        let answer = Lab::new(&shipped(name)).run(&["--games", "3000"]).out;
        assert!(!answer.contains("Alarm"), "{answer}");
    }
}

#[test]
fn the_answer_says_what_is_wrong_then_what_to_change() {
    let lab =
        lottery("games = 20_000\nrules.lead = 0.6\nsweep.rules.head_start = [1, 2]\nsearch.confirm_games = 50_000");
    let answer = lab.run(&[]).out;
    let parts =
        ["the careful bot", "turn order is unfair: seat 1 wins ", "Seat 2 starts 2 spaces ahead (now 0)", "it is fair"];
    assert_in_order(&answer, &parts);
    assert!(!answer.contains("head_start"), "{answer}");
    let japanese = lab.succeed(&["report", "results/x", "--lang", "ja"]).out;
    assert_in_order(&japanese, &["1番手", "2番手は2マス先から始める"]);
}

#[test]
fn a_change_that_harms_other_players_is_not_advised_and_the_answer_says_why() {
    let lab = lottery(
        "games = 5000\nrules.lead = 0.6\nsweep.rules.head_start = [2, 3]\nsearch.confirm_games = 5000\n\
         [[robustness]]\nname = 'rushing'\ntable.agents = ['careless']",
    );
    let answer = lab.run(&[]).out;
    let parts = [
        "turn order is unfair",
        "Recommended: change nothing",
        "Each leading change is worse than none, for some players",
        "head start 2",
        "For “rushing” it is worse than no change",
        "in favour of seat 2",
        "worst_case = true",
        "Not advised",
    ];
    assert_in_order(&answer, &parts);
    assert!(!answer.contains("Runners-up") && !answer.contains("best found"), "{answer}");
    for chart in ["leaders", "robustness", "sweep"] {
        assert!(lab.read(&format!("plots/x/{chart}.svg")).contains("Change nothing"), "{chart}");
    }
    let japanese = lab.succeed(&["report", "results/x", "--lang", "ja"]).out;
    assert_in_order(&japanese, &["変更なし", "変更しないより悪くなります"]);
}

#[test]
fn no_goal_is_met_by_games_that_happened_to_miss_a_jackpot() {
    // Every variant pays 15 on average. Most of them meet no jackpot in their fresh games, and some none at all.
    let experiment = "games = 10_000\nrules = { odds = 8000, jackpot = 120_000 }\nsweep.rules.idle = { from = 0, to = 5 }\n\
                      goal.within.payout = [0, 5]";
    let lab = lottery(&format!("{experiment}\nsearch.confirm_games = 10_000"));
    lab.run(&[]);
    assert!(lab.answer()["status"] != "met" && lab.answer()["recommended"] == lab.answer()["baseline"]);
    let summary = lab.table("summary");
    assert!(summary.iter().any(|row| row.number("payout") == 0.0));
    for row in lab.table("confirmed") {
        assert!(row.number("payout") > 0.0 || summary[row.number("variant") as usize].number("payout") == 0.0);
    }
}

/// A game is made longer by a `detour`, which favours seat 1, or by `hills` and `mud` together, which do not.
const RALLY: &str = r#"
local switch = { default = 0, min = 0, max = 1 }
local game = { players = 2, params = { detour = switch, hills = switch, mud = switch }, moves = { "go" } }
function game.setup(rules) return { seat = 1, round = 10 + 4 * rules.detour + 2 * rules.hills + 2 * rules.mud } end
function game.play(state, _, rules)
    state.winner = if lab.chance(0.6 + 0.15 * rules.detour) then 1 else 2
    state.seat = nil
end
function game.score(state, seat) return if state.winner == seat then 1 else 0 end
return game
"#;

#[test]
fn a_change_that_meets_the_goal_fairly_comes_before_a_shorter_one_that_does_not() {
    let goal = "sweep.rules.'*' = { by = 1 }\ngoal = { within.rounds = [13, 15], prefer = 'changes' }";
    for method in ["games = 1500\nsearch.confirm = 2", "search = { method = 'optimize', budget = 8000 }"] {
        let lab = Lab::scripted(RALLY, &format!("{method}\n{goal}"));
        let answer = lab.run(&[]).out;
        assert_in_order(&answer, &["Hills 0 to 1", "Mud 0 to 1", "turn order is unfair, and that stays so"]);
        assert!(!answer.contains("With it, turn order") && !answer.contains("widens"), "{answer}");

        lab.write("x.toml", lab.read("x.toml") + "\n[[change]]\nrules = { hills = 1, mud = 1 }");
        assert_in_order(&lab.run(&[]).out, &["change nothing", "As written, turn order is unfair"]);
    }
}

#[test]
fn a_recommendation_says_so_if_it_upsets_turn_order_or_rests_on_weak_bots() {
    let sweep = "games = 20_000\nsweep.rules.head_start = [0, 3]\ngoal.minimize = 'swing'";
    let answer = lottery(sweep).run(&[]).out;
    assert!(
        answer.contains("! With it, turn order is unfair") && answer.contains("widens") && !answer.contains("weak"),
        "{answer}"
    );
    assert!(
        lottery(&format!("{sweep}\ntable.agents = ['random']"))
            .run(&[])
            .out
            .contains("! It rests on weak bots (random)")
    );
}

#[test]
fn workshop_names_who_wins_too_often_and_only_the_card_that_is_mispriced() {
    let lab = Lab::new(&shipped("workshop_costs.toml"));
    lab.write("workshop.luau", shipped("workshop.luau"));
    let answer = lab.run(&["--set", "report.games=0"]).out;
    assert_in_order(
        &answer,
        &["builder wins too often: 8", "the aim is 50%", "Stall is too cheap: raise its cost from 2 to"],
    );
    assert!(answer.contains("Recommended: 1 change") && !answer.contains("miss from"), "{answer}");
}

#[test]
fn among_equals_the_answer_does_not_urge_a_change() {
    let answer = lottery("games = 2000\nsweep.rules.idle = { from = 0, to = 30 }\ngoal.maximize = 'seat1_win_rate'")
        .run(&[])
        .out;
    assert!(answer.contains("change nothing"), "{answer}");
}

#[test]
fn agents_that_are_left_out_are_counted() {
    let agents: Vec<String> = (1..=23).map(|number| format!("bot{number}")).collect();
    let declared: String = agents.iter().map(|name| format!("agents.{name}.kind = 'careful'\n")).collect();
    let lab = lottery(&format!("games = 2\n{declared}table = {{ seating = 'round_robin', agents = {agents:?} }}"));
    assert!(lab.run(&[]).out.contains("and 3 more agents"));
    let matrix = lab.read("plots/x/matchups.svg");
    assert!(agents.iter().all(|name| matrix.contains(&format!("\n{name}\n"))) && !matrix.contains('…'));
}
