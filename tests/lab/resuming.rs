//! The ledger: output is a function of the experiment alone, whatever happened before.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use lab::engine::Stream;

use crate::support::{Finished, Lab, files};

const LEDGER: &str = "results/x/ledger/tallies-v2.log";
const SMALL: &str = "game = 'flip7'\nplayers = 2\ngames = 10_000\nsweep.rules.target = [50, 200]\nsearch.confirm = 0";
const LONG: &str = "game = 'flip7'\nplayers = 2\ntable.agents = ['heuristic', 'random']\nsweep.rules.target = { from = 161, to = 200 }";

fn ledger_size(lab: &Lab) -> u64 {
    fs::metadata(lab.path(LEDGER)).map_or(0, |file| file.len())
}

/// Starts a run, and returns once it has recorded something new or has ended.
fn start(lab: &Lab, flags: &[&str]) -> Child {
    let before = ledger_size(lab);
    let mut command = lab.command(&[&["run", "x.toml"], flags].concat());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while ledger_size(lab) <= before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[track_caller]
fn assert_played(finished: &Finished, games: &str) {
    assert!(finished.err.contains(&format!("Played {games} game")), "{}", finished.err);
}

#[test]
fn killed_at_20_random_moments_a_run_ends_with_the_same_bytes() {
    for search in ["games = 50_000", "search = { method = 'race', budget = 2_000_000 }"] {
        let experiment = format!("{search}\n{LONG}");
        let (lab, mut stream, mut killed) = (Lab::new(&experiment), Stream::new(3), 0);
        for _ in 0..20 {
            let mut child = start(&lab, &["--threads", stream.pick(&["1", "2", "3", "7"])]);
            std::thread::sleep(Duration::from_micros(stream.below(30_000) as u64));
            child.kill().unwrap();
            killed += u32::from(!child.wait().unwrap().success());
        }
        assert!(killed > 0);
        lab.run(&[]);
        assert!(lab.outputs() == Lab::after(&experiment).outputs());
    }
}

#[test]
fn only_what_is_missing_is_played_and_earlier_runs_leave_no_trace() {
    let (lab, unbroken) = (Lab::new(SMALL), Lab::after(SMALL).outputs());
    assert_played(&lab.run(&["--games", "1001"]), "2,002");
    assert_played(&lab.run(&[]), "17,998");
    assert!(lab.outputs() == unbroken);
    assert_played(&lab.run(&["--set", "sweep.rules.target=[100, 50, 200]"]), "10,000");
    assert_played(&lab.run(&["--games", "30000"]), "40,000");
    assert_played(&lab.run(&[]), "0");
    assert!(lab.outputs() == unbroken);
    assert_played(&lab.run(&["--fresh"]), "20,000");
    assert!(lab.outputs() == unbroken);
}

#[test]
fn a_smaller_run_after_a_larger_one_is_the_same_as_alone() {
    let lab = Lab::new(SMALL);
    lab.run(&["--games", "30000"]);
    lab.run(&[]);
    assert!(lab.outputs() == Lab::after(SMALL).outputs());
}

#[test]
fn changed_settings_never_reuse_stale_games() {
    let lab = Lab::after(SMALL);
    for change in [
        "rules.flip7_bonus=16",
        "seed=1",
        "players=3",
        "agents.expected_value.self_below=0.1",
        "table.agents=['adaptive']",
    ] {
        assert_played(&lab.run(&["--set", change]), "20,000");
    }
    assert_played(&lab.run(&["--set", "goal.tolerance=0.1", "--set", "title=Other"]), "0");
}

#[test]
fn a_torn_or_corrupt_record_is_reported_and_replayed() {
    let lab = Lab::after(SMALL);
    let (unbroken, mut ledger) = (lab.outputs(), fs::read(lab.path(LEDGER)).unwrap());
    ledger[70] ^= 1;
    lab.write(LEDGER, &ledger[..ledger.len() - 9]);
    assert!(lab.run(&[]).err.contains("dropped 2 torn or corrupt records"));
    assert!(lab.outputs() == unbroken);
    let again = lab.run(&[]);
    assert!(!again.err.contains("dropped"));
    assert_played(&again, "0");
}

#[test]
fn a_different_run_moves_the_last_to_previous() {
    let lab = Lab::after(SMALL);
    let first = files(&lab.path("results/x"));
    lab.run(&[]);
    assert!(!lab.path("results/x/previous").exists());
    lab.write("results/x/notes.txt", "mine");
    for _ in 0..2 {
        lab.run(&["--seed", "1"]);
        assert!(files(&lab.path("results/x/previous")) == first);
    }
    assert_eq!(lab.read("results/x/notes.txt"), "mine");
}

#[test]
fn two_runs_into_one_folder_take_turns() {
    let experiment = format!("games = 10_000\n{LONG}");
    let lab = Lab::new(&experiment);
    let mut first = start(&lab, &[]);
    assert_played(&lab.run(&[]), "0");
    assert!(first.wait().unwrap().success());
    assert!(lab.outputs() == Lab::after(&experiment).outputs());
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_partial_tables_and_leaves_the_last_results_whole() {
    let lab = Lab::after(SMALL);
    let before = lab.outputs();
    let child = start(&lab, &["--games", "1000000000"]);
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(lab.table("partial/summary")[0].number("games") > 8192.0);
    assert!(lab.outputs() == before);
    lab.run(&[]);
    assert!(!lab.path("results/x/partial").exists());
}

#[cfg(unix)]
#[test]
fn after_a_full_disk_the_same_command_goes_on() {
    let lab = Lab::after(SMALL);
    let before = lab.outputs();
    // The first fills up while recording games, the second while writing results.
    for games in ["900000", "20000"] {
        let failed = lab.run_limited("-f 40", &["--games", games]);
        assert!(failed.status == Some(1) && failed.err.contains("Free some space"), "{}", failed.err);
        assert!(lab.outputs() == before);
        lab.write(LEDGER, "");
    }
    lab.run_limited("-f 40", &["--games", "900000"]);
    assert!(!lab.run(&["--games", "900000"]).err.contains("reused 0 "));
    let unbroken = Lab::new(SMALL);
    unbroken.run(&["--games", "900000"]);
    assert!(lab.outputs() == unbroken.outputs());
}

const OLD_LEDGER: &str = "results/x/ledger/tallies-v1.log";
/// An agent in two seats, a priority list, and agents that miss some games.
const OLD_EXPERIMENT: &str = include_str!("stored/tallies-v1.toml");

/// What the last release with version 1 stored for that experiment: four records of 60 games.
fn old_ledger() -> String {
    include_str!("stored/tallies-v1.log").replace("\r\n", "\n")
}

fn with_old_ledger() -> Lab {
    let lab = Lab::new(OLD_EXPERIMENT);
    fs::create_dir_all(lab.path("results/x/ledger")).unwrap();
    lab.write(OLD_LEDGER, old_ledger());
    lab
}

fn sorted_records(lab: &Lab) -> Vec<String> {
    let mut records: Vec<String> = lab.read(LEDGER).lines().map(str::to_owned).collect();
    records.sort();
    records
}

#[test]
fn a_ledger_of_version_1_is_converted_and_no_game_is_played_again() {
    let lab = with_old_ledger();
    assert_played(&lab.run(&[]), "0");
    assert!(lab.outputs() == Lab::after(OLD_EXPERIMENT).outputs());
    assert!(!lab.path(OLD_LEDGER).exists());

    // What a kill leaves: the old file, and a start of the new one.
    let converted = lab.read(LEDGER);
    for kept in [0, converted.len() / 2, converted.len()] {
        let killed = with_old_ledger();
        killed.write(LEDGER, &converted[..kept]);
        assert_played(&killed.run(&[]), "0");
        assert_eq!(sorted_records(&killed), sorted_records(&lab));
    }
}

#[test]
fn a_damaged_record_of_version_1_is_reported_and_fresh_drops_them_all() {
    let lab = with_old_ledger();
    lab.write(OLD_LEDGER, old_ledger().replacen("games", "gamez", 1));
    let run = lab.run(&[]);
    assert!(run.err.contains("dropped 1 torn or corrupt record"), "{}", run.err);
    assert_played(&run, "60");

    let lab = with_old_ledger();
    assert_played(&lab.run(&["--fresh"]), "240");
    assert!(!lab.path(OLD_LEDGER).exists());
}

#[test]
fn a_shard_of_version_1_is_merged_and_left_as_it_is() {
    let lab = Lab::new(OLD_EXPERIMENT);
    lab.run(&["--shard", "1/1", "--out", "a"]);
    let shard = "a/results/x/shards/1-of-1";
    fs::remove_file(lab.path(&format!("{shard}/tallies-v2.log"))).unwrap();
    lab.write(&format!("{shard}/tallies-v1.log"), old_ledger());
    let before = files(&lab.path(shard));
    assert_played(&lab.succeed(&["merge", "a/results/x"]), "0");
    assert!(lab.outputs() == Lab::after(OLD_EXPERIMENT).outputs());
    assert!(files(&lab.path(shard)) == before);
}

/// Two players, from this many priority agents.
fn many_agents(count: usize, settings: &str) -> String {
    let mut experiment = format!("game = 'flip7'\nplayers = 2\nrules.target = 30\n{settings}\n");
    for agent in 0..count {
        experiment += &format!("agents.a{agent} = {{ kind = 'priority', list = ['stay if score >= 20'] }}\n");
    }
    let names: Vec<String> = (0..count).map(|agent| format!("'a{agent}'")).collect();
    experiment + &format!("table.agents = [{}]", names.join(", "))
}

#[test]
fn a_record_does_not_grow_with_agents_that_did_not_play() {
    let longest_record = |agents| {
        let lab = Lab::after(&many_agents(agents, "games = 4\ntable.seating = 'round_robin'"));
        lab.read(LEDGER).lines().map(str::len).max().unwrap()
    };
    let of_two = longest_record(2);
    // Numbers may have more digits.
    assert!(longest_record(20) < of_two + of_two / 4);
}

#[test]
fn a_priority_agent_that_never_played_keeps_its_rows_when_the_games_are_reused() {
    let lab = Lab::after(&many_agents(4, "games = 1"));
    let played = lab.table("priority");
    assert_eq!(played.iter().filter(|row| row.text("agent") == "a3" && row.number("fired") == 0.0).count(), 2);
    assert_played(&lab.run(&[]), "0");
    assert_eq!(lab.table("priority"), played);
}
