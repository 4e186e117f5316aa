//! `lab slice`: groups the stored games of a run by any of their fields. Nothing is played.

mod charts;
mod command;
mod report;
mod table;
mod words;

pub use command::Slicing;
pub use table::Query;
