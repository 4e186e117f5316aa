//! Okabe and Ito's colour-blind-safe palette.

use plotters::style::RGBColor;

use crate::terms::Role;

pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub const GREEN: RGBColor = RGBColor(0, 158, 115);
pub const RED: RGBColor = RGBColor(213, 94, 0);
pub const SKY: RGBColor = RGBColor(86, 180, 233);
pub const INK: RGBColor = RGBColor(30, 30, 30);
pub const GREY: RGBColor = RGBColor(105, 105, 105);
pub const RULE: RGBColor = RGBColor(228, 228, 228);
pub const PAPER: RGBColor = RGBColor(255, 255, 255);
/// The band of what counts as fair.
pub const BAND: RGBColor = RGBColor(205, 236, 226);

const SERIES: [RGBColor; 8] = [BLUE, ORANGE, GREEN, RGBColor(204, 121, 167), SKY, RED, RGBColor(240, 228, 66), GREY];

/// The colour of the seat or agent at `index`.
pub fn series(index: usize) -> RGBColor {
    SERIES[index % SERIES.len()]
}

/// From white at 0 to `colour` at 1.
pub fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let channel = |full: u8| (255.0 - (255.0 - f64::from(full)) * strength.clamp(0.0, 1.0)).round() as u8;
    RGBColor(channel(colour.0), channel(colour.1), channel(colour.2))
}

pub(crate) fn of_role(role: Role) -> RGBColor {
    match role {
        Role::Recommended => RED,
        Role::Baseline => GREY,
        Role::Tied | Role::RunnerUp => BLUE,
        Role::Other => SKY,
    }
}
