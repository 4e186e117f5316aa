//! The design report, `lab compare` and `--per-game`.

use std::process::Command;

use polars::prelude::{ChunkAgg, ParquetReader, SerReader};

use crate::support::Lab;

const THROWS: &str = r#"
local game = { agents = {} }
function game.setup() return { picks = {} } end
function game.turn(state) return lab.waiting(state.picks, 2) end
function game.moves() return { 0, 1, 2 } end
function game.play(state, move) table.insert(state.picks, move) end
function game.score(state, seat) return #state.picks == 2 and (state.picks[seat] - state.picks[3 - seat]) % 3 == 1 end
for throw, name in { "rock", "paper", "scissors" } do game.agents[name] = function() return throw - 1 end end
game.agents.cheat = function(state) return ((state.picks[1] or lab.roll(3)) + 1) % 3 end
return game
"#;

#[test]
fn a_round_robin_shows_a_cycle_or_a_dominant_strategy() {
    let lab = Lab::new(
        "game = 'throws.luau'\ngames = 400\ntable = { seating = 'round_robin', agents = ['rock', 'paper', 'scissors'] }",
    );
    lab.write("throws.luau", THROWS);
    assert!(!lab.run(&[]).out.contains("Dominant"));
    assert!(lab.read("plots/x/report.html").contains("A rock-paper-scissors cycle: rock beats scissors"));
    assert!(
        lab.run(&["--set", "table.agents=['rock', 'paper', 'cheat']"]).out.contains("Alarm: Dominant strategy: cheat")
    );
}

#[test]
fn a_script_names_its_cards_and_components_and_its_replays_are_the_games_studied() {
    let lab = Lab::new(
        "game = 'workshop.luau'\ngames = 300\ntable.agents = ['random']\nreport = { skill = true, skill_games = 4, skill_playouts = 16 }",
    );
    lab.write("workshop.luau", crate::support::shipped("workshop.luau"));
    lab.run(&[]);
    let design = lab.table("design");
    let has = |measure, item| design.iter().any(|row| row.text("measure") == measure && row.text("item") == item);
    assert!(has("components_enough", "coins") && has("doubling", ""));

    assert!(lab.table("cards").iter().any(|row| row.text("card") == "statue" && row.number("offers") > 0.0));

    let lopsided = &lab.table("replays")[2];
    let command = format!("replay x.toml --stage study --variant 0 --game {}", lopsided.text("game"));
    assert!(lab.read("plots/x/report.html").contains(&command));
    let replay = lab.succeed(&command.split(' ').collect::<Vec<_>>()).out;
    let scores: Vec<f64> = replay
        .lines()
        .rev()
        .nth(1)
        .unwrap()
        .split([' ', ','])
        .filter(|word| word.contains('.'))
        .map(|word| word.parse().unwrap())
        .collect();
    // The margin leaves out the tie-break.
    assert!(((scores[0] - scores[1]).abs() - lopsided.number("margin")).abs() < 0.3, "{replay}");
}

#[test]
fn japanese_changes_what_people_read_and_no_table() {
    let experiment = "game = 'tavern'\ngames = 300\nsweep.rules.bonus = [0, 2, 3106]";
    let (english, japanese) = (Lab::after(experiment), Lab::new(&format!("lang = 'ja'\n{experiment}")));
    let answer = japanese.run(&[]).out;
    assert!(answer.contains("元の設定では") && answer.contains("推奨案") && !answer.contains("seat "), "{answer}");
    assert!(japanese.read("plots/x/report.html").contains("<html lang=\"ja\">"));
    for (name, bytes) in japanese.outputs() {
        if name.ends_with(".svg") {
            let markup = String::from_utf8(bytes).unwrap();
            let text: String = markup.split('<').filter_map(|element| Some(element.split_once('>')?.1)).collect();
            assert!(
                ["seat ", " games", "interval", " points", " to "].iter().all(|words| !text.contains(words)),
                "{name}: {text}"
            );
        } else if name.ends_with(".csv") {
            assert!(english.outputs()[&name] == bytes, "{name}");
        }
    }
    assert_eq!(english.succeed(&["report", "results/x", "--lang", "ja"]).out, answer);
}

#[test]
fn compare_finds_what_a_rule_changed_and_nothing_in_another_seed() {
    let lab = Lab::after("game = 'flip7'\ngames = 4000\nreport.games = 0");
    lab.run(&["--name", "short", "--set", "rules.target=100"]);
    let printed = lab.succeed(&["compare", "results/x", "results/short"]).out;
    assert!(
        printed.contains("rules.target: 200 → 100") && lab.path("plots/x_vs_short/changes.png").exists(),
        "{printed}"
    );
    let rows = lab.csv("results/x_vs_short/differences.csv");
    let rounds = rows.iter().find(|row| row.text("figure") == "rounds").unwrap();
    assert!(rounds.text("changed") == "true" && rounds.number("difference_high") < -3.0);
    assert!((rounds.number("after") - rounds.number("before") - rounds.number("difference")).abs() < 1e-9);

    lab.run(&["--seed", "1"]);
    assert!(lab.succeed(&["compare", "results/x"]).out.contains("No figure is shown to have changed"));
}

