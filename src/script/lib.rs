//! Games written as Luau scripts. `docs/scripts.md` is the reference for their authors.
//!
//! A script is one more [`Game`](lab_engine::Game), so everything else treats it like a built-in.

mod advice;
mod declaration;
mod declared;
mod frozen;
mod game;
mod looking;
mod params;
mod reader;
mod scripted;
mod source;
mod table_sizes;
mod vm;
mod watchdog;

use std::sync::Arc;

use game::ScriptGame;
use lab_engine::Invalid;
use lab_sim::Entry;
use lab_text::language::tr;
use source::Script;
pub use source::{EXTENSION, VERSION};
use vm::Vm;

/// Runs a script's top level, and reads what it declares. A refusal points within `text` where it can.
pub fn load(name: &str, text: &str) -> Result<Entry, Invalid> {
    let script = Arc::new(Script::new(name, text));
    let at_its_line = |message: String| {
        let line = advice::line_number(&message, &script.name);
        let mut start = 0;
        let mut places = text.split_inclusive('\n').map(|line| {
            start += line.len();
            start - line.trim_start().len().max(1)..start - (line.len() - line.trim_end().len())
        });
        match line.and_then(|line: usize| places.nth(line.checked_sub(1)?)).filter(|place| place.start <= place.end) {
            Some(place) => Invalid::new(message).within(place),
            None => Invalid::new(message),
        }
    };
    let vm = Vm::for_script(&script).map_err(at_its_line)?;
    let declared: mlua::Table = vm.call(&vm.driver.declare, ()).map_err(at_its_line)?;
    let info = Arc::new(declaration::info(&script, &declared).map_err(|invalid| {
        let place = invalid.path.join(".");
        Invalid {
            message: tr!("{}, at `{place}`: {}", "{} の `{place}`: {}", script.name, invalid.message), ..invalid
        }
    })?);
    let has_fixed_moves = !script.asks() && declared.raw_get("moves").is_ok_and(|moves: mlua::Value| moves.is_table());
    Ok(Entry::playable((*info).clone(), move |players, rules| {
        ScriptGame::new(&script, &info, has_fixed_moves, players, rules)
    }))
}
