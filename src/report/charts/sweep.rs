//! Charts of a whole sweep. Their shape follows its axes.

use indexmap::IndexMap;

use super::kinds::{Chart, Colouring, Curve, HeatMap, Line, Mark, Shape};
use super::palette::{BLUE, GREY, ORANGE, RED};
use crate::engine::Value;
use crate::experiment::VariantId;
use crate::language::{local, tr};
use crate::report::view::View;
use crate::stats::Estimate;
use crate::tables::{AxisInfo, Row, Sense};
use crate::words::{counted, grouped};

/// The most values on one side of a heat map.
const MOST_LEVELS: usize = 128;
/// The most variants that are ranked by name.
const MOST_RANKED: usize = 64;

/// The rows at each value of a column: numbers in order, anything else as swept.
pub(super) fn levels<'a>(rows: &[Row<'a>], column: &str) -> IndexMap<String, Vec<Row<'a>>> {
    let mut levels: IndexMap<String, Vec<Row<'a>>> = IndexMap::new();
    for &row in rows {
        levels.entry(row.value(column).map_or(local("as written"), Value::words)).or_default().push(row);
    }
    let number = |rows: &[Row<'_>]| rows[0].number(column).unwrap_or(f64::INFINITY);
    levels.sort_by(|_, a, _, b| number(a).total_cmp(&number(b)));
    levels
}

/// The axes along which a question's variants differ.
pub(super) fn choices<'a>(view: &View<'a>, rows: &[Row<'_>]) -> Vec<&'a AxisInfo> {
    let varies = |axis: &&AxisInfo| rows.iter().any(|row| row.value(&axis.column) != rows[0].value(&axis.column));
    view.case.axes.iter().filter(varies).collect()
}

pub(super) fn basis(rows: &[Row<'_>]) -> String {
    let games = rows.iter().map(|row| row.count("games")).sum();
    tr!("{0} over {1}", "{1}で{0}", counted(games, "game"), counted(rows.len() as u64, "variant"))
}

pub(super) fn overview(view: &View<'_>) -> Option<Chart> {
    let mut rows = view.variants();
    rows.retain(|&row| view.goal_figure(row).is_some());
    if !view.has_choice() || rows.is_empty() {
        return None;
    }
    let ordered = |axis: &AxisInfo| axis.fields.is_empty() && rows.iter().all(|row| row.number(&axis.column).is_some());
    let fitted = match choices(view, &rows)[..] {
        [axis] if ordered(axis) => Some(curve(view, &rows, axis)),
        [down, across] => heat_map(view, &rows, [down, across], view.answer.recommended.as_slice()),
        _ => None,
    };
    if let Some(shape) = fitted {
        return Some(view.chart(&view.best_words(), &basis(&rows), shape));
    }
    let sign = if view.goal.sense == Sense::Maximize { -1.0 } else { 1.0 };
    rows.sort_by_cached_key(|&row| (sign * view.goal_figure(row).map_or(0.0, |figure| figure.value) * 1e9) as i128);
    if rows.len() <= MOST_RANKED {
        return Some(view.chart(&view.best_words(), &basis(&rows), view.ranking(&rows)?));
    }
    let count = |verdict| grouped(rows.iter().filter(|row| row.text("verdict") == verdict).count() as u64);
    let finding = if view.goal.column == "seat_gap" {
        let all = grouped(rows.len() as u64);
        tr!(
            "Of {all} variants, the search shows {} unfair and {} fair; {} stay undecided",
            "{all}案のうち、探索の時点で不公平が{}案、公平が{}案、判定保留が{}案です",
            count("unfair"),
            count("fair"),
            count("undecided")
        )
    } else {
        view.best_words()
    };
    let places = rows.iter().zip(1..).map(|(&row, place)| (f64::from(place), row)).collect();
    Some(view.chart(
        &finding,
        &basis(&rows),
        goal_curve(view, places, &tr!("variants, from the apparent best to the worst", "案（成績の良い順）"), false),
    ))
}

fn curve(view: &View<'_>, rows: &[Row<'_>], axis: &AxisInfo) -> Shape {
    let mut points: Vec<_> = rows.iter().filter_map(|&row| Some((row.number(&axis.column)?, row))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    goal_curve(view, points, &local(&axis.words), true)
}

fn goal_curve(view: &View<'_>, points: Vec<(f64, Row<'_>)>, x_axis: &str, mark_ties: bool) -> Shape {
    let points: Vec<(f64, Estimate, VariantId)> =
        points.into_iter().filter_map(|(x, row)| Some((x, view.goal_figure(row)?, row.variant()))).collect();
    let tied = if mark_ties { &view.answer.tied[..view.answer.tied.len().min(200)] } else { &[] };
    let roles = [
        (view.answer.baseline.as_slice(), GREY, local("baseline")),
        (tied, ORANGE, tr!("statistically tied with the recommended", "推奨案と区別できない")),
        (view.answer.recommended.as_slice(), RED, local("recommended")),
    ];
    let (mut marks, mut legend) = (Vec::new(), view.band_key());
    for (index, (variants, colour, role)) in roles.clone().into_iter().enumerate() {
        let covered = |id: &VariantId| roles[index + 1..].iter().any(|(later, _, _)| later.contains(id));
        let before = marks.len();
        let own = points.iter().filter(|(_, _, id)| variants.contains(id) && !covered(id));
        marks.extend(own.map(|&(x, estimate, _)| Mark { x, estimate, colour }));
        if marks.len() > before {
            legend.insert(0, (colour, role));
        }
    }
    Shape::Curve(Curve {
        lines: vec![Line { colour: BLUE, points: points.iter().map(|&(x, estimate, _)| (x, estimate)).collect() }],
        marks,
        x_axis: x_axis.to_owned(),
        y_axis: view.goal_axis(),
        scale: view.scale(),
        band: view.band(),
        legend,
    })
}

/// `None` when an axis is packed or too long for a grid.
fn heat_map(view: &View<'_>, rows: &[Row<'_>], axes: [&AxisInfo; 2], recommended: &[VariantId]) -> Option<Shape> {
    let [mut down, mut across] = axes.map(|axis| (axis, levels(rows, &axis.column)));
    if [&down, &across].iter().any(|(axis, levels)| !axis.fields.is_empty() || levels.len() > MOST_LEVELS) {
        return None;
    }
    // The longer axis runs down the page, where there is room for the figures.
    if across.1.len() > down.1.len() {
        std::mem::swap(&mut down, &mut across);
    }
    let columns: std::collections::HashMap<VariantId, usize> = across
        .1
        .values()
        .enumerate()
        .flat_map(|(column, rows)| rows.iter().map(move |row| (row.variant(), column)))
        .collect();
    let (mut cells, mut outlined) = (vec![vec![None; across.1.len()]; down.1.len()], Vec::new());
    for (line, rows) in down.1.values().enumerate() {
        for &row in rows {
            let column = columns[&row.variant()];
            cells[line][column] = view.goal_figure(row);
            outlined.extend(recommended.contains(&row.variant()).then_some((line, column)));
        }
    }
    Some(Shape::Heat(HeatMap {
        row_axis: local(&down.0.words),
        column_axis: tr!(
            "{} (cells: {}; darker is better)",
            "{}（セルは{}、濃いほど良い）",
            local(&across.0.words),
            view.goal_words()
        ),
        rows: down.1.into_keys().collect(),
        columns: across.1.into_keys().collect(),
        cells,
        scale: view.scale(),
        colouring: if view.goal.sense == Sense::Maximize {
            Colouring::DarkerIsHigher
        } else {
            Colouring::DarkerIsLower
        },
        outlined,
    }))
}

