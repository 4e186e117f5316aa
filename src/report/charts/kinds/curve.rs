//! Lines with the band of their intervals.

use lab_stats::Estimate;
use plotters::style::RGBColor;

use super::axis::NumericAxis;
use super::canvas::{Area, Canvas, DrawResult};
use super::plot::{Legend, Plot, any_differ, is_narrow};
use crate::charts::palette::BAND;
use crate::numbers::Scale;

/// More points than pixels would only make the file large.
const MOST_POINTS: usize = 600;
const MOST_DOTTED: usize = 60;

pub struct Curve {
    pub lines: Vec<CurveLine>,
    pub marks: Vec<Mark>,
    pub x_axis: String,
    pub y_axis: String,
    pub scale: Scale,
    /// A range of heights to shade.
    pub band: Option<(f64, f64)>,
    pub legend: Legend,
}

pub struct CurveLine {
    pub colour: RGBColor,
    /// In order of x.
    pub points: Vec<(f64, Estimate)>,
}

/// A point to pick out.
pub struct Mark {
    pub x: f64,
    pub estimate: Estimate,
    pub colour: RGBColor,
}

impl CurveLine {
    /// The points, with neighbours merged into their envelope if there are too many.
    fn thinned(&self) -> Vec<(f64, Estimate)> {
        let merged = self.points.chunks(self.points.len().div_ceil(MOST_POINTS).max(1)).map(|chunk| {
            let (x, middle) = chunk[chunk.len() / 2];
            let widen = |all: Estimate, (_, e): &(f64, Estimate)| Estimate {
                low: all.low.min(e.low),
                high: all.high.max(e.high),
                ..all
            };
            (x, chunk.iter().fold(middle, widen))
        });
        merged.collect()
    }
}

impl Plot for Curve {
    fn height(&self, width: i32) -> i32 {
        let plot = if is_narrow(width) { 340 } else { 510 };
        NumericAxis::title_height(&self.y_axis, width) + plot + NumericAxis::level_height(&self.x_axis, width)
    }

    fn tells_something(&self) -> bool {
        any_differ(self.lines.iter().flat_map(|line| &line.points).map(|(_, estimate)| estimate.value))
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let marked = self.marks.iter().map(|mark| (mark.x, mark.estimate));
        let points = self.lines.iter().flat_map(|line| line.points.iter().copied()).chain(marked);
        let heights =
            points.clone().flat_map(|(_, e)| [e.low, e.high]).chain(self.band.into_iter().flat_map(<[f64; 2]>::from));
        let upright = NumericAxis::holding(heights, self.scale);
        let mut level = NumericAxis::holding(points.clone().map(|(x, _)| x), Scale::Plain);
        if points.clone().all(|(x, _)| x.fract() == 0.0) {
            level = level.whole_ticks_only();
        }
        let plot = Area {
            left: area.left + upright.gutter(),
            right: area.right - 24,
            top: area.top + NumericAxis::title_height(&self.y_axis, area.width()) + 14,
            bottom: area.bottom - NumericAxis::level_height(&self.x_axis, area.width()),
        };
        let at = |x, y| (level.x(x, plot), upright.y(y, plot));
        if let Some((low, high)) = self.band {
            canvas.fill(Area { top: upright.y(high, plot), bottom: upright.y(low, plot), ..plot }, BAND)?;
        }
        upright.draw_upright(canvas, plot, area, &self.y_axis)?;
        level.draw_level(canvas, plot, area, &self.x_axis)?;
        let dot = |x, e: Estimate, radius, colour| {
            canvas.dot(at(x, e.value), radius, colour)?;
            canvas.whisker(at(x, e.low), at(x, e.high), true, colour)
        };
        for line in &self.lines {
            let points = line.thinned();
            let highs = points.iter().map(|(x, e)| at(*x, e.high));
            let lows = points.iter().map(|(x, e)| at(*x, e.low));
            canvas.shade(highs.chain(lows.rev()).collect(), line.colour)?;
            canvas.stroke(points.iter().map(|(x, e)| at(*x, e.value)).collect::<Vec<_>>(), line.colour, 3)?;
            points.iter().filter(|_| points.len() <= MOST_DOTTED).try_for_each(|(x, e)| dot(*x, *e, 4, line.colour))?;
        }
        self.marks.iter().try_for_each(|mark| dot(mark.x, mark.estimate, 8, mark.colour))
    }
}
