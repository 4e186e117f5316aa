//! From the text of a script to an entry of the catalog.

use std::sync::Arc;

use lab_engine::Invalid;
use lab_sim::Entry;
use lab_text::language::tr;

use super::game::ScriptGame;
use super::source::Script;
use super::vm::Vm;
use super::{advice, declaration};

/// Runs a script's top level, and reads what it declares. A refusal points within `text` where it can.
pub fn load(name: &str, text: &str) -> Result<Entry, Invalid> {
    let script = Arc::new(Script::new(name, text));
    let at_its_line = |message: String| {
        let line = advice::line_number(&message, &script.name);
        let mut start = 0;
        let mut spans = text.split_inclusive('\n').map(|line| {
            start += line.len();
            start - line.trim_start().len().max(1)..start - (line.len() - line.trim_end().len())
        });
        match line.and_then(|line: usize| spans.nth(line.checked_sub(1)?)).filter(|span| span.start <= span.end) {
            Some(span) => Invalid::new(message).within(span),
            None => Invalid::new(message),
        }
    };
    let vm = Vm::for_script(&script).map_err(at_its_line)?;
    let declared: mlua::Table = vm.call(&vm.driver.declare, ()).map_err(at_its_line)?;
    let info = Arc::new(declaration::info(&script, &declared).map_err(|invalid| {
        let path = invalid.path.join(".");
        Invalid { message: tr!("{}, at `{path}`: {}", "{} の `{path}`: {}", script.name, invalid.message), ..invalid }
    })?);
    let has_fixed_moves = !script.asks() && declared.raw_get("moves").is_ok_and(|moves: mlua::Value| moves.is_table());
    Ok(Entry::playable((*info).clone(), move |players, rules| {
        ScriptGame::new(&script, &info, has_fixed_moves, players, rules)
    }))
}
