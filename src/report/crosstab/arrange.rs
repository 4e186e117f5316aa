//! Which line runs down a table and which across, and how more lines make more tables.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::entry::{Entry, Line};

pub(super) struct Arrangement<'a> {
    /// The levels that all its entries share, where there are several tables.
    pub caption: Vec<String>,
    /// A table of a ragged run can lack a line.
    pub down: Option<Line<'a>>,
    pub across: Option<Line<'a>>,
    pub entries: Vec<&'a Entry<'a>>,
}

/// `None` if no table would have two lines, or two entries would need the same cell.
pub(super) fn arrange<'a>(entries: &[&'a Entry<'a>]) -> Option<Vec<Arrangement<'a>>> {
    if places(entries, &telling_lines(entries)) < entries.len() {
        return None;
    }
    let tables = tables(entries.to_vec(), Vec::new());
    tables.iter().any(|table| table.across.is_some()).then_some(tables)
}

fn tables<'a>(entries: Vec<&'a Entry<'a>>, caption: Vec<String>) -> Vec<Arrangement<'a>> {
    let lines = telling_lines(&entries);
    if lines.len() <= 2 {
        return vec![Arrangement { caption, down: lines.first().copied(), across: lines.get(1).copied(), entries }];
    }
    // Cases need not sweep the same axes, so they are parted first. Otherwise, the fewer tables the better.
    let rank = |&line: &Line<'a>| (line != Line::Case, places(&entries, &[line]));
    let outer = lines.into_iter().min_by_key(rank);
    let mut groups: IndexMap<String, Vec<&Entry<'_>>> =
        levels(&entries, outer).into_iter().map(|label| (label, Vec::new())).collect();
    for entry in entries {
        groups.entry(entry.label(outer)).or_default().push(entry);
    }
    let mut all = Vec::new();
    for (label, group) in groups {
        let title = outer.and_then(|line| group[0].title(line));
        let own = title.map_or(label.clone(), |title| format!("{title} = {label}"));
        all.extend(tables(group, [caption.as_slice(), &[own]].concat()));
    }
    all
}

/// The lines that tell entries apart. One that follows from those before it does not, such as the player count
/// of cases that each have their own.
fn telling_lines<'a>(entries: &[&'a Entry<'a>]) -> Vec<Line<'a>> {
    let all: IndexSet<Line<'a>> = entries.iter().flat_map(|entry| entry.levels.keys().copied()).collect();
    let mut telling = Vec::new();
    for line in all {
        let before = places(entries, &telling);
        telling.push(line);
        if places(entries, &telling) == before {
            telling.pop();
        }
    }
    telling
}

/// How many different places the entries take along these lines.
fn places<'a>(entries: &[&'a Entry<'a>], lines: &[Line<'a>]) -> usize {
    let place = |entry: &&Entry<'a>| lines.iter().map(|&line| entry.label(Some(line))).collect::<Vec<_>>();
    entries.iter().map(place).collect::<HashSet<_>>().len()
}

/// The labels along a line: numbers in order, anything else as it was written.
pub(super) fn levels<'a>(entries: &[&'a Entry<'a>], line: Option<Line<'a>>) -> IndexSet<String> {
    let number = |entry: &Entry<'a>| line.and_then(|line| entry.levels.get(&line)?.number).unwrap_or(f64::INFINITY);
    let mut sorted = entries.to_vec();
    sorted.sort_by(|a, b| number(a).total_cmp(&number(b)));
    sorted.into_iter().map(|entry| entry.label(line)).collect()
}
