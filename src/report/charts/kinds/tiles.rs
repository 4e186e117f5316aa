//! A table of coloured tiles with a few lines of text in each. Every label and line is kept: columns that do not
//! fit go on below.

use plotters::style::RGBColor;

use super::canvas::{Area, Canvas, DrawResult, Font};
use super::plot::{Legend, Plot};
use crate::charts::palette::{GREY, RULE};

const WIDEST_LABEL: i32 = 320;
const WIDEST_TILE: i32 = 400;
/// A tile narrows to its widest text, but wider text than this is wrapped rather than given more room.
const ROOMY_TILE: i32 = 240;
const PADDING: i32 = 12;

pub struct Tiles {
    pub row_axis: String,
    pub column_axis: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// By row, then column.
    pub tiles: Vec<Vec<Option<Tile>>>,
    pub legend: Legend,
    /// How to read it.
    pub notes: Vec<String>,
}

pub struct Tile {
    /// Light enough for dark text.
    pub colour: RGBColor,
    pub strong: Vec<String>,
    pub plain: Vec<String>,
    pub small: Vec<String>,
}

impl Tile {
    fn texts(&self) -> impl Iterator<Item = (&String, Font)> {
        let strong = self.strong.iter().map(|text| (text, Font::LABEL.bold(true)));
        let plain = self.plain.iter().map(|text| (text, Font::LABEL));
        strong.chain(plain).chain(self.small.iter().map(|text| (text, Font::SMALL)))
    }

    fn lines(&self, width: i32) -> Vec<(String, Font)> {
        let mut lines = Vec::new();
        for (text, font) in self.texts() {
            lines.extend(font.wrap(text, width - PADDING).into_iter().map(|line| (line, font)));
        }
        lines
    }

    fn text_height(&self, width: i32) -> i32 {
        self.lines(width).iter().map(|(_, font)| font.line()).sum()
    }
}

/// In pixels, but for `abreast`.
struct TileLayout {
    gutter: i32,
    width: i32,
    /// How many columns stand side by side.
    abreast: usize,
    header: i32,
    heights: Vec<i32>,
}

fn label_lines(label: &str, width: i32) -> Vec<String> {
    Font::LABEL.wrap(label, width - PADDING)
}

fn label_height(label: &str, width: i32) -> i32 {
    label_lines(label, width).len() as i32 * Font::LABEL.line()
}

impl Tiles {
    fn layout(&self, span: i32) -> TileLayout {
        let gutter =
            Font::LABEL.widest(self.rows.iter().chain([&self.row_axis])).min(WIDEST_LABEL).min(span / 4) + 2 * PADDING;
        let texts = self.tiles.iter().flatten().flatten().flat_map(Tile::texts);
        let widest = texts.map(|(text, font)| font.width(text)).max().unwrap_or(0);
        let narrowest = (widest.max(Font::LABEL.widest(&self.columns)) + 2 * PADDING).min(ROOMY_TILE);
        let columns = self.columns.len().max(1);
        let bands = columns.div_ceil(((span - gutter) / narrowest) as usize);
        let abreast = columns.div_ceil(bands);
        let width = ((span - gutter) / abreast as i32).min(WIDEST_TILE);
        let labels = self.columns.iter().map(|label| label_height(label, width));
        let labels = labels.chain([label_height(&self.row_axis, gutter)]).max().unwrap_or(0);
        let header = labels + label_height(&self.column_axis, span) + PADDING;
        let height = |(label, tiles): (&String, &Vec<Option<Tile>>)| {
            tiles.iter().flatten().map(|tile| tile.text_height(width)).fold(label_height(label, gutter), i32::max)
        };
        let heights = self.rows.iter().zip(&self.tiles).map(|row| height(row) + 2 * PADDING).collect();
        TileLayout { gutter, width, abreast, header, heights }
    }

    fn note_lines(&self, span: i32) -> Vec<String> {
        self.notes.iter().flat_map(|note| Font::SMALL.wrap(note, span)).collect()
    }

    /// The columns from `first`, with their labels at the top of `area`.
    fn draw_band(&self, canvas: &Canvas<'_>, layout: &TileLayout, first: usize, area: Area) -> DrawResult {
        let span = area.width();
        let mut top = area.top;
        let &TileLayout { gutter, width, abreast, header, .. } = layout;
        let left = area.left + gutter;
        let columns = first..self.columns.len().min(first + abreast);
        let left_of = |column: usize| left + (column - first) as i32 * width;
        let grey = Font::LABEL.coloured(GREY);
        let title = label_height(&self.column_axis, span);
        let is_short = grey.width(&self.column_axis) <= left_of(columns.end) - left;
        let middle = if is_short { left.midpoint(left_of(columns.end)) } else { area.left.midpoint(area.right) };
        canvas.lines(&label_lines(&self.column_axis, span), grey.centred(), (middle, top + title / 2))?;
        let y = top + (title + header - PADDING) / 2;
        canvas.lines(&label_lines(&self.row_axis, gutter), grey.right(), (left - PADDING, y))?;
        for column in columns.clone() {
            let lines = label_lines(&self.columns[column], width);
            canvas.lines(&lines, Font::LABEL.centred(), (left_of(column) + width / 2, y))?;
        }
        top += header;
        for ((label, tiles), height) in self.rows.iter().zip(&self.tiles).zip(&layout.heights) {
            canvas.lines(&label_lines(label, gutter), Font::LABEL.right(), (left - PADDING, top + height / 2))?;
            for column in columns.clone() {
                let left = left_of(column);
                let area = Area { left: left + 2, right: left + width - 2, top: top + 2, bottom: top + height - 2 };
                draw_tile(canvas, tiles[column].as_ref(), area, width)?;
            }
            top += height;
        }
        Ok(())
    }
}

fn draw_tile(canvas: &Canvas<'_>, tile: Option<&Tile>, area: Area, width: i32) -> DrawResult {
    let x = area.left.midpoint(area.right);
    let middle = area.top.midpoint(area.bottom);
    let Some(tile) = tile else { return canvas.text("-", Font::LABEL.coloured(RULE).centred(), (x, middle)) };
    canvas.fill(area, tile.colour)?;
    let mut y = middle - tile.text_height(width) / 2;
    for (line, font) in tile.lines(width) {
        canvas.text(&line, font.centred(), (x, y + font.line() / 2))?;
        y += font.line();
    }
    Ok(())
}

impl TileLayout {
    fn band_height(&self) -> i32 {
        self.header + self.heights.iter().sum::<i32>() + 2 * PADDING
    }
}

impl Plot for Tiles {
    fn height(&self, span: i32) -> i32 {
        let layout = self.layout(span);
        let bands = self.columns.len().div_ceil(layout.abreast) as i32;
        bands * layout.band_height() + self.note_lines(span).len() as i32 * Font::SMALL.line()
    }

    fn legend(&self) -> Legend {
        self.legend.clone()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let layout = self.layout(area.width());
        let mut top = area.top;
        for first in (0..self.columns.len()).step_by(layout.abreast) {
            self.draw_band(canvas, &layout, first, Area { top, ..area })?;
            top += layout.band_height();
        }
        canvas.lines(&self.note_lines(area.width()), Font::SMALL.coloured(GREY), (area.left, top.midpoint(area.bottom)))
    }
}
