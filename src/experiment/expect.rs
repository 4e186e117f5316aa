//! Checks that a value is of the kind wanted, and words the refusal if it is not.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::keys::file_keys;
use crate::engine::{Invalid, Value, suggest};

/// Which half of `key = value` is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Key,
    Value,
}

/// A refusal that knows its setting's path, but not yet where that was written.
#[derive(Debug)]
pub(super) struct Mistake {
    pub invalid: Invalid,
    pub part: Part,
}

impl From<Invalid> for Mistake {
    fn from(invalid: Invalid) -> Self {
        Self { invalid, part: Part::Value }
    }
}

impl Mistake {
    /// `what` says what kind of key it should be.
    pub fn unknown_key<S: AsRef<str>>(key: &str, what: &str, known: impl IntoIterator<Item = S>) -> Self {
        let help = if file_keys().contains(&key) {
            format!("`{key}` belongs at the top of the file, above the first [section]")
        } else {
            suggest(key, known)
        };
        Self { invalid: Invalid::new(format!("unknown {what} `{key}`")).help(help).under(key), part: Part::Key }
    }

    /// Call it from the innermost key outwards.
    pub fn under(self, key: impl Display) -> Self {
        Self { invalid: self.invalid.under(key), ..self }
    }
}

pub(super) fn wrong_type(value: &Value, name: &str, expected: &str) -> Mistake {
    let found = match value {
        Value::Text(text) => format!("the text \"{text}\""),
        Value::List(_) => "a list".to_owned(),
        Value::Table(_) => "a table".to_owned(),
        scalar => format!("`{scalar}`"),
    };
    Invalid::new(format!("`{name}` must be {expected}, not {found}")).into()
}

pub(super) fn table<'a>(
    value: &'a Value,
    name: &str,
) -> Result<impl Iterator<Item = (&'a str, &'a Value)> + use<'a>, Mistake> {
    if matches!(value, Value::Table(_)) { Ok(value.entries()) } else { Err(wrong_type(value, name, "a table")) }
}

pub(super) fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value], Mistake> {
    if let Value::List(items) = value { Ok(items) } else { Err(wrong_type(value, name, "a list, in [ ]")) }
}

pub(super) fn text<'a>(value: &'a Value, name: &str) -> Result<&'a str, Mistake> {
    value.as_text().ok_or_else(|| wrong_type(value, name, "text in quotes"))
}

/// The position in `names` of this text.
pub(super) fn choice<S: AsRef<str>>(value: &Value, name: &str, names: &[S]) -> Result<usize, Mistake> {
    let text = text(value, name)?;
    let position = names.iter().position(|known| known.as_ref() == text);
    position.ok_or_else(|| Invalid::new(format!("`{name}` cannot be \"{text}\"")).help(suggest(text, names)).into())
}

pub(super) fn flag(value: &Value, name: &str) -> Result<bool, Mistake> {
    if let Value::Bool(flag) = value { Ok(*flag) } else { Err(wrong_type(value, name, "true or false")) }
}

pub(super) fn int(value: &Value, name: &str, range: &RangeInclusive<i64>) -> Result<i64, Mistake> {
    let int = value.as_int().ok_or_else(|| wrong_type(value, name, "a whole number"))?;
    within(int, name, range)
}

pub(super) fn number(value: &Value, name: &str, range: &RangeInclusive<f64>) -> Result<f64, Mistake> {
    let number = value.as_number().ok_or_else(|| wrong_type(value, name, "a number"))?;
    within(number, name, range)
}

fn within<T: PartialOrd + Display>(value: T, name: &str, range: &RangeInclusive<T>) -> Result<T, Mistake> {
    if range.contains(&value) {
        return Ok(value);
    }
    let help = format!("use a value from {} to {}", range.start(), range.end());
    Err(Invalid::new(format!("`{name}` is {value}, which is out of range")).help(help).into())
}
