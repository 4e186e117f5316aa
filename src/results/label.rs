//! What a variant or a question is called: typed parts, put into words last.

use indexmap::{IndexMap, IndexSet};
use lab_engine::Value;
use lab_text::language::{Language, local, tr};
use lab_text::words::Noun;

use super::Row;
use super::manifest::{AxisInfo, AxisKind, CaseInfo, PackedField, Sense};
use crate::column::{Column, ValueColumn};

/// With more choices than this, even a picture or a table gives only those that differ from the baseline.
const MOST_IN_FULL: usize = 2;

/// What stands for settings that were left alone.
pub fn as_written() -> String {
    tr!("as written", "元の設定")
}

pub(crate) enum Label<'a> {
    Variant(Vec<LabelPart<'a>>),
    Question(Vec<LabelPart<'a>>),
}

pub(crate) enum LabelPart<'a> {
    Case(&'a str),
    Players(u64),
    /// The name of an option of a paired axis, or the file of a deck; `None` for what the experiment itself has.
    Option {
        axis: &'a AxisInfo,
        name: Option<Value>,
    },
    Setting {
        axis: &'a AxisInfo,
        value: Option<Value>,
    },
    /// A setting of an optimiser's. Even a stored label gives it in short.
    Tuned {
        axis: &'a AxisInfo,
        value: Option<Value>,
    },
    /// A packed parameter, with the fields that are set.
    Packed {
        name: &'a str,
        fields: Vec<&'a PackedField>,
    },
}

impl<'a> Label<'a> {
    /// `cell` gives the variant's value in a swept column.
    pub fn of_variant(case: &'a CaseInfo, cell: impl Fn(&ValueColumn) -> Option<Value>) -> Self {
        let most_in_full = if case.goal.sense == Sense::Show { MOST_IN_FULL } else { 1 };
        Self::Variant(
            case.axes.iter().filter_map(|axis| LabelPart::worth_saying(case, axis, most_in_full, &cell)).collect(),
        )
    }

    /// `cell` gives the value of any of the question's variants in a swept column.
    pub fn of_question(case: &'a CaseInfo, players: usize, cell: impl Fn(&ValueColumn) -> Option<Value>) -> Self {
        let mut parts = Vec::new();
        if !case.name.is_empty() {
            parts.push(LabelPart::Case(&case.name));
        }
        if case.players_differ {
            parts.push(LabelPart::Players(players as u64));
        }
        parts.extend(case.axes.iter().filter(|axis| axis.per).map(|axis| LabelPart::of_axis(axis, &cell)));
        Self::Question(parts)
    }

    /// In the current language. What two parts would both say is said once.
    pub fn words(&self) -> String {
        match self {
            Self::Variant(parts) if parts.is_empty() => as_written(),
            Self::Variant(parts) => distinct(parts.iter().map(|part| part.phrases().join("; "))).join("; "),
            Self::Question(parts) => distinct(parts.iter().flat_map(LabelPart::phrases)).join(", "),
        }
    }
}

impl AxisInfo {
    /// Its value on a row of a wide table, in words and without its name.
    pub fn value_words(&self, row: Row<'_>) -> String {
        LabelPart::of_axis(self, &|column| row.get(column)).values().join("; ")
    }
}

impl CaseInfo {
    /// What a sentence calls the setting or the field in a swept column.
    pub fn setting_words(&self, column: &str) -> String {
        let mut fields = self.axes.iter().flat_map(AxisInfo::fields);
        let of_field =
            fields.find(|field| field.column.as_ref().map(Column::name) == Some(column)).map(PackedField::words);
        let of_axis = || self.axes.iter().find(|axis| axis.column.name() == column).map(|axis| axis.words());
        of_field.or_else(of_axis).unwrap_or_else(|| column.to_owned())
    }

    pub fn choices(&self) -> impl Iterator<Item = &AxisInfo> {
        self.axes.iter().filter(|axis| !axis.per)
    }

    /// Whether a variant has a name of the designer's own, which says more than its settings do.
    pub fn has_named_options(&self) -> bool {
        self.axes.iter().any(|axis| !axis.per && matches!(axis.kind, AxisKind::Paired))
    }

    /// How far a variant's numbers are from the baseline's, each as a share of itself.
    pub fn distance_moved(&self, row: Row<'_>) -> f64 {
        let moved = |axis: &AxisInfo| {
            let from = self.present(&axis.path)?.as_number()?;
            Some((row.number(&axis.column)? - from).abs() / from.abs().max(1.0))
        };
        self.axes.iter().filter(|axis| !axis.per && axis.fields().is_empty()).filter_map(moved).sum()
    }

    /// What a variant has along the axes that are choices, as briefly as can be: "rescues 14".
    pub fn choice_words(&self, row: Row<'_>) -> Vec<String> {
        let mut phrases = Vec::new();
        for axis in self.axes.iter().filter(|axis| !axis.per) {
            phrases.extend(
                LabelPart::worth_saying(self, axis, MOST_IN_FULL, &|column| row.get(column))
                    .iter()
                    .flat_map(LabelPart::phrases),
            );
        }
        distinct(phrases.into_iter())
    }
}

fn distinct(phrases: impl Iterator<Item = String>) -> Vec<String> {
    phrases.collect::<IndexSet<_>>().into_iter().collect()
}

impl<'a> LabelPart<'a> {
    fn of_axis(axis: &'a AxisInfo, cell: &impl Fn(&ValueColumn) -> Option<Value>) -> Self {
        let own = cell(&axis.column);
        match &axis.kind {
            AxisKind::Players => Self::Players(own.and_then(|players| players.as_int()).unwrap_or(0) as u64),
            AxisKind::Paired | AxisKind::Deck => Self::Option { axis, name: own },
            AxisKind::Setting { values } => {
                let typed = own.as_ref().and_then(Value::as_text).and_then(|text| values.get(text));
                Self::Setting { axis, value: typed.cloned().or(own) }
            }
            AxisKind::Packed { name, fields } => {
                Self::Packed { name, fields: fields.iter().filter(|field| field.is_set(cell)).collect() }
            }
        }
    }

    /// Of many axes, only those that differ from the baseline are. A stored label of a grid has them all.
    fn worth_saying(
        case: &CaseInfo,
        axis: &'a AxisInfo,
        most_in_full: usize,
        cell: &impl Fn(&ValueColumn) -> Option<Value>,
    ) -> Option<Self> {
        let part = Self::of_axis(axis, cell);
        let is_among_many = Language::is_for_a_reader() && case.choices().count() > most_in_full;
        if axis.per || !case.optimised && !is_among_many {
            return Some(part);
        }
        match part {
            Self::Setting { axis, value } => {
                let is_same = value.as_ref().map(Value::words) == case.present(&axis.path).map(Value::words);
                (!is_same).then_some(Self::Tuned { axis, value })
            }
            Self::Option { name: None, .. } => None,
            other => Some(other),
        }
    }

    fn phrases(&self) -> Vec<String> {
        let is_stored = !Language::is_for_a_reader();
        match self {
            Self::Option { axis, .. } | Self::Setting { axis, .. } if is_stored => {
                vec![format!("{} = {}", axis.words(), self.values().concat())]
            }
            Self::Option { axis, .. } => vec![format!("{}: {}", axis.words(), self.values().concat())],
            Self::Setting { axis, value } | Self::Tuned { axis, value } => vec![axis.setting().being(value.as_ref())],
            Self::Case(_) | Self::Players(_) | Self::Packed { .. } => self.values(),
        }
    }

    /// Its phrases without the name of their axis.
    fn values(&self) -> Vec<String> {
        match self {
            Self::Case(name) => vec![local(name)],
            Self::Players(players) => vec![Noun::Player.counted(*players)],
            Self::Option { name, .. } => vec![name.as_ref().map_or_else(as_written, |name| local(&name.words()))],
            Self::Setting { axis, value } | Self::Tuned { axis, value } => vec![value_words(axis, value.as_ref())],
            Self::Packed { name, fields } => packed_phrases(name, fields),
        }
    }
}

fn value_words(axis: &AxisInfo, value: Option<&Value>) -> String {
    if Language::is_for_a_reader() {
        return axis.setting().value_words(value);
    }
    value.map_or_else(|| "none".to_owned(), Value::words)
}

/// "seat 1: tile + ingredient" for each group that has a field set.
fn packed_phrases(name: &str, fields: &[&PackedField]) -> Vec<String> {
    if fields.is_empty() {
        return vec![tr!("no {}", "{}なし", local(name))];
    }
    let mut groups: IndexMap<String, Vec<String>> = IndexMap::new();
    for field in fields {
        groups.entry(field.group.words()).or_default().push(local(&field.name));
    }
    groups.iter().map(|(group, names)| format!("{group}: {}", names.join(" + "))).collect()
}
