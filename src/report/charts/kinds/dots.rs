//! A ranking: labelled rows of dots or bars, with their intervals.

use lab_stats::Estimate;
use plotters::style::RGBColor;

use super::axis::NumericAxis;
use super::canvas::{Area, Canvas, DrawResult, Font};
use super::plot::{Legend, Plot, any_differ, is_narrow};
use crate::charts::palette::{BAND, INK, PAPER, RULE};
use crate::numbers::Scale;

const LABEL_WIDTH: i32 = 520;
const DOT_PITCH: i32 = 24;
const BAR: i32 = 20;
const PADDING: i32 = 18;
/// A rate above this is as good as always.
const ALWAYS: f64 = 0.995;

pub struct Dots {
    pub rows: Vec<DotRow>,
    pub axis: String,
    pub scale: Scale,
    /// A range to shade, such as what counts as fair.
    pub band: Option<(f64, f64)>,
    /// A value to rule a line at.
    pub reference: Option<f64>,
    pub legend: Legend,
}

/// The same rows, with a bar in place of each dot. Bars start at the reference, or else at zero.
pub struct LevelBars(pub Dots);

pub struct DotRow {
    pub label: String,
    pub strong: bool,
    pub dots: Vec<Dot>,
}

pub struct Dot {
    pub estimate: Estimate,
    pub colour: RGBColor,
}

impl DotRow {
    fn font(&self) -> Font {
        Font::SMALL.bold(self.strong)
    }

    /// In a narrow chart the label has a line to itself, above the dots.
    fn label_height(&self, width: i32) -> i32 {
        self.font().height(&self.label, label_width(width))
    }

    fn height(&self, width: i32) -> i32 {
        let label = self.label_height(width);
        let dots = self.dots.len() as i32 * DOT_PITCH;
        PADDING + if is_narrow(width) { label + dots } else { label.max(dots) }
    }
}

fn label_width(width: i32) -> i32 {
    if is_narrow(width) { width } else { LABEL_WIDTH }
}

impl Plot for Dots {
    fn height(&self, width: i32) -> i32 {
        self.rows.iter().map(|row| row.height(width)).sum::<i32>() + NumericAxis::level_height(&self.axis, width)
    }

    fn tells_something(&self) -> bool {
        let values = || self.rows.iter().flat_map(|row| &row.dots).map(|dot| dot.estimate.value);
        any_differ(values()) && !(self.scale == Scale::Percent && values().all(|value| value > ALWAYS))
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        self.draw_rows(canvas, area, None)
    }
}

impl Plot for LevelBars {
    fn height(&self, width: i32) -> i32 {
        self.0.height(width)
    }

    fn tells_something(&self) -> bool {
        self.0.tells_something()
    }

    fn legend(&self) -> Legend {
        self.0.legend()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        self.0.draw_rows(canvas, area, Some(self.0.reference.unwrap_or(0.0)))
    }
}

impl Dots {
    fn draw_rows(&self, canvas: &Canvas<'_>, area: Area, bars_from: Option<f64>) -> DrawResult {
        let estimates = || self.rows.iter().flat_map(|row| &row.dots).map(|dot| dot.estimate);
        let marks = self.band.into_iter().flat_map(<[f64; 2]>::from).chain(self.reference).chain(bars_from);
        let axis = NumericAxis::holding(estimates().flat_map(|e| [e.low, e.high]).chain(marks), self.scale);
        let width = area.width();
        let lines = |row: &DotRow| row.font().wrap(&row.label, label_width(width));
        let labels = self.rows.iter().map(|row| row.font().widest(lines(row))).max().unwrap_or(0);
        let values = Font::SMALL.widest(estimates().map(|estimate| self.scale.full(estimate)));
        let plot = Area {
            left: area.left + if is_narrow(width) { 16 } else { labels + 24 },
            right: area.right - values - 24,
            bottom: area.bottom - NumericAxis::level_height(&self.axis, width),
            ..area
        };
        let x = |value| axis.x(value, plot);
        if let Some((low, high)) = self.band {
            canvas.fill(Area { left: x(low), right: x(high), ..plot }, BAND)?;
        }
        axis.draw_level(canvas, plot, area, &self.axis)?;
        if let Some(reference) = self.reference {
            canvas.stroke([(x(reference), plot.top), (x(reference), plot.bottom)], INK, 1)?;
        }
        let mut top = plot.top;
        for row in &self.rows {
            let above = if is_narrow(width) { row.label_height(width) } else { 0 };
            let middle = top + (above + row.height(width)) / 2;
            if above > 0 {
                canvas.fill(Area { top: top + 1, bottom: top + above + PADDING / 3, ..area }, PAPER)?;
            }
            canvas.lines(
                &lines(row),
                row.font(),
                (area.left, if above > 0 { top + PADDING / 3 + above / 2 } else { middle }),
            )?;
            top += row.height(width);
            canvas.stroke([(area.left, top), (area.right, top)], RULE, 1)?;
            for (index, Dot { estimate, colour }) in (0..).zip(&row.dots) {
                let y = middle + (2 * index + 1 - row.dots.len() as i32) * DOT_PITCH / 2;
                let end = x(estimate.value);
                let mut whisker = *colour;
                if let Some(start) = bars_from.map(x) {
                    let bar =
                        Area { left: start.min(end), right: start.max(end), top: y - BAR / 2, bottom: y + BAR / 2 };
                    canvas.fill(bar, *colour)?;
                    whisker = INK;
                } else {
                    canvas.dot((end, y), 6, *colour)?;
                }
                canvas.whisker((x(estimate.low), y), (x(estimate.high), y), false, whisker)?;
                canvas.text(&self.scale.full(*estimate), Font::SMALL.right(), (area.right, y))?;
            }
        }
        Ok(())
    }
}
