//! Charts of a whole sweep. Their shape follows its axes.

use std::collections::HashMap;

use indexmap::IndexMap;
use lab_experiment::VariantId;
use lab_results::{AxisInfo, Row, Sense, ValueColumn, as_written, schema};
use lab_stats::{Estimate, Verdict};
use lab_text::language::{local, tr};
use lab_text::words::{Noun, grouped};

use super::kinds::{Chart, Curve, CurveLine, Dot, DotRow, Dots, HeatMap, Mark, Region, Shape};
use super::palette::{self, BLUE, GREY, INK, ORANGE, RED};
use super::plotted::Plotted;
use crate::terms::Role;
use crate::view::View;

/// The most values on one side of a heat map.
const MOST_LEVELS: usize = 128;
/// The most variants that are ranked by name.
const MOST_RANKED: usize = 64;
/// The most tied variants that a curve marks.
const MOST_MARKED: usize = 200;

/// The rows at each value of a column: numbers in order, anything else as swept.
pub(super) fn levels<'a>(rows: &[Row<'a>], column: &ValueColumn) -> IndexMap<String, Vec<Row<'a>>> {
    let mut levels: IndexMap<String, Vec<Row<'a>>> = IndexMap::new();
    for &row in rows {
        levels.entry(row.get(column).map_or_else(as_written, |value| local(&value.words()))).or_default().push(row);
    }
    let number = |rows: &[Row<'_>]| rows[0].number(column).unwrap_or(f64::INFINITY);
    levels.sort_by(|_, a, _, b| number(a).total_cmp(&number(b)));
    levels
}

/// The axes along which a question's variants differ.
pub(super) fn choices<'a>(view: &View<'a>, rows: &[Row<'_>]) -> Vec<&'a AxisInfo> {
    let varies = |axis: &&AxisInfo| rows.iter().any(|row| row.get(&axis.column) != rows[0].get(&axis.column));
    view.case.axes.iter().filter(varies).collect()
}

pub(super) fn basis(rows: &[Row<'_>]) -> String {
    let games = rows.iter().map(|row| row.get(schema::GAMES)).sum();
    tr!("{0} over {1}", "{1}で{0}", Noun::Game.counted(games), Noun::Variant.counted(rows.len() as u64))
}

pub(super) fn overview(view: &View<'_>) -> Option<Chart> {
    let plotted = Plotted::new(view);
    let only_shows = view.goal.sense == Sense::Show;
    // With nothing to beat, a baseline outside the sweep would only add a row and a column of blanks.
    let mut rows = if only_shows { view.grid_variants() } else { view.variants() };
    rows.retain(|&row| view.goal_figure(row).is_some());
    // The few variants that an optimiser tried are no picture of a space of many axes.
    if !view.has_choice() || rows.is_empty() || view.case.optimised && choices(view, &rows).len() > 2 {
        return None;
    }
    let ordered =
        |axis: &AxisInfo| axis.fields().is_empty() && rows.iter().all(|row| row.number(&axis.column).is_some());
    let fitted = match choices(view, &rows)[..] {
        [axis] if ordered(axis) => Some(curve(view, &rows, axis)),
        [down, across] => heat_map(view, &rows, [down, across], view.answer.recommended.as_slice()),
        _ => None,
    };
    if let Some(shape) = fitted {
        return Some(view.chart(&plotted.finding(&rows), &basis(&rows), shape));
    }
    let sign = if only_shows || view.goal.sense == Sense::Maximize { -1.0 } else { 1.0 };
    rows.sort_by_cached_key(|&row| (sign * view.goal_figure(row).map_or(0.0, |figure| figure.value) * 1e9) as i128);
    if rows.len() <= MOST_RANKED {
        return Some(view.chart(&plotted.finding(&rows), &basis(&rows), ranking(view, &rows)?));
    }
    // A leader counts by its fresh games, as in the table of variants.
    let verdicts: Vec<_> =
        rows.iter().map(|&row| view.reported(row.variant()).unwrap_or(row).get(schema::VERDICT)).collect();
    let count = |verdict| grouped(verdicts.iter().filter(|&&own| own == Some(verdict)).count() as u64);
    let finding = if view.is_ranked_by_verdict() {
        let all = grouped(rows.len() as u64);
        tr!(
            "Of {all} variants, {} are unfair, {} fair and {} undecided",
            "{all}案のうち、不公平が{}案、公平が{}案、判定保留が{}案です",
            count(Verdict::Unfair),
            count(Verdict::Fair),
            count(Verdict::Undecided)
        )
    } else {
        plotted.finding(&rows)
    };
    let x_axis = if only_shows || plotted.target_range.is_some() {
        rows.sort_by_cached_key(|&row| (-plotted.figure(row).map_or(0.0, |figure| figure.value) * 1e9) as i128);
        tr!("variants, from the highest to the lowest", "案（数値の大きい順）")
    } else {
        tr!("variants, from the apparent best to the worst", "案（成績の良い順）")
    };
    let places: Vec<_> = rows.iter().zip(1..).map(|(&row, place)| Placed { x: f64::from(place), row }).collect();
    Some(view.chart(&finding, &basis(&rows), goal_curve(view, &places, x_axis, &[])))
}

/// Named rows, with the figure that a sweep plots.
pub(super) fn ranking(view: &View<'_>, rows: &[Row<'_>]) -> Option<Shape> {
    let plotted = Plotted::new(view);
    let mut legend = Vec::new();
    let mut dot_rows = Vec::new();
    for &row in rows {
        let role = view.role(row);
        let colour = palette::of_role(role);
        let is_plain = role == Role::Other && view.goal.sense == Sense::Show;
        if !is_plain && !legend.contains(&(colour, role.words())) {
            legend.push((colour, role.words()));
        }
        let Some(estimate) = plotted.figure(row) else { continue };
        let dots = vec![Dot { estimate, colour }];
        dot_rows.push(DotRow { label: view.label(row), strong: role == Role::Recommended, dots });
    }
    legend.extend(plotted.band_key());
    (!dot_rows.is_empty()).then(|| {
        Shape::Dots(Dots {
            rows: dot_rows,
            axis: plotted.axis(),
            scale: plotted.scale(),
            band: plotted.band(),
            reference: plotted.target_range.and_then(|target_range| target_range.target),
            legend,
        })
    })
}

/// A variant at its place along a curve.
struct Placed<'a> {
    x: f64,
    row: Row<'a>,
}

