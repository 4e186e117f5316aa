//! Decides which games to play, and reaches an answer for each question.
//!
//! A [`Strategy`] finds each question's leaders. They are then replayed on fresh games, and judged.

mod answer;
mod assessment;
mod diagnostics;
mod grid;
mod optimize;
mod rank;
mod schedule;
mod shortlist;
mod stages;
mod strategy;
mod successive_halving;

pub use answer::{Answer, RobustnessCheck, Status, Survival};
pub use assessment::{Assessor, fresh_trial};
pub use diagnostics::{Diagnostics, Importance};
pub use grid::grid_requests;
pub use schedule::Schedule;
pub use stages::{answer_questions, answer_questions_with, replay_search};
pub use strategy::{Allocation, SearchContext, Strategy, StrategyStep};
