//! Rankings one above another, for figures that cannot share an axis.

use super::pen::{Area, Drawn, Pen};
use super::{Dots, Legend, Plot};

const GAP: i32 = 20;

/// The first has the legend of them all.
pub(crate) struct Panels(pub Vec<Dots>);

impl Plot for Panels {
    fn height(&self) -> i32 {
        self.0.iter().map(|panel| panel.height() + GAP).sum::<i32>() - GAP
    }

    fn legend(&self) -> Legend {
        self.0.first().map(Dots::legend).unwrap_or_default()
    }

    fn draw(&self, pen: &Pen<'_>, area: Area) -> Drawn {
        let mut top = area.top;
        for panel in &self.0 {
            let bottom = top + panel.height();
            panel.draw(pen, Area { top, bottom, ..area })?;
            top = bottom + GAP;
        }
        Ok(())
    }
}