fn curve(view: &View<'_>, rows: &[Row<'_>], axis: &AxisInfo) -> Shape {
    let mut places: Vec<_> =
        rows.iter().filter_map(|&row| Some(Placed { x: row.number(&axis.column)?, row })).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    let tied = &view.answer.tied;
    goal_curve(view, &places, axis.words(), &tied[..tied.len().min(MOST_MARKED)])
}

/// The plotted figure along `places`, with marks on the baseline, on `tied` and on the recommended variant.
fn goal_curve(view: &View<'_>, places: &[Placed<'_>], x_axis: String, tied: &[VariantId]) -> Shape {
    let role_of = |place: &Placed<'_>| match place.row.variant() {
        id if Some(id) == view.answer.recommended => Some(Role::Recommended),
        id if tied.contains(&id) => Some(Role::Tied),
        id if Some(id) == view.answer.baseline => Some(Role::Baseline),
        _ => None,
    };
    let marked: Vec<_> = places.iter().filter(|place| role_of(place).is_some()).collect();
    let mut marks = Vec::new();
    let plotted = Plotted::new(view);
    let mut legend = plotted.band_key();
    // Later marks are drawn over earlier ones.
    for (role, colour, key) in [
        (Role::Baseline, GREY, Role::Baseline.words()),
        (Role::Tied, ORANGE, tr!("statistically tied with the recommended", "推奨案と区別できない")),
        (Role::Recommended, RED, Role::Recommended.words()),
    ] {
        let before = marks.len();
        for place in marked.iter().filter(|place| role_of(place) == Some(role)) {
            marks.extend(plotted.figure(place.row).map(|estimate| Mark { x: place.x, estimate, colour }));
        }
        if marks.len() > before {
            legend.insert(0, (colour, key));
        }
    }
    let mut lines = Vec::new();
    if let Some(target) = plotted.target_range.and_then(|target_range| target_range.target) {
        let ends = places.first().into_iter().chain(places.last());
        lines.push(CurveLine { colour: INK, points: ends.map(|end| (end.x, Estimate::exactly(target))).collect() });
        legend.push((INK, tr!("line: the aim", "線: 目標")));
    }
    let points = places.iter().filter_map(|place| Some((place.x, plotted.figure(place.row)?)));
    lines.push(CurveLine { colour: BLUE, points: points.collect() });
    Shape::Curve(Curve {
        lines,
        marks,
        x_axis,
        y_axis: plotted.axis(),
        scale: plotted.scale(),
        band: plotted.band(),
        legend,
    })
}

/// One side of a heat map.
struct HeatAxis<'a> {
    axis: &'a AxisInfo,
    levels: IndexMap<String, Vec<Row<'a>>>,
}

