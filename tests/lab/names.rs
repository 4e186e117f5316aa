//! Users' names in columns and labels, and results stored in the first format.

use polars::prelude::{ParquetReader, SerReader};

use crate::support::Lab;

/// Seat 1 always wins, after `length` rounds.
const SCRIPT: &str = r#"
local game = { moves = { "go" }, japanese = { bonus = "ボーナス", mill = "水車", mode = "モード" } }
game.params = {
	length = 3,
	mode = { default = "mill", choices = { "mill", "seat 1, no bonus" } },
	sites = { default = { "mill" } },
}
function game.setup(rules) return { seat = 1, round = rules.length } end
function game.play(state) state.seat = nil end
function game.score(state, seat) return if seat == 1 then 1 else 0 end
game.metrics = { stage = function() return 7 end }
return game
"#;

fn lab_with(settings: &str) -> Lab {
    let lab = Lab::new(&format!("game = 'g.luau'\ngames = 20\nreport.games = 0\n{settings}"));
    lab.write("g.luau", SCRIPT);
    lab
}

#[test]
fn an_axis_replaces_no_column() {
    let options = "[{ name = 'short', rules.length = 2 }, { name = 'long', rules.length = 5 }]";
    let with_axis = |name: &str| lab_with(&format!("goal.maximize = 'rounds'\nsweep.{name} = {options}"));
    let harmless = with_axis("pace");
    harmless.run(&[]);
    for name in ["variant", "label", "games", "rounds", "rounds_low", "recommended", "stage"] {
        let lab = with_axis(name);
        let answer = lab.run(&[]).out;
        assert!(answer.contains(&format!("Recommended: {}: long (variant 1)", name.replace('_', " "))), "{answer}");
        for (table, index) in [("summary", 1), ("confirmed", 0)] {
            let row = &lab.table(table)[index];
            let low = harmless.table(table)[index].number("rounds_low");
            assert_eq!(row.text(&format!("{name}_axis")), "long");
            assert_eq!(row.text("label"), format!("{name} = long"));
            assert_eq!(
                ["variant", "rounds", "rounds_low", "stage"].map(|column| row.number(column)),
                [1.0, 5.0, low, 7.0]
            );
        }
    }
}

#[test]
fn an_agent_or_a_metric_replaces_no_column() {
    lab_with("agents.seat1.kind = 'random'").refuse(&["run", "x.toml"], &["cannot be called `seat1`"]);

    let lab = lab_with("table = { seating = 'fixed', agents = ['random', 'seat1'] }");
    let agent = "game.agents = { seat1 = function(state, seat, moves) return moves[1] end }\nreturn game";
    lab.write("g.luau", SCRIPT.replace("return game", agent));
    let answer = lab.run(&["--per-game"]).out;
    let row = &lab.table("summary")[0];
    assert_eq!([row.number("seat1_win_rate"), row.number("seat1_win_rate_agent")], [1.0, 0.0]);
    assert!(answer.contains("seat1   0%"), "{answer}");
    assert!(lab.read("plots/x/agents.svg").contains("Random wins most"));

    let games = ParquetReader::new(std::fs::File::open(lab.path("results/x/games.parquet")).unwrap()).finish().unwrap();
    assert_eq!(games.column("stage").unwrap().str().unwrap().get(0), Some("search"));
    assert_eq!(games.column("stage_metric").unwrap().f64().unwrap().get(0), Some(7.0));
}

#[test]
fn japanese_has_the_games_names_and_leaves_a_users_words_as_typed() {
    let lab = lab_with(
        "lang = 'ja'\nagents.score.kind = 'random'\n[sweep]\nrules.mode = ['mill', 'seat 1, no bonus']\n\
         rules.sites = [['mill', 'quay'], []]\ntable.agents = [['score']]",
    );
    lab.run(&[]);
    let page = lab.read("plots/x/report.html");
    assert!(page.contains("sites 水車, quay; score"));
    assert!(page.contains("モード seat 1, no bonus; sites なし; score"));
    assert!(page.contains("scoreの勝率"));
    assert_eq!(lab.table("summary")[0].text("label"), "mode = mill; sites = mill, quay; agents = score");
}

#[test]
fn a_label_gives_the_whole_packed_parameter_whichever_part_is_swept() {
    for axis in ["seat1.tile = [1]", "seat1 = [{ tile = 1 }]"] {
        let lab = Lab::after(&format!(
            "game = 'tavern'\ngames = 5\nreport.games = 0\nrules.bonus = 8\nsweep.rules.bonus.{axis}"
        ));
        assert_eq!(lab.table("summary")[0].text("label"), "seat 1: tile; seat 2: marketing");
        let japanese = lab.succeed(&["report", "results/x", "--lang", "ja"]);
        assert!(lab.read("plots/x/report.html").contains("1番手: タイル; 2番手: マーケティング"), "{}", japanese.out);
    }
}

#[test]
fn results_of_format_version_1_are_reported_in_both_languages() {
    let lab = Lab::new("");
    lab.write("manifest.json", include_bytes!("version1/manifest.json"));
    lab.write("summary.parquet", include_bytes!("version1/summary.parquet"));
    let english = lab.succeed(&["report", "."]).out;
    for words in ["distance from the aims is 635.8%", "seat 2 score is too high: 117.8"] {
        assert!(english.contains(words), "{english}");
    }

    let japanese = lab.succeed(&["report", ".", "--lang", "ja"]).out;
    assert!(japanese.contains("635.8%") && japanese.contains("2番手の得点"), "{japanese}");
    // That format did not say which fields lay outside the sweep, so these labels are the stored ones.
    assert!(lab.read("plots/report.html").contains("seat 1: tile; seat 2: marketing"));
}
