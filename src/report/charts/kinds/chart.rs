//! A whole chart: its heading, its legend and its plot.

use plotters::prelude::{IntoDrawingArea, SVGBackend};
use plotters::style::RGBColor;

use super::canvas::{Area, Canvas, DrawResult, Font, Point};
use super::plot::{Legend, NARROW_WIDTH, Plot};
use super::{Bars, Curve, Dots, HeatMap, LevelBars, Listed, Panels, Scatter, Tiles};
use crate::charts::palette::{GREY, PAPER};

const WIDTH: i32 = 1400;
const MARGIN: i32 = 48;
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

pub enum Shape {
    Bars(Bars),
    Dots(Dots),
    Panels(Panels),
    Listed(Listed),
    LevelBars(LevelBars),
    Curve(Curve),
    Scatter(Scatter),
    Heat(HeatMap),
    Tiles(Tiles),
}

pub struct Chart {
    pub heading: Heading,
    pub shape: Shape,
}

/// The text round a plot, as it is laid out from the top down.
struct Annotations {
    left: i32,
    width: i32,
    y: i32,
    texts: Vec<(String, Font, Point)>,
    swatches: Vec<(RGBColor, Area)>,
}

impl Annotations {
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

    fn draw(&self, canvas: &Canvas<'_>) -> DrawResult {
        canvas.0.fill(&PAPER)?;
        self.texts.iter().try_for_each(|(line, font, at)| canvas.text(line, *font, *at))?;
        self.swatches.iter().try_for_each(|(colour, area)| canvas.fill(*area, *colour))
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
            Shape::Scatter(scatter) => scatter,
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
        let mut annotations =
            Annotations { left: margin, width, y: margin * 3 / 4, texts: Vec::new(), swatches: Vec::new() };
        annotations.paragraph(heading.kicker.as_deref().unwrap_or_default(), Font::LABEL.coloured(GREY));
        annotations.paragraph(&heading.title, title_font);
        annotations.paragraph(&heading.subtitle, Font::LABEL.coloured(GREY));
        annotations.legend(plot.legend());
        let top = annotations.y + 32;
        let area = Area { left: margin, right: margin + width, top, bottom: top + plot.height(width) };
        annotations.y = area.bottom + 12;
        annotations.paragraph(heading.footer.as_deref().unwrap_or_default(), Font::SMALL.coloured(GREY));

        let mut svg = String::new();
        let draw = |canvas: Canvas<'_>| {
            annotations.draw(&canvas)?;
            plot.draw(&canvas, area)?;
            canvas.0.present()
        };
        let size = (whole_width as u32, (annotations.y + margin / 2) as u32);
        draw(Canvas(SVGBackend::with_string(&mut svg, size).into_drawing_area())).map_err(std::io::Error::other)?;
        Ok(svg)
    }
}
