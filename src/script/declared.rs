//! Reads the values of a table that a script declares.

use lab_engine::{Invalid, suggest};
use lab_text::language::tr;
use mlua::{Table, Value as Luau};

/// A table of the script's with no unknown keys. It is read raw, so that no code of the script runs.
pub(crate) struct Declared<'a>(&'a Table);

/// The entries of a table, by name: Luau keeps no order.
pub(crate) fn entries(table: &Table) -> Result<Vec<(String, Luau)>, Invalid> {
    let named = table.pairs::<Luau, Luau>().flatten().map(|(key, value)| match key {
        Luau::String(name) => Ok((name.to_string_lossy(), value)),
        _ => Err(Invalid::new(tr!("each entry here needs a name", "ここの項目には、それぞれ名前が必要です"))
            .help(tr!("write {{ name = ... }}", "{{ name = ... }} の形で書いてください"))),
    });
    let mut entries = named.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

impl<'a> Declared<'a> {
    pub fn new(table: &'a Table, known: &[&str]) -> Result<Self, Invalid> {
        match entries(table)?.into_iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => {
                Err(Invalid::new(tr!("unknown key", "不明なキーです")).help(suggest(&key, known)).under(key))
            }
            None => Ok(Self(table)),
        }
    }

    pub fn get(&self, key: &str) -> Luau {
        self.0.raw_get(key).unwrap_or(Luau::Nil)
    }

    pub fn typed<T>(
        &self,
        key: &str,
        [english, japanese]: [&str; 2],
        convert: impl FnOnce(&Luau) -> Option<T>,
    ) -> Result<Option<T>, Invalid> {
        match self.get(key) {
            Luau::Nil => Ok(None),
            value => convert(&value).map(Some).ok_or_else(|| {
                Invalid::new(tr!("this must be {english}", "ここには{japanese}を書いてください")).under(key)
            }),
        }
    }

    pub fn text(&self, key: &str) -> Result<Option<String>, Invalid> {
        self.typed(key, ["text", "文字列"], |value| Some(value.as_string()?.to_string_lossy()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Invalid> {
        self.typed(key, ["a finite number", "有限の数"], |value| {
            value.as_f64().or(value.as_i64().map(|int| int as f64)).filter(|x| x.is_finite())
        })
    }

    pub fn flag(&self, key: &str) -> Result<bool, Invalid> {
        Ok(self.typed(key, ["true or false", "、true か false "], Luau::as_boolean)?.unwrap_or(false))
    }

    pub fn texts(&self, key: &str) -> Result<Vec<String>, Invalid> {
        let texts = |value: &Luau| {
            let list = value.as_table().filter(|list| list.raw_len() > 0 || list.is_empty())?;
            list.sequence_values::<Luau>().map(|item| Some(item.ok()?.as_string()?.to_string_lossy())).collect()
        };
        Ok(self.typed(key, ["a list of names", "名前のリスト"], texts)?.unwrap_or_default())
    }

    pub fn has_function(&self, key: &str) -> Result<bool, Invalid> {
        Ok(self.typed(key, ["a function", "関数"], |value| value.is_function().then_some(()))?.is_some())
    }

    pub fn require_function(&self, key: &str) -> Result<(), Invalid> {
        if self.has_function(key)? {
            Ok(())
        } else {
            Err(Invalid::new(tr!("this function is missing", "この関数がありません")).under(key))
        }
    }

    /// Reads each entry of the table under `key`.
    pub fn each<T>(&self, key: &str, read: impl Fn(&str, &Luau) -> Result<T, Invalid>) -> Result<Vec<T>, Invalid> {
        let Some(table) = self.typed(key, ["a table", "テーブル"], |value| value.as_table().cloned())? else {
            return Ok(Vec::new());
        };
        let read = |(name, value): &(String, Luau)| read(name, value).map_err(|invalid| invalid.under(name));
        entries(&table).and_then(|entries| entries.iter().map(read).collect()).map_err(|invalid| invalid.under(key))
    }

    /// Reads entries that are a function, or a table with that function under `keys[0]`.
    pub fn functions<T>(
        &self,
        key: &str,
        keys: &[&str],
        read: impl Fn(&str, Option<&Declared<'_>>) -> Result<T, Invalid>,
    ) -> Result<Vec<T>, Invalid> {
        self.each(key, |name, value| match value {
            Luau::Function(_) => read(name, None),
            Luau::Table(table) => {
                let spec = Declared::new(table, keys)?;
                spec.require_function(keys[0]).and_then(|()| read(name, Some(&spec)))
            }
            _ => Err(Invalid::new(tr!(
                "this must be a function, or a table with the function `{}`",
                "ここには関数か、関数 `{}` を持つテーブルを書いてください",
                keys[0]
            ))),
        })
    }
}