impl<'a> HeatAxis<'a> {
    /// `None` when the axis is packed or too long for a grid.
    fn new(rows: &[Row<'a>], axis: &'a AxisInfo) -> Option<Self> {
        let levels = axis.fields().is_empty().then(|| levels(rows, &axis.column))?;
        (levels.len() <= MOST_LEVELS).then_some(Self { axis, levels })
    }

    /// Each row, with the place of its level.
    fn places(&self) -> impl Iterator<Item = (Row<'a>, usize)> {
        self.levels.values().enumerate().flat_map(|(place, rows)| rows.iter().map(move |&row| (row, place)))
    }
}

fn heat_map(view: &View<'_>, rows: &[Row<'_>], axes: [&AxisInfo; 2], recommended: &[VariantId]) -> Option<Shape> {
    let plotted = Plotted::new(view);
    let mut down = HeatAxis::new(rows, axes[0])?;
    let mut across = HeatAxis::new(rows, axes[1])?;
    // The longer axis runs down the page, where there is room for the figures.
    if across.levels.len() > down.levels.len() {
        std::mem::swap(&mut down, &mut across);
    }
    let columns: HashMap<VariantId, usize> = across.places().map(|(row, column)| (row.variant(), column)).collect();
    let mut cells = vec![vec![None; across.levels.len()]; down.levels.len()];
    let mut outlined = Vec::new();
    let mut meeting = vec![vec![false; across.levels.len()]; down.levels.len()];
    for (row, line) in down.places() {
        let column = columns[&row.variant()];
        cells[line][column] = plotted.figure(row);
        meeting[line][column] = meets_goal(view, view.reported(row.variant()).unwrap_or(row));
        if recommended.contains(&row.variant()) {
            outlined.push((line, column));
        }
    }
    Some(Shape::Heat(HeatMap {
        row_axis: down.axis.words(),
        column_axis: tr!(
            "{} (cells: {}; {})",
            "{}（セルは{}、{}）",
            across.axis.words(),
            plotted.words(),
            plotted.colour_words()
        ),
        rows: down.levels.into_keys().collect(),
        columns: across.levels.into_keys().collect(),
        cells,
        scale: plotted.scale(),
        colouring: plotted.colouring(),
        outlined,
        region: region(view, meeting),
    }))
}

/// Where the goal only shows a gap, the region is that of the fair variants.
fn is_about_fairness(view: &View<'_>) -> bool {
    view.goal_side_kind() == Some(view.main_side_kind()) && !view.goal.worst_case
}

fn meets_goal(view: &View<'_>, row: Row<'_>) -> bool {
    if is_about_fairness(view) {
        return row.get(schema::VERDICT) == Some(Verdict::Fair);
    }
    view.goal_figure(row).zip(view.goal.limit()).is_some_and(|(figure, limit)| figure.high <= limit)
}

fn region(view: &View<'_>, cells: Vec<Vec<bool>>) -> Option<Region> {
    let key = match (is_about_fairness(view), cells.iter().flatten().any(|&meets| meets)) {
        (true, true) => tr!("inside the line: shown to be fair", "線の内側: 公平と確認"),
        (true, false) => tr!("no cell is shown to be fair", "公平と確認できたセルはなし"),
        (false, true) => tr!("inside the line: shown to be on goal", "線の内側: 目標どおりと確認"),
        (false, false) => tr!("no cell is shown to be on goal", "目標どおりと確認できたセルはなし"),
    };
    (is_about_fairness(view) || view.goal.limit().is_some()).then_some(Region { cells, key })
}

/// A two-axis sweep across all its circumstances.
pub(super) fn case_grid(views: &[View<'_>]) -> Option<Chart> {
    let view = views.first().filter(|view| views.len() > 1 && view.has_choice())?;
    let [down, across] = &view.case.axes[..] else { return None };
    let asked = || views.iter().filter(|view| view.has_choice());
    let recommended: Vec<_> = asked().filter_map(|view| view.answer.recommended).collect();
    // A baseline outside the sweep needs a row of its own, which it gets only by being recommended.
    let off_grid = &view.results.manifest.off_grid;
    let is_shown = |id: VariantId| recommended.contains(&id) || !off_grid.contains(&id);
    let mut rows: Vec<_> = asked().flat_map(View::variants).collect();
    rows.retain(|&row| is_shown(row.variant()) && view.goal_figure(row).is_some());
    let (circumstance, choice) = if down.per { (down, across) } else { (across, down) };
    let pick = |row: Row<'_>| {
        Some(tr!("{0} at {1}", "{1}なら{0}", row.get(&choice.column)?.words(), row.get(&circumstance.column)?.words()))
    };
    let picks: Vec<String> = asked().filter_map(View::recommended).filter_map(pick).collect();
    let finding = tr!(
        "The recommended {0}, by {1}: {2}",
        "{1}ごとの推奨の{0}: {2}",
        choice.words(),
        circumstance.words(),
        picks.join(", ")
    );
    let shape = heat_map(view, &rows, [down, across], &recommended).filter(|_| !picks.is_empty())?;
    Some(view.chart_about(&finding, &[&view.case.name, &view.agent_words(), &basis(&rows)], shape))
}
