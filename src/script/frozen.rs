//! Settings as frozen Luau tables.

use std::sync::Arc;

use lab_engine::Value;
use mlua::{Lua, Value as Luau};

/// A setting, with its form in Luau. Cards with no copies are left out of that.
pub(crate) struct Frozen {
    value: Value,
    pub luau: Luau,
}

impl Frozen {
    /// Tables that `value` shares with `earlier` are not made again, since a deck can have thousands of cards.
    pub fn new(lua: &Lua, value: &Value, earlier: Option<Self>) -> mlua::Result<Self> {
        Ok(Self { value: value.clone(), luau: in_luau(lua, value, earlier)? })
    }

    fn entry(&self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|entry| matches!(entry, Value::Table(_)))?.clone();
        Some(Self { value, luau: self.luau.as_table()?.raw_get(key).ok()? })
    }
}

fn in_luau(lua: &Lua, value: &Value, earlier: Option<Frozen>) -> mlua::Result<Luau> {
    let table = match value {
        Value::Bool(flag) => return Ok(Luau::Boolean(*flag)),
        Value::Int(int) => return Ok(Luau::Number(*int as f64)),
        Value::Number(number) => return Ok(Luau::Number(*number)),
        Value::Text(text) => return lua.create_string(&**text).map(Luau::String),
        Value::List(items) => {
            let items = items.iter().map(|item| in_luau(lua, item, None));
            lua.create_sequence_from(items.collect::<mlua::Result<Vec<_>>>()?)?
        }
        Value::Table(entries) => {
            if let Some(Frozen { value: Value::Table(before), luau }) = &earlier
                && Arc::ptr_eq(before, entries)
            {
                return Ok(luau.clone());
            }
            let mut made = Vec::new();
            for (key, entry) in value.entries().filter(|(_, entry)| entry.get("copies") != Some(&Value::Int(0))) {
                made.push((key, in_luau(lua, entry, earlier.as_ref().and_then(|earlier| earlier.entry(key)))?));
            }
            lua.create_table_from(made)?
        }
    };
    table.set_readonly(true);
    Ok(Luau::Table(table))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_cards_that_changed_are_made_again() {
        let lua = Lua::new();
        let card = |copies| Value::table([("copies", Value::Int(copies))]);
        let ferry = card(1);
        let deck = |mills| Value::table([("ferry", ferry.clone()), ("mill", card(mills))]);
        let none = Frozen::new(&lua, &deck(0), None).unwrap();
        let first_ferry = none.entry("ferry").unwrap().luau;
        assert!(none.entry("mill").unwrap().luau.is_nil());

        let two = Frozen::new(&lua, &deck(2), Some(none)).unwrap();
        let three = Frozen::new(&lua, &deck(3), Some(two)).unwrap();
        assert_eq!(three.entry("ferry").unwrap().luau.to_pointer(), first_ferry.to_pointer());
        assert_eq!(three.entry("mill").unwrap().luau.as_table().unwrap().get::<i64>("copies").unwrap(), 3);
    }
}
