//! Charts of who sat at the table, and of how long its games ran.

use indexmap::IndexSet;
use plotters::style::RGBColor;

use super::kinds::{Chart, Colouring, Curve, Dot, DotRow, Dots, HeatMap, Line, Shape};
use super::palette::{self, BLUE, INK};
use crate::report::numbers::Scale;
use crate::report::view::View;
use crate::stats::Estimate;
use crate::tables::{Row, TableName};
use crate::words::counted;

impl View<'_> {
    /// An agent keeps its colour across all of a run's charts.
    fn agent_colour(&self, name: &str) -> RGBColor {
        let everyone: IndexSet<&str> =
            self.results.manifest.answers.iter().flat_map(|a| &a.agents).map(String::as_str).collect();
        palette::series(everyone.get_index_of(name).unwrap_or(0))
    }

    /// Which variant a chart shows, and its games.
    fn variant_basis(&self, row: Row<'_>) -> String {
        let games = counted(row.count("games"), "game");
        if self.has_choice() { format!("{} · {games}", row.text("label")) } else { games }
    }
}

/// Names the best agent only when its interval is clear of the next one's.
fn strongest(ranked: &[(&str, Estimate)]) -> Option<String> {
    let [(best, rate), (next, second), ..] = ranked else { return None };
    Some(if rate.low > second.high {
        format!("{best} wins most, {} of its games", Scale::Percent.value(*rate))
    } else {
        format!(
            "{best} ({}) and {next} ({}) are too close to call",
            Scale::Percent.value(*rate),
            Scale::Percent.value(*second)
        )
    })
}

pub(super) fn agents(view: &View<'_>) -> Option<Chart> {
    let focus = view.focus()?;
    let ranked = view.agents(focus);
    let row = |&(name, estimate): &(&str, Estimate)| DotRow {
        label: name.to_owned(),
        strong: false,
        dots: vec![Dot { estimate, colour: view.agent_colour(name) }],
    };
    let dots = Dots {
        rows: ranked.iter().map(row).collect(),
        axis: "wins over seats played, with 95% intervals".to_owned(),
        scale: Scale::Percent,
        band: None,
        reference: Some(1.0 / view.answer.players as f64),
        legend: vec![(INK, "line: an even share".to_owned())],
    };
    Some(view.chart(&strongest(&ranked)?, &view.variant_basis(focus), Shape::Dots(dots)))
}

pub(super) fn matchups(view: &View<'_>) -> Option<Chart> {
    let focus = view.searched(view.focus()?.variant())?;
    let (ranked, even) = (view.agents(focus), 1.0 / view.answer.players as f64);
    // When everyone is at every table, each column would be the same.
    if ranked.len() <= view.answer.players {
        return None;
    }
    let met: std::collections::HashMap<_, _> = (view.long(TableName::Matchups, focus.variant()).into_iter())
        .filter_map(|row| Some(((row.text("agent"), row.text("opponent")), row.estimate("win_rate")?)))
        .collect();
    let names: Vec<String> = ranked.iter().map(|(name, _)| (*name).to_owned()).collect();
    let cells: Vec<Vec<_>> =
        ranked.iter().map(|(a, _)| ranked.iter().map(|(b, _)| met.get(&(*a, *b)).copied()).collect()).collect();
    let (beaten, faced) =
        (cells[0].iter().flatten().filter(|rate| rate.low > even).count(), cells[0].iter().flatten().count());
    let (finding, axis) = if view.answer.players == 2 {
        (format!("{} is shown to beat {beaten} of its {}", names[0], counted(faced as u64, "opponent")), "against")
    } else {
        (strongest(&ranked)?, "at tables that include")
    };
    let heat = HeatMap {
        rows: names.clone(),
        columns: names,
        row_axis: "win rate (%) of".to_owned(),
        column_axis: axis.to_owned(),
        cells,
        scale: Scale::Percent,
        colouring: Colouring::Around(even),
        outlined: Vec::new(),
    };
    Some(view.chart(&finding, &view.variant_basis(focus), Shape::Heat(heat)))
}

