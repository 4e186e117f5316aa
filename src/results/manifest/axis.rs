//! What an axis of a sweep changes, and what a sentence calls it.

use indexmap::IndexMap;
use lab_engine::{Field, Value};
use lab_experiment::{VariantId, is_deck, packed_fields};
use lab_text::language::Language;
use serde::{Deserialize, Serialize};

use super::{FieldGroup, PackedField};
use crate::column::{Column, ValueColumn};
use crate::frame_builder::CellType;
use crate::layout::{WideLayout, field_name};
use crate::setting::Setting;

#[derive(Serialize, Deserialize)]
pub struct AxisInfo {
    pub column: ValueColumn,
    #[serde(rename = "words")]
    english: String,
    /// Whether each value is answered separately.
    pub per: bool,
    /// The English of each of [`AxisInfo::fields`], by its column.
    #[serde(rename = "fields")]
    english_fields: IndexMap<ValueColumn, String>,
    /// The keys that lead to the setting; for a paired axis, its name alone.
    pub path: Vec<String>,
    pub(crate) kind: AxisKind,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AxisKind {
    Players,
    /// Settings that move together. The column holds the name of an option.
    Paired,
    /// The column holds the file that the deck was read from.
    Deck,
    Setting {
        /// What the text in a cell stands for, where that is no text: a list, a table, or a number among words.
        values: IndexMap<String, Value>,
    },
    /// A packed parameter or one field of it. Either way, a label gives the whole parameter.
    Packed {
        name: String,
        fields: Vec<PackedField>,
    },
}

impl AxisInfo {
    /// Whether it is `table.agents`.
    pub fn seats_agents(&self) -> bool {
        self.path == ["table", "agents"]
    }

    /// Whether it changes who plays or how, and no rule.
    pub fn is_of_agents(&self) -> bool {
        self.seats_agents() || matches!(&self.path[..], [root, _, ..] if root == "agents")
    }

    /// One for each axis of a case, or where an axis chooses cards, for each card. `variants` are those of the case.
    pub(super) fn all(layout: &WideLayout<'_>, case: usize, variants: &[VariantId]) -> Vec<Self> {
        let mut axes = Vec::new();
        for axis in &layout.plan.cases[case].space.axes {
            if axis.is_paired() {
                let column =
                    layout.swept_column(case, &axis.name).cloned().unwrap_or_else(|| Column::named(&axis.name));
                axes.push(Self::described(column, vec![axis.name.clone()], axis.per, AxisKind::Paired));
            } else {
                axes.extend(axis.paths.iter().map(|path| Self::of_setting(layout, case, path, axis.per, variants)));
            }
        }
        axes
    }

    fn of_setting(layout: &WideLayout<'_>, case: usize, path: &[String], per: bool, variants: &[VariantId]) -> Self {
        let info = layout.plan.game.info();
        let name = path.join(".");
        let column = layout.swept_column(case, &name).cloned().unwrap_or_else(|| Column::named(name));
        let parameter = &path[..path.len().min(2)];
        let kind = if let Some(fields) = packed_fields(info, parameter) {
            packed(layout, case, parameter, fields)
        } else if is_deck(info, path) {
            AxisKind::Deck
        } else if path == ["players"] {
            AxisKind::Players
        } else {
            setting(variants.iter().filter_map(|&id| layout.swept_value(id, &column)))
        };
        Self::described(column, path.to_vec(), per, kind)
    }

    pub(super) fn described(column: ValueColumn, path: Vec<String>, per: bool, kind: AxisKind) -> Self {
        let mut axis = Self { column, english: String::new(), per, english_fields: IndexMap::new(), path, kind };
        Language::stored(|| {
            axis.english = axis.words();
            axis.english_fields = axis.fields().iter().filter_map(|f| Some((f.column.clone()?, f.words()))).collect();
        });
        axis
    }

    /// The fields of the packed parameter that it sweeps whole; none for any other axis.
    pub fn fields(&self) -> &[PackedField] {
        match &self.kind {
            AxisKind::Packed { fields, .. } if self.path.len() == 2 => fields,
            _ => &[],
        }
    }

    pub fn is_players(&self) -> bool {
        matches!(self.kind, AxisKind::Players)
    }

    pub(crate) fn setting(&self) -> Setting<'_> {
        Setting::new(&self.path, matches!(self.kind, AxisKind::Packed { .. }))
    }

    /// "hero's threshold" for `agents.hero.threshold`, or in a stored file, "hero threshold".
    pub fn words(&self) -> String {
        if Language::is_for_a_reader() {
            return self.setting().words();
        }
        let below_root = if self.path.len() > 1 { &self.path[1..] } else { &self.path };
        let keys: Vec<&str> = below_root.iter().map(String::as_str).filter(|&key| key != "vars").collect();
        if keys.is_empty() { self.path.join(".") } else { keys.join(" ") }
    }
}

fn setting(values: impl Iterator<Item = Value> + Clone) -> AxisKind {
    if CellType::holding(values.clone()) != CellType::Text {
        return AxisKind::Setting { values: IndexMap::new() };
    }
    let no_text = values.filter(|value| value.as_text().is_none());
    AxisKind::Setting { values: no_text.map(|value| (value.words(), value)).collect() }
}

fn packed(layout: &WideLayout<'_>, case: usize, parameter: &[String], fields: &[Field]) -> AxisKind {
    let settings = layout.plan.cases[case].space.baseline_settings();
    let baseline = parameter.iter().try_fold(&settings, |value, key| value.get(key));
    let baseline = baseline.and_then(Value::as_int).unwrap_or(0);
    let describe = |(bit, field): (usize, &Field)| PackedField {
        group: FieldGroup::of(field),
        name: field.name.clone(),
        column: layout.swept_column(case, &field_name(parameter, field)).cloned(),
        baseline: baseline >> bit & 1 == 1,
    };
    AxisKind::Packed { name: parameter[1].clone(), fields: fields.iter().enumerate().map(describe).collect() }
}
