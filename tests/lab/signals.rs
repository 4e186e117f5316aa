//! What a run does when it is asked to stop, or its terminal closes.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::Lab;

const ENDLESS: &str = "game = 'flip7'\nplayers = 2\ngames = 1_000_000_000";

/// Waits until the run has recorded games this many more times, and fails if it ends first.
fn watch_it_play(lab: &Lab, run: &mut Child, times: u32) {
    let recorded = || {
        let logs = fs::read_dir(lab.path("results/x/ledger")).into_iter().flatten();
        logs.filter_map(|log| Some(log.ok()?.metadata().ok()?.len())).sum::<u64>()
    };
    for _ in 0..times {
        let before = recorded();
        while recorded() == before {
            assert!(run.try_wait().unwrap().is_none(), "the run has stopped");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn start(lab: &Lab, launcher: &str) -> Child {
    let mut command = Command::new(launcher);
    command.arg(assert_cmd::cargo::cargo_bin!("lab")).args(["run", "x.toml", "--threads", "1"]);
    let mut run = command.current_dir(lab.path("")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    watch_it_play(lab, &mut run, 1);
    run
}

fn send(signal: &str, run: &Child) {
    let script = format!("kill -s {signal} {}", run.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn assert_winds_down(lab: &Lab, mut run: Child) {
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(lab.path("results/x/partial/summary.csv").exists());
}

#[test]
fn under_nohup_a_run_outlives_a_hang_up_but_can_still_be_stopped() {
    let lab = Lab::new(ENDLESS);
    let mut run = start(&lab, "nohup");
    send("HUP", &run);
    watch_it_play(&lab, &mut run, 10);
    send("TERM", &run);
    assert_winds_down(&lab, run);
}

#[test]
fn otherwise_a_hang_up_winds_it_down() {
    // Tests that are themselves run under `nohup` pass that on, and cannot undo it portably.
    if Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success() {
        return;
    }
    let lab = Lab::new(ENDLESS);
    let run = start(&lab, "env");
    send("HUP", &run);
    assert_winds_down(&lab, run);
}
