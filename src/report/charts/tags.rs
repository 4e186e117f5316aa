//! Charts of a tag: its values' win rates, who beats whom, and how often each occurs.

use lab_results::{FigureName, Row, TagInfo, schema};
use lab_stats::Estimate;
use lab_text::language::{local, tr};
use plotters::style::RGBColor;

use super::kinds::{Chart, Colouring, Dot, DotRow, Dots, HeatMap, Legend, LevelBars, Shape};
use super::palette::{self, BAND, BLUE, INK};
use super::standings::MOST_ROWS;
use super::with_intervals;
use crate::numbers::Scale;
use crate::tags::VariantTag;
use crate::view::View;

/// Values on each side of a matrix. More leave no room for the figures.
const MOST_IN_MATRIX: usize = 16;
/// A cell has no room to say that it rests on fewer meetings than this, and so is left grey.
const FEWEST_MEETINGS: u64 = 30;
/// Values that the title of a chart of shares names.
const MOST_IN_TITLE: usize = 4;

/// A tag in one of the variants that a chart shows.
struct Shown<'a> {
    row: Row<'a>,
    tag: VariantTag<'a>,
    colour: RGBColor,
}

/// The variant that the words are about, and the baseline if that is another.
struct TagCharts<'a> {
    view: &'a View<'a>,
    before: Option<Shown<'a>>,
    after: Shown<'a>,
}

/// Each with the stem of its files. Tags are numbered, so that users' text never reaches a path.
pub(super) fn charts(view: &View<'_>) -> Vec<(String, Chart)> {
    let mut charts = Vec::new();
    for (number, tag) in (1..).zip(&view.results.manifest.game.tags) {
        let Some(compared) = TagCharts::new(view, tag) else { continue };
        let made =
            [("win_rates", compared.win_rates()), ("matchups", compared.matchups()), ("shares", compared.shares())];
        for (kind, chart) in made {
            charts.extend(chart.map(|chart| (format!("tag{number}_{kind}"), chart)));
        }
    }
    charts
}

