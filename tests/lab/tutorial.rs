//! `lab new`, and the tutorial followed from an empty folder.

use crate::support::{Lab, shipped};

/// Runs each `lab` command in an `sh` block, and appends each `toml` block to the experiment. Every line
/// of a `text` block must be in what the last command printed. It counts the commands.
fn follow(page: &str, lab: &Lab, experiment: &str) -> usize {
    let mut printed = String::new();
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                for command in lines.lines().filter_map(|line| line.strip_prefix("lab ")) {
                    printed = lab.succeed(&command.split_whitespace().collect::<Vec<_>>()).out;
                    commands += 1;
                }
            }
            ("toml", lines) => lab.write(experiment, lab.read(experiment) + lines),
            ("text", lines) => {
                lines.lines().for_each(|line| assert!(printed.contains(line), "{line}\nis not in\n{printed}"))
            }
            _ => {}
        }
    }
    commands
}

#[test]
fn the_tutorial_works_as_written() {
    for page in [include_str!("../../docs/tutorial.md"), include_str!("../../docs/tutorial.ja.md")] {
        let lab = Lab::new("");
        assert!(follow(page, &lab, "dash.toml") >= 5);
        assert!(lab.path("plots/dash/seats.png").exists());
    }
}

#[test]
fn the_page_on_tuning_works_as_written() {
    let lab = Lab::new("");
    lab.write("derby.luau", shipped("derby.luau"));
    lab.write("derby.toml", "");
    assert_eq!(follow(include_str!("../../docs/tuning.md"), &lab, "derby.toml"), 2);
    assert_eq!(lab.csv("results/derby/confirmed.csv")[0].text("recommended"), "true");
}

#[test]
#[ignore = "it trains a player twice, so only .ci/run runs it"]
fn the_readmes_list_of_changes_is_what_the_lab_prints() {
    let lab = Lab::new("");
    lab.write("derby.luau", shipped("derby.luau"));
    for page in [include_str!("../../README.md"), include_str!("../../README.ja.md")] {
        lab.write("derby.toml", "");
        assert_eq!(follow(page, &lab, "derby.toml"), 1);
    }
}

#[test]
fn new_writes_an_experiment_for_each_built_in_game() {
    for game in ["tavern", "flip7"] {
        let lab = Lab::new("");
        lab.succeed(&["new", "my games/酒場", "--game", game]);
        assert!(
            lab.succeed(&["run", "my games/酒場.toml", "--set", "search.budget=20000"]).out.contains("Recommended")
        );
    }
}

#[test]
fn a_japanese_starter_has_a_japanese_title() {
    let lab = Lab::new("");
    lab.succeed(&["new", "酒場", "--game", "tavern", "--lang", "ja"]);
    assert!(lab.read("酒場.toml").contains("タヴァーン: 手番順は公平か"), "{}", lab.read("酒場.toml"));
}

#[test]
fn new_never_overwrites() {
    let lab = Lab::new("mine");
    assert_eq!(lab.call(&["new", "x"]).status, Some(2));
    assert!(lab.read("x.toml") == "mine" && !lab.path("x.luau").exists());
}

#[test]
fn two_commands_give_taverns_answer_and_the_examples_overwrite_nothing() {
    let lab = Lab::new("");
    lab.succeed(&["new", "--examples"]);
    let run =
        ["run", "experiments/tavern_bonus.toml", "--set", "sweep.rules.bonus=[0, 2389]", "--set", "report.games=0"];
    assert!(lab.succeed(&run).out.contains("turn order is"));
    let japanese = lab.succeed(&[&run[..], &["--lang", "ja"]].concat()).out;
    assert!(japanese.starts_with("クリエイティブ・タヴァーン: どの") && !japanese.contains("crowd"), "{japanese}");

    lab.write("experiments/pig.luau", "mine");
    assert!(lab.succeed(&["new", "--examples"]).out.contains("left as they are: pig.luau"));
    assert_eq!(lab.read("experiments/pig.luau"), "mine");
}

#[test]
fn help_is_japanese_when_asked() {
    let help = Lab::new("").succeed(&["run", "--help", "--lang", "ja"]).out;
    assert!(help.contains("使い方:") && help.contains("レポートをブラウザで開く") && !help.contains(" the "), "{help}");
}
