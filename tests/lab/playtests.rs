//! `lab compare` with a sheet of real games.

use crate::support::{Lab, Row, files};

/// Each seat scores a die, and seat 1 gets `bonus` more. A game has one round for each player.
const DICE: &str = "local game = { players = { min = 2, max = 4 }, moves = { 'roll' }, params = { bonus = 0 } }
    function game.setup() return { seat = 1, round = 1, points = { 0, 0, 0, 0 } } end
    function game.play(state, _, rules)
        state.points[state.seat] = lab.roll(6) + (if state.seat == 1 then rules.bonus else 0)
        state.round = state.seat
        state.seat = if state.seat < rules.players then state.seat + 1 else nil
    end
    function game.score(state, seat) return state.points[seat] end
    return game";

const COMPARE: [&str; 3] = ["compare", "results/x", "real.csv"];

fn after(experiment: &str, sheet: &str) -> Lab {
    let lab = Lab::scripted(DICE, &format!("games = 3000\nsearch.confirm = 0\n{experiment}"));
    lab.write("real.csv", sheet);
    lab.run(&[]);
    lab
}

#[track_caller]
fn compare(lab: &Lab, flags: &[&str]) -> String {
    lab.succeed(&[&COMPARE, flags].concat()).out
}

#[track_caller]
fn assert_says(said: &str, expected: &[&str]) {
    assert!(expected.iter().all(|words| said.contains(words)), "{expected:?} not in\n{said}");
}

#[track_caller]
fn figure(lab: &Lab, name: &str) -> Row {
    let rows = lab.csv("results/x_vs_real/playtests.csv");
    rows.into_iter().find(|row| row.text("figure") == name).unwrap()
}

/// Runs the command that follows `lead` in an answer.
#[track_caller]
fn obey(lab: &Lab, answer: &str, lead: &str) {
    let command = answer.split_once(lead).unwrap().1.lines().next().unwrap().replace('\'', "");
    lab.succeed(&command.strip_prefix(" lab ").unwrap().split(' ').collect::<Vec<_>>());
}

#[test]
fn a_disagreement_is_told_with_both_figures_and_the_run_is_left_as_it_was() {
    let lab = after(
        "players = 2",
        &format!("winner,notes\n{}{}", "1,\n".repeat(26) + &"draw,\n".repeat(2), "2,close\n".repeat(2)),
    );
    let before = lab.outputs();
    let said = compare(&lab, &[]);
    let expected = [
        "In 30 games, real play disagrees with the simulation on 2 of 3 figures",
        "Seat 1 win rate is higher in real games: 90%, against",
        "Seat 2 win rate is lower in real games: 10%, against",
        "Agreement is not proof: 30 games could well miss",
        "to see a difference of 5 in 100",
        "not independent",
        "2 players: 30 real, 3,000 simulated as variant 0 (as written; the baseline)",
        "taken as games of 2 players",
        "Columns not compared: `notes`",
    ];
    assert_says(&said, &expected);
    let first = figure(&lab, "seat1_win_rate");
    assert_eq!([first.text("real"), first.text("games"), first.text("disagrees")], ["0.9", "30", "true"]);
    assert!((first.number("simulated") - lab.table("summary")[0].number("seat1_win_rate")).abs() < 1e-12);
    assert_eq!(figure(&lab, "tie_rate").text("disagrees"), "false");
    assert!(files(&lab.path("results/x_vs_real")).contains_key("playtests.parquet"));
    assert!(lab.read("plots/x_vs_real/playtests.svg").contains("real games that disagree"));

    let table = lab.read("results/x_vs_real/playtests.csv");
    assert_says(&compare(&lab, &["--lang", "ja"]), &["1番手の勝率は実際には90%で", "一致の証明にはなりません"]);
    assert_eq!(lab.read("results/x_vs_real/playtests.csv"), table);
    lab.refuse(&[&COMPARE[..], &["--name", "x"]].concat(), &["holds a run"]);
    assert!(lab.outputs() == before);
}

