//! A grid of coloured cells, with their figures where those fit.

use plotters::style::RGBColor;

use super::pen::{Area, Drawn, Font, Pen};
use super::{Legend, MARGIN, Plot, WIDTH};
use crate::language::tr;
use crate::report::charts::palette::{BLUE, GREY, INK, ORANGE, PAPER, RED, RULE, tint};
use crate::report::numbers::Scale;
use crate::stats::Estimate;

const HEADER: i32 = 84;
const LABEL_WIDTH: i32 = 380;
const WIDEST_COLUMN: i32 = 260;

pub(crate) struct HeatMap {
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
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Colouring {
    /// Blue above this value, orange below. Differences from zero carry their sign.
    Around(f64),
    DarkerIsHigher,
    DarkerIsLower,
    /// The first above zero, else the second. Cells show their initials.
    Choice([&'static str; 2]),
}

impl HeatMap {
    /// For a matrix whose columns are its rows. If their names do not fit above them, the rows are numbered,
    /// and the columns go by those numbers.
    pub fn with_every_label(mut self) -> Self {
        let width = (WIDTH - 2 * MARGIN - self.gutter()) / self.columns.len().max(1) as i32;
        if Font::SMALL.widest(&self.columns) + 12 > width.min(WIDEST_COLUMN) {
            self.rows = (1..).zip(&self.rows).map(|(number, name)| format!("{name} ({number})")).collect();
            self.columns = (1..=self.columns.len()).map(|number| format!("({number})")).collect();
        }
        self
    }

    /// The room for the rows' labels.
    fn gutter(&self) -> i32 {
        Font::SMALL.widest(self.rows.iter().chain([&self.row_axis])).min(LABEL_WIDTH) + 16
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

    fn row_height(&self) -> i32 {
        (900 / self.rows.len().max(1) as i32).clamp(6, 54)
    }
}

impl Plot for HeatMap {
    fn height(&self) -> i32 {
        HEADER + self.rows.len() as i32 * self.row_height()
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
            .chain(outlined)
            .collect()
    }

    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn {
        let font = Font::SMALL;
        let height = self.row_height();
        let gutter = self.gutter();
        let left = area.left + gutter;
        let top = area.top + HEADER;
        let width = ((area.right - left) / self.columns.len().max(1) as i32).clamp(1, WIDEST_COLUMN);
        let span = width * self.columns.len() as i32;
        let grey = font.coloured(GREY);
        pen.text(&grey.shorten(&self.column_axis, span.max(600)), grey, (left, area.top + 8))?;
        pen.text(&grey.shorten(&self.row_axis, gutter - 16), grey.right(), (left - 16, top - 28))?;

        // In a dense grid only every so many rows and columns are labelled.
        let column_step = ((font.widest(&self.columns).min(120) + 12 + width - 1) / width) as usize;
        for (index, label) in (0..).zip(&self.columns).step_by(column_step) {
            let lines = font.wrap(label, width * column_step as i32 - 8, 2);
            pen.lines(&lines, font.centred(), (left + index * width + width / 2, top - 28))?;
        }
        for (index, label) in (0..).zip(&self.rows).step_by(((font.line() + height - 1) / height) as usize) {
            let lines = font.wrap(label, gutter - 16, (height / font.line()).max(1) as usize);
            pen.lines(&lines, font.right(), (left - 16, top + index * height + height / 2))?;
        }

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
                pen.fill(cell, colour)?;
                if let Some(estimate) = estimate.filter(|_| with_figures || with_margins) {
                    let text = if with_margins { self.figure(estimate) } else { self.scale.bare(estimate) };
                    let font = font.centred().coloured(if dark { PAPER } else { INK });
                    pen.text(&text, font, ((cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2))?;
                }
            }
        }
        self.outlined.iter().try_for_each(|&(row, column)| pen.outline(cell(row, column), RED))
    }
}
