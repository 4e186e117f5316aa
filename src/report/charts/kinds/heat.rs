//! A grid of coloured cells, with their figures where those fit.

use lab_stats::Estimate;
use lab_text::language::tr;
use plotters::style::RGBColor;

use super::canvas::{Area, Canvas, DrawResult, Font};
use super::plot::{Legend, Plot};
use crate::charts::palette::{BLUE, GREY, INK, ORANGE, PAPER, RED, RULE, tint};
use crate::numbers::Scale;

const MOST_HEADING_LINES: usize = 3;
const MOST_ON_A_PHONE: usize = 6;
const LABEL_WIDTH: i32 = 380;
const WIDEST_COLUMN: i32 = 260;

pub struct HeatMap {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub row_axis: String,
    pub column_axis: String,
    /// By row, then column.
    pub cells: Vec<Vec<Option<Estimate>>>,
    pub scale: Scale,
    pub colouring: Colouring,
    /// The recommended cells, as row and column.
    pub outlined: Vec<(usize, usize)>,
    pub region: Option<Region>,
}

/// The cells that are shown to meet a goal. A line is drawn round them.
pub struct Region {
    /// By row, then column.
    pub cells: Vec<Vec<bool>>,
    pub key: String,
}

impl Region {
    fn has(&self, row: Option<usize>, column: Option<usize>) -> bool {
        row.zip(column).and_then(|(row, column)| self.cells.get(row)?.get(column)) == Some(&true)
    }

