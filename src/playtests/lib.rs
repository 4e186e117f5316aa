//! A designer's sheet of real games, set against a run's results. `docs/playtests.md` has the method.

mod bad_rows;
mod charts;
mod columns;
mod command;
mod comparison;
mod facts;
mod figures;
mod games;
mod names;
mod scores;
mod simulation;
mod subject;
mod variants;
mod winner;
mod words;

pub use columns::is_key_heading;
pub use command::Playtesting;
pub use comparison::{Compared, compare, table};
pub use games::Playtests;
pub use simulation::Simulation;
pub use subject::Subject;
pub use variants::Choice;
pub use winner::Side;
