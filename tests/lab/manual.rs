//! `lab new`, and the manual followed from an empty folder.

use std::collections::BTreeMap;
use std::path::Path;

use crate::support::{Lab, files};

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

fn manual() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let in_folder = |folder| files(&root.join(folder)).into_keys().map(move |name| format!("{folder}/{name}"));
    let pages = ["docs", "docs/games"].into_iter().flat_map(in_folder);
    let pages = pages.chain(["README.md", "README.ja.md", "CHANGELOG.md"].map(str::to_owned));
    pages
        .map(|name| (std::fs::read_to_string(root.join(&name)).unwrap().replace("\r\n", "\n"), name))
        .map(|(text, name)| (name, text))
        .collect()
}

fn with_examples() -> Lab {
    let lab = Lab::new("");
    lab.succeed(&["new", "--examples"]);
    lab
}

#[test]
fn each_guide_works_as_written() {
    for (page, experiment, commands) in
        [("fair", "fair", 3), ("cards", "cards", 3), ("tuning", "derby", 2), ("trust", "trust", 1)]
    {
        let (lab, experiment) = (with_examples(), format!("{experiment}.toml"));
        lab.write(&experiment, "");
        assert_eq!(follow(&manual()[&format!("docs/{page}.md")], &lab, &experiment), commands, "{page}");
    }
}

#[test]
fn every_example_of_the_reference_is_toml_and_each_whole_experiment_is_valid() {
    let lab = with_examples();
    for (name, page) in manual() {
        for example in page.split("```").filter_map(|block| block.strip_prefix("toml\n")) {
            let table: toml::Table = example.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
            if table.get("game").is_some_and(|game| game.as_str() != Some("nim.luau")) {
                lab.write("x.toml", example);
                lab.succeed(&["check", "x.toml"]);
            }
        }
    }
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let anchor = |line: &str| {
        let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
        Some(heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-"))
    };
    let mut broken = Vec::new();
    for (name, page) in manual() {
        for link in
            page.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.starts_with("http"))
        {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { root.join(&name) } else { root.join(&name).with_file_name(file) };
            let has_place =
                || std::fs::read_to_string(&path).unwrap().lines().filter_map(anchor).any(|own| own == place);
            if !path.exists() || !(place.is_empty() || has_place()) {
                broken.push(format!("{name}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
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
    let lab = with_examples();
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
