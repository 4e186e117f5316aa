//! Plays the games of one fully specified setup, and counts what happened.
//!
//! This is where a game's type is erased: everything above deals in [`Entry`], once a block.

mod block;
mod catalog;
mod chairs;
mod conformance;
mod row;
mod seating;
mod seeds;
mod session;
mod setup;
mod sitting;
mod tally;
mod trace;

pub use catalog::{Catalog, Entry};
pub(crate) use row::GameRow;
pub(crate) use seating::{LineUp, Seating};
pub(crate) use seeds::SeedKey;
pub(crate) use session::{GameFault, Transcript, ending_words};
pub(crate) use setup::{Series, Setup};
pub(crate) use tally::{AgentId, AgentTally, Group, Ratio, Tally, WHOLE_WIN};
pub(crate) use trace::{ActionUse, Moment, Trace};
