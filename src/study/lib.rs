//! The design report's measurements. They watch a bounded sample of games of the featured variants, move
//! by move, so a sweep pays nothing for them.
//!
//! They measure sides: seats, teams as they are at the end of each game, or the whole table.

mod cards;
mod challenge;
mod duel;
mod forecast;
mod highlight;
mod leader;
mod measure;
mod sample;
mod searchers;
mod series;
mod skill;
mod tie_break;
mod usage;
mod variants;

pub use cards::{CardAlarm, CardNote, CardResult, CardStudy, OddField, PeerRule};
pub use forecast::seconds as study_seconds;
pub use highlight::{Highlight, HighlightKind};
pub use measure::{Measure, MeasureEstimate};
pub use searchers::{FailedDuel, own_bot};
pub use variants::{MOST_QUESTIONS, Study, study};
