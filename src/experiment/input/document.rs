//! A TOML tree in which every key and value knows where it was written.

use std::ops::RangeInclusive;

use lab_engine::Value;
use lab_text::language::tr;
use lab_text::stray::{Stray, Syntax};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::expect::{self, ExpectedType, KeyKind, KeyOrValue, SettingError};
use super::source::{InputError, SourceFile, Span};
use crate::limits;

const TOML: Syntax = Syntax { comment: "#", quotes: &['"', '\''], joiners: &['_', '-'] };

#[derive(Clone, Debug)]
pub(crate) struct TomlNode {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Scalar(Value),
    List(Vec<TomlNode>),
    Table(Vec<TableEntry>),
}

#[derive(Clone, Debug)]
pub(crate) struct TableEntry {
    pub key: String,
    pub key_span: Span,
    pub node: TomlNode,
}

impl TableEntry {
    /// An error for a key that is not among `known`. `what` says what kind of key it should be.
    pub fn unknown<S: AsRef<str>>(&self, what: KeyKind<'_>, known: impl IntoIterator<Item = S>) -> InputError {
        self.key_span.refuse(SettingError::unknown_key(&self.key, what, known).invalid)
    }
}

impl TomlNode {
    pub fn parse(source: &SourceFile) -> Result<Self, InputError> {
        let table = DeTable::parse(source.text()).map_err(|error| syntax_error(source, &error))?;
        Self::convert(source, &Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
    }

    fn convert(source: &SourceFile, value: &Spanned<DeValue<'_>>, depth: usize) -> Result<Self, InputError> {
        let span = source.span(value.span());
        if depth > limits::KEY_DEPTH {
            return Err(span.error(tr!(
                "this is nested more than {} levels deep",
                "入れ子が{}段を超えています",
                limits::KEY_DEPTH
            )));
        }
        let child = |value| Self::convert(source, value, depth + 1);
        let data = match value.get_ref() {
            DeValue::Boolean(flag) => Data::Scalar((*flag).into()),
            DeValue::String(text) => Data::Scalar(text.as_ref().into()),
            DeValue::Integer(int) => {
                let parsed = i64::from_str_radix(int.as_str(), int.radix());
                Data::Scalar(
                    parsed.map_err(|_| span.error(tr!("this number is too large", "この数は大きすぎます")))?.into(),
                )
            }
            DeValue::Float(float) => {
                let parsed = float.as_str().parse::<f64>().ok().filter(|number| number.is_finite());
                Data::Scalar(
                    parsed
                        .ok_or_else(|| {
                            span.error(tr!("this must be a finite number", "ここには有限の数を書いてください"))
                        })?
                        .into(),
                )
            }
            DeValue::Datetime(_) => {
                return Err(span
                    .error(tr!("no setting takes a date", "日付を指定できる設定はありません"))
                    .help(tr!("put quotes round text", "文字列は引用符で囲んでください")));
            }
            DeValue::Array(items) => Data::List(items.iter().map(child).collect::<Result<_, _>>()?),
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| {
                    Ok(TableEntry {
                        key: key.get_ref().to_string(),
                        key_span: source.span(key.span()),
                        node: child(value)?,
                    })
                });
                Data::Table(entries.collect::<Result<_, InputError>>()?)
            }
        };
        Ok(Self { data, span })
    }

    pub fn empty_table(span: &Span) -> Self {
        Self { data: Data::Table(Vec::new()), span: span.clone() }
    }

    /// A value that the lab has made, as if it were written at `span`.
    pub fn of_value(value: &Value, span: &Span) -> Self {
        let entry = |(key, value): (&str, &Value)| TableEntry {
            key: key.to_owned(),
            key_span: span.clone(),
            node: Self::of_value(value, span),
        };
        let data = match value {
            Value::List(items) => Data::List(items.iter().map(|item| Self::of_value(item, span)).collect()),
            Value::Table(_) => Data::Table(value.entries().map(entry).collect()),
            scalar => Data::Scalar(scalar.clone()),
        };
        Self { data, span: span.clone() }
    }

    /// This node as the only leaf of a tree, at `path`.
    pub fn nested(self, path: &[(String, Span)]) -> Self {
        path.iter().rev().fold(self, |node, (key, key_span)| Self {
            span: key_span.clone(),
            data: Data::Table(vec![TableEntry { key: key.clone(), key_span: key_span.clone(), node }]),
        })
    }

    /// Lays `other` over this: tables merge key by key, and anything else is replaced.
    pub fn merge(&mut self, other: &Self) {
        let (Data::Table(mine), Data::Table(theirs)) = (&mut self.data, &other.data) else {
            return *self = other.clone();
        };
        for entry in theirs {
            match mine.iter_mut().find(|existing| existing.key == entry.key) {
                Some(existing) => existing.node.merge(&entry.node),
                None => mine.push(entry.clone()),
            }
        }
    }

    /// This table with each quoted path such as `"rules.bonus"` spelt out as nested keys.
    pub fn with_paths_split(&self, name: &str) -> Result<Self, InputError> {
        let mut split = Self::empty_table(&self.span);
        for entry in self.table(name)? {
            let keys = entry.key.splitn(limits::KEY_DEPTH, '.');
            let path: Vec<_> = keys.map(|key| (key.to_owned(), entry.key_span.clone())).collect();
            split.merge(&entry.node.clone().nested(&path));
        }
        Ok(split)
    }

    /// The entry `key` of a table, or the item of a list at that index.
    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.data {
            Data::Table(entries) => entries.iter().find(|entry| entry.key == key).map(|entry| &entry.node),
            Data::List(items) => items.get(key.parse::<usize>().ok()?),
            Data::Scalar(_) => None,
        }
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Scalar(value) => value.clone(),
            Data::List(items) => Value::list(items.iter().map(Self::to_value)),
            Data::Table(entries) => Value::table(entries.iter().map(|entry| (&entry.key, entry.node.to_value()))),
        }
    }

    pub fn scalar(&self) -> Option<&Value> {
        if let Data::Scalar(value) = &self.data { Some(value) } else { None }
    }

    pub fn wrong_type(&self, name: &str, expected: ExpectedType) -> InputError {
        self.span.refuse(expect::wrong_type(&self.to_value(), name, expected).invalid)
    }

    pub fn table(&self, name: &str) -> Result<&[TableEntry], InputError> {
        if let Data::Table(entries) = &self.data {
            Ok(entries)
        } else {
            Err(self.wrong_type(name, ExpectedType::Table))
        }
    }

    /// Checks that this is a table with no keys but `known`.
    pub fn allow_keys(&self, name: &str, known: &[&str]) -> Result<(), InputError> {
        let stray = self.table(name)?.iter().find(|entry| !known.contains(&entry.key.as_str()));
        stray.map_or(Ok(()), |entry| Err(entry.unknown(KeyKind::Key, known)))
    }

    pub fn list(&self, name: &str) -> Result<&[Self], InputError> {
        if let Data::List(items) = &self.data { Ok(items) } else { Err(self.wrong_type(name, ExpectedType::List)) }
    }

    pub fn text(&self, name: &str) -> Result<&str, InputError> {
        self.scalar().and_then(Value::as_text).ok_or_else(|| self.wrong_type(name, ExpectedType::Text))
    }

    /// The position in `names` of this text.
    pub fn choice<S: AsRef<str>>(&self, name: &str, names: &[S]) -> Result<usize, InputError> {
        self.placed(expect::choice(&self.to_value(), name, names))
    }

    pub fn flag(&self, name: &str) -> Result<bool, InputError> {
        self.placed(expect::flag(&self.to_value(), name))
    }

    pub fn int(&self, name: &str, range: &RangeInclusive<i64>) -> Result<i64, InputError> {
        self.placed(expect::int(&self.to_value(), name, range))
    }

    pub fn number(&self, name: &str, range: &RangeInclusive<f64>) -> Result<f64, InputError> {
        self.placed(expect::number(&self.to_value(), name, range))
    }

    /// Shows an error in this node's value at the key or value that its path leads to.
    pub fn placed<T>(&self, checked: Result<T, SettingError>) -> Result<T, InputError> {
        checked.map_err(|error| place(&[self], error, Some(&self.span)))
    }

    /// The key or the value at `path`.
    fn span_at(&self, path: &[String], part: KeyOrValue) -> Option<&Span> {
        let (last, before) = path.split_last()?;
        let parent = before.iter().try_fold(self, |node, key| node.get(key))?;
        match &parent.data {
            Data::Table(entries) if part == KeyOrValue::Key => {
                entries.iter().find(|entry| entry.key == *last).map(|entry| &entry.key_span)
            }
            _ => parent.get(last).map(|node| &node.span),
        }
    }

    /// Reads the entry `key`, if there is one.
    pub fn read<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self, &str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(|node| read(node, key)).transpose()
    }

    /// A list, whose only item may be written without the brackets.
    pub fn one_or_more(&self, name: &str) -> Result<&[Self], InputError> {
        if self.scalar().is_some() { Ok(std::slice::from_ref(self)) } else { self.list(name) }
    }

    /// The one or more texts under `key`; none if it is absent.
    pub fn texts(&self, key: &str) -> Result<Vec<String>, InputError> {
        let items = self.read(key, Self::one_or_more)?.unwrap_or_default();
        items.iter().map(|item| item.text(key).map(str::to_owned)).collect()
    }

    /// The items of the list `key`; none if it is absent.
    pub fn items(&self, key: &str) -> Result<&[Self], InputError> {
        Ok(self.read(key, Self::list)?.unwrap_or_default())
    }
}

