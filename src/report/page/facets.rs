//! The settings that a reader can filter the table of variants by.

use indexmap::{IndexMap, IndexSet};
use lab_results::{AxisInfo, PackedField, Results, Row, ValueColumn};
use lab_text::language::{local, tr};
use serde::Serialize;

use super::row::VariantRow;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Facet {
    /// For each row, the place of its value among `values`.
    Choice {
        name: String,
        values: Vec<String>,
        rows: Vec<usize>,
        /// What the word filter finds each value by, where a row's settings do not spell it out.
        phrases: Vec<Vec<String>>,
    },
    Range {
        name: String,
        rows: Vec<Option<f64>>,
    },
}

/// Those that differ among the rows.
pub(super) fn facets(results: &Results, entries: &[VariantRow<'_>]) -> Vec<Facet> {
    let mut facets = Vec::from_iter(choice(tr!("case", "ケース"), entries, |entry| local(&entry.view.case.name)));
    let axes = results.manifest.cases.iter().flat_map(|case| &case.axes);
    let axes: IndexMap<&ValueColumn, &AxisInfo> = axes.map(|axis| (&axis.column, axis)).collect();
    for axis in axes.into_values() {
        if axis.fields().is_empty() {
            let by_words = || choice(axis.words(), entries, |entry| axis.value_words(entry.row));
            facets.extend(range(axis.words(), entries, |row| row.number(&axis.column)).or_else(by_words));
        }
        for group in axis.fields().chunk_by(|a, b| a.group.words() == b.group.words()) {
            facets.extend(of_group(axis, group, entries));
        }
    }
    let changes = results.manifest.changes_column.as_ref();
    facets.extend(changes.and_then(|column| {
        range(tr!("number of changes", "変更の数"), entries, |row| Some(row.get(column)? as f64))
    }));
    facets
}

/// One for the fields of a seat together, such as "no bonus", and one for each of them.
fn of_group(axis: &AxisInfo, fields: &[PackedField], entries: &[VariantRow<'_>]) -> Vec<Facet> {
    let is_set = |field: &PackedField, entry: &VariantRow<'_>| {
        field.column.as_ref().is_some_and(|column| entry.row.is_set(column))
    };
    let none = tr!("no {}", "{}なし", axis.words());
    let together = |entry: &VariantRow<'_>| {
        let names: Vec<String> =
            fields.iter().filter(|field| is_set(field, entry)).map(|field| local(&field.name)).collect();
        if names.is_empty() { none.clone() } else { names.join(" + ") }
    };
    let group = fields[0].group.words();
    let nothing =
        [none.clone(), tr!("nothing", "なし"), tr!("none", "何もなし")].map(|words| format!("{group}: {words}"));
    let mut facets =
        Vec::from_iter(choice(group, entries, together).map(|facet| facet.found_by(&none, nothing.into())));
    let yes = tr!("yes", "あり");
    for field in fields {
        let state = |entry: &VariantRow<'_>| if is_set(field, entry) { yes.clone() } else { tr!("no", "なし") };
        facets.extend(choice(field.words(), entries, state).map(|facet| facet.found_by(&yes, vec![field.words()])));
    }
    facets
}

impl Facet {
    fn found_by(mut self, value: &str, words: Vec<String>) -> Self {
        if let Self::Choice { values, phrases, .. } = &mut self {
            *phrases = values.iter().map(|own| if own == value { words.clone() } else { Vec::new() }).collect();
        }
        self
    }
}

fn choice(name: String, entries: &[VariantRow<'_>], words: impl Fn(&VariantRow<'_>) -> String) -> Option<Facet> {
    let mut values = IndexSet::new();
    let rows = entries.iter().map(|entry| values.insert_full(words(entry)).0).collect();
    (values.len() > 1).then(|| Facet::Choice { name, values: values.into_iter().collect(), rows, phrases: Vec::new() })
}

fn range(name: String, entries: &[VariantRow<'_>], number: impl Fn(Row<'_>) -> Option<f64>) -> Option<Facet> {
    let rows: Vec<Option<f64>> = entries.iter().map(|entry| number(entry.row)).collect();
    rows.iter().any(|number| *number != rows[0]).then_some(Facet::Range { name, rows })
}