pub(super) fn length(view: &View<'_>) -> Option<Chart> {
    let focus = view.searched(view.focus()?.variant())?;
    let baseline = view.answer.baseline.filter(|&id| id != focus.variant()).and_then(|id| view.searched(id));
    let (mut lines, mut legend) = (Vec::new(), Vec::new());
    for row in baseline.into_iter().chain([focus]) {
        let (colour, role) = if view.has_choice() { view.role(row) } else { (BLUE, "") };
        let lengths = view.long(TableName::Lengths, row.variant());
        let points = lengths.iter().filter_map(|length| Some((length.number("rounds")?, length.estimate("share")?)));
        lines.push(Line { colour, points: points.collect() });
        legend.extend(view.has_choice().then(|| (colour, format!("{role}: {}", row.text("label")))));
    }
    let (mean, median) =
        (Scale::Plain.bare(focus.estimate("rounds")?), Scale::Plain.bare(focus.estimate("median_rounds")?));
    let y_axis = "share of games, with 95% intervals".to_owned();
    let curve = Curve {
        lines,
        marks: Vec::new(),
        x_axis: "rounds".to_owned(),
        y_axis,
        scale: Scale::Percent,
        band: None,
        legend,
    };
    let finding = format!("A game lasts {mean} rounds on average; half end within {median}");
    Some(view.chart(&finding, &view.variant_basis(focus), Shape::Curve(curve)))
}

/// Each agent's win rate as the table grows, or each seat's when there is only one agent.
pub(super) fn by_table_size(views: &[View<'_>]) -> Option<Chart> {
    let mut tables: Vec<_> =
        views.iter().filter(|view| view.answer.players > 1).filter_map(|view| Some((view, view.focus()?))).collect();
    tables.sort_by_key(|(view, _)| view.answer.players);
    let (&(first, _), &(last, largest)) = (tables.first()?, tables.last()?);
    if tables.len() < 2 || tables.windows(2).any(|pair| pair[0].0.answer.players == pair[1].0.answer.players) {
        return None;
    }
    let ranked = last.agents(largest);
    let series: Vec<(String, String, RGBColor)> = if ranked.is_empty() {
        let seat = |seat: usize| (format!("seat {seat}"), format!("seat{seat}_win_rate"), palette::series(seat - 1));
        (1..=last.answer.players).map(seat).collect()
    } else {
        ranked
            .iter()
            .map(|(name, _)| ((*name).to_owned(), format!("{name}_win_rate"), last.agent_colour(name)))
            .collect()
    };
    let line = |(_, column, colour): &(String, String, RGBColor)| {
        let point = |(view, row): &(&View<'_>, Row<'_>)| {
            let (rate, players) = (row.estimate(column)?, view.answer.players as f64);
            Some((
                players,
                Estimate { value: rate.value * players, low: rate.low * players, high: rate.high * players },
            ))
        };
        Line { colour: *colour, points: tables.iter().filter_map(point).collect() }
    };
    let even = Estimate { value: 1.0, low: 1.0, high: 1.0 };
    let even = Line { colour: INK, points: [first, last].map(|view| (view.answer.players as f64, even)).into() };
    let curve = Curve {
        lines: [even].into_iter().chain(series.iter().map(line)).collect(),
        marks: Vec::new(),
        x_axis: "players".to_owned(),
        y_axis: "win rate as a multiple of an even share, with 95% intervals".to_owned(),
        scale: Scale::Plain,
        band: None,
        legend: series
            .iter()
            .map(|(name, _, colour)| (*colour, name.clone()))
            .chain([(INK, "even share".to_owned())])
            .collect(),
    };
    let finding =
        format!("With {} players, {}", last.answer.players, strongest(&ranked).or_else(|| last.seat_finding(largest))?);
    let games = counted(tables.iter().map(|(_, row)| row.count("games")).sum(), "game");
    Some(last.chart_about(&finding, &[&last.case.name, &last.answer.agents.join(", "), &games], Shape::Curve(curve)))
}
