//! Rankings one above another, for figures that cannot share an axis.

use super::Dots;
use super::canvas::{Area, Canvas, DrawResult, Font};
use super::plot::{Legend, Plot};

const GAP: i32 = 20;

/// The first has the legend of them all.
pub struct Panels(pub Vec<Dots>);

impl Plot for Panels {
    fn height(&self, width: i32) -> i32 {
        self.0.iter().map(|panel| panel.height(width) + GAP).sum::<i32>() - GAP
    }

    fn legend(&self) -> Legend {
        self.0.first().map(Dots::legend).unwrap_or_default()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let mut top = area.top;
        for panel in &self.0 {
            let bottom = top + panel.height(area.width());
            panel.draw(canvas, Area { top, bottom, ..area })?;
            top = bottom + GAP;
        }
        Ok(())
    }
}

/// Panels beneath a list.
pub struct Listed {
    pub lines: Vec<String>,
    pub panels: Panels,
}

impl Listed {
    fn font() -> Font {
        Font::LABEL.bold(true)
    }

    fn wrapped(&self, width: i32) -> Vec<String> {
        self.lines.iter().flat_map(|line| Self::font().wrap(&format!("• {line}"), width)).collect()
    }

    fn list_height(&self, width: i32) -> i32 {
        self.wrapped(width).len() as i32 * Self::font().line()
    }
}

impl Plot for Listed {
    fn height(&self, width: i32) -> i32 {
        self.list_height(width) + GAP + self.panels.height(width)
    }

    fn legend(&self) -> Legend {
        self.panels.legend()
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) -> DrawResult {
        let list = self.list_height(area.width());
        canvas.lines(&self.wrapped(area.width()), Self::font(), (area.left, area.top + list / 2))?;
        self.panels.draw(canvas, Area { top: area.top + list + GAP, ..area })
    }
}
