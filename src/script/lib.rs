//! Games written as Luau scripts. `docs/scripts.md` is the reference for their authors.
//!
//! A script is one more [`Game`](lab_engine::Game), so everything else treats it like a built-in.

mod advice;
mod declaration;
mod declared;
mod ending;
mod frozen;
mod game;
mod lexicon;
mod load;
mod natives;
mod observation;
mod params;
mod reading_plan;
mod scripted;
mod source;
mod table_sizes;
#[cfg(test)]
mod tests;
mod vm;
mod watchdog;
mod words;

pub use load::load;
pub use source::{EXTENSION, VERSION};
