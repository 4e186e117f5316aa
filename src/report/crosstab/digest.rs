//! All of a run's answers, laid out as tables.

use indexmap::IndexSet;
use lab_text::language::{local, tr};
use serde::Serialize;

use super::arrange::Arrangement;
use super::cell::AnswerCell;
use super::entry::{CrosstabEntry, TableDimension};
use super::notes::Note;
use super::{arrange, entry, finding, notes};
use crate::perfect_play::bears_on_the_goal;
use crate::view::View;

/// All of a run's answers.
#[derive(Serialize)]
pub(crate) struct Digest {
    /// Who played.
    pub heading: String,
    pub finding: String,
    /// How to read a cell.
    pub key: Vec<String>,
    pub tables: Vec<Crosstab>,
    /// The answers that have no place in the tables.
    pub asides: Vec<String>,
    pub notes: Vec<Note>,
    pub alarms: Vec<String>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Crosstab {
    /// What its cells share, when there are several tables.
    pub caption: String,
    pub rows: CrosstabAxis,
    pub columns: CrosstabAxis,
    /// By row, then column.
    pub cells: Vec<Vec<Option<AnswerCell>>>,
    pub finding: String,
    /// How exact the figures are that do not say so themselves.
    pub margins: Option<String>,
}

#[derive(Clone, Serialize)]
pub(crate) struct CrosstabAxis {
    /// Empty when the labels speak for themselves.
    pub title: String,
    pub labels: Vec<String>,
}

impl Digest {
    /// `None` unless the answers differ along two dimensions or more.
    pub fn of(views: &[View<'_>]) -> Option<Self> {
        let manifest = &views.first()?.results.manifest;
        // A table of the players' figures would bury the exact ones.
        if !manifest.complete
            || views.iter().any(bears_on_the_goal)
            || manifest.cases.iter().any(|case| case.has_only_english_labels)
        {
            return None;
        }
        let entries = entry::entries(views);
        let (off_grid, placed): (Vec<&CrosstabEntry<'_>>, Vec<&CrosstabEntry<'_>>) =
            entries.iter().partition(|entry| entry.off_grid);
        let arrangements = arrange::arrange(&placed)?;
        let all: Vec<_> = entries.iter().collect();
        Some(Self {
            heading: heading(views),
            finding: finding::finding(&placed),
            key: finding::key(&placed),
            tables: arrangements.iter().map(Crosstab::new).collect(),
            asides: off_grid.into_iter().map(aside).collect(),
            notes: notes::notes(&all),
            alarms: notes::alarms(views),
        })
    }
}

fn heading(views: &[View<'_>]) -> String {
    let tables: IndexSet<String> = views.iter().map(View::table_words).collect();
    let agents: IndexSet<&str> = views.iter().flat_map(|view| &view.answer.agents).map(String::as_str).collect();
    if tables.len() == 1 { tables[0].clone() } else { agents.into_iter().map(local).collect::<Vec<_>>().join(", ") }
}

fn aside(entry: &CrosstabEntry<'_>) -> String {
    let AnswerCell { lines, marks, .. } = &entry.cell;
    let figure = entry.cell.measured.as_ref().map(|measured| format!("{} ", measured.words)).unwrap_or_default();
    let said = format!("{figure}{} {marks}", lines.join(", "));
    tr!("As written ({}): {}", "元の設定（{}）: {}", entry.name, said.trim_end())
}

impl Crosstab {
    fn new(arranged: &Arrangement<'_>) -> Self {
        let entries = &arranged.entries;
        let down = arrange::levels(entries, arranged.down);
        let across = arrange::levels(entries, arranged.across);
        let mut cells = vec![vec![None; across.len()]; down.len()];
        for entry in entries {
            if let Some(row) = down.get_index_of(&entry.label(arranged.down))
                && let Some(column) = across.get_index_of(&entry.label(arranged.across))
            {
                cells[row][column] = Some(entry.cell.clone());
            }
        }
        let title = |dimension: Option<TableDimension<'_>>| {
            entries.iter().find_map(|entry| entry.title(dimension?)).unwrap_or_default()
        };
        Self {
            caption: arranged.caption.join(", "),
            rows: CrosstabAxis { title: title(arranged.down), labels: down.into_iter().collect() },
            columns: CrosstabAxis { title: title(arranged.across), labels: across.into_iter().collect() },
            cells,
            finding: finding::finding(entries),
            margins: notes::margins(entries),
        }
    }

    /// With rows and columns exchanged.
    pub fn turned(&self) -> Self {
        let column = |index: usize| self.cells.iter().map(|row| row[index].clone()).collect();
        let cells = (0..self.columns.labels.len()).map(column).collect();
        Self { rows: self.columns.clone(), columns: self.rows.clone(), cells, ..self.clone() }
    }
}
