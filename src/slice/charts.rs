//! Charts of a slice: a row for each group, and a dot for each figure.

use lab_engine::Rivalry;
use lab_report::capitalised;
use lab_report::charts::palette::{BLUE, INK, series};
use lab_report::charts::{Chart, Dot, DotRow, Dots, Heading, Legend, Shape, with_intervals};
use lab_results::{FigureName, Row, schema};
use lab_text::language::{local, tr};
use lab_text::words::Noun;
use plotters::style::RGBColor;

use crate::table::{SliceFigure, Statistic};
use crate::words::{SliceView, association, finding};

const MOST_DOTS: usize = 48;
const MOST_ROWS: usize = 30;

/// The first is `slice`, and any others are numbered.
pub(super) fn charts(view: &SliceView<'_>) -> Vec<(String, Chart)> {
    let name = |number: usize| if number == 1 { "slice".to_owned() } else { format!("slice_{number}") };
    (1..).map(name).zip(view.charted().iter().filter_map(|figures| chart(view, figures))).collect()
}

/// `None` if no group has any of the figures.
fn chart<'a>(view: &SliceView<'a>, figures: &[&'a SliceFigure]) -> Option<Chart> {
    let manifest = &view.results.manifest;
    let rows = view.rows((MOST_DOTS / figures.len()).clamp(2, MOST_ROWS));
    let colours: Vec<RGBColor> = figures.iter().enumerate().map(|(index, figure)| colour(figure, index)).collect();
    let mut legend = Legend::new();
    if figures.len() > 1 {
        legend.extend(colours.iter().zip(figures).map(|(&colour, figure)| (colour, view.figure_words(figure))));
    }
    let reference = even_share(view, figures);
    legend.extend(reference.map(|_| (INK, tr!("line: an even share", "線: 均等な勝率"))));
    let dots = Dots {
        rows: rows.iter().map(|&row| dot_row(view, row, figures, &colours)).collect(),
        axis: with_intervals(&view.family_words(figures)),
        scale: figures.first()?.unit.into(),
        band: None,
        reference,
        legend,
    };
    let notes = [view.left_out(rows.len()), association(view), manifest.game.caveat.as_deref().map(local)];
    let heading = Heading {
        kicker: manifest.title_words(),
        title: capitalised(&finding(view, &rows, figures)?),
        subtitle: [vec![local(&manifest.game.title)], view.basis()].concat().join(" · "),
        footer: Some(notes.into_iter().flatten().collect::<Vec<_>>().join(" ")),
    };
    Some(Chart { heading, shape: Shape::Dots(dots) })
}

fn dot_row(view: &SliceView<'_>, row: Row<'_>, figures: &[&SliceFigure], colours: &[RGBColor]) -> DotRow {
    let dot = |(figure, &colour): (&&SliceFigure, _)| Some(Dot { estimate: row.get(&figure.column)?, colour });
    DotRow {
        label: tr!("{} ({})", "{}（{}）", view.label(row, &view.keys), Noun::Game.counted(row.get(schema::GAMES))),
        strong: false,
        dots: figures.iter().zip(colours).filter_map(dot).collect(),
    }
}

/// A seat keeps its colour, whichever others are shown.
fn colour(figure: &SliceFigure, index: usize) -> RGBColor {
    match figure.statistic {
        Statistic::Of(FigureName::SeatWinRate { seat } | FigureName::Metric { seat: Some(seat), .. }) => {
            series(seat - 1)
        }
        Statistic::Standing(Some(seat)) => series(seat.index()),
        Statistic::Of(FigureName::TeamWinRate { .. }) => series(index),
        _ => BLUE,
    }
}

/// What each would win if all were even, where that is the same in every row.
fn even_share(view: &SliceView<'_>, figures: &[&SliceFigure]) -> Option<f64> {
    let is_team = |figure: &&SliceFigure| matches!(figure.statistic, Statistic::Of(FigureName::TeamWinRate { .. }));
    let sides = match (view.results.manifest.game.rivalry, &view.slice.table_sizes[..]) {
        (Rivalry::Seats, &[players]) if figures.iter().all(|figure| figure.is_win_rate()) => players,
        // With more teams than two, some may sit out a game.
        (Rivalry::Teams, _) if figures.iter().all(is_team) => {
            Some(view.slice.figures.iter().filter(is_team).count()).filter(|&teams| teams == 2)?
        }
        _ => return None,
    };
    (sides > 1).then(|| 1.0 / sides as f64)
}
