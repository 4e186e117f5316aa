//! Charts of who sat at the table, and of how long its games ran.

use indexmap::IndexSet;
use lab_results::{FigureName, Row, TableName, schema};
use lab_stats::Estimate;
use lab_text::language::{agent_name, tr};
use lab_text::words::Noun;
use plotters::style::RGBColor;

use super::kinds::{Chart, Colouring, Curve, CurveLine, Dot, DotRow, Dots, HeatMap, Shape};
use super::palette::{self, BLUE, INK};
use super::with_intervals;
use crate::matchups::Matchups;
use crate::numbers::Scale;
use crate::sides::Side;
use crate::view::{AgentRate, View};

impl View<'_> {
    /// An agent keeps its colour across all of a run's charts.
    fn agent_colour(&self, name: &str) -> RGBColor {
        let everyone: IndexSet<&str> =
            self.results.manifest.answers.iter().flat_map(|a| &a.agents).map(String::as_str).collect();
        palette::series(everyone.get_index_of(name).unwrap_or(0))
    }

    /// Which variant a chart shows, and its games.
    pub(super) fn variant_basis(&self, row: Row<'_>) -> String {
        let games = Noun::Game.counted(row.get(schema::GAMES));
        if self.has_choice() { format!("{} · {games}", self.label(row)) } else { games }
    }
}

/// Names the best agent only when its interval is clear of the next one's.
fn strongest(ranked: &[AgentRate<'_>]) -> Option<String> {
    let [first @ AgentRate { rate, .. }, runner_up @ AgentRate { rate: second, .. }, ..] = ranked else { return None };
    let best = first.words();
    let next = runner_up.words();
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
    let row = |&AgentRate { name, rate }: &AgentRate<'_>| DotRow {
        label: agent_name(name),
        strong: false,
        dots: vec![Dot { estimate: rate, colour: view.agent_colour(name) }],
    };
    let dots = Dots {
        rows: ranked.iter().map(row).collect(),
        axis: with_intervals(&tr!("wins over seats played", "着席1回あたりの勝率")),
        scale: Scale::Percent,
        band: None,
        reference: Some(view.even_share(focus)),
        legend: vec![(INK, tr!("line: an even share", "線: 均等な勝率"))],
    };
    Some(view.chart(&view.about(focus, &strongest(&ranked)?), &view.variant_basis(focus), Shape::Dots(dots)))
}

pub(super) fn matchups(view: &View<'_>) -> Option<Chart> {
    let focus = view.searched(view.focus()?.variant())?;
    let Matchups { agents: ranked, rates: cells } = view.matchups(focus);
    // When everyone is at every table, each column would be the same.
    if ranked.len() <= view.answer.players {
        return None;
    }
    let even = view.even_share(focus);
    let names: Vec<String> = ranked.iter().map(AgentRate::words).collect();
    let is_duel = view.answer.players == 2 && !view.has_one_side();
    let finding = if is_duel {
        let beaten = cells[0].iter().flatten().filter(|rate| rate.low > even).count();
        let faced = Noun::Opponent.counted(cells[0].iter().flatten().count() as u64);
        tr!(
            "{} is shown to beat {beaten} of its {faced}",
            "{} は、対戦相手{faced}のうち{beaten}体に勝ち越します",
            names[0]
        )
    } else {
        strongest(&ranked)?
    };
    let axis =
        if is_duel { tr!("against", "対戦相手") } else { tr!("in games that include", "同卓した相手") };
    let heat = HeatMap {
        region: None,

        rows: names.clone(),
        columns: names,
        row_axis: tr!("win rate (%) of", "勝率（%）"),
        column_axis: axis,
        cells,
        scale: Scale::Percent,
        colouring: Colouring::Around(even),
        outlined: Vec::new(),
    };
    Some(view.chart(&view.about(focus, &finding), &view.variant_basis(focus), Shape::Heat(heat)))
}

