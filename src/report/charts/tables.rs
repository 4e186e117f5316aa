//! Charts of who sat at the table, and of how long its games ran.

use indexmap::IndexSet;
use plotters::style::RGBColor;

use super::kinds::{Chart, Colouring, Curve, Dot, DotRow, Dots, HeatMap, Line, Shape};
use super::palette::{self, BLUE, INK};
use super::with_intervals;
use crate::language::{local, tr};
use crate::report::numbers::Scale;
use crate::report::view::{View, label};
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
        if self.has_choice() { format!("{} · {games}", label(row)) } else { games }
    }
}

/// Names the best agent only when its interval is clear of the next one's.
fn strongest(ranked: &[(&str, Estimate)]) -> Option<String> {
    let [(best, rate), (next, second), ..] = ranked else { return None };
    Some(if rate.low > second.high {
        tr!("{best} wins most, {} of its games", "最も勝つのは {best} で、勝率は{}です", Scale::Percent.value(*rate))
    } else {
        tr!(
            "{best} ({}) and {next} ({}) are too close to call",
            "{best}（{}）と {next}（{}）は、差が小さく優劣を決められません",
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
        axis: with_intervals(&tr!("wins over seats played", "着席1回あたりの勝率")),
        scale: Scale::Percent,
        band: None,
        reference: Some(1.0 / view.answer.players as f64),
        legend: vec![(INK, tr!("line: an even share", "線: 均等な勝率"))],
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
        (
            tr!(
                "{} is shown to beat {beaten} of its {}",
                "{} は、対戦相手{}のうち{beaten}体に勝ち越します",
                names[0],
                counted(faced as u64, "opponent")
            ),
            tr!("against", "対戦相手"),
        )
    } else {
        (strongest(&ranked)?, tr!("at tables that include", "同卓した相手"))
    };
    let heat = HeatMap {
        rows: names.clone(),
        columns: names,
        row_axis: tr!("win rate (%) of", "勝率（%）"),
        column_axis: axis,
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
        let (colour, role) = if view.has_choice() { view.role(row) } else { (BLUE, String::new()) };
        let lengths = view.long(TableName::Lengths, row.variant());
        let points = lengths.iter().filter_map(|length| Some((length.number("rounds")?, length.estimate("share")?)));
        lines.push(Line { colour, points: points.collect() });
        legend.extend(view.has_choice().then(|| (colour, format!("{role}: {}", label(row)))));
    }
    // A game of fixed length has no curve.
    if lines.iter().all(|line| line.points.len() < 2) {
        return None;
    }
    let reported = |column| Some(Scale::Plain.bare(view.focus()?.estimate(column)?));
    let (mean, median) = (reported("rounds")?, reported("median_rounds")?);
    let y_axis = with_intervals(&tr!("share of games", "ゲームの割合"));
    let curve =
        Curve { lines, marks: Vec::new(), x_axis: local("rounds"), y_axis, scale: Scale::Percent, band: None, legend };
    let finding = tr!(
        "A game lasts {mean} rounds on average; half end within {median}",
        "1ゲームは平均{mean}ラウンドで、半数は{median}ラウンド以内に終わります"
    );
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
        let seat =
            |seat: usize| (local(&format!("seat {seat}")), format!("seat{seat}_win_rate"), palette::series(seat - 1));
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
            Some((players, rate.times(players)))
        };
        Line { colour: *colour, points: tables.iter().filter_map(point).collect() }
    };
    let even = Estimate::exactly(1.0);
    let even = Line { colour: INK, points: [first, last].map(|view| (view.answer.players as f64, even)).into() };
    let curve = Curve {
        lines: [even].into_iter().chain(series.iter().map(line)).collect(),
        marks: Vec::new(),
        x_axis: local("players"),
        y_axis: with_intervals(&tr!("win rate as a multiple of an even share", "勝率（均等な勝率の何倍か）")),
        scale: Scale::Plain,
        band: None,
        legend: series
            .iter()
            .map(|(name, _, colour)| (*colour, name.clone()))
            .chain([(INK, tr!("even share", "均等な勝率"))])
            .collect(),
    };
    let finding = tr!(
        "With {} players, {}",
        "{}人では、{}",
        last.answer.players,
        strongest(&ranked).or_else(|| last.seat_finding(largest))?
    );
    let games = counted(tables.iter().map(|(_, row)| row.count("games")).sum(), "game");
    Some(last.chart_about(&finding, &[&last.case.name, &last.answer.agents.join(", "), &games], Shape::Curve(curve)))
}
