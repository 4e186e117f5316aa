//! A numeric axis: its range, its round ticks, and its place in pixels.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::canvas::{Area, Canvas, DrawResult, Font};
use crate::charts::palette::{GREY, RULE};
use crate::numbers::{Scale, trimmed};

/// The room for the labels of a level axis.
const TICKS: i32 = 38;

pub(super) struct NumericAxis {
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl NumericAxis {
    /// An axis that holds all `values` with a little room, though never room below a floor of zero.
    pub fn holding(values: impl IntoIterator<Item = f64>, scale: Scale) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (least, most) = finite
            .fold(None, |range: Option<(f64, f64)>, x| Some(range.map_or((x, x), |(a, b)| (a.min(x), b.max(x)))))
            .unwrap_or((0.0, 1.0));
        let flat = most - least <= 1e-9 * most.abs().max(1.0);
        let room = if flat { (most.abs() * 0.1).max(1.0 / scale.factor()) } else { (most - least) * 0.05 };
        let low = if least >= 0.0 { (least - room).max(0.0) } else { least - room };
        let low = low * scale.factor();
        let high = (most + room) * scale.factor();
        let suffix = if scale == Scale::Percent { "%" } else { "" };
        let ticks = RangedCoordf64::from(low..high).key_points(9usize).into_iter();
        let ticks = ticks.map(|tick| (tick / scale.factor(), format!("{}{suffix}", trimmed(tick, 9)))).collect();
        Self { low: low / scale.factor(), high: high / scale.factor(), ticks }
    }

    pub fn whole_ticks_only(mut self) -> Self {
        self.ticks.retain(|(tick, _)| (tick - tick.round()).abs() < 1e-9);
        self
    }

    fn between(&self, value: f64, from: i32, to: i32) -> i32 {
        from + (f64::from(to - from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)).round() as i32
    }

    pub fn x(&self, value: f64, area: Area) -> i32 {
        self.between(value, area.left, area.right)
    }

    pub fn y(&self, value: f64, area: Area) -> i32 {
        self.between(value, area.bottom, area.top)
    }

    /// The room that the labels take at the left of a plot.
    pub fn gutter(&self) -> i32 {
        Font::SMALL.widest(self.ticks.iter().map(|(_, label)| label)) + 12
    }

    /// The room that an axis's title takes in a chart of this width.
    pub fn title_height(title: &str, width: i32) -> i32 {
        Font::SMALL.height(title, width)
    }

    /// Rules across `area`, labels to its left, and the title at the top of `whole`.
    pub fn draw_upright(&self, canvas: &Canvas<'_>, area: Area, whole: Area, title: &str) -> DrawResult {
        let font = Font::SMALL.coloured(GREY);
        for (tick, label) in &self.ticks {
            let y = self.y(*tick, area);
            canvas.stroke([(area.left, y), (area.right, y)], RULE, 1)?;
            canvas.text(label, font.right(), (area.left - 10, y))?;
        }
        canvas.paragraph(title, font, whole.width(), (whole.left, whole.top))
    }

    /// The room that [`NumericAxis::draw_level`] takes below a plot.
    pub fn level_height(title: &str, width: i32) -> i32 {
        TICKS + Self::title_height(title, width)
    }

    /// Rules down `area`, with labels below it, and the title across `whole`.
    pub fn draw_level(&self, canvas: &Canvas<'_>, area: Area, whole: Area, title: &str) -> DrawResult {
        let font = Font::SMALL.coloured(GREY).centred();
        let mut free_from = i32::MIN;
        for (tick, label) in &self.ticks {
            let x = self.x(*tick, area);
            let half = font.width(label) / 2;
            canvas.stroke([(x, area.top), (x, area.bottom)], RULE, 1)?;
            if x - half > free_from {
                canvas.text(label, font, (x, area.bottom + 18))?;
                free_from = x + half + 12;
            }
        }
        let around = if font.width(title) <= area.width() { area } else { whole };
        canvas.paragraph(title, font, whole.width(), (around.left.midpoint(around.right), area.bottom + TICKS))
    }
}
