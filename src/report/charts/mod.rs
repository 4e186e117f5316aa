//! Charts. `kinds` draws general shapes; the other modules choose what to show in them.

mod answers;
mod cards;
mod changes;
mod design;
mod effects;
mod exact;
mod fonts;
mod heading;
mod kinds;
pub mod palette;
mod perfect_play;
mod plotted;
mod render;
mod selection;
mod sides;
mod standings;
mod sweep;
mod tables;
mod tags;
mod tuning;

pub use heading::with_intervals;
pub use kinds::{Chart, Dot, DotRow, Dots, Heading, Legend, Panels, Shape};
pub use render::Charts;
pub(crate) use selection::PageSection;