pub(super) fn length(view: &View<'_>) -> Option<Chart> {
    let focus = view.searched(view.focus()?.variant())?;
    let baseline = view.answer.baseline.filter(|&id| id != focus.variant()).and_then(|id| view.searched(id));
    let mut lines = Vec::new();
    let mut legend = Vec::new();
    for row in baseline.into_iter().chain([focus]) {
        let role = view.role(row);
        let colour = if view.has_choice() { palette::of_role(role) } else { BLUE };
        let lengths = view.long(TableName::Lengths, row.variant());
        let points =
            lengths.rows().filter_map(|length| Some((length.get(schema::ROUNDS) as f64, length.get(schema::SHARE)?)));
        lines.push(CurveLine { colour, points: points.collect() });
        legend.extend(view.has_choice().then(|| (colour, format!("{}: {}", role.words(), view.label(row)))));
    }
    // A game of fixed length has no curve.
    if lines.iter().all(|line| line.points.len() < 2) {
        return None;
    }
    let reported = |name| Some(Scale::Plain.bare(view.figure(view.focus()?, &name)?));
    let manifest = &view.results.manifest;
    let mean = reported(manifest.mean_length())?;
    let median = reported(manifest.median_length())?;
    let unit = manifest.length_unit();
    let y_axis = with_intervals(&tr!("share of games", "ゲームの割合"));
    let curve = Curve {
        lines,
        marks: Vec::new(),
        x_axis: manifest.mean_length().words(),
        y_axis,
        scale: Scale::Percent,
        band: None,
        legend,
    };
    let finding = tr!(
        "A game lasts {mean} {unit} on average; half end within {median}",
        "1ゲームは平均{mean}{unit}で、半数は{median}{unit}以内に終わります"
    );
    Some(view.chart(&view.about(focus, &finding), &view.variant_basis(focus), Shape::Curve(curve)))
}

/// The variant that stands for one size of table.
struct AtSize<'a> {
    view: &'a View<'a>,
    row: Row<'a>,
    players: usize,
}

/// A win rate that is followed from size to size.
struct WinRateSeries {
    name: String,
    figure: FigureName,
    colour: RGBColor,
}

impl AtSize<'_> {
    /// Its agents, or its seats or teams when there is only one agent.
    fn win_rates(&self) -> Vec<WinRateSeries> {
        let of_side = |Side { name, figure, place, .. }| WinRateSeries { name, figure, colour: palette::series(place) };
        let of_agent = |agent: &AgentRate<'_>| WinRateSeries {
            name: agent.words(),
            figure: FigureName::AgentWinRate { agent: agent.name.to_owned() },
            colour: self.view.agent_colour(agent.name),
        };
        let agents = self.view.agents(self.row);
        if agents.is_empty() {
            self.sides().into_iter().map(of_side).collect()
        } else {
            agents.iter().map(of_agent).collect()
        }
    }

    /// A win rate as a multiple of an even share, at its place on the curve.
    fn point(&self, figure: &FigureName) -> Option<(f64, Estimate)> {
        let even = match figure {
            FigureName::TeamWinRate { .. } => 1.0 / self.sides().len() as f64,
            _ => Some(self.view.even_share(self.row)).filter(|&even| even > 0.0)?,
        };
        Some((self.players as f64, self.view.figure(self.row, figure)?.times(1.0 / even)))
    }

    fn sides(&self) -> Vec<Side> {
        self.view.balance(self.view.main_side_kind(), self.row).map(|balance| balance.sides).unwrap_or_default()
    }
}

/// Each agent's win rate as the table grows, or each seat's or team's when there is only one agent.
pub(super) fn by_table_size(views: &[View<'_>]) -> Option<Chart> {
    let mut sizes = Vec::new();
    for view in views.iter().filter(|view| !view.has_one_side()) {
        sizes.extend(view.focus().map(|row| AtSize { view, row, players: view.answer.players }));
    }
    sizes.sort_by_key(|size| size.players);
    let [smallest, .., largest] = &sizes[..] else { return None };
    if sizes.windows(2).any(|two| two[0].players == two[1].players) {
        return None;
    }
    let even_share = [smallest, largest].map(|size| (size.players as f64, Estimate::exactly(1.0)));
    let mut lines = vec![CurveLine { colour: INK, points: even_share.into() }];
    let mut legend = Vec::new();
    for WinRateSeries { name, figure, colour } in largest.win_rates() {
        lines.push(CurveLine { colour, points: sizes.iter().filter_map(|size| size.point(&figure)).collect() });
        legend.push((colour, name));
    }
    legend.push((INK, tr!("even share", "均等な勝率")));
    let curve = Curve {
        lines,
        marks: Vec::new(),
        x_axis: tr!("players", "人数"),
        y_axis: with_intervals(&tr!("win rate as a multiple of an even share", "勝率（均等な勝率の何倍か）")),
        scale: Scale::Plain,
        band: None,
        legend,
    };
    let view = largest.view;
    let of_sides = || Some(view.side_finding(largest.row, &view.balance(view.main_side_kind(), largest.row)?));
    let standing = strongest(&view.agents(largest.row)).or_else(of_sides)?;
    let finding = tr!("With {} players, {standing}", "{}人では、{standing}", largest.players);
    let games = Noun::Game.counted(sizes.iter().map(|size| size.row.get(schema::GAMES)).sum());
    Some(view.chart_about(&finding, &[&view.case.name, &view.agent_words(), &games], Shape::Curve(curve)))
}
