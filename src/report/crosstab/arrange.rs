//! Which dimension runs down a table and which across, and how more dimensions make more tables.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::entry::{CrosstabEntry, TableDimension};

pub(super) struct Arrangement<'a> {
    /// The levels that all its entries share, where there are several tables.
    pub caption: Vec<String>,
    /// A table of a ragged run can lack a dimension.
    pub down: Option<TableDimension<'a>>,
    pub across: Option<TableDimension<'a>>,
    pub entries: Vec<&'a CrosstabEntry<'a>>,
}

/// `None` if no table would have two dimensions, or two entries would need the same cell.
pub(super) fn arrange<'a>(entries: &[&'a CrosstabEntry<'a>]) -> Option<Vec<Arrangement<'a>>> {
    if places(entries, &telling_dimensions(entries)) < entries.len() {
        return None;
    }
    let tables = tables(entries.to_vec(), Vec::new());
    tables.iter().any(|table| table.across.is_some()).then_some(tables)
}

fn tables<'a>(entries: Vec<&'a CrosstabEntry<'a>>, caption: Vec<String>) -> Vec<Arrangement<'a>> {
    let dimensions = telling_dimensions(&entries);
    if dimensions.len() <= 2 {
        return vec![Arrangement {
            caption,
            down: dimensions.first().copied(),
            across: dimensions.get(1).copied(),
            entries,
        }];
    }
    // Cases need not sweep the same axes, so they are parted first. Otherwise, the fewer tables the better.
    let rank = |&dimension: &TableDimension<'a>| (dimension != TableDimension::Case, places(&entries, &[dimension]));
    let outer = dimensions.into_iter().min_by_key(rank);
    let mut groups: IndexMap<String, Vec<&CrosstabEntry<'_>>> =
        levels(&entries, outer).into_iter().map(|label| (label, Vec::new())).collect();
    for entry in entries {
        groups.entry(entry.label(outer)).or_default().push(entry);
    }
    let mut all = Vec::new();
    for (label, group) in groups {
        let title = outer.and_then(|dimension| group[0].title(dimension));
        let own = title.map_or(label.clone(), |title| format!("{title} = {label}"));
        all.extend(tables(group, [caption.as_slice(), &[own]].concat()));
    }
    all
}

/// The dimensions that tell entries apart. One that follows from those before it does not, such as the player count
/// of cases that each have their own.
fn telling_dimensions<'a>(entries: &[&'a CrosstabEntry<'a>]) -> Vec<TableDimension<'a>> {
    let all: IndexSet<TableDimension<'a>> = entries.iter().flat_map(|entry| entry.levels.keys().copied()).collect();
    let mut telling = Vec::new();
    for dimension in all {
        let before = places(entries, &telling);
        telling.push(dimension);
        if places(entries, &telling) == before {
            telling.pop();
        }
    }
    telling
}

/// How many different places the entries take along these dimensions.
fn places<'a>(entries: &[&'a CrosstabEntry<'a>], dimensions: &[TableDimension<'a>]) -> usize {
    let place = |entry: &&CrosstabEntry<'a>| {
        dimensions.iter().map(|&dimension| entry.label(Some(dimension))).collect::<Vec<_>>()
    };
    entries.iter().map(place).collect::<HashSet<_>>().len()
}

/// The labels along a dimension: numbers in order, anything else as it was written.
pub(super) fn levels<'a>(entries: &[&'a CrosstabEntry<'a>], dimension: Option<TableDimension<'a>>) -> IndexSet<String> {
    let number = |entry: &CrosstabEntry<'a>| {
        dimension.and_then(|dimension| entry.levels.get(&dimension)?.number).unwrap_or(f64::INFINITY)
    };
    let mut sorted = entries.to_vec();
    sorted.sort_by(|a, b| number(a).total_cmp(&number(b)));
    sorted.into_iter().map(|entry| entry.label(dimension)).collect()
}
