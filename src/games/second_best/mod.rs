//! Second Best: stack stones on a ring, while your opponent may veto your first choice on every turn.
//!
//! The rules are in `docs/games/second_best.md`. It was first solved by `mat-der-D/second-best-analysis`.

mod analysis;
mod board;
mod census;
mod config;
mod features;
mod game;
mod glossary;
mod index;
mod info;
mod perfect;
mod rules;
mod solved;
mod state;
#[cfg(test)]
mod tests;

pub use analysis::analyse;
pub use config::SecondBest;
pub use info::info;