    /// `cell` gives the area of one.
    fn draw(&self, canvas: &Canvas<'_>, cell: impl Fn(usize, usize) -> Area) -> DrawResult {
        for (row, cells) in self.cells.iter().enumerate() {
            for column in (0..cells.len()).filter(|&column| cells[column]) {
                let Area { left, right, top, bottom } = cell(row, column);
                let edges = [
                    (self.has(row.checked_sub(1), Some(column)), [(left, top), (right, top)]),
                    (self.has(Some(row + 1), Some(column)), [(left, bottom), (right, bottom)]),
                    (self.has(Some(row), column.checked_sub(1)), [(left, top), (left, bottom)]),
                    (self.has(Some(row), Some(column + 1)), [(right, top), (right, bottom)]),
                ];
                edges
                    .into_iter()
                    .filter(|(is_inner, _)| !is_inner)
                    .try_for_each(|(_, edge)| canvas.stroke(edge, INK, 6))?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    /// Blue above this value, orange below. Differences from zero carry their sign.
    Around(f64),
    DarkerIsHigher,
    DarkerIsLower,
    /// The first above zero, else the second. Cells show their initials.
    Choice([&'static str; 2]),
}

impl HeatMap {
    /// The room for the rows' labels.
    fn gutter(&self, width: i32) -> i32 {
        Font::SMALL.widest(self.rows.iter().chain([&self.row_axis])).min(LABEL_WIDTH).min(width * 2 / 5) + 16
    }

    fn layout(&self, width: i32) -> HeatLayout {
        let font = Font::SMALL;
        let gutter = self.gutter(width);
        let column_width = ((width - gutter) / self.columns.len().max(1) as i32).clamp(1, WIDEST_COLUMN);
        let mut layout = HeatLayout {
            gutter,
            column_width,
            row_height: (900 / self.rows.len().max(1) as i32).clamp(6, 54),
            column_step: 1,
            headings: self.columns.clone(),
            key: String::new(),
            header: 0,
        };
        if !are_numbers(&self.rows) {
            let tallest = self.rows.iter().map(|label| font.height(label, gutter - 16)).max();
            layout.row_height = layout.row_height.max(tallest.unwrap_or(0) + 4);
        }
        let fits = |label: &String| {
            let words_fit = label.split(' ').all(|word| !word.is_ascii() || font.width(word) + 8 <= column_width);
            words_fit && font.wrap(label, column_width - 8).len() <= MOST_HEADING_LINES
        };
        if !are_numbers(&self.columns) && !self.columns.iter().all(fits) {
            layout.headings = (1..=self.columns.len()).map(|number| number.to_string()).collect();
            let named = (1..).zip(&self.columns).map(|(number, name)| format!("{number}: {name}"));
            layout.key = named.collect::<Vec<_>>().join("; ");
        }
        if are_numbers(&layout.headings) {
            layout.column_step = ((font.widest(&layout.headings) + 8 + column_width) / column_width) as usize;
        }
        let headings = layout.headings.iter().map(|label| font.height(label, layout.heading_width())).max();
        let tallest = headings.unwrap_or(0).max(font.height(&self.row_axis, gutter - 16));
        layout.header = font.height(&self.column_axis, width) + tallest + 16;
        layout
    }

    fn estimates(&self) -> impl Iterator<Item = Estimate> + Clone {
        self.cells.iter().flatten().flatten().copied()
    }

    fn extremes(&self) -> Option<[Estimate; 2]> {
        let order = |a: &Estimate, b: &Estimate| a.value.total_cmp(&b.value);
        Some([self.estimates().min_by(order)?, self.estimates().max_by(order)?])
    }

    /// The colour of a value, and whether it is dark.
    fn colour(&self, value: f64, [least, most]: [Estimate; 2]) -> (RGBColor, bool) {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let (hue, strength) = match self.colouring {
            Colouring::Around(centre) => {
                let reach = (most.value - centre).max(centre - least.value);
                (if value < centre { ORANGE } else { BLUE }, share((value - centre).abs(), reach))
            }
            Colouring::Choice(_) => (if value > 0.0 { BLUE } else { ORANGE }, 0.25 + 0.75 * value.abs().min(1.0)),
            Colouring::DarkerIsHigher => {
                (BLUE, 0.06 + 0.94 * share(value - least.value, most.value - least.value).powi(2))
            }
            Colouring::DarkerIsLower => {
                (BLUE, 0.06 + 0.94 * share(most.value - value, most.value - least.value).powi(2))
            }
        };
        (tint(hue, strength), hue == BLUE && strength > 0.7)
    }

    fn figure(&self, estimate: Estimate) -> String {
        if let Colouring::Choice(names) = self.colouring {
            return names[usize::from(estimate.value <= 0.0)].chars().take(1).collect();
        }
        let signed =
            self.colouring == Colouring::Around(0.0) && estimate.value > 0.0 && self.scale.bare(estimate) != "0";
        format!("{}{} {}", if signed { "+" } else { "" }, self.scale.bare(estimate), self.scale.margin(estimate))
    }
}

/// A run of numbers can be read with only every so many labelled. Names cannot.
fn are_numbers(labels: &[String]) -> bool {
    labels.iter().all(|label| label.parse::<f64>().is_ok())
}

struct HeatLayout {
    gutter: i32,
    column_width: i32,
    row_height: i32,
    column_step: usize,
    /// Names that do not fit above their columns give way to numbers, which `key` explains.
    headings: Vec<String>,
    key: String,
    header: i32,
}

impl HeatLayout {
    fn heading_width(&self) -> i32 {
        self.column_width * self.column_step as i32 - 8
    }
}

impl Plot for HeatMap {
    fn height(&self, width: i32) -> i32 {
        let layout = self.layout(width);
        layout.header + self.rows.len() as i32 * layout.row_height + 8 + Font::SMALL.height(&layout.key, width)
    }

    fn fits_a_phone(&self) -> bool {
        self.columns.len() <= MOST_ON_A_PHONE
    }

    fn legend(&self) -> Legend {
        let Some(ends) = self.extremes() else { return Vec::new() };
        if let Colouring::Choice([first, second]) = self.colouring {
            return vec![(BLUE, first.to_owned()), (ORANGE, second.to_owned())];
        }
        let key = |word, end: Estimate| (self.colour(end.value, ends).0, format!("{word}: {}", self.scale.full(end)));
        let outlined = self.outlined.first().map(|_| (RED, tr!("outlined: recommended", "枠: 推奨案")));
        [key(tr!("lowest", "最小"), ends[0]), key(tr!("highest", "最大"), ends[1])]
            .into_iter()
            .chain(self.region.as_ref().map(|region| (INK, region.key.clone())))
            .chain(outlined)
            .collect()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let font = Font::SMALL;
        let layout = self.layout(area.width());
        let HeatLayout { gutter, column_width: width, row_height: height, .. } = layout;
        let left = area.left + gutter;
        let top = area.top + layout.header;
        let grey = font.coloured(GREY);
        let axis_left = if grey.width(&self.column_axis) <= area.right - left { left } else { area.left };
        canvas.paragraph(&self.column_axis, grey, area.width(), (axis_left, area.top))?;
        let headings = (area.top + font.height(&self.column_axis, area.width())).midpoint(top);
        canvas.lines(&grey.wrap(&self.row_axis, gutter - 16), grey.right(), (left - 16, headings))?;
        for (index, label) in (0..).zip(&layout.headings).step_by(layout.column_step) {
            canvas.lines(
                &font.wrap(label, layout.heading_width()),
                font.centred(),
                (left + index * width + width / 2, headings),
            )?;
        }
        for (index, label) in (0..).zip(&self.rows).step_by(((font.line() + height - 1) / height) as usize) {
            canvas.lines(
                &font.wrap(label, gutter - 16),
                font.right(),
                (left - 16, top + index * height + height / 2),
            )?;
        }
        canvas.paragraph(&layout.key, font, area.width(), (area.left, top + self.rows.len() as i32 * height + 8))?;

        let Some(ends) = self.extremes() else { return Ok(()) };
        let fits = |text: &dyn Fn(Estimate) -> String| {
            height >= font.line() && font.widest(self.estimates().map(text)) + 6 < width
        };
        let with_margins = fits(&|e| self.figure(e));
        let with_figures = fits(&|e| self.scale.bare(e));
        let gap = i32::from(width > 20 && height > 20);
        let cell = |row: usize, column: usize| {
            let left = left + column as i32 * width;
            let top = top + row as i32 * height;
            Area { left: left + gap, right: left + width - gap, top: top + gap, bottom: top + height - gap }
        };
        for (row, cells) in self.cells.iter().enumerate() {
            for (column, estimate) in cells.iter().enumerate() {
                let (colour, dark) = estimate.map_or((RULE, false), |estimate| self.colour(estimate.value, ends));
                let cell = cell(row, column);
                canvas.fill(cell, colour)?;
                if let Some(estimate) = estimate.filter(|_| with_figures || with_margins) {
                    let text = if with_margins { self.figure(estimate) } else { self.scale.bare(estimate) };
                    let font = font.centred().coloured(if dark { PAPER } else { INK });
                    canvas.text(&text, font, ((cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2))?;
                }
            }
        }
        self.region.iter().try_for_each(|region| region.draw(canvas, cell))?;
        self.outlined.iter().try_for_each(|&(row, column)| canvas.outline(cell(row, column), RED))
    }
}
