//! Sweeps, tables and charts.

use crate::support::{Lab, files};

fn column(lab: &Lab, name: &str) -> Vec<String> {
    lab.table("summary").iter().map(|row| row.text(name).to_owned()).collect()
}

#[test]
fn tables_are_byte_identical_on_1_2_and_7_threads() {
    for search in ["games = 9000", "search = { method = 'race', budget = 90_000, confirm = 2 }"] {
        let experiment = format!(
            "game = 'flip7'\ntable.agents = ['random', 'heuristic']\n{search}\nsweep.rules.target = {{ from = 40, to = 48 }}"
        );
        let outputs = ["1", "2", "7"].map(|threads| {
            let lab = Lab::new(&experiment);
            lab.run(&["--threads", threads]);
            lab.outputs()
        });
        assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
    }
}

#[test]
fn exactly_1001_games_are_played_on_3_seats_and_6_threads() {
    let lab = Lab::new("game = 'tavern'\nplayers = 3\ngames = 1001\ntable.agents = ['house', 'random', 'random']");
    lab.run(&["--threads", "6"]);
    assert_eq!(column(&lab, "games"), ["1001"]);
}

#[test]
fn decimal_steps_are_exact() {
    let lab = Lab::after(
        "game = 'flip7'\ngames = 1\nsweep.agents.expected_value.self_below = { from = 0, to = 0.3, step = 0.1 }",
    );
    assert_eq!(column(&lab, "agents.expected_value.self_below"), ["0", "0.1", "0.2", "0.3"]);
    assert!(column(&lab, "label")[3].ends_with("self_below = 0.3"));
}

#[test]
fn axes_multiply_in_file_order_and_the_baseline_comes_last() {
    let lab = Lab::after(
        "game = 'tavern'\ngames = 1\n[sweep]\nrules.bonus.seat2.tile = [false, true]\n\
         economy = [{ name = 'tight', rules.display = 3, rules.hand_limit = 5 }, { name = 'loose', 'rules.hand_limit' = 9 }]\n\
         'rules.customers.grain_fish.points' = [9]",
    );
    assert_eq!(column(&lab, "rules.bonus.seat2.tile"), ["0", "0", "1", "1", "0"]);
    assert_eq!(column(&lab, "economy"), ["tight", "loose", "tight", "loose", ""]);
    assert_eq!(column(&lab, "rules.display"), ["3", "4", "3", "4", "4"]);
    assert_eq!(column(&lab, "rules.customers.grain_fish.points"), ["9", "9", "9", "9", "3"]);
    assert_eq!(column(&lab, "baseline"), ["false", "false", "false", "false", "true"]);
}

#[test]
fn circumstances_and_table_sizes_are_answered_separately() {
    let lab = Lab::after(
        "game = 'tavern'\ngames = 5\ngoal.per = ['rules.display']\n[sweep]\nplayers = [3, 4]\nrules.display = [3, 4]\nrules.bonus = [0, 1]",
    );
    assert_eq!(lab.table("confirmed").iter().filter(|row| row.text("recommended") == "true").count(), 4);
}

#[test]
fn degenerate_runs_give_finite_intervals_and_charts() {
    for experiment in [
        "game = 'tavern'\ngames = 1",
        "game = 'tavern'\ngames = 50\nplayers = 2\ntable = { agents = ['house', 'random'], seating = 'fixed' }",
        "game = 'tavern'\ngames = 1\nsweep.rules.display = [4]",
        "game = 'tavern'\ngames = 9\nsweep.rules.display = [3, 3, 3]",
        "game = 'flip7'\ngames = 40\nplayers = 1\ngoal.maximize = 'seat1_win_rate'\nsweep.rules.target = [1, 2, 3]",
    ] {
        let lab = Lab::new(experiment);
        let answer = lab.run(&[]).out;
        let texts = lab.outputs().into_iter().filter(|(name, _)| name.ends_with(".csv") || name.ends_with(".svg"));
        for text in texts.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).chain([answer]) {
            assert!(!text.contains("NaN") && !text.contains("inf"), "{experiment}\n{text}");
        }
        assert!(
            lab.table("summary").iter().all(|row| row.number("seat1_win_rate_low") < row.number("seat1_win_rate_high"))
        );
        assert!(lab.outputs().into_iter().any(|(name, _)| name.ends_with(".png")), "{experiment}");
        let lengths = lab.table("lengths");
        let lengths_vary = lengths.windows(2).any(|pair| pair[0].text("variant") == pair[1].text("variant"));
        assert_eq!(lab.path("plots/x/length.png").exists(), lengths_vary, "{experiment}");
    }
}

