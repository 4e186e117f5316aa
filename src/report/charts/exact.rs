//! Charts of an exact analysis, whose figures have no intervals.

use super::kinds::{Chart, Curve, Dot, DotRow, Dots, Heading, Line, Shape};
use super::palette;
use crate::report::numbers::Scale;
use crate::solve::{ChartData, ExactChart};
use crate::stats::Estimate;

fn exactly(value: f64) -> Estimate {
    Estimate { value, low: value, high: value }
}

pub(super) fn chart(game: &str, exact: &ExactChart) -> Chart {
    let key = |index: usize| (palette::series(index), exact.series[index].to_owned());
    let axis = exact.axis.to_owned();
    let shape = match &exact.data {
        ChartData::Shares(curves, of) => {
            let line = |(index, points): (usize, &Vec<(f64, f64)>)| Line {
                colour: palette::series(index),
                points: points.iter().map(|&(x, share)| (x, exactly(share))).collect(),
            };
            let (lines, legend) = (curves.iter().enumerate().map(line).collect(), (0..curves.len()).map(key).collect());
            Shape::Curve(Curve {
                lines,
                marks: Vec::new(),
                x_axis: axis,
                y_axis: (*of).to_owned(),
                scale: Scale::Percent,
                band: None,
                legend,
            })
        }
        ChartData::Rows(rows) => {
            let row = |(label, series, value): &(String, usize, f64)| DotRow {
                label: label.clone(),
                strong: false,
                dots: vec![Dot { estimate: exactly(*value), colour: palette::series(*series) }],
            };
            let legend =
                (0..exact.series.len()).filter(|&series| rows.iter().any(|row| row.1 == series)).map(key).collect();
            Shape::Dots(Dots {
                rows: rows.iter().map(row).collect(),
                axis,
                scale: Scale::Plain,
                band: None,
                reference: None,
                legend,
            })
        }
    };
    let heading = Heading {
        kicker: None,
        title: exact.finding.clone(),
        subtitle: format!("{game} · exact · {}", exact.about),
        footer: None,
    };
    Chart { heading, shape }
}
