//! What people read. It works from the tables and the manifest alone, and knows no game by name.

mod answer;
mod changes;
pub mod charts;
mod compare;
mod comparison;
mod crosstab;
mod design;
mod edges;
mod edited_cards;
mod figure_change;
mod learned;
mod matchups;
mod measures;
mod numbers;
mod page;
mod passage;
mod perfect_play;
mod report;
mod sides;
mod span;
mod tag_words;
mod tags;
mod targets;
mod terminal;
mod terms;
mod trainings;
mod turns;
mod view;
mod warnings;

pub use charts::Charts;
pub use compare::compare;
pub use learned::{player_text, player_warnings};
pub use numbers::{Scale, capitalised, roughly, trimmed};
pub use perfect_play::{ExactAnswer, ExactVariant};
pub use report::{Report, alarms, answer};
pub use terminal::{aligned, exact_text};
pub use warnings::warnings;

pub const PAGE: &str = "report.html";
pub use trainings::LONGER_TRAINING;
