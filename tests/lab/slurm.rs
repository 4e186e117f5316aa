//! Runs on a real Slurm. `.ci/slurm` starts one, and runs a command against it.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Finished, Lab};

fn queue(name: &str, states: &str) -> Vec<String> {
    let listed = Command::new("squeue")
        .args(["--noheader", "--array", "--format=%i", "--name", name, "--states", states])
        .output()
        .unwrap();
    String::from_utf8(listed.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// Starts a run whose jobs have this name, and returns it with a task that is running.
fn start(lab: &Lab, name: &str) -> (Child, String) {
    let mut command = lab.command(&["run", "x.toml", "--on", "slurm", "--shards", "3", "--", "--job-name", name]);
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    loop {
        if let Some(task) = queue(name, "running").pop() {
            return (run, task);
        }
        assert!(run.try_wait().unwrap().is_none(), "{}", Finished::from(run.wait_with_output().unwrap()).err);
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs Slurm"]
fn with_a_task_killed_every_method_gives_the_bytes_of_a_local_run() {
    let grid = crate::shards::GRID.replace("10_001", "500_001");
    let race = "game = 'tavern'\nreport.games = 200\nsweep.rules.bonus = { from = 0, to = 5 }\nsearch = { method = 'race', budget = 1_000_000, confirm = 3 }";
    let optimiser = race.replace("'race'", "'optimize'").replace("to = 5", "to = 63");
    for experiment in [&grid, race, &optimiser] {
        let lab = Lab::new(experiment);
        let (run, task) = start(&lab, "killed");
        assert!(Command::new("scancel").args(["--signal=KILL", "--full", &task]).status().unwrap().success());
        let finished = Finished::from(run.wait_with_output().unwrap());
        assert!(finished.status == Some(0) && finished.err.contains("submitted again"), "{}", finished.err);
        assert!(finished.err.contains("reused 0 from"), "{}", finished.err);
        assert!(lab.outputs() == Lab::after(experiment).outputs());
    }
}

#[test]
#[ignore = "needs Slurm"]
fn ctrl_c_cancels_the_jobs() {
    let lab = Lab::new("game = 'tavern'\ngames = 2_000_000_000");
    let (run, _) = start(&lab, "interrupted");
    Command::new("kill").args(["-INT", &run.id().to_string()]).status().unwrap();
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(queue("interrupted", "running,pending"), [""; 0]);
}

#[test]
#[ignore = "needs Slurm"]
fn a_refusal_or_a_task_that_always_fails_is_reported() {
    let lab = Lab::new(
        "game = 'flip7'\ngames = 10\ntable.agents = ['priority']\nagents.priority.list = ['hit if 1 / doubled > 0']",
    );
    let failed =
        |options: &[&str]| lab.call(&[&["run", "x.toml", "--on", "slurm", "--shards", "1", "--"], options].concat());
    let (refused, broken) = (failed(&["--partition=nowhere"]), failed(&[]));
    assert!(refused.status == Some(1) && refused.err.contains("nowhere"), "{}", refused.err);
    assert!(
        broken.status == Some(1) && broken.err.contains("failed 4 times") && broken.err.contains("division by zero"),
        "{}",
        broken.err
    );
}

#[test]
#[ignore = "needs Slurm"]
fn a_percent_sign_in_the_folder_stays_text() {
    let lab = Lab::new("game = 'flip7'\ngames = 1000\nreport.games = 0");
    lab.run(&["--out", "100%j", "--on", "slurm", "--shards", "1"]);
    assert_eq!(lab.csv("100%j/results/x/summary.csv")[0].text("games"), "1000");
}

#[test]
#[ignore = "needs Slurm"]
fn tasks_get_the_trained_players() {
    let experiment = "game = 'flip7'\nplayers = 2\ngames = 3000\nreport.games = 0\nagents.learned.games = 400\ntable.agents = ['learned']";
    let lab = Lab::new(experiment);
    let told = lab.run(&["--on", "slurm", "--shards", "2"]).err;
    assert!(told.matches("Training").count() == 3 && told.contains("Played 3,000 games"), "{told}");
    assert!(lab.outputs() == Lab::after(experiment).outputs());
}

#[cfg(unix)]
const SMALL: &str = "game = 'flip7'\ngames = 200_000\nreport.games = 0";

/// A run whose Slurm commands first pass through these lines of shell. `real` calls the true command.
#[cfg(unix)]
fn wrapped(lab: &Lab, wrappers: &[(&str, &str)], flags: &[&str]) -> Command {
    use std::os::unix::fs::PermissionsExt;

    let path = std::env::var("PATH").unwrap();
    std::fs::create_dir_all(lab.path("bin")).unwrap();
    for (program, lines) in wrappers {
        let file = format!("bin/{program}");
        lab.write(&file, format!("#!/bin/sh\nPATH='{path}'\nreal() {{ {program} \"$@\"; }}\n{lines}\n"));
        std::fs::set_permissions(lab.path(&file), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = lab.command(&[&["run", "x.toml", "--on", "slurm"], flags].concat());
    command.env("PATH", format!("{}:{path}", lab.path("bin").display()));
    command
}

#[cfg(unix)]
#[track_caller]
fn assert_plays_each_task_once(lab: &Lab, command: &mut Command) {
    let finished = Finished::from(command.output().unwrap());
    assert!(finished.status == Some(0) && !finished.err.contains("submitted again"), "{}", finished.err);
    assert!(lab.outputs() == Lab::after(SMALL).outputs());
}

#[cfg(unix)]
#[test]
#[ignore = "needs Slurm"]
fn a_job_on_another_cluster_is_followed_there_whatever_squeue_is_told_to_hide() {
    let sbatch = r#"echo >>submitted; echo "$(real --begin=now+2 "$@");far""#;
    let squeue = r#"[ "$1" = --clusters=far ] || exit 0; shift; echo "CLUSTER: far"; real "$@""#;
    let lab = Lab::new(SMALL);
    let mut command = wrapped(&lab, &[("sbatch", sbatch), ("squeue", squeue)], &["--shards", "2"]);
    assert_plays_each_task_once(&lab, command.env("SQUEUE_STATES", "SUSPENDED"));
    assert_eq!(lab.read("submitted").lines().count(), 1);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Slurm"]
fn commands_that_time_out_are_tried_again_and_no_job_is_queued_twice() {
    let fail = "echo 'error: Socket timed out on send/recv operation' >&2; exit 1";
    // The first call is lost on its way there, and the second on its way back.
    let sbatch = format!(
        "if mkdir lost 2>/dev/null; then {fail}; fi; echo >>submitted; real --begin=now+4 \"$@\" >/dev/null; {fail}"
    );
    let squeue = format!("if mkdir slow 2>/dev/null; then {fail}; fi; real \"$@\"");
    let lab = Lab::new(SMALL);
    assert_plays_each_task_once(
        &lab,
        &mut wrapped(&lab, &[("sbatch", &sbatch), ("squeue", &squeue)], &["--shards", "2"]),
    );
    assert_eq!(lab.read("submitted").lines().count(), 1);
}

/// Its Slurm is these few lines. The job is played at once, but `sbatch` never says so.
#[cfg(unix)]
#[test]
fn a_job_that_a_busy_controller_took_is_found_on_its_own_cluster() {
    let squeue = r#"[ "$1" = --clusters=near,far ] || exit 0
printf 'CLUSTER: near\nARRAY_JOB_ID WORK_DIR\n\nCLUSTER: far\nARRAY_JOB_ID WORK_DIR\n7 %s\n' "$(cat wave)""#;
    for (error, clusters) in [
        ("Zero Bytes were transmitted or received", &["--clusters=near,far"][..]),
        ("Slurm backup controller in standby mode", &["-M", "near,far"]),
    ] {
        let sbatch = format!(
            "echo >>submitted; for job; do :; done; dirname \"$job\" >wave
             (cd \"$(cat wave)\"; SLURM_ARRAY_TASK_ID=1 sh job.sh); echo 'sbatch: error: {error}' >&2
             [ $(wc -l <submitted) = 1 ] || echo 8; [ $(wc -l <submitted) != 1 ]"
        );
        let lab = Lab::new("game = 'flip7'\ngames = 20\nreport.games = 0");
        let wrappers = [("sbatch", sbatch.as_str()), ("squeue", squeue), ("scancel", "")];
        let finished =
            Finished::from(wrapped(&lab, &wrappers, &["--shards", "1", "--"]).args(clusters).output().unwrap());
        assert_eq!((finished.status, lab.read("submitted").as_str()), (Some(0), "\n"), "{}", finished.err);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Slurm"]
fn arrays_shrink_to_the_limits_and_keep_the_throttle() {
    // `.ci/slurm` takes indices up to 4. This adds a limit of two jobs, which would need an accounting database.
    let sbatch = r#"echo "$@" >>asked
case "$*" in *--array=1-[34]%*) echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; exit 1; esac; real "$@""#;
    let lab = Lab::new(SMALL);
    assert_plays_each_task_once(
        &lab,
        &mut wrapped(&lab, &[("sbatch", sbatch)], &["--shards", "8", "--", "--array=%1"]),
    );
    let asked = lab.read("asked");
    let arrays: Vec<_> = asked.split(' ').filter_map(|word| word.strip_prefix("--array=1")).collect();
    assert_eq!(arrays, ["-8%1", "-4%1", "-2%1", "-2%1", "-2%1", "-2%1"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Slurm"]
fn a_file_that_shows_late_is_waited_for() {
    // The task works in a copy of the wave, which is copied back three seconds after it has ended.
    let sbatch = r#"for wave; do :; done; wave=$(dirname "$wave"); cp -r "$wave" hidden
real --wait --parsable --array=1-1 --chdir="$PWD/hidden" hidden/job.sh
(sleep 3; mv hidden/task-1 "$wave") >/dev/null 2>&1 &"#;
    let lab = Lab::new(SMALL);
    assert_plays_each_task_once(&lab, &mut wrapped(&lab, &[("sbatch", sbatch)], &["--shards", "1"]));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Slurm"]
fn a_file_system_without_locks_will_do() {
    let lab = Lab::new(SMALL);
    // It answers as Lustre does when mounted without `flock`.
    let source = r#"#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
int flock(int file, int how) { fclose(fopen(getenv("SIGN"), "w")); errno = ENOSYS; return -1; }"#;
    lab.write("no_locks.c", source);
    let compile = ["-shared", "-fPIC", "-o", "no_locks.so", "no_locks.c"];
    assert!(Command::new("cc").args(compile).current_dir(lab.path("")).status().unwrap().success());
    let mut command = wrapped(&lab, &[], &["--shards", "2"]);
    command.env("LD_PRELOAD", lab.path("no_locks.so")).env("SIGN", lab.path("refused"));
    assert_plays_each_task_once(&lab, &mut command);
    assert!(lab.path("refused").exists());
}

#[cfg(unix)]
#[test]
#[ignore = "needs Slurm"]
fn a_second_ctrl_c_still_cancels_the_jobs() {
    // Both arrive before the lab has learnt the job's number.
    let sbatch = r#"real "$@"; kill -INT $PPID; sleep 0.5; kill -INT $PPID; sleep 0.5"#;
    let lab = Lab::new("game = 'tavern'\ngames = 2_000_000_000");
    let mut command = wrapped(&lab, &[("sbatch", sbatch)], &["--shards", "2", "--", "--job-name=twice"]);
    assert_eq!(command.output().unwrap().status.code(), Some(130));
    assert_eq!(queue("twice", "running,pending"), [""; 0]);
}
