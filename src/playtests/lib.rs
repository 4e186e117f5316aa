//! A designer's sheet of real games, set against a run's results. `docs/playtests.md` has the method.

mod bad_rows;
mod charts;
mod column;
mod columns;
mod command;
mod comparison;
mod facts;
mod figures;
mod games;
mod headings;
mod logged;
mod names;
mod quantity;
mod report;
mod scores;
mod simulation;
mod variants;
mod winner;
mod words;

pub use command::Playtesting;
pub use comparison::{FigureComparison, compare};
pub use games::Playtests;
pub use headings::is_key_heading;
pub use quantity::Quantity;
pub use simulation::Simulation;
pub use variants::VariantChoice;
pub use winner::WinningSide;
