//! The ledger: output is a function of the experiment alone, whatever happened before.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use lab::engine::Stream;

use crate::support::{Finished, Lab, files};

const LEDGER: &str = "results/x/ledger/tallies-v1.log";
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
