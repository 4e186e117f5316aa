//! Answers that differ along two dimensions, such as difficulty and player count, as one table.
//!
//! `entry` says what gets a cell, `arrange` where it goes, `cell` what it says, and `finding` and `notes` what
//! stands above and below. The terminal, the page and the chart each lay out the same [`Digest`].

mod arrange;
mod cell;
mod digest;
mod entry;
mod finding;
mod notes;
mod text;

pub(crate) use cell::{AnswerCell, Measured, Tone};
pub(crate) use digest::{Crosstab, Digest};