/// Shows an error where the most of its path was last written among `layers`, or else at `otherwise`.
pub(crate) fn place(layers: &[&TomlNode], error: SettingError, otherwise: Option<&Span>) -> InputError {
    let path = &error.invalid.path;
    let last_written = |length: usize| layers.iter().rev().find_map(|layer| layer.span_at(&path[..length], error.part));
    match (1..=path.len()).rev().find_map(last_written).or(otherwise) {
        Some(span) => span.refuse(error.invalid),
        None => error.invalid.into(),
    }
}

/// A table of overrides, such as a `[[case]]`.
pub(crate) struct NamedLayer {
    pub name: Option<String>,
    pub layer: TomlNode,
}

impl NamedLayer {
    /// It may have no keys but `name` and `keys`.
    pub fn new(what: &str, node: &TomlNode, keys: &[&str]) -> Result<Self, InputError> {
        let layer = node.with_paths_split(what)?;
        layer.allow_keys(what, &[&["name"], keys].concat())?;
        Ok(Self { name: layer.read("name", TomlNode::text)?.map(str::to_owned), layer })
    }
}

fn syntax_error(source: &SourceFile, error: &toml::de::Error) -> InputError {
    let bytes = error.span().unwrap_or(0..0);
    let line_start = source.text().get(..bytes.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = source.text()[line_start..].lines().next().unwrap_or_default();
    let grouped = |digits: &[u8]| digits[1] == b',' && [0, 2, 3, 4].iter().all(|&at| digits[at].is_ascii_digit());
    let help = match TOML.first_stray(line) {
        Some(Stray::Sign(retyping)) => retyping,
        Some(Stray::Name(name)) if error.message().contains("key") => tr!(
            "a key needs quotes unless it is all A to Z, digits, _ and -: {}\"{}\"{}",
            "半角の英数字、_、- 以外を含むキーは、引用符で囲んでください: {}\"{}\"{}",
            line[..name.start].trim_start(),
            &line[name.clone()],
            &line[name.end..]
        ),
        Some(Stray::Name(name)) => {
            tr!("text needs quotes, as in \"{}\"", "文字列は \"{}\" のように引用符で囲んでください", &line[name])
        }
        None if line.as_bytes().windows(5).any(grouped) => {
            tr!(
                "write large numbers as 40000 or 40_000, with no comma",
                "大きな数はカンマを使わず、40000 か 40_000 と書いてください"
            )
        }
        None => tr!(
            "each line is `key = value` or a [section]; text needs quotes, and a key appears once",
            "各行は `キー = 値` か [セクション] の形で書きます。文字列は引用符で囲み、同じキーは1回だけ書いてください"
        ),
    };
    source
        .span(bytes)
        .error(tr!("this is not valid TOML: {}", "TOML の書き方が正しくありません（{}）", error.message()))
        .help(help)
}
