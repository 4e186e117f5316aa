//! Decides which games to play, and reaches an answer for each question.
//!
//! A [`Strategy`] finds each question's leaders. They are then replayed on fresh games, and judged against the
//! unchanged rules. The best that may be advised loses the changes that it does not need.

mod advice;
mod answer;
mod assessment;
mod comparison;
mod diagnostics;
mod grid;
mod optimize;
mod pruning;
mod rank;
mod rare_events;
mod schedule;
mod sequential;
mod shortlist;
mod stages;
mod strategy;
mod successive_halving;

pub use advice::{Objection, PassedOver};
pub use answer::{Answer, Disagreement, RobustnessCheck, Status, Survival};
pub use assessment::{Assessor, fresh_trial};
pub use diagnostics::{Diagnostics, Importance};
pub use grid::grid_requests;
pub use pruning::may_be_proposed;
pub use schedule::Schedule;
pub use stages::{answer_questions, answer_questions_with};
pub use strategy::{Allocation, SearchContext, Strategy, StrategyStep};
