//! What is stored is used only for the games that it is of.

use std::sync::Mutex;

use lab::{Catalog, Loader, Progress, RunOptions};

use crate::support::Lab;

/// One roll each, to which a seat may add nothing or one.
const ROLL: &str = r#"
local game = { players = { min = 2, max = 3 }, moves = { "keep", "raise" } }
function game.setup(rules) return { seat = 1, last = rules.players, at = table.create(rules.players, 0) } end
function game.play(state, move)
    state.at[state.seat] = lab.roll(6) + (if move == "raise" then 1 else 0)
    state.seat = if state.seat < state.last then state.seat + 1 else nil
end
function game.score(state, seat) return state.at[seat] end
game.agents = { keeper = function() return "keep" end, raiser = function() return "raise" end }
return game"#;

#[test]
fn the_rows_of_other_rules_are_not_sliced_though_the_figures_are_the_same() {
    for is_from_an_earlier_release in [false, true] {
        let lab = Lab::scripted(ROLL, "games = 200\ntable.agents = ['keeper']");
        lab.run(&["--per-game"]);
        if is_from_an_earlier_release {
            std::fs::remove_file(lab.path("results/x/ledger/games.id")).unwrap();
        }
        let summary = lab.read("results/x/summary.csv");
        lab.write("g.luau", ROLL.replace("return state.at[seat]", "return 10 * state.at[seat]"));
        lab.run(&[]);
        assert_eq!(lab.read("results/x/summary.csv"), summary);
        lab.refuse(&["slice", "results/x", "--by", "seat"], &["lab run x.toml --per-game"]);
        assert!(lab.path("results/x/previous/games.parquet").exists());
    }
}

#[test]
fn the_reports_command_writes_the_same_folder() {
    let lab = Lab::scripted(ROLL, "games = 20");
    lab.run(&["--name", "second", "--out", "mine"]);
    let page = "mine/plots/second/report.html";
    assert!(lab.read(page).contains("lab run x.toml --name second --out mine<"));
    lab.succeed(&["report", "mine/results/second"]);
    assert!(lab.read(page).contains("lab run x.toml --name second --out mine<"));
    lab.run(&[]);
    assert!(lab.read("plots/x/report.html").contains("lab run x.toml<"));
}

#[derive(Default)]
struct Work {
    reused: Mutex<u64>,
    notes: Mutex<String>,
}

impl Progress for Work {
    fn reused(&self, games: u64) {
        *self.reused.lock().unwrap() += games;
    }

    fn note(&self, text: &str) {
        self.notes.lock().unwrap().push_str(text);
    }
}

#[test]
fn a_game_in_rust_reuses_only_the_games_and_players_of_its_own_build() {
    let experiment = "game = 'flip7'\nplayers = 2\ngames = 20\nreport.games = 0\nrules.target = 10\n\
                      agents.learned.games = 100\ntable.agents = ['learned']";
    let lab = Lab::new(experiment);
    let reuses = |catalog: Catalog| {
        let work = Work::default();
        let options = RunOptions::default().saved_in(lab.path(""), "x").progress(&work);
        Loader::new(&catalog).text(experiment).unwrap().run_with(&options).unwrap();
        [work.reused.into_inner().unwrap() > 0, !work.notes.into_inner().unwrap().contains("Training")]
    };
    let flip7 = Catalog::built_in().0.find("flip7").unwrap().clone();
    let as_ones_own = || Catalog::default().with(flip7.clone());
    let rebuilt = Catalog(Catalog::default().0.with(flip7.clone().of_build(|| "another")));
    lab.run(&[]);
    assert_eq!(reuses(Catalog::built_in()), [true, true]);
    assert_eq!(reuses(as_ones_own()), [false, false]);
    assert_eq!(reuses(as_ones_own()), [true, true]);
    assert_eq!(reuses(rebuilt), [false, false]);
}

/// What seats 2 and 3 did, which tells who sat there.
fn moves_of_the_others(told: &str) -> Vec<bool> {
    let is_move = |line: &&str| line.contains("keep") || line.contains("raise");
    let of_seat = |seat: &str| told.lines().filter(is_move).rfind(|line| line.to_lowercase().contains(seat)).unwrap();
    ["seat 2", "seat 3"].map(|seat| of_seat(seat).contains("raise")).to_vec()
}

#[test]
fn play_seats_a_game_as_replay_does_and_an_old_log_keeps_its_seats() {
    let rotation = "table.agents = ['keeper', 'raiser']";
    let round_robin = "agents.k2.kind = 'keeper'\nagents.r2.kind = 'raiser'\n\
                       table = { agents = ['keeper', 'k2', 'raiser', 'r2'], seating = 'round_robin' }";
    let play = |lab: &Lab, game: &str| lab.type_in(&["play", "x.toml", "--game", game, "--new"], "1\n");
    for table in [round_robin, rotation] {
        let lab = Lab::scripted(ROLL, &format!("players = 3\n{table}"));
        for game in ["1", "2", "3"] {
            let replayed = lab.succeed(&["replay", "x.toml", "--game", game]).out;
            assert_eq!(moves_of_the_others(&play(&lab, game)), moves_of_the_others(&replayed), "{table} {game}");
        }
    }
    let lab = Lab::scripted(ROLL, &format!("players = 3\n{rotation}"));
    assert_eq!(moves_of_the_others(&play(&lab, "2")), [false, false]);
    let log = lab.read("x.play.log").replace(r#""format_version":2"#, r#""format_version":1"#);
    lab.write("x.play.log", log.replace(r#""line_up":0,"#, ""));
    assert_eq!(moves_of_the_others(&lab.succeed(&["play", "x.toml", "--replay"]).out), [true, false]);
}
