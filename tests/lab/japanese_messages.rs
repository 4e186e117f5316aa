//! Those who ask for Japanese get their errors, warnings and progress in it, and the same tables as anyone.

use std::collections::BTreeMap;

use crate::script_messages::HEAP;
use crate::support::{Finished, Lab, files};

const CHECK: [&str; 2] = ["check", "x.toml"];
const VALID: &str = "x.toml に問題はありません。";
const HELP: &str = "対処: ";

fn heap(extra: &str, experiment: &str) -> Lab {
    Lab::scripted(&format!("{HEAP}\n{extra}\nreturn game"), &format!("games = 20\n{experiment}"))
}

fn with_variable(lab: &Lab, arguments: &[&str]) -> Finished {
    lab.command(arguments).env("LAB_LANG", "ja").output().unwrap().into()
}

#[track_caller]
fn assert_says(text: &str, expected: &[&str]) {
    assert!(expected.iter().all(|words| text.contains(words)), "{expected:?} not in\n{text}");
}

fn csv_files(lab: &Lab, name: &str) -> BTreeMap<String, Vec<u8>> {
    let mut found = files(&lab.path(&format!("results/{name}")));
    found.retain(|name, _| name.ends_with(".csv"));
    assert!(!found.is_empty());
    found
}

#[test]
fn each_way_of_asking_overrules_the_one_before() {
    for (line, flags, is_japanese) in [
        ("", &[][..], true),
        ("lang = 'en'", &[], false),
        ("lang = 'en'", &["--set", "lang=ja"], true),
        ("lang = 'ja'", &["--set", "lang=en"], false),
        ("lang = 'en'", &["--lang", "ja", "--set", "lang=en"], true),
        ("lang = 'ja'", &["--lang", "en", "--set", "lang=ja"], false),
    ] {
        let said = with_variable(&heap("", line), &[&CHECK[..], flags].concat());
        assert_says(&said.out, &[if is_japanese { VALID } else { "x.toml is valid." }]);
    }
    assert_says(&heap("", "lang = 'ja'").succeed(&CHECK).out, &[VALID]);
}

#[test]
fn the_variable_is_for_messages_only() {
    let lab = heap("", "");
    let said = with_variable(&lab, &["run", "x.toml"]);
    assert_says(&said.err, &["プレイ中: 探索", "秒でプレイし"]);
    assert_says(&said.out, &["Tables: "]);
    assert_says(&lab.read("plots/x/report.html"), &["<html lang=\"en\">"]);
}

#[test]
fn a_file_that_cannot_be_loaded_still_gives_its_language() {
    let text = "# 山札の枚数を調べる\nlang = \"ja\" # 日本語\ngame = 'flip7'\ngames = = 3\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let lab = Lab::new("");
    for bytes in [text.as_bytes().to_vec(), utf16, shift_jis] {
        lab.write("x.toml", bytes);
        let refusal = lab.call(&CHECK);
        assert_eq!(refusal.status, Some(2));
        assert_eq!(refusal.err, lab.call(&["check", "x.toml", "--lang", "ja"]).err);
        assert_ne!(refusal.err, lab.call(&["check", "x.toml", "--lang", "en"]).err);
    }
}

#[test]
fn a_rule_called_lang_asks_for_nothing() {
    let lab = heap("game.params.lang = 'en'", "[rules]\nlang = 'ja'");
    assert_says(&lab.succeed(&CHECK).out, &["is valid"]);
}

#[test]
fn commands_with_no_experiment_take_the_flag() {
    let lab = Lab::new("");
    assert_says(&lab.succeed(&["games", "flip7", "--lang", "ja"]).out, &["パラメータ", "エージェント"]);
    assert_says(&lab.succeed(&["new", "mine", "--lang", "ja"]).out, &["を作成しました"]);
    assert!(lab.read("mine.toml").starts_with("lang = \"ja\"\n"));
    lab.refuse(&["new", "mine", "--lang", "ja"], &["はすでにあります", HELP]);
}

#[test]
fn commands_on_results_follow_the_manifest() {
    let lab = heap("", "");
    lab.run(&["--lang", "ja"]);
    lab.refuse(&["slice", "results/x"], &["games.parquet がありません", HELP, "--lang ja --per-game"]);
    lab.refuse(&["slice", "results/x", "--lang", "en"], &["there is no", "help: "]);
    assert_says(&lab.succeed(&["compare", "results/x", "results/x", "--lang", "en"]).out, &["Tables: "]);
}

#[test]
fn shards_merge_whatever_their_languages() {
    let lab = heap("", "");
    lab.run(&["--shard", "1/2", "--lang", "ja"]);
    lab.refuse(&["merge", "results/x"], &["未完了のシャード: 2/2"]);
    lab.run(&["--shard", "2/2"]);
    assert_says(&lab.succeed(&["merge", "results/x"]).out, &["表: "]);
    assert_says(&lab.succeed(&["merge", "results/x", "--lang", "en"]).out, &["Tables: "]);
}

#[test]
fn a_saved_game_resumes_in_either_language() {
    let lab = heap("", "");
    lab.type_in(&["play", "x.toml", "--lang", "ja"], "one\n");
    assert!(lab.type_in(&["play", "x.toml"], "").starts_with("Resumed"));
    lab.type_in(&["advise", "flip7", "--players", "2", "--lang", "ja"], "");
    assert!(lab.type_in(&["advise", "flip7", "--players", "2"], "").starts_with("Resumed"));
}