impl<'a> TagCharts<'a> {
    fn new(view: &'a View<'a>, tag: &'a TagInfo) -> Option<Self> {
        let shown = |row: Row<'a>| {
            let colour = if view.has_choice() { palette::of_role(view.role(row)) } else { BLUE };
            Some(Shown { row, tag: view.tag(tag, row)?, colour })
        };
        let after = shown(view.focus()?)?;
        let before = view.baseline().filter(|row| row.variant() != after.row.variant()).and_then(shown);
        Some(Self { view, before, after })
    }

    fn both(&self) -> impl Iterator<Item = &Shown<'a>> {
        self.before.iter().chain([&self.after])
    }

    fn legend(&self) -> Legend {
        let key = |shown: &Shown<'_>| format!("{}: {}", self.view.role(shown.row).words(), self.view.label(shown.row));
        self.both().filter(|_| self.view.has_choice()).map(|shown| (shown.colour, key(shown))).collect()
    }

    fn row(&self, value: &str, figure: impl Fn(&Shown<'_>) -> Option<Estimate>) -> DotRow {
        let dots = self.both().filter_map(|shown| Some(Dot { estimate: figure(shown)?, colour: shown.colour }));
        DotRow { label: local(value), strong: false, dots: dots.collect() }
    }

    /// In a sweep, a title says which variant it is about.
    fn titled(&self, finding: &str) -> String {
        self.view.about(self.after.row, finding)
    }

    /// `games` with whatever a chart leaves out.
    fn basis(games: &str, left_out: usize) -> String {
        match left_out {
            0 => games.to_owned(),
            _ => {
                tr!("{games} · {left_out} more values are in the tables", "{games} · ほか{left_out}種類は表にあります")
            }
        }
    }

    fn win_rates(&self) -> Option<Chart> {
        let tag = &self.after.tag;
        let strength = tag.strength(Scale::value).filter(|_| tag.rated.len() > 1)?;
        let shown = tag.both_ends(MOST_ROWS);
        let mean = tag.mean_rate();
        let tolerance = self.view.goal.tolerance;
        let (low, high) = tag.band.unwrap_or((mean - tolerance / 2.0, mean + tolerance / 2.0));
        let mut legend = self.legend();
        legend.push((INK, tr!("line: the average", "線: 平均の勝率")));
        legend.push(match tag.band {
            Some(_) => {
                (BAND, tr!("aim: {} to {}", "目標範囲: {}〜{}", Scale::Percent.exact(low), Scale::Percent.exact(high)))
            }
            None => (BAND, tr!("tolerance: {} wide", "許容幅: {}", Scale::Points.exact(tolerance))),
        });
        let mut axis = tr!("win rate", "勝率");
        let mut games = self.view.games_each(self.after.row.get(schema::GAMES));
        if self.both().any(|shown| shown.tag.is_evened()) {
            axis = tr!("win rate with seats evened out", "席の影響を除いた勝率");
            games = self.view.variant_basis(self.view.searched(self.after.row.variant())?);
        }
        let bars = LevelBars(Dots {
            rows: shown.iter().map(|value| self.row(value.name, |shown| shown.tag.rate_of(value.name))).collect(),
            axis: with_intervals(&axis),
            scale: Scale::Percent,
            band: Some((low, high)),
            reference: Some(mean),
            legend,
        });
        let finding = self.titled(&tr!("By {}, {strength}", "{}別に見ると、{strength}", tag.words()));
        Some(self.view.chart(&finding, &Self::basis(&games, tag.rated.len() - shown.len()), Shape::LevelBars(bars)))
    }

    fn matchups(&self) -> Option<Chart> {
        let tag = &self.after.tag;
        let matchups = self.view.tag_matchups(tag, self.after.row)?;
        let shown = tag.both_ends(MOST_IN_MATRIX);
        let names: Vec<_> = shown.iter().map(|value| local(value.name)).collect();
        let against = |value: &str| {
            shown.iter().map(|opponent| matchups.rate_over(FEWEST_MEETINGS, value, opponent.name)).collect()
        };
        let cells: Vec<Vec<_>> = shown.iter().map(|value| against(value.name)).collect();
        let filled = Some(cells.iter().flatten().flatten().count()).filter(|&filled| filled > 0)?;
        let name = tag.words();
        let mut column_axis = if self.view.answer.players == 2 {
            tr!("against this {name}", "相手の{name}")
        } else {
            tr!("when an opponent has this {name}", "相手にいる{name}")
        };
        if matchups.are_all_evened() {
            column_axis += &tr!(", with seats evened out", "（席の影響を除く）");
        }
        if filled < shown.len() * (shown.len() - 1) {
            column_axis += &tr!("; grey: under {FEWEST_MEETINGS} meetings", "。灰色は対戦が{FEWEST_MEETINGS}回未満");
        }
        let heat = HeatMap {
            region: None,

            rows: names.clone(),
            columns: names,
            row_axis: tr!("win rate (%) of", "勝率（%）"),
            column_axis,
            cells,
            scale: Scale::Percent,
            colouring: Colouring::Around(tag.mean_rate()),
            outlined: Vec::new(),
        };
        let games = self.view.variant_basis(self.view.searched(self.after.row.variant())?);
        let basis = Self::basis(&games, tag.rated.len() - shown.len());
        let finding = self.titled(&matchups.finding(Scale::value));
        Some(self.view.chart(&finding, &basis, Shape::Heat(heat)))
    }

    /// For a tag of the game, or a tag of seats whose win rates tell nothing.
    fn shares(&self) -> Option<Chart> {
        let tag = &self.after.tag;
        let mut names: Vec<_> = tag.by_share().iter().map(|value| value.name).collect();
        // An ending that the recommendation does away with is still shown.
        let gone = self.before.iter().flat_map(|before| before.tag.by_share()).map(|value| value.name);
        names.extend(gone.filter(|&name| tag.values.iter().all(|value| value.name != name)));
        let is_constant = names.len() == 1 && self.both().all(|shown| shown.tag.values[0].share.value == 1.0);
        if is_constant || tag.tag.per_seat && !tag.rated.is_empty() {
            return None;
        }
        let share = |shown: &Shown<'_>, value: &str| {
            self.view.figure(shown.row, &FigureName::TagShare { tag: tag.tag.name.clone(), value: value.to_owned() })
        };
        let left_out = names.len().saturating_sub(MOST_ROWS);
        let axis = if tag.tag.per_seat {
            tr!("share of seats", "席の割合")
        } else {
            tr!("share of games", "ゲームの割合")
        };
        let bars = LevelBars(Dots {
            rows: names.iter().take(MOST_ROWS).map(|name| self.row(name, |shown| share(shown, name))).collect(),
            axis: with_intervals(&axis),
            scale: Scale::Percent,
            band: None,
            reference: None,
            legend: self.legend(),
        });
        let basis = Self::basis(&self.view.games_each(self.after.row.get(schema::GAMES)), left_out);
        Some(self.view.chart(&self.titled(&tag.shares(MOST_IN_TITLE)), &basis, Shape::LevelBars(bars)))
    }
}
