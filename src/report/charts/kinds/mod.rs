//! The shapes of chart. Each is laid out from measured text, so that no label is clipped or overlapped.

mod bars;
mod curve;
mod dots;
mod heat;
mod panels;
mod pen;
mod ruler;
mod tiles;

use plotters::prelude::{IntoDrawingArea, SVGBackend};
use plotters::style::RGBColor;

use super::palette::{GREY, PAPER};
use pen::{Area, Drawn, Font, Pen, Point};

pub use bars::{Bar, Bars, Group};
pub use curve::{Curve, Line, Mark};
pub use dots::{Dot, DotRow, Dots, LevelBars};
pub use heat::{Colouring, HeatMap};
pub use panels::{Listed, Panels};
pub use tiles::{Tile, Tiles};

const WIDTH: i32 = 1400;
const MARGIN: i32 = 48;
/// Shrunk to a phone, the smallest text is then still 11 pixels high.
const NARROW_WIDTH: i32 = 540;
const NARROW_MARGIN: i32 = 12;
const SWATCH: i32 = 20;

pub struct Heading {
    /// The experiment's own title.
    pub kicker: Option<String>,
    /// The finding.
    pub title: String,
    pub subtitle: String,
    pub footer: Option<String>,
}

/// What the colours mean.
pub type Legend = Vec<(RGBColor, String)>;

pub enum Shape {
    Bars(Bars),
    Dots(Dots),
    Panels(Panels),
    Listed(Listed),
    LevelBars(LevelBars),
    Curve(Curve),
    Heat(HeatMap),
    Tiles(Tiles),
}

/// Each method is given the `width` that there is to draw in.
trait Plot {
    fn height(&self, width: i32) -> i32;
    fn legend(&self) -> Legend;
    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn;

    fn fits_a_phone(&self) -> bool {
        true
    }

    /// False if every figure in it is the same, or nearly 100%.
    fn tells_something(&self) -> bool {
        true
    }
}

fn is_narrow(width: i32) -> bool {
    width <= NARROW_WIDTH
}

fn any_differ(mut values: impl Iterator<Item = f64>) -> bool {
    let first = values.next();
    values.any(|value| Some(value) != first)
}

pub struct Chart {
    pub heading: Heading,
    pub shape: Shape,
}

/// The text round a plot, as it is laid out from the top down.
struct Frame {
    left: i32,
    width: i32,
    y: i32,
    texts: Vec<(String, Font, Point)>,
    swatches: Vec<(RGBColor, Area)>,
}

impl Frame {
    fn paragraph(&mut self, text: &str, font: Font) {
        for line in font.wrap(text, self.width) {
            self.texts.push((line, font, (self.left, self.y + font.line() / 2)));
            self.y += font.line();
        }
    }

    fn legend(&mut self, legend: Legend) {
        let font = Font::SMALL;
        let mut x = i32::MAX / 2;
        for (colour, label) in legend {
            let lines = font.wrap(&label, self.width - 2 * SWATCH);
            let length = SWATCH + 8 + font.widest(&lines);
            if x + length > self.left + self.width {
                x = self.left;
                self.y += font.line() + 6;
            }
            let middle = self.y - 6;
            self.swatches.push((
                colour,
                Area { left: x, right: x + SWATCH, top: middle - SWATCH / 2, bottom: middle + SWATCH / 2 },
            ));
            let extra_lines = lines.len().max(1) as i32 - 1;
            self.texts.extend(
                (0..).zip(lines).map(|(index, line)| (line, font, (x + SWATCH + 8, middle + index * font.line()))),
            );
            self.y += extra_lines * font.line();
            x += if extra_lines > 0 { self.width } else { length + 28 };
        }
    }

    fn draw(&self, pen: &Pen<'_>) -> Drawn {
        pen.0.fill(&PAPER)?;
        self.texts.iter().try_for_each(|(line, font, at)| pen.text(line, *font, *at))?;
        self.swatches.iter().try_for_each(|(colour, area)| pen.fill(*area, *colour))
    }
}

impl Chart {
    fn plot(&self) -> &dyn Plot {
        match &self.shape {
            Shape::Bars(bars) => bars,
            Shape::Dots(dots) => dots,
            Shape::Panels(panels) => panels,
            Shape::Listed(listed) => listed,
            Shape::LevelBars(bars) => bars,
            Shape::Curve(curve) => curve,
            Shape::Heat(heat) => heat,
            Shape::Tiles(tiles) => tiles,
        }
    }

    pub fn tells_something(&self) -> bool {
        self.plot().tells_something()
    }

    pub fn svg(&self) -> std::io::Result<String> {
        self.laid_out(WIDTH, MARGIN, Font::TITLE)
    }

    /// `None` for a grid with too many columns, which a reader must scroll instead.
    pub fn svg_for_a_phone(&self) -> std::io::Result<Option<String>> {
        self.plot().fits_a_phone().then(|| self.laid_out(NARROW_WIDTH, NARROW_MARGIN, Font::NARROW_TITLE)).transpose()
    }

    fn laid_out(&self, whole_width: i32, margin: i32, title_font: Font) -> std::io::Result<String> {
        let plot = self.plot();
        let heading = &self.heading;
        let width = whole_width - 2 * margin;
        let mut frame = Frame { left: margin, width, y: margin * 3 / 4, texts: Vec::new(), swatches: Vec::new() };
        frame.paragraph(heading.kicker.as_deref().unwrap_or_default(), Font::LABEL.coloured(GREY));
        frame.paragraph(&heading.title, title_font);
        frame.paragraph(&heading.subtitle, Font::LABEL.coloured(GREY));
        frame.legend(plot.legend());
        let top = frame.y + 32;
        let area = Area { left: margin, right: margin + width, top, bottom: top + plot.height(width) };
        frame.y = area.bottom + 12;
        frame.paragraph(heading.footer.as_deref().unwrap_or_default(), Font::SMALL.coloured(GREY));

        let mut svg = String::new();
        let draw = |pen: Pen<'_>| {
            frame.draw(&pen)?;
            plot.draw(&pen, area)?;
            pen.0.present()
        };
        let size = (whole_width as u32, (frame.y + margin / 2) as u32);
        draw(Pen(SVGBackend::with_string(&mut svg, size).into_drawing_area())).map_err(std::io::Error::other)?;
        Ok(svg)
    }
}
