//! The chart of a table of answers.

use lab_text::language::tr;
use lab_text::words::Noun;
use plotters::style::RGBColor;

use super::kinds::{Chart, Legend, Shape, Tile, Tiles};
use super::palette::{BAND, BLUE, GREY, ORANGE, RULE, tint};
use crate::crosstab::{AnswerCell, Crosstab, Digest, Measured, Tone};
use crate::view::View;

/// A larger table is no use as a picture.
const MOST_TILES: usize = 600;
/// More columns than this go down the page instead, if there are fewer rows.
const MOST_ABREAST: usize = 6;
/// A miss or a lead of this much gets the full colour, unless the table has a larger one. Otherwise the
/// largest would look grave however small it was.
const GRAVE: f64 = 0.15;
const PALEST: f64 = 0.15;
/// Dark text can still be read on it.
const DEEPEST: f64 = 0.65;

/// `None` for a table that is too large. `view` is any of the run's questions.
pub(super) fn chart(view: &View<'_>, digest: &Digest, table: &Crosstab) -> Option<Chart> {
    let rows = table.rows.labels.len();
    let columns = table.columns.labels.len();
    if rows * columns > MOST_TILES {
        return None;
    }
    let table = if columns > MOST_ABREAST.max(rows) { table.turned() } else { table.clone() };
    let all: Vec<&Measured> = table.cells.iter().flatten().flatten().filter_map(|c| c.measured.as_ref()).collect();
    let mut legend = Legend::new();
    for shade in all.iter().map(|measured| Shade::of(measured, &all)) {
        if !legend.iter().any(|(_, known)| *known == shade.meaning) {
            legend.push((shade.hue.map_or(BAND, |hue| tint(hue, DEEPEST)), shade.meaning));
        }
    }
    let row = |cells: &Vec<Option<AnswerCell>>| cells.iter().map(|cell| Some(tile(cell.as_ref()?, &all))).collect();
    let tiles = Tiles {
        tiles: table.cells.iter().map(row).collect(),
        row_axis: table.rows.title,
        column_axis: table.columns.title,
        rows: table.rows.labels,
        columns: table.columns.labels,
        legend,
        notes: digest.key.iter().cloned().chain(table.margins).collect(),
    };
    let games = tr!("{} in all", "全{}", Noun::Game.counted(view.results.manifest.games_played));
    Some(view.chart_about(&table.finding, &[&table.caption, &digest.heading, &games], Shape::Tiles(tiles)))
}

fn tile(cell: &AnswerCell, all: &[&Measured]) -> Tile {
    let colour = cell.measured.as_ref().map_or(RULE, |measured| Shade::of(measured, all).colour());
    // A cell on fairness alone has its verdict already.
    let has_verdict =
        cell.measured.as_ref().is_some_and(|measured| matches!(measured.tone, Tone::Gap { is_whole_goal: true, .. }));
    let doubts = cell.doubts.iter().filter(|doubt| !(has_verdict && doubt.is_verdict()));
    Tile { colour, strong: cell.setting.clone(), plain: cell.lines.clone(), small: doubts.map(|d| d.words()).collect() }
}

struct Shade {
    /// `None` for a figure that is where it should be.
    hue: Option<RGBColor>,
    /// From 0 to 1.
    depth: f64,
    meaning: String,
}

impl Shade {
    fn of(measured: &Measured, all: &[&Measured]) -> Self {
        let reach = all.iter().map(|other| distance(other)).fold(GRAVE, f64::max);
        let shade = |hue, meaning| Self { hue, depth: distance(measured) / reach, meaning };
        match measured.tone {
            Tone::Target { excess, .. } if excess <= 0.0 => shade(None, tr!("near enough to the aim", "目標の範囲内")),
            Tone::Target { is_above: true, .. } => shade(Some(BLUE), tr!("above the aim", "目標より上")),
            Tone::Target { .. } => shade(Some(ORANGE), tr!("below the aim", "目標より下")),
            Tone::Gap { tolerance, .. } if measured.figure.value <= tolerance => {
                shade(None, tr!("gap within the tolerance", "勝率差が許容範囲内"))
            }
            Tone::Gap { .. } => shade(Some(ORANGE), tr!("gap beyond the tolerance", "勝率差が許容範囲外")),
            Tone::Around(even) if measured.figure.value >= even => {
                shade(Some(BLUE), tr!("above an even share", "均等な勝率より上"))
            }
            Tone::Around(_) => shade(Some(ORANGE), tr!("below an even share", "均等な勝率より下")),
            Tone::Plain => {
                Self {
                    hue: Some(GREY), depth: rank(measured, all), meaning: tr!("darker is higher", "濃いほど大きい")
                }
            }
        }
    }

    fn colour(&self) -> RGBColor {
        self.hue.map_or(BAND, |hue| tint(hue, PALEST + (DEEPEST - PALEST) * self.depth))
    }
}

/// How far a figure is from where it should be.
fn distance(measured: &Measured) -> f64 {
    match measured.tone {
        Tone::Target { excess, .. } => excess,
        Tone::Gap { tolerance, .. } => measured.figure.value - tolerance,
        Tone::Around(even) => (measured.figure.value - even).abs(),
        Tone::Plain => 0.0,
    }
}

/// Its place from 0 to 1 among the cells that show the same figure.
fn rank(measured: &Measured, all: &[&Measured]) -> f64 {
    let alike = || all.iter().filter(|other| other.words == measured.words);
    let least = alike().map(|other| other.figure.low).fold(f64::INFINITY, f64::min);
    let most = alike().map(|other| other.figure.high).fold(f64::NEG_INFINITY, f64::max);
    if most > least { (measured.figure.value - least) / (most - least) } else { 0.0 }
}
