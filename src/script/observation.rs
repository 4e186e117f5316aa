//! A script's decisions as data, for learned players.

use std::ffi::c_void;
use std::io::Read;

use lab_engine::{Atom, Datum, Observation, RawObservation, ReadingPlan, SlotValue};
use lab_text::language::tr;
use lab_text::words::grouped;
use mlua::{Table, Value as Luau, Variadic};

use super::game::{ScriptGame, State};
use super::natives::uniform;
use super::reading_plan::source;

/// The deepest that a table may lie in the state.
const DEEPEST: usize = 8;
const SLOT_VALUE_BYTES: usize = 8;

/// Copies values out of the VM.
#[derive(Default)]
struct Copier {
    /// The tables that the present one lies in. A state may lead round in a circle.
    within: Vec<*const c_void>,
    values: usize,
    copied: Vec<*const c_void>,
    /// Such a table is still read if a shorter way leads to it, as to a space's neighbour.
    too_deep: Vec<*const c_void>,
    /// Whether it met a table as a key, a vector or a buffer.
    has_other_types: bool,
}

impl Copier {
    fn datum(&mut self, value: &Luau) -> Option<Datum> {
        self.values += 1;
        self.has_other_types |= matches!(value, Luau::Vector(_) | Luau::Buffer(_));
        let Luau::Table(table) = value else { return atom(value).map(Datum::Atom) };
        let pointer = table.to_pointer();
        if self.within.contains(&pointer) || self.values > RawObservation::MOST_VALUES {
            return None;
        }
        if self.within.len() > DEEPEST {
            self.too_deep.push(pointer);
            return None;
        }
        self.within.push(pointer);
        self.copied.push(pointer);
        let mut entries = Vec::new();
        let copied = table.for_each(|key: Luau, inner: Luau| {
            self.has_other_types |= matches!(key, Luau::Table(_) | Luau::Vector(_));
            entries.extend(atom(&key).zip(self.datum(&inner)));
            Ok(())
        });
        self.within.pop();
        copied.ok().map(|()| Datum::table(entries))
    }

    /// Why the copy is not whole.
    fn shortfall(mut self) -> Option<String> {
        self.copied.sort_unstable();
        if self.values > RawObservation::MOST_VALUES {
            Some(tr!(
                "the state and its legal moves hold more than {} values, which is all that a learned player can read. Keep logs and tables that never change out of the state, keep cards as names, and split a move that has thousands of forms into several decisions",
                "状態と選べる手に含まれる値が、学習プレイヤーの読める上限（{}個）を超えています。ログや変化しないテーブルは状態の外に置き、カードは名前で持ち、何千通りもある手は複数の選択に分けてください",
                grouped(RawObservation::MOST_VALUES as u64)
            ))
        } else if self.too_deep.iter().any(|table| self.copied.binary_search(table).is_err()) {
            Some(tr!(
                "the state or a legal move has tables more than {DEEPEST} deep, which is as deep as a learned player can read. Keep cards as names, and move what lies deeper nearer to the top",
                "状態か選べる手のテーブルの入れ子が、学習プレイヤーの読める深さ（{DEEPEST}段）を超えています。カードは名前で持ち、深い位置にある内容は浅い位置に移してください"
            ))
        } else {
            self.has_other_types.then(|| tr!(
                "the state or a legal move has a table as a key, a vector or a buffer, which a learned player cannot read. Use names or numbers as keys, as in `owned[card.name]`, and plain tables for the rest",
                "状態か選べる手に、学習プレイヤーの読めない値（キーとして使ったテーブル、vector、buffer）があります。キーには `owned[card.name]` のように名前か数を使い、ほかは普通のテーブルにしてください"
            ))
        }
    }
}

fn atom(value: &Luau) -> Option<Atom> {
    match value {
        Luau::Boolean(flag) => Some(Atom::Flag(*flag)),
        Luau::Integer(int) => Atom::number(*int as f64),
        Luau::Number(number) => Atom::number(*number),
        Luau::String(text) => text.to_str().ok().map(|text| Atom::from(&*text)),
        _ => None,
    }
}

impl ScriptGame {
    pub(crate) fn copy_decision(&self, state: &State, guess: Option<u64>) -> Option<RawObservation> {
        let (position, moves): (Luau, Option<Table>) =
            self.guarded.call(&self.driver().raw_observation, (state.node(), guess.map(uniform)));
        let mut copier = Copier::default();
        let moves = moves?.sequence_values().flatten().filter_map(|listed| copier.datum(&listed)).collect();
        let position = copier.datum(&position);
        if let Some(shortfall) = copier.shortfall() {
            self.guarded.fail(shortfall);
            return None;
        }
        Some(RawObservation { position: position?, moves })
    }

    pub(crate) fn read_decision(&self, state: &State, plan: &ReadingPlan, seed: u64, observation: &mut Observation) {
        let id = uniform(plan.id);
        let observe = || self.guarded.call::<Option<usize>>(&self.driver().observe, (state.node(), id, uniform(seed)));
        let written = observe().or_else(|| {
            match self.guarded.vm.evaluate(&source(&plan.definition)) {
                Ok(compiled) => self.guarded.call::<()>(&self.driver().add_reading_plan, (id, compiled)),
                Err(error) => self.guarded.fail(tr!(
                    "this player's layout cannot be used: {error}",
                    "この学習プレイヤーの入力形式は使えません: {error}"
                )),
            }
            observe()
        });
        self.take_written(written.unwrap_or(0), observation);
        // It is the state that has grown past the limit, if the driver ran out of room.
        if written.is_none() {
            self.explain_failed_observation(state);
        }
    }

    pub(crate) fn read_tried_moves(&self, state: &State, places: &[usize], seed: u64, tried: &mut Observation) {
        let indices: Variadic<usize> = places.iter().map(|place| place + 1).collect();
        self.take_written(self.guarded.call(&self.driver().try_moves, (state.node(), uniform(seed), indices)), tried);
    }

    fn take_written(&self, length: usize, observation: &mut Observation) {
        let mut bytes = vec![0; length];
        observation.0.clear();
        if self.driver().observation_buffer.clone().cursor().read_exact(&mut bytes).is_ok() {
            observation.0.extend(bytes.as_chunks::<SLOT_VALUE_BYTES>().0.iter().map(|&[a, b, c, d, e, f, g, h]| {
                SlotValue { slot: u32::from_le_bytes([a, b, c, d]), value: f32::from_le_bytes([e, f, g, h]) }
            }));
        } else {
            self.guarded.fail(tr!("the state could not be read", "状態を読み取れませんでした"));
        }
    }

    #[cold]
    fn explain_failed_observation(&self, state: &State) {
        let fault = lab_engine::Playable::take_fault(self);
        if let (Some(_), Some(fault)) = (self.copy_decision(state, None), fault) {
            self.guarded.fail(fault.to_string());
        }
    }
}
