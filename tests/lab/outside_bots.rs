//! The `process` agent. Most of its bots here are shell scripts, which start quickly.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Lab, files};

/// Each bot, and any helper that it starts, writes its process id to `pids`.
fn with_bot(game: &str, script: &str) -> Lab {
    let lab = Lab::new(&format!(
        "game = '{game}'\ngames = 4\nreport.games = 0\n[agents.bot]\nkind = 'process'\ncommand = ['sh', 'bot.sh']\n[table]\nagents = ['bot']"
    ));
    lab.write("bot.sh", format!("echo $$ >> pids\n{script}"));
    lab
}

#[track_caller]
fn assert_none_left(lab: &Lab) {
    let running = |pid: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    let (pids, start) = (lab.read("pids"), Instant::now());
    while pids.lines().any(running) {
        assert!(start.elapsed() < Duration::from_secs(10), "a bot is still running");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn without_the_flag_nothing_is_started_and_the_command_is_shown() {
    let lab = with_bot("flip7", "");
    for command in ["run", "check", "replay", "play"] {
        lab.refuse(&[command, "x.toml"], &["sh bot.sh", "--allow-exec"]);
    }
    lab.write(
        "y.toml",
        "game = 'flip7'\n[[robustness]]\ntable.agents = ['process']\nagents.process.command = ['rm', 'a b']",
    );
    lab.refuse(&["run", "y.toml"], &["rm 'a b'"]);
    assert!(!lab.path("pids").exists() && !lab.path("results").exists());
}

#[test]
fn a_misbehaving_bot_forfeits_with_its_last_output_and_leaves_nothing_behind() {
    for (script, limit, words) in [
        ("echo oops >&2; exit 3", "20000", ["stopped without an answer", "oops"]),
        ("sleep 600 & echo $! >> pids; wait", "300", ["no answer within 300 ms", "move_ms"]),
        ("yes WAIT", "20000", ["flooded", "WAIT"]),
        ("yes | tr -d '\\n'", "20000", ["flooded", "yyy"]),
        ("echo DANCE 3; sleep 600", "20000", ["extra line", "DANCE 3"]),
        ("read a; read b; echo DANCE 3; sleep 600", "20000", ["no move", "DANCE 3"]),
    ] {
        for game in ["potions", "flip7"] {
            let lab = with_bot(game, script);
            let run = lab.run(&["--allow-exec", "--set", &format!("agents.bot={{ start_ms = 0, move_ms = {limit} }}")]);
            assert!(
                words.iter().all(|words| run.err.contains(words)) && run.err.contains("4 games forfeited"),
                "{}",
                run.err
            );
            let row = &lab.table("summary")[0];
            assert_eq!([row.text("forfeit_rate"), row.text("capped_rate"), row.text("seat1_win_rate")], ["1", "0", ""]);
            assert_none_left(&lab);
        }
    }
}

#[test]
fn a_potions_bot_speaks_the_contests_protocol_and_its_games_are_not_reused() {
    let script = "while read n; do i=-2; while [ $i -lt $n ]; do read line; i=$((i + 1)); done; echo \"$line\" > last; echo 'cast 999 hello'; done; sleep 600";
    let lab = with_bot("potions", script);
    for _ in 0..2 {
        let run = lab.run(&["--allow-exec", "--threads", "1"]);
        assert!(run.err.contains("Played 4 games") && run.err.contains("unrepeatable"), "{}", run.err);
    }
    assert_eq!([lab.table("summary")[0].text("rounds"), &lab.read("last")], ["100", "3 0 0 0 0\n"]);
    assert_eq!(lab.read("pids").lines().count(), 2 * 4 * 2);
    assert_none_left(&lab);
}

#[test]
fn a_blackjack_bot_is_started_for_each_decision_and_reads_to_the_end() {
    let lab = with_bot("blackjack", "case $(cat) in '0 '*) echo 7;; *) printf stand;; esac");
    let replay = lab.succeed(&["replay", "x.toml", "--allow-exec"]).out;
    assert_eq!(
        [replay.matches("bets 7").count(), replay.matches("stands").count(), lab.read("pids").lines().count()],
        [5, 5, 10]
    );
}

#[test]
fn any_other_game_speaks_json_lines() {
    let lab = with_bot(
        "second_best",
        "while read -r line; do printf '%s\\n' \"$line\" >> heard$$; case $line in *'\"type\":\"turn\"'*) echo '{\"move\": 0}';; esac; done",
    );
    lab.run(&["--allow-exec"]);
    assert_eq!(lab.table("summary")[0].text("forfeit_rate"), "0");
    let heard = lab.read(&format!("heard{}", lab.read("pids").lines().next().unwrap()));
    let messages: Vec<serde_json::Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(messages[0]["type"] == "start" && messages[0]["seat"] == 1 && messages[0]["rules"]["veto"] == true);
    assert!(messages[1]["moves"].as_array().unwrap().len() == 8 && messages[1]["moves"][0]["action"] == "place");
    assert!(messages.iter().any(|message| message["type"] == "end"));
}

#[test]
fn a_program_that_is_not_there_stops_the_run_and_no_shell_sees_it() {
    let lab = with_bot("flip7", "");
    let failed = lab.call(&["run", "x.toml", "--allow-exec", "--set", "agents.bot.command=['touch made; true']"]);
    assert!(
        failed.status == Some(1) && failed.err.contains("cannot start") && !lab.path("made").exists(),
        "{}",
        failed.err
    );
}

#[test]
fn ctrl_c_leaves_no_bot_behind() {
    let lab = with_bot("flip7", "sleep 600");
    let mut command = lab.command(&["replay", "x.toml", "--allow-exec", "--set", "agents.bot.move_ms=600000"]);
    let mut replay = command.stdout(Stdio::null()).spawn().unwrap();
    while std::fs::read(lab.path("pids")).unwrap_or_default().is_empty() {
        std::thread::sleep(Duration::from_millis(5));
    }
    Command::new("kill").args(["-INT", &replay.id().to_string()]).status().unwrap();
    assert_eq!(replay.wait().unwrap().code(), Some(130));
    assert_none_left(&lab);
}

/// As when Slurm or a shutdown signals every process of a job.
#[test]
fn a_bot_that_is_stopped_together_with_the_lab_forfeits_nothing() {
    let stop_once = "[ -e stopped ] || { touch stopped; kill -TERM $PPID; sleep 1; exit; }";
    let play = r#"while read -r line; do case $line in *'"turn"'*) echo '{"move": 0}';; esac; done"#;
    let lab = with_bot("flip7", &format!("{stop_once}\n{play}"));
    let flags = ["run", "x.toml", "--allow-exec", "--threads", "1", "--set", "rules.max_rounds=3"];
    assert_eq!(lab.command(&flags).output().unwrap().status.code(), Some(130));
    lab.succeed(&flags);
    assert_eq!(lab.table("summary")[0].number("forfeit_rate"), 0.0);
}

/// Seat 1 and then seat 2 name a number, and score if it is the one shown.
const LUCKY_NUMBER: &str = "
local game = { players = 2, moves = { 0, 1, 2, 3, 4 }, params = { turns = 2 } }
function game.setup(rules) return { seat = 1, left = rules.turns, hits = { 0, 0 }, lucky = 0 } end
function game.play(state, move)
    if move == state.lucky then state.hits[state.seat] += 1 end
    state.lucky, state.left = lab.roll(5) - 1, state.left - 1
    state.seat = if state.left > 0 then 3 - state.seat else nil
end
function game.score(state, seat) return state.hits[seat] end
game.features = { lucky = function(state) return state.lucky end }
return game";

/// It always scores. At the end of its input it writes down its seats, and how many games it saw start and end.
const PYTHON_BOT: &str = r#"
import json, os, sys, time
seats, count = set(), {"start": 0, "turn": 0, "end": 0}
for line in sys.stdin:
    message = json.loads(line)
    count[message["type"]] += 1
    seats |= {message.get("seat")} - {None}
    if message["type"] == "turn":
        answer = json.dumps({"move": int(message["features"]["lucky"])})
        print(answer, flush=True)
        AFTER_ANSWERING
time.sleep(0.05)
with open(f"heard/{os.getpid()}", "w") as file:
    print(len(seats), count["start"], count["end"], file=file)
"#;

fn with_python_bot(settings: &str, after_answering: &str) -> Lab {
    let bot = "agents.mine = { kind = 'process', command = ['python3', 'bot.py'], move_ms = 20000 }";
    let lab = Lab::scripted(LUCKY_NUMBER, &format!("{settings}\n{bot}"));
    lab.write("bot.py", PYTHON_BOT.replace("AFTER_ANSWERING", after_answering));
    std::fs::create_dir(lab.path("heard")).unwrap();
    lab
}

#[test]
fn a_python_bot_plays_10_000_games_in_one_process_for_each_seat_and_thread_and_reads_every_end() {
    let lab = with_python_bot("games = 10_000\ntable.agents = ['mine', 'random']", "");
    lab.run(&["--allow-exec", "--threads", "2"]);
    assert_eq!(lab.table("summary")[0].number("forfeit_rate"), 0.0);
    let heard = files(&lab.path("heard"));
    assert!((2..=4).contains(&heard.len()), "{} processes", heard.len());
    let mut ends = 0;
    for counts in heard.values() {
        let counts: Vec<u64> = str::from_utf8(counts).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect();
        assert_eq!(counts[..2], [1, counts[2]]);
        ends += counts[2];
    }
    assert_eq!(ends, 10_000);
}

#[test]
fn an_extra_line_is_a_forfeit_and_never_a_move_however_late_it_comes() {
    for delay in ["0", "0.05"] {
        let repeat = format!("if count['turn'] == 4: time.sleep({delay}); print(answer, flush=True)");
        let table = "games = 8\nrules.turns = 6\ntable = { agents = ['mine', 'random'], seating = 'fixed' }";
        let lab = with_python_bot(table, &repeat);
        let said = lab.run(&["--allow-exec", "--threads", "1"]).err;
        assert!(said.contains("`mine` printed an extra line"), "{said}");
        // Each process gets through one game of three turns, and slips in its second.
        let summary = &lab.table("summary")[0];
        assert_eq!(summary.number("forfeit_rate"), 0.5);
    }
}

#[test]
fn the_games_of_a_stopped_run_are_played_again_by_the_bot_as_it_now_is() {
    let stop = "if count['turn'] == 20: os.kill(os.getppid(), 2); time.sleep(0.2)";
    let lab = with_python_bot("games = 40\ntable = { agents = ['mine', 'random'], seating = 'fixed' }", stop);
    let flags = ["run", "x.toml", "--allow-exec", "--threads", "1"];
    assert_eq!(lab.call(&flags).status, Some(130));
    assert!(lab.csv("results/x/partial/summary.csv")[0].number("mine_win_rate") > 0.5);
    let never_scores = PYTHON_BOT.replace("AFTER_ANSWERING", "").replace(r#"["lucky"])"#, r#"["lucky"] + 1) % 5"#);
    lab.write("bot.py", never_scores);
    assert!(lab.succeed(&flags).err.contains("Played 40 games"));
    assert!(lab.table("summary")[0].number("mine_win_rate") <= 0.5);
}
