//! A ranking: labelled rows of dots or bars, with their intervals.

use plotters::style::RGBColor;

use super::pen::{Area, Drawn, Font, Pen};
use super::ruler::Ruler;
use super::{Legend, Plot};
use crate::report::charts::palette::{BAND, INK, RULE};
use crate::report::numbers::Scale;
use crate::stats::Estimate;

const LABEL_WIDTH: i32 = 520;
const DOT_PITCH: i32 = 24;
const BAR: i32 = 20;

pub(crate) struct Dots {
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
pub(crate) struct LevelBars(pub Dots);

pub(crate) struct DotRow {
    pub label: String,
    pub strong: bool,
    pub dots: Vec<Dot>,
}

pub(crate) struct Dot {
    pub estimate: Estimate,
    pub colour: RGBColor,
}

impl DotRow {
    fn font(&self) -> Font {
        Font::SMALL.bold(self.strong)
    }

    fn lines(&self) -> Vec<String> {
        self.font().wrap(&self.label, LABEL_WIDTH, 3)
    }

    fn height(&self) -> i32 {
        (self.lines().len() as i32 * Font::SMALL.line()).max(self.dots.len() as i32 * DOT_PITCH) + 18
    }
}

impl Plot for Dots {
    fn height(&self) -> i32 {
        self.rows.iter().map(DotRow::height).sum::<i32>() + 64
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn {
        self.draw_rows(pen, area, None)
    }
}

impl Plot for LevelBars {
    fn height(&self) -> i32 {
        self.0.height()
    }

    fn legend(&self) -> Legend {
        self.0.legend()
    }

    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn {
        self.0.draw_rows(pen, area, Some(self.0.reference.unwrap_or(0.0)))
    }
}

impl Dots {
    fn draw_rows(&self, pen: &Pen<'_>, area: Area, bars_from: Option<f64>) -> Drawn {
        let estimates = || self.rows.iter().flat_map(|row| &row.dots).map(|dot| dot.estimate);
        let marks = self.band.into_iter().flat_map(<[f64; 2]>::from).chain(self.reference).chain(bars_from);
        let ruler = Ruler::holding(estimates().flat_map(|e| [e.low, e.high]).chain(marks), self.scale);
        let labels = self.rows.iter().map(|row| row.font().widest(row.lines())).max().unwrap_or(0);
        let values = Font::SMALL.widest(estimates().map(|estimate| self.scale.full(estimate)));
        let plot =
            Area { left: area.left + labels + 24, right: area.right - values - 24, bottom: area.bottom - 64, ..area };
        let x = |value| ruler.x(value, plot);
        if let Some((low, high)) = self.band {
            pen.fill(Area { left: x(low), right: x(high), ..plot }, BAND)?;
        }
        ruler.draw_level(pen, plot, &self.axis)?;
        if let Some(reference) = self.reference {
            pen.stroke([(x(reference), plot.top), (x(reference), plot.bottom)], INK, 1)?;
        }
        let mut top = plot.top;
        for row in &self.rows {
            let middle = top + row.height() / 2;
            top += row.height();
            pen.stroke([(area.left, top), (area.right, top)], RULE, 1)?;
            pen.lines(&row.lines(), row.font(), (area.left, middle))?;
            for (index, Dot { estimate, colour }) in (0..).zip(&row.dots) {
                let y = middle + (2 * index + 1 - row.dots.len() as i32) * DOT_PITCH / 2;
                let end = x(estimate.value);
                let mut whisker = *colour;
                if let Some(start) = bars_from.map(x) {
                    let bar =
                        Area { left: start.min(end), right: start.max(end), top: y - BAR / 2, bottom: y + BAR / 2 };
                    pen.fill(bar, *colour)?;
                    whisker = INK;
                } else {
                    pen.dot((end, y), 6, *colour)?;
                }
                pen.whisker((x(estimate.low), y), (x(estimate.high), y), false, whisker)?;
                pen.text(&self.scale.full(*estimate), Font::SMALL.right(), (area.right, y))?;
            }
        }
        Ok(())
    }
}
