//! Plays the games of one fully specified setup, and counts what happened.
//!
//! This is where a game's type is erased: everything above deals in [`Entry`], once a block.

mod block;
mod catalog;
mod chairs;
mod conformance;
mod seating;
mod seeds;
mod session;
mod setup;
mod tally;

pub use catalog::{Catalog, Entry};
pub(crate) use seating::{LineUp, Seating};
pub(crate) use seeds::SeedKey;
pub(crate) use session::{GameFault, Transcript};
pub(crate) use setup::{Series, Setup};
pub(crate) use tally::{AgentTally, Ratio, Tally, WHOLE_WIN};