#[test]
fn the_commands_that_it_gives_bring_in_what_was_left_out() {
    let lab = after("players = 2", "winner,players,rounds,score1,score2,score3\n1,2,2,5,1,\n2,2,2,2,4,\n3,3,3,2,1,6\n");
    let said = compare(&lab, &[]);
    assert_says(&said, &["In 2 games, real play is not shown", "Left out: 1 game with 3 players", "kept no scores"]);
    obey(&lab, &said, "To add them, if the rules allow it:");
    let said = compare(&lab, &[]);
    assert_says(&said, &["In 3 games", "3 players: 1 real"]);
    let rounds = figure(&lab, "rounds");
    assert!((rounds.number("simulated") - 7.0 / 3.0).abs() < 1e-12 && rounds.text("disagrees") == "false");

    obey(&lab, &said, "To compare them:");
    compare(&lab, &[]);
    figure(&lab, "seat3_score").assert_near("simulated", 3.5, 1.0, f64::INFINITY, 0.0);
    assert_eq!(figure(&lab, "seat1_score").number("real"), 3.0);
}

#[test]
fn the_study_and_the_stored_games_give_the_same_margin() {
    let lab = after("players = 2", "winner,score1,score2\n1,5,1\n2,2,4\n");
    for flags in [&["--set", "report.games=2000"][..], &["--per-game"]] {
        lab.run(flags);
        compare(&lab, &[]);
        // The mean difference, and the mean of the higher, of two dice.
        figure(&lab, "margin").assert_near("simulated", 35.0 / 18.0, 1.0, f64::INFINITY, 0.0);
        figure(&lab, "winner_score").assert_near("simulated", 161.0 / 36.0, 1.0, f64::INFINITY, 0.0);
    }
    lab.write("results/x/games.parquet", "damaged");
    lab.refuse(&COMPARE, &["games.parquet", "--per-game"]);
}

#[test]
fn a_variant_or_a_case_chooses_what_the_games_are_set_against() {
    let sheet = format!("winner,players\n{}", "1,2\n1,3\n".repeat(10));
    let lab = after("players = 2\nsweep.players = [2, 3]\nsweep.rules.bonus = [0, 6]", &sheet);
    assert_says(&compare(&lab, &[]), &["disagrees with", "variant 0 (", "variant 2 ("]);
    assert_says(&compare(&lab, &["--variant", "3"]), &["is not shown to disagree", "variant 1 (", "variant 3 ("]);
    lab.refuse(&[&COMPARE[..], &["--variant", "4"]].concat(), &["no variant 4", "0 to 3"]);

    let lab = after("players = 2\n[[case]]\nname = 'even'\n[[case]]\nname = 'head start'\nrules.bonus = 6", &sheet);
    lab.refuse(&COMPARE, &["2 baselines for 2 players", "--case 'head start'"]);
    lab.refuse(&[&COMPARE[..], &["--case", "evn"]].concat(), &["did you mean `even`?"]);
    assert_says(&compare(&lab, &["--case", "head start"]), &["is not shown to disagree", "variant 1 (head start;"]);
}

#[test]
fn bad_input_names_the_file_and_writes_nothing() {
    let lab = after("players = 2", "winner\n1\n3\n");
    lab.refuse(&COMPARE, &["real.csv: row 3, column A: there is no seat 3"]);
    lab.write("real.csv", "winner,players\n1,4\n");
    lab.refuse(&COMPARE, &["none of its games", "sweep.players=[2,4]"]);
    lab.write("real.csv", "winner\n\u{1b}[2J\n");
    lab.refuse(&COMPARE, &["unknown winner"]);
    lab.refuse(&["compare", "results/x", "missing.xlsx"], &["cannot read missing.xlsx"]);
    lab.refuse(&[&COMPARE[..], &["--encoding", "klingon"]].concat(), &["unknown encoding", "shift_jis"]);
    lab.refuse(&["compare", "results/x", "results/x", "--variant", "0"], &["for a sheet of real games"]);
    assert!(!lab.path("results/x_vs_real").exists());

    lab.write("real.csv", encoding_rs::SHIFT_JIS.encode("勝者\r\n2番手\r\n").0);
    assert_says(&compare(&lab, &[]), &["In 1 game,"]);
    lab.write("real.csv", "勝者\n1".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_says(&compare(&lab, &["--encoding", "utf-16be"]), &["In 1 game,"]);
}

#[test]
fn results_of_format_version_1_can_be_compared() {
    let lab = Lab::new("");
    lab.write("manifest.json", include_bytes!("version1/manifest.json"));
    lab.write("summary.parquet", include_bytes!("version1/summary.parquet"));
    lab.write("real.csv", "winner,rounds,score1,score2\n1,12,30,20\n2,14,18,26\n");
    lab.succeed(&["compare", ".", "real.csv", "--case", "opening", "--name", "x_vs_real"]);
    assert_eq!(figure(&lab, "seat2_score").number("real"), 23.0);
    assert_eq!(figure(&lab, "seat1_win_rate").number("real"), 0.5);
}
