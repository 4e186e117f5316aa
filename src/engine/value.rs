use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use lab_text::toml;
use serde::{Deserialize, Serialize};

/// The value of a setting. Lists and tables are shared, so a variant costs only what it changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any finite number.
    Number(f64),
    /// Text, or the name of a choice.
    Text(Arc<str>),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name, in the order they were written.
    Table(Arc<IndexMap<String, Value>>),
}

impl Value {
    /// A list of these values.
    pub fn list<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A table of these entries.
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Table(Arc::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    /// The entry `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Table(entries) => entries.get(key),
            _ => None,
        }
    }

    /// The entries of a table; none for any other value.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value)> + Clone {
        let table = if let Self::Table(entries) = self { Some(entries.iter()) } else { None };
        table.into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }

    /// The items of a list; none for any other value.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The whole number, if it is one.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(int) = self { Some(*int) } else { None }
    }

    /// The number, whole or not, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(int) => Some(*int as f64),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// As one line of TOML, to be pasted or parsed.
    pub fn to_toml(&self) -> String {
        match self {
            Self::Text(text) => toml::string(text),
            // Without a point, TOML would take it for a whole number that is too large.
            Self::Number(number) if number.abs() >= 1e15 => format!("{number:e}"),
            Self::List(items) => format!("[{}]", items.iter().map(Self::to_toml).collect::<Vec<_>>().join(", ")),
            Self::Table(entries) => {
                let entry = |(key, value): (&String, &Self)| format!("{} = {}", toml::key(key), value.to_toml());
                format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            _ => self.to_string(),
        }
    }

    /// The value for a label or a cell: as TOML, but with no quotes round text.
    pub fn words(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            Self::List(items) if items.is_empty() => "none".to_owned(),
            Self::List(items) => {
                let item = |item: &Value| match item {
                    Self::List(_) => format!("[{}]", item.words()),
                    _ => item.words(),
                };
                items.iter().map(item).collect::<Vec<_>>().join(", ")
            }
            _ => self.to_string(),
        }
    }
}

/// Seeds and fingerprints are hashes of this text, so it must not change. [`Value::to_toml`] is for people to paste.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index: usize| if index == 0 { "" } else { ", " };
        match self {
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(int) => write!(f, "{int}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", separator(index))?;
                }
                f.write_str("]")
            }
            Self::Table(entries) => {
                f.write_str("{ ")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key} = {value}", separator(index))?;
                }
                f.write_str(" }")
            }
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