#[test]
fn per_game_rows_add_up_to_the_summary_on_any_number_of_threads() {
    let lab = Lab::after(
        "game = 'flip7'\ngames = 40_001\nreport.games = 0\ntable.agents = ['heuristic', 'cautious']\nsweep.players = [2, 4]\nsearch.confirm = 0",
    );
    let before = lab.outputs();
    lab.run(&["--per-game", "--threads", "1"]);
    let mut outputs = lab.outputs();
    lab.run(&["--per-game", "--threads", "3"]);
    assert!(lab.outputs() == outputs);
    let games = ParquetReader::new(std::io::Cursor::new(outputs.remove("games.parquet").unwrap())).finish().unwrap();
    assert!(outputs == before && games.height() == 80_002);
    let wins = games.column("seat4_win").unwrap().f64().unwrap();
    assert!((wins.mean().unwrap() - lab.table("summary")[1].number("seat4_win_rate")).abs() < 1e-12);

    lab.run(&["--games", "10"]);
    assert!(!lab.path("results/x/games.parquet").exists() && lab.path("results/x/previous/games.parquet").exists());
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in tests/browser"]
fn the_page_works_in_a_browser() {
    let lab = Lab::after(
        "title = '酒場ボーナス <b>&</b></script><img src=x>'\ngame = 'tavern'\ngames = 20\nsweep.rules.bonus = { from = 0, to = 4095 }\n\
         agents.'<i>bot</i></script>'.kind = 'house'\ntable.agents = ['<i>bot</i></script>']",
    );
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/report.mjs");
    let checked = Command::new("node").arg(script).arg(lab.path("plots/x/report.html")).output().unwrap();
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
}

#[test]
#[ignore = "needs Chromium, `npm ci` in tests/browser, and pdftotext"]
fn the_first_screen_has_the_answer_and_paper_has_it_in_a_few_pages() {
    let lab = Lab::new(&crate::support::shipped("tavern_one_bot.toml"));
    lab.run(&["--set", "sweep.rules.bonus=[0, 1, 8, 842, 3106]", "--set", "search.confirm_games=100000"]);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/reading.mjs");
    let checked =
        Command::new("node").arg(script).arg(lab.path("plots/x/report.html")).arg(lab.path("x.pdf")).output().unwrap();
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));

    let printed = Command::new("pdftotext").arg("-raw").arg(lab.path("x.pdf")).arg("-").output().unwrap();
    let printed = String::from_utf8(printed.stdout).unwrap();
    assert!(printed.matches('\u{c}').count() <= 8, "too many pages");
    let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in ["change nothing", "[recommended]", "Only the main charts"] {
        assert!(printed.contains(words), "{words} is not in\n{printed}");
    }
}

#[test]
fn a_tie_break_inside_the_score_is_no_change_of_lead() {
    // The seats are always level on points at the end of a round.
    let script = "local game = { players = 2, moves = { 'go' } }
        function game.setup() return { seat = 1, round = 1, points = 0, spare = { 0, 0 } } end
        function game.play(s)
            s.spare[s.seat] = lab.roll(20)
            if s.seat == 1 then s.seat = 2 else s.points += 1; s.round += 1; s.seat = if s.round <= 10 then 1 else nil end
        end
        function game.score(s, seat) return s.points + s.spare[seat] / 1000 end
        return game";
    let lead_changes = |script: &str| {
        let lab = Lab::studied(script, "games = 300");
        lab.run(&[]);
        lab.table("design").iter().find(|row| row.text("measure") == "lead_changes").unwrap().number("value")
    };
    assert_eq!(lead_changes(script), 0.0);
    assert!(lead_changes(&script.replace(" / 1000", "")) > 3.0);
}

#[test]
fn the_length_of_a_game_is_told_for_each_number_of_players() {
    for sweep in ["", "sweep.rules.target = [100, 150]"] {
        let out = Lab::new(&format!("game = 'flip7'\ngames = 200\nsweep.players = [2, 3, 4]\n{sweep}")).run(&[]).out;
        assert_eq!(out.matches("A game lasts").count(), 3, "{out}");
    }
}

#[test]
fn a_comparison_of_strategies_names_the_best_and_gives_its_rule() {
    let lab = Lab::new(
        "game = 'flip7'\nplayers = 1\ngames = 2000\ngoal.minimize = 'rounds'\nsweep.table.agents = [['cautious'], ['heuristic']]\ntable.agents = ['cautious']",
    );
    let out = lab.run(&[]).out;
    assert!(out.contains("Best strategy: fixed sum") && out.contains("Stay once your numbers add up to 27"), "{out}");
    assert!(!out.contains("Recommended") && !lab.read("plots/x/report.html").contains("seat 1 win rate"), "{out}");
    assert!(lab.run(&["--lang", "ja"]).out.contains("数字の合計が27以上ならステイする"));
}

#[test]
fn japanese_names_can_be_typed_in_goals_and_slices() {
    let lab = Lab::scripted(
        &crate::support::shipped("derby.luau"),
        "games = 500\ngoal.within.'動物_ウサギ_勝率' = [0.45, 0.55]",
    );
    assert!(lab.run(&["--per-game"]).out.contains("Hare wins too often"));
    assert!(lab.run(&["--per-game", "--set", "goal.within={'動物_*_勝率'=[0.45, 0.55]}"]).out.contains("tortoise"));
    lab.succeed(&["slice", "results/x", "--by", "動物", "--where", "動物 == 'ウサギ' and ラウンド数 > 0"]);
    assert_eq!(lab.csv("results/x_slice/slice.csv")[0].text("animal"), "hare");
}
