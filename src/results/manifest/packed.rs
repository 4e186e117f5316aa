//! The fields of a packed parameter.

use lab_engine::{Field, Value};
use lab_text::language::{local, tr};
use lab_text::words::seat_words;
use serde::{Deserialize, Serialize};

use crate::column::ValueColumn;

#[derive(Serialize, Deserialize)]
pub struct PackedField {
    pub group: FieldGroup,
    pub name: String,
    /// `None` if the case does not sweep it.
    pub column: Option<ValueColumn>,
    /// Whether the baseline has it set.
    pub baseline: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FieldGroup {
    /// From 1.
    Seat(usize),
    Named(String),
}

impl PackedField {
    /// "seat 1: tile".
    pub fn words(&self) -> String {
        format!("{}: {}", self.group.words(), local(&self.name))
    }

    /// "seat 1: tile", or "seat 1: no tile".
    pub fn state_words(&self, is_set: bool) -> String {
        if is_set { self.words() } else { tr!("{}: no {}", "{}: {}なし", self.group.words(), local(&self.name)) }
    }

    /// `cell` gives a variant's value in a swept column.
    pub(crate) fn is_set(&self, cell: impl Fn(&ValueColumn) -> Option<Value>) -> bool {
        self.column.as_ref().and_then(cell).map_or(self.baseline, |bit| bit == Value::Int(1))
    }
}

impl FieldGroup {
    /// A game says that a field belongs to a seat by calling its group `seat1`, `seat2` and so on.
    pub(crate) fn of(field: &Field) -> Self {
        let seat = field.group.strip_prefix("seat").and_then(|number| number.parse().ok());
        seat.map_or_else(|| Self::Named(field.group_words()), Self::Seat)
    }

    pub fn words(&self) -> String {
        match self {
            Self::Seat(seat) => seat_words(*seat),
            Self::Named(name) => local(name),
        }
    }
}
