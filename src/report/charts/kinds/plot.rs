//! What every shape of chart can do.

use plotters::style::RGBColor;

use super::canvas::{Area, Canvas, DrawResult};

/// Shrunk to a phone, the smallest text is then still 11 pixels high.
pub(super) const NARROW_WIDTH: i32 = 540;

/// What the colours mean.
pub type Legend = Vec<(RGBColor, String)>;

/// Each method is given the `width` that there is to draw in.
pub(super) trait Plot {
    fn height(&self, width: i32) -> i32;
    fn legend(&self) -> Legend;
    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult;

    fn fits_a_phone(&self) -> bool {
        true
    }

    /// False if every figure in it is the same, or nearly 100%.
    fn tells_something(&self) -> bool {
        true
    }
}

pub(super) fn is_narrow(width: i32) -> bool {
    width <= NARROW_WIDTH
}

pub(super) fn any_differ(mut values: impl Iterator<Item = f64>) -> bool {
    let first = values.next();
    values.any(|value| Some(value) != first)
}