#[test]
fn a_title_is_drawn_as_typed() {
    let titled = |title: &str| {
        let lab = Lab::new(&format!("\u{feff}game = 'tavern'\r\ngames = 5\r\ntitle = '{title}'\r\n"));
        (lab.run(&[]), lab)
    };
    let ((answer, lab), (_, other)) = (titled("酒場ボーナス <b>&"), titled("宿屋ルールズ <b>&"));
    assert!(answer.out.starts_with("酒場ボーナス <b>&\n"));
    assert!(lab.read("plots/x/seats.svg").contains("酒場ボーナス &lt;b&gt;&amp;"));
    // Missing glyphs would all be drawn as the same box.
    assert_eq!(lab.outputs()["seats.png"] == other.outputs()["seats.png"], answer.err.contains("Noto Sans CJK"));
}

#[test]
fn a_character_that_no_font_has_is_warned_of() {
    assert!(
        Lab::new("game = 'tavern'\ngames = 5\ntitle = '\u{10fff0}'").run(&[]).err.contains("Install Noto Sans CJK")
    );
}

#[test]
fn agent_names_stay_text_and_never_reach_a_path() {
    let lab = Lab::after(
        "game = 'tavern'\ngames = 5\ntable.agents = ['=1+1', '../x']\nagents.'=1+1'.kind = 'house'\nagents.'../x'.kind = 'random'\n[[case]]\nname = '../../y'",
    );
    assert_eq!(lab.table("agents").iter().map(|row| row.text("agent")).collect::<Vec<_>>(), ["'=1+1", "../x"]);
    assert!(lab.table("summary")[0].0.contains_key("'=1+1_win_rate"));
    assert_eq!(files(&lab.path("")).into_keys().collect::<Vec<_>>(), ["x.toml"]);
    assert!(files(&lab.path("plots")).is_empty() && files(&lab.path("results")).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_100_by_100_grid_runs_under_a_memory_cap() {
    let lab = Lab::new(
        "game = 'flip7'\nplayers = 2\ngames = 20\n[sweep]\nrules.target = { from = 101, to = 200 }\nrules.flip7_bonus = { from = 0, to = 99 }",
    );
    let finished = lab.run_limited("-d 400000", &["--threads", "2"]);
    assert_eq!(finished.status, Some(0), "{}", finished.err);
    assert_eq!(lab.table("summary").len(), 10_000);
}

/// A game of one move, whose `worth` is `rules.a + 10 * rules.b + 100 * rules.c`.
const SUM: &str = r#"
local game = { players = 1 }
game.params = { a = { default = 90, min = 0, max = 99 }, b = { default = 90, min = 0, max = 99 }, c = { default = 90, min = 0, max = 99 } }
function game.setup(rules) return { done = false } end
function game.turn(state) return if state.done then nil else 1 end
function game.moves(state) return { "go" } end
function game.play(state) state.done = true end
function game.score(state) return 0 end
game.metrics = { worth = function(state, rules) return rules.a + 10 * rules.b + 100 * rules.c end }
return game
"#;

/// The words of the effects chart for a sweep of [`SUM`].
fn effects_of(sweep: &str) -> String {
    let lab = Lab::new(&format!(
        "game = 'sum.luau'\ngames = 30\nreport.games = 0\nsearch.confirm = 0\ngoal.maximize = 'worth'\n{sweep}"
    ));
    lab.write("sum.luau", SUM);
    lab.run(&[]);
    let svg = lab.read("plots/x/effects.svg");
    svg.lines().filter(|line| !line.starts_with('<')).collect::<Vec<_>>().join(" ")
}

#[test]
fn effects_leave_out_a_baseline_off_the_grid() {
    let chart = effects_of("sweep.rules = { a = [1, 2], b = [1, 2], c = [1, 2] }");
    assert!(chart.contains("+1 ±0 +10 ±0 +100 ±0") && !chart.contains("90"), "{chart}");
}

#[test]
fn the_largest_effect_is_found_among_more_than_the_chart_can_show() {
    let named = (0..60).map(|a| format!("{{ name = 'n{a}', rules.a = {a} }}")).collect::<Vec<_>>().join(", ");
    let chart = effects_of(&format!("sweep.kind = [{named}]\nsweep.rules = {{ b = [1, 2], c = [1, 2] }}"));
    assert!(chart.contains("“c 2, against 1” moves worth up by 100"), "{chart}");
    assert!(chart.contains("smaller effects not shown: 25"), "{chart}");
    assert!(chart.contains("+25 ±0") && !chart.contains("+24 ±0"), "{chart}");
}
