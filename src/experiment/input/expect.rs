//! Checks that a value is of the kind wanted, and words the refusal if it is not.

use std::fmt::Display;
use std::ops::RangeInclusive;

use lab_engine::{Invalid, Value, suggest};
use lab_text::language::tr;
use lab_text::words::write_as_fraction;

use super::keys::file_keys;

/// Which half of `key = value` is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyOrValue {
    Key,
    Value,
}

/// A refusal that knows its setting's path, but not yet where that was written.
#[derive(Debug)]
pub(crate) struct SettingError {
    pub invalid: Invalid,
    pub part: KeyOrValue,
}

impl From<Invalid> for SettingError {
    fn from(invalid: Invalid) -> Self {
        Self { invalid, part: KeyOrValue::Value }
    }
}

/// What a key was meant to name.
#[derive(Clone, Copy)]
pub(crate) enum KeyKind<'a> {
    Key,
    Column,
    Rule,
    Field,
    CardField,
    /// A setting of this kind of agent.
    SettingOf(&'a str),
}

impl KeyKind<'_> {
    fn unknown(self, key: &str) -> String {
        match self {
            Self::Key => tr!("unknown key `{key}`", "`{key}` というキーはここでは使えません"),
            Self::Column => tr!("unknown column `{key}`", "`{key}` という列は結果にありません"),
            Self::Rule => tr!("unknown rule `{key}`", "`{key}` というルールはありません"),
            Self::Field => tr!("unknown field `{key}`", "`{key}` という項目はありません"),
            Self::CardField => tr!("unknown card field `{key}`", "カードに `{key}` という項目はありません"),
            Self::SettingOf(kind) => {
                tr!("unknown `{kind}` setting `{key}`", "`{kind}` に `{key}` という設定はありません")
            }
        }
    }
}

/// What a value should have been.
#[derive(Clone, Copy)]
pub(crate) enum ExpectedType {
    Table,
    List,
    ListOrRange,
    Text,
    Flag,
    Int,
    Number,
}

impl ExpectedType {
    fn words(self) -> String {
        match self {
            Self::Table => tr!("a table", "テーブル（キーと値の組）"),
            Self::List => tr!("a list, in [ ]", "角かっこ [ ] で囲んだリスト"),
            Self::ListOrRange => tr!("a list of values or a range", "値のリストか範囲"),
            Self::Text => tr!("text in quotes", "引用符で囲んだ文字列"),
            Self::Flag => tr!("true or false", "真偽値（true か false）"),
            Self::Int => tr!("a whole number", "整数"),
            Self::Number => tr!("a number", "数"),
        }
    }
}

impl SettingError {
    /// `what` says what kind of key it should be.
    pub fn unknown_key<S: AsRef<str>>(key: &str, what: KeyKind<'_>, known: impl IntoIterator<Item = S>) -> Self {
        let help = if file_keys().contains(&key) {
            tr!(
                "`{key}` belongs at the top of the file, above the first [section]",
                "`{key}` はファイルの先頭、最初の [セクション] より上に書いてください"
            )
        } else {
            suggest(key, known)
        };
        Self { invalid: Invalid::new(what.unknown(key)).help(help).under(key), part: KeyOrValue::Key }
    }

    /// Call it from the innermost key outwards.
    pub fn under(self, key: impl Display) -> Self {
        Self { invalid: self.invalid.under(key), ..self }
    }
}

pub(crate) fn wrong_type(value: &Value, name: &str, expected: ExpectedType) -> SettingError {
    let found = match value {
        Value::Text(text) => tr!("the text \"{text}\"", "文字列 \"{text}\""),
        Value::List(_) => tr!("a list", "リスト"),
        Value::Table(_) => tr!("a table", "テーブル"),
        scalar => format!("`{scalar}`"),
    };
    Invalid::new(tr!(
        "`{name}` must be {expected}, not {found}",
        "`{name}` には{expected}を指定してください。今の値: {found}",
        expected = expected.words()
    ))
    .into()
}

pub(crate) fn table<'a>(
    value: &'a Value,
    name: &str,
) -> Result<impl Iterator<Item = (&'a str, &'a Value)> + use<'a>, SettingError> {
    if matches!(value, Value::Table(_)) {
        Ok(value.entries())
    } else {
        Err(wrong_type(value, name, ExpectedType::Table))
    }
}

pub(crate) fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value], SettingError> {
    if let Value::List(items) = value { Ok(items) } else { Err(wrong_type(value, name, ExpectedType::List)) }
}

pub(crate) fn text<'a>(value: &'a Value, name: &str) -> Result<&'a str, SettingError> {
    value.as_text().ok_or_else(|| wrong_type(value, name, ExpectedType::Text))
}

/// The position in `names` of this text.
pub(crate) fn choice<S: AsRef<str>>(value: &Value, name: &str, names: &[S]) -> Result<usize, SettingError> {
    let text = text(value, name)?;
    let position = names.iter().position(|known| known.as_ref() == text);
    position.ok_or_else(|| {
        Invalid::new(tr!("`{name}` cannot be \"{text}\"", "`{name}` に \"{text}\" は指定できません"))
            .help(suggest(text, names))
            .into()
    })
}

pub(crate) fn flag(value: &Value, name: &str) -> Result<bool, SettingError> {
    if let Value::Bool(flag) = value { Ok(*flag) } else { Err(wrong_type(value, name, ExpectedType::Flag)) }
}

pub(crate) fn int(value: &Value, name: &str, range: &RangeInclusive<i64>) -> Result<i64, SettingError> {
    let int = value.as_int().ok_or_else(|| wrong_type(value, name, ExpectedType::Int))?;
    within(int, name, range)
}

pub(crate) fn number(value: &Value, name: &str, range: &RangeInclusive<f64>) -> Result<f64, SettingError> {
    let number = value.as_number().ok_or_else(|| wrong_type(value, name, ExpectedType::Number))?;
    within(number, name, range).map_err(|error| {
        // A setting that stops at 1 is a rate or a chance.
        let is_percentage = *range == (0.0..=1.0) && (1.0..=100.0).contains(&number);
        let (true, Some(help)) = (is_percentage, error.invalid.help.clone()) else { return error };
        error.invalid.help(tr!("{help}: {}", "{help}。{}", write_as_fraction(number))).into()
    })
}

fn within<T: PartialOrd + Display>(value: T, name: &str, range: &RangeInclusive<T>) -> Result<T, SettingError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let help = tr!("use a value from {} to {}", "{} から {} までの値にしてください", range.start(), range.end());
    Err(Invalid::new(tr!("`{name}` is {value}, which is out of range", "`{name}` の値 {value} は範囲外です"))
        .help(help)
        .into())
}
