//! A game in Rust, from outside the lab's crate: take one to three stones, and whoever takes the last wins.
//!
//! `cargo run --example nim -- games nim` works like `lab games nim`, and so does every other command.

use lab::engine::{Game, GameInfo, Host, NoBot, Outcome, Param, Seat, SeatSet};
use lab::{Catalog, Entry};

struct Nim {
    stones: u32,
}

#[derive(Clone)]
struct Table {
    stones: u32,
    turns: u32,
}

impl Game for Nim {
    type State = Table;
    type Move = u32;
    type Bot = NoBot;

    fn start(&self, _: &mut impl Host) -> Table {
        Table { stones: self.stones, turns: 0 }
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        (table.stones > 0).then(|| Seat::new(table.turns as usize % 2))
    }

    fn legal_moves(&self, table: &Table, moves: &mut Vec<u32>) {
        moves.extend(1..=table.stones.min(3));
    }

    fn apply(&self, table: &mut Table, taken: u32, _: &mut impl Host) {
        table.stones -= taken;
        table.turns += 1;
    }

    fn outcome(&self, table: &Table) -> Outcome {
        Outcome::Won(SeatSet::only(Seat::new((table.turns as usize + 1) % 2)))
    }

    fn rounds(&self, table: &Table) -> u32 {
        table.turns.div_ceil(2)
    }

    fn score(&self, _: &Table, _: Seat) -> f64 {
        0.0
    }

    fn describe(&self, _: &Table, taken: u32) -> String {
        format!("takes {taken}")
    }
}

fn catalog() -> Catalog {
    let mut info = GameInfo::new("nim", "Nim", 2..=2);
    info.summary = "Take one to three stones, and take the last".to_owned();
    info.params.push(Param::int("stones", 12, 1..=1000, "stones at the start"));
    Catalog::built_in().with(Entry::new(info, |_players, rules| Ok(Nim { stones: rules.int("stones") })))
}

fn main() -> std::process::ExitCode {
    lab::main(&catalog(), std::env::args_os())
}

#[test]
fn nim_conforms() {
    catalog().conform("nim").unwrap();
}
