use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Value;

/// The most copies of one card that a deck may list.
const MAX_COPIES: i64 = 1000;

/// A setting that a game or an agent accepts.
#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub help: String,
    pub kind: Kind,
    /// `None` when the experiment file must give it, unless it is optional.
    pub default: Option<Value>,
    pub is_optional: bool,
}

/// Which values a [`Param`] takes.
#[derive(Clone, Debug)]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Int(RangeInclusive<i64>),
    /// Any number.
    Number(RangeInclusive<f64>),
    /// One of these names.
    Choice(Vec<String>),
    /// Any text.
    Text,
    /// A list of one kind of value, with a length in the range.
    List(Box<Kind>, RangeInclusive<usize>),
    /// Values of one kind under names of the user's own.
    Named(Box<Kind>),
    /// Cards by name, each with these fields.
    Deck(Vec<Param>),
    /// A whole number made of these on-or-off fields, the first in the lowest bit.
    Packed(Vec<Field>),
    /// Another agent of the experiment, by name or by kind.
    Agent,
}

impl Kind {
    /// One of these names.
    pub fn choice(names: &[&str]) -> Self {
        Self::Choice(names.iter().map(|&name| name.to_owned()).collect())
    }

    /// A list of this kind, with a length in the range.
    #[must_use]
    pub fn list(self, length: RangeInclusive<usize>) -> Self {
        Self::List(Box::new(self), length)
    }
}

/// One bit of a packed parameter, set as `PARAM.GROUP.NAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub group: String,
    pub name: String,
}

impl Field {
    /// The field `GROUP.NAME`, such as `seat1.tile`.
    pub fn new(group: impl Into<String>, name: impl Into<String>) -> Self {
        Self { group: group.into(), name: name.into() }
    }

    /// The group as people write it: "seat 1" for `seat1`.
    pub fn group_words(&self) -> String {
        let stem = self.group.trim_end_matches(|c: char| c.is_ascii_digit());
        format!("{stem} {}", &self.group[stem.len()..]).trim().to_owned()
    }
}

impl Param {
    /// A parameter with no default.
    pub fn required(name: &str, kind: Kind, help: &str) -> Self {
        Self { name: name.to_owned(), help: help.to_owned(), kind, default: None, is_optional: false }
    }

    /// One that is absent until it is given. So it can be added to a kind without changing what names its stored games.
    pub fn optional(name: &str, kind: Kind, help: &str) -> Self {
        Self { is_optional: true, ..Self::required(name, kind, help) }
    }

    /// A parameter of any kind.
    pub fn new(name: &str, kind: Kind, default: impl Into<Value>, help: &str) -> Self {
        Self { default: Some(default.into()), ..Self::required(name, kind, help) }
    }

    /// `true` or `false`.
    pub fn flag(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, Kind::Flag, default, help)
    }

    /// A whole number.
    pub fn int(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self::new(name, Kind::Int(range), default, help)
    }

    /// Any number.
    pub fn number(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(name, Kind::Number(range), default, help)
    }

    /// One of `names`; the first is the default.
    pub fn choice(name: &str, names: &[&str], help: &str) -> Self {
        Self::new(name, Kind::choice(names), names[0], help)
    }

    /// A deck. Each card is a table of `fields`, and also has `copies`, 1 unless it says otherwise.
    pub fn deck(
        name: &str,
        mut fields: Vec<Param>,
        cards: impl IntoIterator<Item = (String, Value)>,
        help: &str,
    ) -> Self {
        fields.push(Self::int("copies", 1, 0..=MAX_COPIES, "how many are in the deck"));
        let complete = |card: Value| {
            Value::table(fields.iter().filter_map(|field| {
                let value = card.get(&field.name).or(field.default.as_ref())?;
                Some((field.name.clone(), value.clone()))
            }))
        };
        let default = Value::table(cards.into_iter().map(|(name, card)| (name, complete(card))));
        Self::new(name, Kind::Deck(fields), default, help)
    }
}

/// The checked values of a list of [`Param`]s.
///
/// # Panics
/// Each getter panics on a name that was not declared with that kind. No experiment file can cause
/// this: it is a slip in the game's code, and its first test finds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(pub Value);

impl Settings {
    /// Every parameter at its default.
    pub fn defaults(params: &[Param]) -> Self {
        let entry = |param: &Param| Some((param.name.clone(), param.default.clone()?));
        Self(Value::table(params.iter().filter_map(entry)))
    }

    /// These settings with one changed, unchecked. It is for tests of rules.
    #[must_use]
    pub fn with(&self, name: &str, value: impl Into<Value>) -> Self {
        let kept = self.0.entries().map(|(key, value)| (key, value.clone()));
        Self(Value::table(kept.chain([(name, value.into())])))
    }

    /// A value of any kind.
    pub fn value(&self, name: &str) -> &Value {
        self.typed(name, Some)
    }

    fn typed<'a, T>(&'a self, name: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> T {
        let value = self.0.get(name).and_then(convert);
        value.unwrap_or_else(|| panic!("`{name}` is not declared as a parameter of this kind"))
    }

    /// A flag.
    pub fn flag(&self, name: &str) -> bool {
        self.typed(name, |value| if let Value::Bool(flag) = value { Some(*flag) } else { None })
    }

    /// A whole number, as any type that holds its declared range.
    pub fn int<T: TryFrom<i64>>(&self, name: &str) -> T {
        self.typed(name, |value| value.as_int()?.try_into().ok())
    }

    /// A number.
    pub fn number(&self, name: &str) -> f64 {
        self.typed(name, Value::as_number)
    }

    /// Text, or the name of a choice.
    pub fn text(&self, name: &str) -> &str {
        self.typed(name, Value::as_text)
    }

    /// A list of text or of choices.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.value(name).items().iter().filter_map(Value::as_text)
    }

    /// The cards of a deck that have at least one copy, by name.
    pub fn cards(&self, deck: &str) -> impl Iterator<Item = (&str, Settings)> {
        let cards = self.value(deck).entries().map(|(name, card)| (name, Self(card.clone())));
        cards.filter(|(_, card)| card.int::<usize>("copies") > 0)
    }
}
