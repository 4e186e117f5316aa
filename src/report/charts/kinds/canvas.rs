//! Text, lines and boxes, in pixels.

use plotters::coord::Shift;
use plotters::prelude::{
    Circle, Color, DrawingArea, DrawingAreaErrorKind, PathElement, Polygon, Rectangle, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor};

use crate::charts::fonts::{FAMILY, ems};
use crate::charts::palette::{INK, PAPER};

/// plotters divides a font's size by this when it writes SVG.
const SVG_SHRINK: f64 = 1.24;

pub(super) type DrawResult = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Point = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl Area {
    pub fn width(self) -> i32 {
        self.right - self.left
    }
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    size: i32,
    bold: bool,
    colour: RGBColor,
    align: HPos,
}

impl Font {
    pub const TITLE: Self = Self { size: 32, bold: true, ..Self::LABEL };
    pub const NARROW_TITLE: Self = Self { size: 24, ..Self::TITLE };
    pub const LABEL: Self = Self { size: 20, bold: false, colour: INK, align: HPos::Left };
    pub const SMALL: Self = Self { size: 17, ..Self::LABEL };

    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub fn bold(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    pub fn line(self) -> i32 {
        self.size * 7 / 5
    }

    /// The room that text takes when it is wrapped.
    pub fn height(self, text: &str, width: i32) -> i32 {
        self.wrap(text, width).len() as i32 * self.line()
    }

    pub fn width(self, text: &str) -> i32 {
        (ems(text, self.bold) * f64::from(self.size)).ceil() as i32
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> i32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).max().unwrap_or(0)
    }

    /// How many bytes of `text` fit in `width`; at least one character.
    fn fitting(self, text: &str, width: i32) -> usize {
        let mut used = 0.0;
        let mut characters = text.char_indices();
        let overflow = characters.find(|&(at, character)| {
            used += ems(&text[at..at + character.len_utf8()], self.bold) * f64::from(self.size);
            at > 0 && used > f64::from(width)
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }

    /// Breaks text into lines: after a semicolon or a space where there is one, and otherwise
    /// where Unicode allows, so that Japanese never splits a number.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let fits = self.fitting(rest, width);
            if fits == rest.len() {
                lines.push(rest.to_owned());
                break;
            }
            let late = |at: &usize| *at > fits / 2;
            let after = |mark: char| rest[..fits].rfind(mark).map(|at| at + 1).filter(late);
            let allowed = || unicode_linebreak::linebreaks(rest).map(|(at, _)| at).take_while(|&at| at <= fits).last();
            let (line, remainder) =
                rest.split_at(after(';').or(after(' ')).or_else(|| allowed().filter(late)).unwrap_or(fits));
            lines.push(line.trim_end().to_owned());
            rest = remainder.trim_start();
        }
        lines
    }
}

pub(super) struct Canvas<'a>(pub DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    /// Text whose middle is at the height of `at`.
    pub fn text(&self, text: &str, font: Font, at: Point) -> DrawResult {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let face = FontDesc::new(FontFamily::Name(FAMILY), f64::from(font.size) * SVG_SHRINK, weight);
        // XML has no way to write control characters.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        self.0.draw_text(&text, &face.color(&font.colour).pos(Pos::new(font.align, VPos::Center)), at)
    }

    /// Lines of text, centred on the height of `at`.
    pub fn lines(&self, lines: &[String], font: Font, (x, y): Point) -> DrawResult {
        let first = y - (lines.len() as i32 - 1) * font.line() / 2;
        (0..).zip(lines).try_for_each(|(index, line)| self.text(line, font, (x, first + index * font.line())))
    }

    /// Wrapped text, from the top at `at`.
    pub fn paragraph(&self, text: &str, font: Font, width: i32, (x, top): Point) -> DrawResult {
        self.lines(&font.wrap(text, width), font, (x, top + font.height(text, width) / 2))
    }

    pub fn stroke(&self, points: impl Into<Vec<Point>>, colour: RGBColor, width: u32) -> DrawResult {
        self.0.draw(&PathElement::new(points, colour.stroke_width(width)))
    }

    pub fn fill(&self, area: Area, colour: RGBColor) -> DrawResult {
        self.0.draw(&Rectangle::new([(area.left, area.top), (area.right, area.bottom)], colour.filled()))
    }

    pub fn outline(&self, area: Area, colour: RGBColor) -> DrawResult {
        let corners =
            [(area.left, area.top), (area.right, area.top), (area.right, area.bottom), (area.left, area.bottom)];
        self.stroke([corners.as_slice(), &corners[..2]].concat(), colour, 5)
    }

    pub fn shade(&self, outline: Vec<Point>, colour: RGBColor) -> DrawResult {
        self.0.draw(&Polygon::new(outline, colour.mix(0.25).filled()))
    }

    pub fn dot(&self, at: Point, radius: i32, colour: RGBColor) -> DrawResult {
        self.0.draw(&Circle::new(at, radius + 1, PAPER.filled()))?;
        self.0.draw(&Circle::new(at, radius, colour.filled()))
    }

    /// An interval between two points on one row or column, with a cap at each end.
    pub fn whisker(&self, from: Point, to: Point, upright: bool, colour: RGBColor) -> DrawResult {
        let (dx, dy) = if upright { (6, 0) } else { (0, 6) };
        self.stroke([from, to], colour, 2)?;
        [from, to].into_iter().try_for_each(|(x, y)| self.stroke([(x - dx, y - dy), (x + dx, y + dy)], colour, 2))
    }
}

#[cfg(test)]
mod tests {
    use super::Font;

    #[test]
    fn japanese_wraps_between_numbers_and_never_before_a_closing_bracket() {
        let text = "最も少ないのは「スタートに戻る」で、81.4%（79.7〜83）のゲームで使われます";
        for width in 300..700 {
            let lines = Font::LABEL.wrap(text, width);
            assert_eq!(lines.concat(), text);
            assert!(
                ["81.4%", "79.7", "83）"].iter().all(|part| lines.iter().any(|line| line.contains(part))),
                "{lines:?}"
            );
        }
    }
}
