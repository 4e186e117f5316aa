//! What a rulebook would call a setting, and how it would give its value.

use lab_engine::{Field, Value};
use lab_text::language::{agent_name, local, reader_name, tr};

use super::manifest::FieldGroup;

/// A list with more items than this is not given twice in one sentence.
const MOST_REPEATED: usize = 3;
/// What designers call the field that a card is bought for.
const PRICES: [&str; 5] = ["cost", "price", "コスト", "値段", "価格"];

pub(crate) struct Setting<'a> {
    pub path: &'a [String],
    pub kind: SettingKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SettingKind {
    /// How many of a card there are.
    Copies,
    CardField,
    /// A field of a packed parameter.
    Switch,
    OfAgent,
    Plain,
}

impl<'a> Setting<'a> {
    /// `is_switch` says that it is a field of a packed parameter.
    pub(crate) fn new(path: &'a [String], is_switch: bool) -> Self {
        let kind = match path {
            [root, _, _, ..] if root == "agents" => SettingKind::OfAgent,
            [_, _, _, _] if is_switch => SettingKind::Switch,
            [_, _, _, field] if field == "copies" => SettingKind::Copies,
            [_, _, _, _] => SettingKind::CardField,
            _ => SettingKind::Plain,
        };
        Self { path, kind }
    }

    /// "Stall is too cheap: raise its cost from 2 to 4", if it is the price of a card.
    pub fn repricing(&self, from: Option<&Value>, to: Option<&Value>) -> Option<String> {
        let is_price = self.kind == SettingKind::CardField && PRICES.contains(&self.path[3].to_lowercase().as_str());
        let card = self.owner().filter(|_| is_price)?;
        let name = self.name();
        let from = from?.as_number()?;
        let to = to?.as_number()?;
        Some(if to > from {
            tr!(
                "{card} is too cheap: raise its {name} from {from} to {to}",
                "{card}は安すぎます。{name}を{from}から{to}に上げる"
            )
        } else {
            tr!(
                "{card} is too dear: lower its {name} from {from} to {to}",
                "{card}は高すぎます。{name}を{from}から{to}に下げる"
            )
        })
    }

    pub fn filling(&self, sentence: &str, value: &Value) -> String {
        let parts = sentence.split("{owner}").map(|part| part.replace("{value}", &self.value_words(Some(value))));
        let words = parts.collect::<Vec<_>>().join(&self.owner().unwrap_or_default());
        if sentence.contains("{owner}") { words } else { self.owned(words) }
    }

    /// "stay once your numbers add up to 27 (now 25)". A switch has a sentence only for being on.
    pub fn in_sentence(&self, sentence: &str, from: &Value, to: &Value) -> Option<String> {
        let words = self.filling(sentence, to);
        if self.kind == SettingKind::Switch {
            return (*to == Value::Int(1)).then_some(words);
        }
        sentence
            .contains("{value}")
            .then(|| tr!("{words} (now {})", "{words}（現在は{}）", self.value_words(Some(from))))
    }

    /// The card, the seat or the agent that it belongs to.
    pub fn owner(&self) -> Option<String> {
        match self.kind {
            SettingKind::Copies | SettingKind::CardField => Some(local(&self.path[2])),
            SettingKind::Switch => Some(FieldGroup::of(&Field::new(&self.path[2], "")).words()),
            SettingKind::OfAgent => Some(agent_name(&self.path[1])),
            SettingKind::Plain => None,
        }
    }

    fn name(&self) -> String {
        let keys = match self.kind {
            SettingKind::Copies | SettingKind::CardField | SettingKind::Switch => &self.path[3..],
            SettingKind::OfAgent if self.path.len() > 3 && self.path[2] == "vars" => &self.path[3..],
            SettingKind::OfAgent => &self.path[2..],
            SettingKind::Plain => &self.path[usize::from(self.path.len() > 1)..],
        };
        reader_name(&keys.join(" ")).unwrap_or_else(|| keys.iter().map(|key| local(key)).collect::<Vec<_>>().join(" "))
    }

    fn owned(&self, words: String) -> String {
        self.owner().map_or_else(|| words.clone(), |owner| format!("{owner}: {words}"))
    }

    /// "Fox's health".
    pub fn words(&self) -> String {
        let name = self.name();
        self.owner().map_or_else(|| name.clone(), |owner| tr!("{owner}'s {name}", "{owner}の{name}"))
    }

    pub fn value_words(&self, value: Option<&Value>) -> String {
        match value {
            None => tr!("none", "なし"),
            Some(Value::List(items)) if items.is_empty() => tr!("none", "なし"),
            Some(Value::List(items)) => {
                items.iter().map(|item| self.value_words(Some(item))).collect::<Vec<_>>().join(", ")
            }
            Some(Value::Bool(true)) => tr!("on", "あり"),
            Some(Value::Bool(false)) => tr!("off", "なし"),
            Some(Value::Text(name)) if self.path == ["table", "agents"] => agent_name(name),
            Some(Value::Text(name)) => local(name),
            Some(other) => other.words(),
        }
    }

    /// "Fox: health 26".
    pub fn being(&self, value: Option<&Value>) -> String {
        let name = self.name();
        self.owned(match (self.kind, value.and_then(Value::as_int)) {
            (SettingKind::Copies, Some(0)) => tr!("left out", "使わない"),
            (SettingKind::Switch, Some(0)) => tr!("no {name}", "{name}なし"),
            (SettingKind::Switch, _) => name,
            _ if self.path == ["table", "agents"] => self.value_words(value),
            _ => format!("{name} {}", self.value_words(value)),
        })
    }

    /// "Fox: health 20 to 26".
    pub fn changing(&self, from: Option<&Value>, to: Option<&Value>) -> String {
        let name = self.name();
        let new = self.value_words(to);
        let is_short = |value: &&Value| value.items().len() <= MOST_REPEATED;
        self.owned(match (self.kind, from.filter(is_short), to) {
            (SettingKind::Copies, _, Some(Value::Int(0))) => tr!("leave it out", "使わない"),
            (SettingKind::Copies, Some(Value::Int(0)), Some(Value::Int(1))) => tr!("put it in", "加える"),
            (SettingKind::Switch, _, Some(Value::Int(0))) => tr!("take away {name}", "{name}をなくす"),
            (SettingKind::Switch, ..) => tr!("add {name}", "{name}を加える"),
            (_, Some(old), _) if old.as_number().is_some() => {
                tr!("{name} {} to {new}", "{name}を{}から{new}にする", old.words())
            }
            (_, Some(old), _) => {
                tr!("{name} from “{}” to “{new}”", "{name}を「{}」から「{new}」にする", self.value_words(Some(old)))
            }
            (_, None, _) => tr!("{name} becomes “{new}”", "{name}を「{new}」にする"),
        })
    }
}
