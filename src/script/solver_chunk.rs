//! The chunk of `positions/` in one VM.

use std::cell::RefCell;

use lab_engine::{Abstraction, Opponents, Value};
use mlua::{Function, Table};

pub(crate) const SOLVER: &str = concat!(
    include_str!("positions/prelude.luau"),
    include_str!("positions/encoding.luau"),
    include_str!("positions/setting.luau"),
    include_str!("positions/expansion.luau"),
    "return solver"
);

pub(crate) struct Solver {
    pub call: Function,
    pub out: mlua::Buffer,
    pub prepared: RefCell<Option<Prepared>>,
}

/// What the chunk is set up for.
pub(crate) struct Prepared {
    pub rules: Value,
    pub abstraction: Abstraction,
    pub opponents: Opponents,
}

impl Solver {
    /// From the table that the chunk returns.
    pub fn new(chunk: &Table) -> mlua::Result<Self> {
        Ok(Self { call: chunk.get("call")?, out: chunk.get("out")?, prepared: RefCell::default() })
    }
}