/// A two-axis sweep across all its circumstances.
pub(super) fn case_grid(views: &[View<'_>]) -> Option<Chart> {
    let view = views.first().filter(|view| views.len() > 1 && view.has_choice())?;
    let [down, across] = &view.case.axes[..] else { return None };
    let asked = || views.iter().filter(|view| view.has_choice());
    let rows: Vec<_> = asked().flat_map(View::variants).filter(|&row| view.goal_figure(row).is_some()).collect();
    let recommended: Vec<_> = asked().filter_map(|view| view.answer.recommended).collect();
    let (circumstance, choice) = if down.per { (down, across) } else { (across, down) };
    let pick = |row: Row<'_>| {
        Some(tr!(
            "{0} at {1}",
            "{1}なら{0}",
            row.value(&choice.column)?.words(),
            row.value(&circumstance.column)?.words()
        ))
    };
    let picks: Vec<String> = asked().filter_map(View::recommended).filter_map(pick).collect();
    let finding = tr!(
        "The best {0} found, by {1}: {2}",
        "{1}ごとの最良の{0}: {2}",
        local(&choice.words),
        local(&circumstance.words),
        picks.join(", ")
    );
    let shape = heat_map(view, &rows, [down, across], &recommended).filter(|_| !picks.is_empty())?;
    Some(view.chart_about(&finding, &[&view.case.name, &view.answer.agents.join(", "), &basis(&rows)], shape))
}
