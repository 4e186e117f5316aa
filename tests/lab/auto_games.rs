//! `games = "auto"`, and what a run says of its time.

use crate::support::Lab;

const LEDGER: &str = "results/x/ledger/tallies-v2.log";
const SWEEP: &str =
    "game = 'flip7'\nplayers = 2\ngames = 'auto'\nreport.games = 0\nsweep.rules.target = [20, 100, 200]";

#[test]
fn it_stops_at_the_same_game_on_any_number_of_threads_and_after_a_kill() {
    let (one, three) = (Lab::new(SWEEP), Lab::new(SWEEP));
    one.run(&["--threads", "1"]);
    three.run(&["--threads", "3"]);
    assert!(one.outputs() == three.outputs());

    // A kill leaves the ledger cut short, perhaps within a record.
    let ledger = std::fs::read(three.path(LEDGER)).unwrap();
    three.write(LEDGER, &ledger[..ledger.len() / 2]);
    let resumed = three.run(&[]);
    assert!(!resumed.err.contains("Played 0 games") && !resumed.err.contains("reused 0 "), "{}", resumed.err);
    assert!(one.outputs() == three.outputs());
}

#[test]
fn at_its_ceiling_it_says_so_and_what_more_would_cost() {
    let lab = Lab::new("game = 'flip7'\nplayers = 2\ngames = 'auto'\nreport.games = 0\nsearch.max_games = 1000");
    let run = lab.run(&[]);
    assert_eq!(lab.table("summary")[0].text("games"), "1000");
    assert!(run.out.contains("Not decided at the ceiling of 1,000 games. About "), "{}", run.out);
    assert!(run.out.contains("--set search.max_games="), "{}", run.out);
    assert!(run.err.contains("more in all: about 1 second on this machine"), "{}", run.err);
}

#[test]
fn it_is_refused_across_shards_and_a_slip_for_it_is_named() {
    let lab = Lab::new(SWEEP);
    lab.refuse(&["run", "x.toml", "--shard", "1/2"], &["cannot be sharded by hand", "--games 100000"]);
    lab.refuse(&["run", "x.toml", "--games", "atuo"], &["\"auto\""]);
}

#[test]
fn a_forecast_counts_the_training_and_gives_a_span_for_auto() {
    let lab = Lab::new("game = 'tavern'\ngames = 'auto'\ntable.agents = ['learned']\nagents.learned.games = 1_000_000");
    let checked = lab.succeed(&["check", "x.toml"]).out;
    assert!(checked.contains("Games:    up to 300,000") && checked.contains(" for training"), "{checked}");
}
