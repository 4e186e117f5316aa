//! What gets a cell, and where it lies along each dimension.

use indexmap::{IndexMap, IndexSet};
use lab_results::{Row, Sense, ValueColumn, as_written};
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::cell::{AnswerCell, Style};
use crate::measures::target_range_words;
use crate::view::View;

/// A sweep that only shows a figure gets a cell for each variant, up to this many in a run.
const MOST_SHOWN: usize = 400;

/// A way in which answers can differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TableDimension<'a> {
    Case,
    Players,
    /// By its column.
    Axis(&'a ValueColumn),
}

/// A place along a dimension.
pub(super) struct DimensionLevel {
    /// That of the axis.
    title: Option<String>,
    label: String,
    /// What it sorts by.
    pub number: Option<f64>,
}

/// A question, or one variant of a question that chooses nothing.
pub(super) struct CrosstabEntry<'a> {
    pub view: &'a View<'a>,
    pub levels: IndexMap<TableDimension<'a>, DimensionLevel>,
    /// "easy, 3 players".
    pub name: String,
    /// Whether it is a baseline that lies outside the sweep, and so would need a row or a column to itself.
    pub off_grid: bool,
    pub cell: AnswerCell,
}

pub(super) fn entries<'a>(views: &'a [View<'a>]) -> Vec<CrosstabEntry<'a>> {
    let only_shows = |view: &View<'_>| view.goal.sense == Sense::Show;
    let shown: usize = views.iter().filter(|view| only_shows(view)).map(|view| view.answer.variants.len()).sum();
    let style = Style::of(views);
    let mut entries = Vec::new();
    for view in views {
        if only_shows(view) && shown <= MOST_SHOWN {
            entries.extend(view.variants().into_iter().map(|row| CrosstabEntry::of_variant(view, row, style)));
        } else {
            entries.extend(CrosstabEntry::of_question(view, style));
        }
    }
    entries
}

/// "aim 80%", for a goal that has one aim for all its figures.
pub(super) fn shared_target(view: &View<'_>) -> Option<String> {
    let target_ranges: IndexSet<String> = view.target_ranges().iter().map(target_range_words).collect();
    target_ranges
        .first()
        .filter(|_| target_ranges.len() == 1)
        .map(|target_range| tr!("aim {target_range}", "目標{target_range}"))
}

impl<'a> CrosstabEntry<'a> {
    fn of_question(view: &'a View<'a>, style: Style) -> Option<Self> {
        let off_grid = &view.results.manifest.off_grid;
        let row = view.answer.outcome().and_then(|id| view.reported(id));
        let mut levels = levels(view, view.searched(*view.answer.variants.first()?)?);
        let is_choice = |column: &ValueColumn| view.case.axes.iter().any(|axis| axis.column == *column && !axis.per);
        levels.retain(|dimension, _| !matches!(dimension, TableDimension::Axis(column) if is_choice(column)));
        Some(Self {
            view,
            levels,
            name: view.results.question_words(view.answer),
            off_grid: view.answer.variants.iter().all(|id| off_grid.contains(id)),
            cell: AnswerCell::new(view, row, style),
        })
    }

    fn of_variant(view: &'a View<'a>, row: Row<'a>, style: Style) -> Self {
        let parts = [local(&view.case.name), view.label(row)];
        Self {
            view,
            levels: levels(view, row),
            name: parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "),
            off_grid: view.results.manifest.off_grid.contains(&row.variant()),
            cell: AnswerCell::new(view, Some(row), style),
        }
    }

    /// What its row or column is called. A table without that dimension has one, with no name.
    pub fn label(&self, dimension: Option<TableDimension<'a>>) -> String {
        let Some(dimension) = dimension else { return String::new() };
        self.levels.get(&dimension).map_or_else(as_written, |level| level.label.clone())
    }

    pub fn title(&self, dimension: TableDimension<'a>) -> Option<String> {
        self.levels.get(&dimension)?.title.clone()
    }
}

fn levels<'a>(view: &View<'a>, row: Row<'_>) -> IndexMap<TableDimension<'a>, DimensionLevel> {
    let name = local(&view.case.name);
    let case = shared_target(view)
        .map_or(name.clone(), |target_range| tr!("{name} ({target_range})", "{name}（{target_range}）"));
    let players = view.answer.players;
    let mut levels = IndexMap::from([
        (TableDimension::Case, DimensionLevel { title: None, label: case, number: None }),
        (
            TableDimension::Players,
            DimensionLevel { title: None, label: Noun::Player.counted(players as u64), number: Some(players as f64) },
        ),
    ]);
    for axis in view.case.axes.iter().filter(|axis| !axis.is_players()) {
        let level = DimensionLevel {
            title: Some(axis.words()),
            label: axis.value_words(row),
            number: row.number(&axis.column),
        };
        levels.insert(TableDimension::Axis(&axis.column), level);
    }
    levels
}
