//! A script as a graph of positions. The Luau is in `positions/`.

use std::io::Read;

use lab_engine::{
    Abstraction, Branch, Expandable, ExpandedMove, Expansion, Finish, Obstacle, Opponents, Position, PositionKey, Seat,
    Side, Successor, Value,
};
use mlua::{FromLuaMulti, IntoLuaMulti, MultiValue, Table};

use super::bookkeeping;
use super::game::{ScriptGame, State};
use super::natives::uniform;
use super::position_key::{Reader, combined};
use super::solver_chunk::{Prepared, Solver};

const FINISHED: u8 = 1;
const NEXT_MOVE: u8 = 3;

impl ScriptGame {
    fn solver(&self) -> Result<&Solver, Obstacle> {
        self.guarded.vm.solver().map_err(|error| Obstacle::Fault(error.to_string()))
    }

    fn call_solver<R: FromLuaMulti>(&self, name: &str, arguments: impl IntoLuaMulti) -> Result<R, Obstacle> {
        let vm = &self.guarded.vm;
        let (obstacle, results): (Option<Table>, MultiValue) =
            vm.call(&self.solver()?.call, (name, arguments)).map_err(Obstacle::Fault)?;
        let Some(obstacle) = obstacle else {
            return R::from_lua_multi(results, &vm.lua).map_err(|error| Obstacle::Fault(error.to_string()));
        };
        let field = |name| obstacle.get::<mlua::String>(name).map(|text| text.to_string_lossy()).unwrap_or_default();
        Err(match field("kind").as_str() {
            "field" => Obstacle::ReadsField(field("text")),
            "pile" => Obstacle::DrawsFrom(field("text")),
            "outcomes" => Obstacle::TooManyOutcomes,
            _ => Obstacle::Unfit(field("text")),
        })
    }

    fn prepare(&self, abstraction: &Abstraction) -> Result<&Solver, Obstacle> {
        let solver = self.solver()?;
        let is_ready = |prepared: &Prepared| prepared.abstraction == *abstraction && prepared.rules == self.settings.0;
        if solver.prepared.borrow().as_ref().is_some_and(is_ready) {
            return Ok(solver);
        }
        solver.prepared.take();
        let in_vm =
            self.guarded.frozen(&self.definition(abstraction)).map_err(|error| Obstacle::Fault(error.message))?;
        let (first, teams): (u32, _) = self.call_solver("prepare", (&self.rules, in_vm))?;
        let first = Seat::all(self.players).filter(|seat| first >> seat.index() & 1 == 1).collect();
        let opponents = Opponents { first, teams };
        solver.prepared.replace(Some(Prepared {
            rules: self.settings.0.clone(),
            abstraction: abstraction.clone(),
            opponents,
        }));
        Ok(solver)
    }

    /// As `solver.prepare` takes it.
    fn definition(&self, abstraction: &Abstraction) -> Value {
        if abstraction.keeps_everything {
            return Value::table([("piles", Value::list::<Value>([]))]);
        }
        let mut read = abstraction.read_fields.clone();
        read.insert("seat".to_owned());
        let text = self.guarded.vm.text();
        let as_flags = |lines: std::collections::BTreeSet<usize>| {
            Value::list((1..=lines.last().copied().unwrap_or(0)).map(|line| Value::Bool(lines.contains(&line))))
        };
        let bookkeeping = bookkeeping::lines(text, &read).into_iter().map(|(field, lines)| (field, as_flags(lines)));
        Value::table([
            ("piles", Value::list(abstraction.piles.iter().map(String::as_str))),
            ("bookkeeping", Value::table(bookkeeping)),
            ("fields", Value::table(read.iter().map(|field| (field.as_str(), Value::Bool(true))))),
        ])
    }

