//! Many estimates against a second figure, with a few of them named.

use lab_stats::Estimate;
use plotters::style::RGBColor;

use super::axis::NumericAxis;
use super::canvas::{Area, Canvas, DrawResult, Font, Point};
use super::plot::{Legend, Plot, any_differ, is_narrow};
use crate::charts::palette::{GREY, PAPER, SKY};
use crate::numbers::Scale;

/// Between a dot and its name.
const GAP: i32 = 12;

pub struct Scatter {
    pub points: Vec<ScatterPoint>,
    pub x_axis: String,
    pub y_axis: String,
    pub legend: Legend,
}

pub struct ScatterPoint {
    pub x: f64,
    pub y: Estimate,
    pub colour: RGBColor,
    pub name: Option<String>,
}

/// The box for a name: on the roomier side of its dot, and as near to it as the boxes that are `taken` allow.
fn place_name((x, y): Point, width: i32, plot: Area, taken: &[Area]) -> Area {
    let half = Font::SMALL.line() / 2;
    let left = if x - plot.left > plot.right - x { x - GAP - width } else { x + GAP };
    let at = |lines: i32| {
        let middle = y + lines * 2 * half;
        Area { left, right: left + width, top: middle - half, bottom: middle + half }
    };
    let overlap = |a: &Area, b: &Area| a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    let is_free = |own: &Area| {
        own.top >= plot.top - half && own.bottom <= plot.bottom && taken.iter().all(|other| !overlap(own, other))
    };
    (0..=2 * taken.len() as i32 + 1).flat_map(|lines| [-lines, lines]).map(at).find(is_free).unwrap_or(at(0))
}

impl Plot for Scatter {
    fn height(&self, width: i32) -> i32 {
        let plot = if is_narrow(width) { 400 } else { 560 };
        NumericAxis::title_height(&self.y_axis, width) + plot + NumericAxis::level_height(&self.x_axis, width)
    }

    fn tells_something(&self) -> bool {
        any_differ(self.points.iter().map(|point| point.y.value))
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let heights = self.points.iter().flat_map(|point| [point.y.low, point.y.high]).chain([0.0]);
        let upright = NumericAxis::holding(heights, Scale::Plain);
        let level = NumericAxis::holding(self.points.iter().map(|point| point.x), Scale::Plain);
        let plot = Area {
            left: area.left + upright.gutter(),
            right: area.right - 24,
            top: area.top + NumericAxis::title_height(&self.y_axis, area.width()) + 14,
            bottom: area.bottom - NumericAxis::level_height(&self.x_axis, area.width()),
        };
        let at = |point: &ScatterPoint, y| (level.x(point.x, plot), upright.y(y, plot));
        upright.draw_upright(canvas, plot, area, &self.y_axis)?;
        level.draw_level(canvas, plot, area, &self.x_axis)?;
        let zero = upright.y(0.0, plot);
        canvas.stroke([(plot.left, zero), (plot.right, zero)], GREY, 2)?;

        for point in &self.points {
            canvas.stroke([at(point, point.y.low), at(point, point.y.high)], SKY, 1)?;
        }
        self.points.iter().try_for_each(|point| canvas.dot(at(point, point.y.value), 4, point.colour))?;

        let named = || self.points.iter().filter_map(|point| Some((point, point.name.as_deref()?)));
        let font = Font::SMALL.bold(true);
        let mut taken: Vec<Area> = Vec::new();
        for (point, name) in named() {
            let dot = at(point, point.y.value);
            let lines = font.wrap(name, plot.width() / 2 - GAP);
            let text = lines.first().cloned().unwrap_or_default() + if lines.len() > 1 { "…" } else { "" };
            let label = place_name(dot, font.width(&text), plot, &taken);
            let middle = label.top.midpoint(label.bottom);
            canvas.stroke([dot, (dot.0.clamp(label.left, label.right), middle)], GREY, 1)?;
            canvas.fill(label, PAPER)?;
            canvas.text(&text, font, (label.left, middle))?;
            taken.push(label);
        }
        named().try_for_each(|(point, _)| {
            canvas.whisker(at(point, point.y.low), at(point, point.y.high), true, point.colour)?;
            canvas.dot(at(point, point.y.value), 7, point.colour)
        })
    }
}
