//! A slice as lines of a terminal.

use lab_report::{Scale, aligned, capitalised};
use lab_results::{Row, schema};
use lab_text::language::{local, tr};
use lab_text::words::grouped;

use super::finding::finding;
use super::view::SliceView;
use super::{names, notes};
use crate::table::{FieldKind, SliceFigure};

const MOST_ROWS: usize = 40;
/// With more figures than this side by side, each interval shrinks to a margin.
const MOST_IN_FULL: usize = 3;

pub(crate) fn lines(view: &SliceView<'_>) -> Vec<String> {
    let manifest = &view.results.manifest;
    let rows = view.rows(MOST_ROWS);
    let mut lines = vec![manifest.heading(), view.basis().join(&tr!("; ", "、")), String::new()];
    if let Some(finding) = view.charted().first().and_then(|family| finding(view, &rows, family)) {
        lines.push(tr!("{}.", "{}。", capitalised(&finding)));
    }
    lines.extend(aligned(&table(view, &rows)));
    lines.extend(view.left_out(rows.len()));
    lines.push(String::new());
    lines.extend(notes::on_reading(view));
    lines.extend(notes::on_games(view));
    lines.extend(notes::on_other_figures(view));
    lines.extend(manifest.game.caveat.as_deref().map(local));
    lines.push(String::new());
    lines
}

fn table(view: &SliceView<'_>, rows: &[Row<'_>]) -> Vec<Vec<String>> {
    let mut heading: Vec<String> = view.keys.iter().map(|key| names::of_subject(view.results, key.subject())).collect();
    heading.push(tr!("games", "ゲーム数"));
    heading.extend(view.figures.iter().map(|figure| view.figure_words(figure)));
    let mut table = vec![heading];
    for &row in rows {
        let mut cells: Vec<String> = view.keys.iter().map(|key| view.value_words(key, row)).collect();
        cells.push(grouped(row.get(schema::GAMES)));
        cells.extend(view.figures.iter().map(|figure| cell(row, figure, view.figures.len())));
        table.push(cells);
    }
    // A variant's words are long, so they stand only on its first row.
    if view.keys.first().is_some_and(|key| key.subject().kind == FieldKind::Variant) {
        for (pair, cells) in rows.windows(2).zip(table.iter_mut().skip(2)) {
            if pair[0].variant() == pair[1].variant() {
                cells[0].clear();
            }
        }
    }
    table
}

fn cell(row: Row<'_>, figure: &SliceFigure, side_by_side: usize) -> String {
    let scale = Scale::from(figure.unit);
    match row.get(&figure.column) {
        None => "-".to_owned(),
        Some(estimate) if side_by_side <= MOST_IN_FULL || estimate.low == estimate.high => scale.full(estimate),
        Some(estimate) => format!("{} {}", scale.value(estimate), scale.margin(estimate)),
    }
}
