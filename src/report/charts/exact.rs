//! Charts of an exact analysis, whose figures have no intervals.

use lab_solve::{ChartData, ExactChart};
use lab_stats::Estimate;

use super::kinds::{Chart, Colouring, Curve, CurveLine, Dot, DotRow, Dots, Heading, HeatMap, Shape};
use super::palette;
use crate::numbers::Scale;

pub(super) fn chart(game: &str, exact: &ExactChart) -> Chart {
    let key = |index: usize| (palette::series(index), exact.series[index].to_owned());
    let axis = exact.axis.to_owned();
    let shape = match &exact.data {
        ChartData::Shares(curves, of) => {
            let line = |(index, points): (usize, &Vec<(f64, f64)>)| CurveLine {
                colour: palette::series(index),
                points: points.iter().map(|&(x, share)| (x, Estimate::exactly(share))).collect(),
            };
            let lines = curves.iter().enumerate().map(line).collect();
            let legend = (0..curves.len()).map(key).collect();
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
        ChartData::Choices { rows, columns, cells } => Shape::Heat(HeatMap {
            region: None,

            rows: rows.clone(),
            columns: columns.clone(),
            row_axis: String::new(),
            column_axis: axis,
            cells: cells.iter().map(|row| row.iter().map(|&gain| Some(Estimate::exactly(gain))).collect()).collect(),
            scale: Scale::Plain,
            colouring: Colouring::Choice([exact.series[0], exact.series[1]]),
            outlined: Vec::new(),
        }),
        ChartData::Rows(rows) => {
            let row = |(label, series, value): &(String, usize, f64)| DotRow {
                label: label.clone(),
                strong: false,
                dots: vec![Dot { estimate: Estimate::exactly(*value), colour: palette::series(*series) }],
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
