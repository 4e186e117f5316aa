//! Groups of upright bars, each with its interval.

use plotters::style::RGBColor;

use super::pen::{Area, Drawn, Font, Pen};
use super::ruler::Ruler;
use super::{Legend, Plot};
use crate::report::charts::palette::{BAND, INK};
use crate::report::numbers::Scale;
use crate::stats::Estimate;

const CAPTION_LINES: usize = 3;
const LABEL_LINES: usize = 4;

pub(crate) struct Bars {
    pub groups: Vec<Group>,
    pub axis: String,
    /// How far from its fair share a bar may be.
    pub leeway: f64,
    pub legend: Legend,
}

pub(crate) struct Group {
    pub caption: String,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub colour: RGBColor,
    pub rate: Estimate,
    pub fair_share: f64,
}

impl Group {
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
            labels.push(number.map_or_else(|| Font::SMALL.wrap(label, width, LABEL_LINES), |n| vec![n.to_owned()]));
        }
        labels
    }
}

impl Plot for Bars {
    fn height(&self) -> i32 {
        600
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn {
        let tops =
            self.groups.iter().flat_map(|group| &group.bars).map(|bar| bar.rate.high.max(bar.fair_share + self.leeway));
        let ruler = Ruler::holding(tops.map(|top| top * 1.03).chain([0.0]), Scale::Percent);
        let left = area.left + ruler.gutter();
        let span = (area.right - left) / self.groups.len().max(1) as i32;
        let label_lines = self.groups.iter().flat_map(|group| group.labels(span)).map(|lines| lines.len()).max();
        let labels = 44 + (label_lines.unwrap_or(1).max(1) as i32 - 1) * Font::SMALL.line();
        let below = labels + CAPTION_LINES as i32 * Font::LABEL.line();
        let plot = Area { left, top: area.top + 36, bottom: area.bottom - below, ..area };
        ruler.draw_upright(pen, plot, &self.axis)?;
        for (index, group) in (0..).zip(&self.groups) {
            let pitch = group.pitch(span);
            let middle = plot.left + index * span + span / 2;
            let start = middle - pitch * group.bars.len() as i32 / 2;
            for ((place, bar), label) in (0..).zip(&group.bars).zip(group.labels(span)) {
                let left = start + place * pitch;
                let y = |value| ruler.y(value, plot);
                let x = left + pitch / 2;
                let fair = y(bar.fair_share);
                let band = Area {
                    left,
                    right: left + pitch,
                    top: y(bar.fair_share + self.leeway),
                    bottom: y(bar.fair_share - self.leeway),
                };
                pen.fill(band, BAND)?;
                pen.fill(
                    Area { left: left + pitch / 5, right: left + pitch * 4 / 5, top: y(bar.rate.value), ..plot },
                    bar.colour,
                )?;
                pen.stroke([(left, fair), (left + pitch, fair)], INK, 1)?;
                pen.whisker((x, y(bar.rate.low)), (x, y(bar.rate.high)), true, INK)?;
                let value = Scale::Percent.value(bar.rate);
                if let Some(font) =
                    [Font::LABEL.bold(true), Font::SMALL].into_iter().find(|font| font.width(&value) < pitch)
                {
                    pen.text(&value, font.centred(), (x, y(bar.rate.high).min(band.top) - 16))?;
                }
                let middle = plot.bottom + 18 + (label.len() as i32 - 1) * Font::SMALL.line() / 2;
                pen.lines(&label, Font::SMALL.centred(), (x, middle))?;
            }
            let caption = Font::LABEL.wrap(&group.caption, span - 30, CAPTION_LINES);
            pen.lines(
                &caption,
                Font::LABEL.centred(),
                (middle, plot.bottom + labels + caption.len() as i32 * Font::LABEL.line() / 2),
            )?;
        }
        Ok(())
    }
}
