//! What gets a cell, and where it lies along each line.

use indexmap::{IndexMap, IndexSet};
use lab_results::{Row, Sense, ValueColumn, as_written};
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::cell::{Cell, Style};
use crate::measures::aim_words;
use crate::view::View;

/// A sweep that only shows a figure gets a cell for each variant, up to this many in a run.
const MOST_SHOWN: usize = 400;

/// A way in which answers can differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Line<'a> {
    Case,
    Players,
    /// By its column.
    Axis(&'a ValueColumn),
}

/// A place along a line.
pub(super) struct Level {
    /// That of the axis.
    title: Option<String>,
    label: String,
    /// What it sorts by.
    pub number: Option<f64>,
}

/// A question, or one variant of a question that chooses nothing.
pub(super) struct Entry<'a> {
    pub view: &'a View<'a>,
    pub levels: IndexMap<Line<'a>, Level>,
    /// "easy, 3 players".
    pub name: String,
    /// Whether it is a baseline that lies outside the sweep, and so would need a row or a column to itself.
    pub off_grid: bool,
    pub cell: Cell,
}

pub(super) fn entries<'a>(views: &'a [View<'a>]) -> Vec<Entry<'a>> {
    let only_shows = |view: &View<'_>| view.goal.sense == Sense::Show;
    let shown: usize = views.iter().filter(|view| only_shows(view)).map(|view| view.answer.variants.len()).sum();
    let style = Style::of(views);
    let mut entries = Vec::new();
    for view in views {
        if only_shows(view) && shown <= MOST_SHOWN {
            entries.extend(view.variants().into_iter().map(|row| Entry::of_variant(view, row, style)));
        } else {
            entries.extend(Entry::of_question(view, style));
        }
    }
    entries
}

/// "aim 80%", for a goal that has one aim for all its figures.
pub(super) fn shared_aim(view: &View<'_>) -> Option<String> {
    let aims: IndexSet<String> = view.aims().iter().map(aim_words).collect();
    aims.first().filter(|_| aims.len() == 1).map(|aim| tr!("aim {aim}", "目標{aim}"))
}

impl<'a> Entry<'a> {
    fn of_question(view: &'a View<'a>, style: Style) -> Option<Self> {
        let off_grid = &view.results.manifest.off_grid;
        let row = view.answer.outcome().and_then(|id| view.reported(id));
        let mut levels = levels(view, view.searched(*view.answer.variants.first()?)?);
        let is_choice = |column: &ValueColumn| view.case.axes.iter().any(|axis| axis.column == *column && !axis.per);
        levels.retain(|line, _| !matches!(line, Line::Axis(column) if is_choice(column)));
        Some(Self {
            view,
            levels,
            name: view.results.question_words(view.answer),
            off_grid: view.answer.variants.iter().all(|id| off_grid.contains(id)),
            cell: Cell::new(view, row, style),
        })
    }

    fn of_variant(view: &'a View<'a>, row: Row<'a>, style: Style) -> Self {
        let parts = [local(&view.case.name), view.label(row)];
        Self {
            view,
            levels: levels(view, row),
            name: parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "),
            off_grid: view.results.manifest.off_grid.contains(&row.variant()),
            cell: Cell::new(view, Some(row), style),
        }
    }

    /// What its row or column is called. A table without that line has one, with no name.
    pub fn label(&self, line: Option<Line<'a>>) -> String {
        let Some(line) = line else { return String::new() };
        self.levels.get(&line).map_or_else(as_written, |level| level.label.clone())
    }

    pub fn title(&self, line: Line<'a>) -> Option<String> {
        self.levels.get(&line)?.title.clone()
    }
}

fn levels<'a>(view: &View<'a>, row: Row<'_>) -> IndexMap<Line<'a>, Level> {
    let name = local(&view.case.name);
    let case = shared_aim(view).map_or(name.clone(), |aim| tr!("{name} ({aim})", "{name}（{aim}）"));
    let players = view.answer.players;
    let mut levels = IndexMap::from([
        (Line::Case, Level { title: None, label: case, number: None }),
        (
            Line::Players,
            Level { title: None, label: Noun::Player.counted(players as u64), number: Some(players as f64) },
        ),
    ]);
    for axis in view.case.axes.iter().filter(|axis| !axis.is_players()) {
        let level = Level { title: Some(axis.words()), label: axis.value_words(row), number: row.number(&axis.column) };
        levels.insert(Line::Axis(&axis.column), level);
    }
    levels
}
