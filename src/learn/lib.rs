//! Trains learned players, keeps them, and plays the matches that show how good they are.
//!
//! Every result depends on the lesson alone: work is cut into parts by the games, never by the threads, and the
//! parts are joined in order.

mod course;
mod exam;
mod habits;
mod league;
mod matches;
mod optimiser;
mod rollout;
mod school;
mod surveying;
mod trainer;
mod update;

pub use habits::Choices;
pub use matches::{Contender, Match, MatchResult};
pub use school::PlayerCache;