#[test]
fn a_script_that_cannot_be_loaded_is_refused_in_japanese() {
    for (slip, words) in [
        ("math.randomseed(os.clock())", "`os` も時計もありません"),
        ("// a note", "対処: コメントは -- で始めてください"),
        ("local 手札 = {}", "半角英字の名前が必要です"),
        ("game.setup = nil", "g.luau の `setup`: この関数がありません"),
        ("game.title = 3", "ここには文字列を書いてください"),
        ("game.players = 0", "人数の指定として読めません"),
        ("game.params.heap = { default = 9, max = 5 }", "既定値 9 が"),
    ] {
        heap(slip, "lang = 'ja'").refuse(&CHECK, &[words]);
    }
}

#[test]
fn a_script_that_fails_in_play_is_explained_in_japanese() {
    for (slip, words) in [
        ("function game.score() return '3' end", "番手の得点は有限の数にしてください。実際の値: 文字列 \"3\"（引用符"),
        ("function game.play(s) s.seat = 7 end", "`state.seat` の値は、何番手かを表す 1〜2 の数"),
        ("function game.moves() return {} end", "1番手の手を1つ以上"),
        ("function game.setup() return {} end", "最初の手番が決まっていません"),
        ("function game.play() lab.draw(nil) end", "lab.draw には nil ではなくリストを"),
        ("function game.play() lab.roll(0) end", "面の数が 0 のサイコロ"),
        ("function game.play() lab.event('bust') end", "イベント \"bust\" が"),
        ("function game.winners() return 5 end", "実際の値: 5"),
        ("game.tags = { hero = function() return {} end }", "タグ \"hero\" は文字列か数にしてください"),
        ("function game.score(s) s.left -= 1; return 0 end", "`score` が state.left を書き換えています"),
    ] {
        let failed = heap(slip, "lang = 'ja'").call(&["run", "x.toml", "--threads", "2"]);
        assert_eq!(failed.status, Some(1), "{slip}: {}", failed.err);
        assert_says(&failed.err, &["エラー: ", "g.luau:9", words]);
    }
}

#[test]
fn a_slip_in_a_script_is_told_once() {
    let slip = "function game.play(s, move, rules) local _ = rules.heep; take(s, move, rules) end";
    let said = heap(slip, "lang = 'ja'\nsweep.rules.heap = [9, 7]").call(&["run", "x.toml"]).err;
    assert_eq!(said.matches("エラー: g.luau:9: `rules.heep` は存在しない").count(), 1, "{said}");
}

#[test]
fn the_summary_of_check_has_no_english() {
    let said = heap("game.title = '石取り'", "lang = 'ja'\nsweep.rules.heap = [9, 7]").succeed(&CHECK).out;
    assert_says(&said, &[VALID, "ゲーム:   石取り（", "案の数:   2案", "ゲーム数: 探索に", "所要時間: 約"]);
    assert!(!said.replace("x.toml", "").contains(|c: char| c.is_ascii_alphabetic()), "{said}");
}

#[test]
fn the_bad_rows_of_a_sheet_are_listed_together() {
    let lab = heap("", "");
    lab.run(&[]);
    lab.write("real.csv", format!("winner,players\n1,2\nAlice,2\n1,0\n{}", "3,2\n".repeat(11)));
    let compare = ["compare", "results/x", "real.csv"];
    lab.refuse(&compare, &["13 rows cannot be read", "row 3, column A", "row 4, column B", "and 3 more"]);
    lab.refuse(&[&compare[..], &["--lang", "ja"]].concat(), &["読めない行が13行", "3番手はいません", "ほか3行"]);
}

#[track_caller]
fn assert_same_tables(lab: &Lab, flags: &[&str]) {
    for language in ["en", "ja"] {
        lab.run(&[flags, &["--lang", language, "--name", language]].concat());
    }
    let japanese = csv_files(lab, "ja");
    for (name, english) in csv_files(lab, "en") {
        assert_eq!(String::from_utf8_lossy(&japanese[&name]), String::from_utf8_lossy(&english), "{name}");
    }
}

#[test]
fn tables_are_the_same_bytes_in_both_languages() {
    assert_same_tables(&Lab::new("game = 'tavern'\ngames = 200\nsweep.rules.bonus = [0, 2]"), &[]);
    assert_same_tables(&heap("", "sweep.rules.heap = [9, 7]"), &["--set", "report.games=50"]);
}

#[cfg(unix)]
#[test]
fn a_bot_is_told_the_same_and_forfeits_alike_in_both_languages() {
    let lab = Lab::new(
        "game = 'flip7'\nplayers = 2\ngames = 1\nreport.games = 0\ntable.agents = ['bot', 'random']
        agents.bot = { kind = 'process', command = ['sh', '-c', 'head -n 2 >> heard; echo nonsense'] }",
    );
    assert_same_tables(&lab, &["--allow-exec", "--threads", "1"]);
    assert_says(&lab.read("results/ja/forfeits.csv"), &["printed something that is no move"]);
    let heard = lab.read("heard");
    let (english, japanese) = heard.split_at(heard.len() / 2);
    assert_eq!(english, japanese);
}
