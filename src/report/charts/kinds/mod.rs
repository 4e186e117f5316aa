//! The shapes of chart. Each is laid out from measured text, so that no label is clipped or overlapped.

mod axis;
mod bars;
mod canvas;
mod chart;
mod curve;
mod dots;
mod heat;
mod panels;
mod plot;
mod scatter;
mod tiles;

pub use bars::{Bar, BarGroup, Bars};
pub use chart::{Chart, Heading, Shape};
pub use curve::{Curve, CurveLine, Mark};
pub use dots::{Dot, DotRow, Dots, LevelBars};
pub use heat::{Colouring, HeatMap, Region};
pub use panels::{Listed, Panels};
pub use plot::Legend;
pub use scatter::{Scatter, ScatterPoint};
pub use tiles::{Tile, Tiles};
