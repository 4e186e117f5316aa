//! Groups of upright bars, each with its interval.

use lab_stats::Estimate;
use plotters::style::RGBColor;

use super::axis::NumericAxis;
use super::canvas::{Area, Canvas, DrawResult, Font};
use super::plot::{Legend, Plot, is_narrow};
use crate::charts::palette::{BAND, INK};
use crate::numbers::Scale;

/// The room that the labels of the axis take, at most.
const GUTTER: i32 = 64;

pub struct Bars {
    pub groups: Vec<BarGroup>,
    pub axis: String,
    /// How far from its fair share a bar may be.
    pub leeway: f64,
    pub legend: Legend,
}

pub struct BarGroup {
    pub caption: String,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub label: String,
    pub colour: RGBColor,
    pub rate: Estimate,
    pub fair_share: f64,
}

impl BarGroup {
    /// The room for each bar, when the group has this much.
    fn pitch(&self, span: i32) -> i32 {
        ((span - 60) / self.bars.len().max(1) as i32).min(200)
    }

    /// The lines under each bar.
    fn labels(&self, span: i32) -> Vec<Vec<String>> {
        let pitch = self.pitch(span);
        let of_a_seat = Font::SMALL.width("seat 00");
        let is_crowded = of_a_seat >= pitch;
        let width = (pitch - 16).max(of_a_seat).min(pitch);
        let mut labels = Vec::new();
        for Bar { label, .. } in &self.bars {
            // In a crowd, "seat 12" becomes "12".
            let number = label.split(|c: char| !c.is_ascii_digit()).find(|digits| is_crowded && !digits.is_empty());
            labels.push(number.map_or_else(|| Font::SMALL.wrap(label, width), |n| vec![n.to_owned()]));
        }
        labels
    }
}

impl Bars {
    /// Those that stand side by side. A phone has room for one.
    fn rows(&self, width: i32) -> std::slice::Chunks<'_, BarGroup> {
        self.groups.chunks(if is_narrow(width) { 1 } else { self.groups.len().max(1) })
    }

    fn row_height(&self, row: &[BarGroup], width: i32) -> i32 {
        let plot = if is_narrow(width) { 260 } else { 440 };
        NumericAxis::title_height(&self.axis, width) + plot + label_height(row, width) + caption_height(row, width)
    }

    fn draw_row(&self, canvas: &Canvas<'_>, axis: &NumericAxis, row: &[BarGroup], area: Area) -> DrawResult {
        let width = area.width();
        let span = span(row, width);
        let labels = label_height(row, width);
        let plot = Area {
            left: area.left + GUTTER,
            top: area.top + NumericAxis::title_height(&self.axis, width) + 14,
            bottom: area.bottom - labels - caption_height(row, width),
            ..area
        };
        axis.draw_upright(canvas, plot, area, &self.axis)?;
        for (index, group) in (0..).zip(row) {
            let pitch = group.pitch(span);
            let middle = plot.left + index * span + span / 2;
            let start = middle - pitch * group.bars.len() as i32 / 2;
            for ((place, bar), label) in (0..).zip(&group.bars).zip(group.labels(span)) {
                let left = start + place * pitch;
                self.draw_bar(canvas, axis, bar, Area { left, right: left + pitch, ..plot })?;
                let below = plot.bottom + 18 + (label.len() as i32 - 1) * Font::SMALL.line() / 2;
                canvas.lines(&label, Font::SMALL.centred(), (left + pitch / 2, below))?;
            }
            canvas.paragraph(&group.caption, Font::LABEL.centred(), span - 30, (middle, plot.bottom + labels))?;
        }
        Ok(())
    }

    fn draw_bar(&self, canvas: &Canvas<'_>, axis: &NumericAxis, bar: &Bar, column: Area) -> DrawResult {
        let y = |value| axis.y(value, column);
        let pitch = column.width();
        let x = column.left + pitch / 2;
        let band = Area { top: y(bar.fair_share + self.leeway), bottom: y(bar.fair_share - self.leeway), ..column };
        canvas.fill(band, BAND)?;
        let left = column.left + pitch / 5;
        canvas.fill(Area { left, right: column.left + pitch * 4 / 5, top: y(bar.rate.value), ..column }, bar.colour)?;
        canvas.stroke([(column.left, y(bar.fair_share)), (column.right, y(bar.fair_share))], INK, 1)?;
        canvas.whisker((x, y(bar.rate.low)), (x, y(bar.rate.high)), true, INK)?;
        let value = Scale::Percent.value(bar.rate);
        match [Font::LABEL.bold(true), Font::SMALL].into_iter().find(|font| font.width(&value) < pitch) {
            Some(font) => canvas.text(&value, font.centred(), (x, y(bar.rate.high).min(band.top) - 16)),
            None => Ok(()),
        }
    }
}

/// The room for each group.
fn span(row: &[BarGroup], width: i32) -> i32 {
    (width - GUTTER) / row.len().max(1) as i32
}

fn label_height(row: &[BarGroup], width: i32) -> i32 {
    let lines = row.iter().flat_map(|group| group.labels(span(row, width))).map(|lines| lines.len()).max();
    44 + (lines.unwrap_or(1).max(1) as i32 - 1) * Font::SMALL.line()
}

fn caption_height(row: &[BarGroup], width: i32) -> i32 {
    row.iter().map(|group| Font::LABEL.height(&group.caption, span(row, width) - 30)).max().unwrap_or(0) + 16
}

impl Plot for Bars {
    fn height(&self, width: i32) -> i32 {
        self.rows(width).map(|row| self.row_height(row, width)).sum()
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let bars = self.groups.iter().flat_map(|group| &group.bars);
        let tops = bars.map(|bar| 1.05 * bar.rate.high.max(bar.fair_share + self.leeway));
        let axis = NumericAxis::holding(tops.chain([0.0]), Scale::Percent);
        let mut top = area.top;
        for row in self.rows(area.width()) {
            let bottom = top + self.row_height(row, area.width());
            self.draw_row(canvas, &axis, row, Area { top, bottom, ..area })?;
            top = bottom;
        }
        Ok(())
    }
}
