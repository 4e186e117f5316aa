//! Decides which games to play, and reaches an answer for each question.
//!
//! A [`Strategy`] finds each question's leaders. They are then replayed on fresh games, and judged.

mod answer;
mod grid;
mod insight;
mod optimize;
mod race;
mod rank;
mod schedule;
mod shortlist;
mod stages;
mod standing;
mod strategy;

pub use answer::{Answer, RobustnessCheck, Status, Survival};
pub use grid::grid_requests;
pub use insight::{Insight, Weight};
pub use schedule::Schedule;
pub use stages::{conduct, conduct_with, retrace};
pub use standing::{Judge, fresh_trial};
pub use strategy::{Heat, Search, Step, Strategy};
