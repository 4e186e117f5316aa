//! Games written as Luau scripts. `docs/scripts.md` is the reference for their authors.
//!
//! A script is one more [`Game`](lab_engine::Game), so everything else treats it like a built-in.

mod advice;
mod bookkeeping;
mod declaration;
mod declared;
mod ending;
mod expandable;
mod frozen;
mod game;
mod lexicon;
mod load;
mod natives;
mod observation;
mod params;
mod position_key;
mod reading_plan;
mod scripted;
mod solver_chunk;
mod source;
mod table_sizes;
#[cfg(test)]
mod tests;
mod tokens;
mod vm;
mod watchdog;
mod words;

pub use load::load;
pub use source::{EXTENSION, VERSION};