    fn written(
        &self,
        abstraction: &Abstraction,
        name: &str,
        arguments: impl IntoLuaMulti,
    ) -> Result<Vec<u8>, Obstacle> {
        let solver = self.prepare(abstraction)?;
        let mut bytes = vec![0; self.call_solver(name, arguments)?];
        solver.out.clone().cursor().read_exact(&mut bytes).map_err(|error| Obstacle::Fault(error.to_string()))?;
        Ok(bytes)
    }

    fn in_vm(&self, position: &Position) -> Result<mlua::Buffer, Obstacle> {
        self.guarded.vm.lua.create_buffer(&position.bytes).map_err(|error| Obstacle::Fault(error.to_string()))
    }

    fn expansion(
        &self,
        abstraction: &Abstraction,
        position: Option<&Position>,
        inspects: bool,
    ) -> Result<Expansion, Obstacle> {
        let bytes = position.map(|position| self.in_vm(position)).transpose()?;
        read_expansion(Reader(&self.written(abstraction, "expand", (bytes, inspects))?))
    }

    /// Its moves are in the order of the game's legal ones.
    pub(crate) fn expansion_of_game(&self, abstraction: &Abstraction, state: &State) -> Result<Expansion, Obstacle> {
        read_expansion(Reader(&self.written(abstraction, "expand_game", state.node())?))
    }
}

impl Expandable for ScriptGame {
    fn opponents(&self) -> Result<Opponents, Obstacle> {
        let prepared = self.prepare(&Abstraction::default())?.prepared.borrow();
        Ok(prepared.as_ref().expect("it has just been prepared").opponents.clone())
    }

    fn sample(&self, abstraction: &Abstraction, seed: u64) -> Result<Vec<Successor>, Obstacle> {
        let bytes = self.written(abstraction, "sample", uniform(combined(seed, 1)))?;
        let mut reader = Reader(&bytes);
        Ok(std::iter::from_fn(|| (!reader.0.is_empty()).then(|| read_successor(&mut reader))).collect())
    }

    fn expand(&self, abstraction: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle> {
        self.expansion(abstraction, position, false)
    }

    fn inspect(&self, abstraction: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle> {
        self.expansion(abstraction, position, true)
    }

    fn move_words(&self, abstraction: &Abstraction, position: &Position) -> Result<Vec<String>, Obstacle> {
        self.prepare(abstraction)?;
        let words: Vec<mlua::String> = self.call_solver("move_words", self.in_vm(position)?)?;
        Ok(words.iter().map(mlua::String::to_string_lossy).collect())
    }
}

fn read_successor(reader: &mut Reader<'_>) -> Successor {
    if reader.byte() == FINISHED {
        return Successor::Finished(Finish::ALL[usize::from(reader.byte())]);
    }
    let from = reader.0;
    let key = PositionKey(combined(reader.key(), reader.key()));
    Successor::Open(Position { key, bytes: from[..from.len() - reader.0.len()].into() })
}

fn read_expansion(mut reader: Reader<'_>) -> Result<Expansion, Obstacle> {
    let mover = if reader.byte() == 0 { Side::First } else { Side::Second };
    if reader.byte() == 1 {
        let (truth, guess, part) = (reader.key(), reader.key(), reader.text());
        if truth != guess {
            return Err(Obstacle::Hidden(part));
        }
    }
    let view = (reader.byte() == 1).then(|| (0..4).fold(0, |view, _| combined(view, reader.key())));
    let mut moves = Vec::new();
    while !reader.0.is_empty() {
        reader.byte();
        let mut expanded = ExpandedMove { key: reader.key(), branches: Vec::with_capacity(1) };
        while reader.0.first().is_some_and(|&tag| tag != NEXT_MOVE) {
            expanded.branches.push(Branch { successor: read_successor(&mut reader), probability: reader.number() });
        }
        // Outcomes that are each too unlikely to follow may be likely together.
        if expanded.branches.iter().map(|branch| branch.probability).sum::<f64>() < 1.0 - 1e-8 {
            return Err(Obstacle::TooManyOutcomes);
        }
        moves.push(expanded);
    }
    Ok(Expansion { mover, view, moves })
}
