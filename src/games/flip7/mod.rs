//! Flip 7, by the official rules: flip cards for points, and stop before a number repeats.
//!
//! The six study agents follow `2222-42/flip7_strategy`. The rules are in `docs/games/flip7.md`.

mod advisor;
mod bots;
mod cards;
mod config;
mod features;
mod game;
mod glossary;
mod hand;
mod info;
mod odds;
mod rules;
mod state;
mod targeting;
#[cfg(test)]
mod tests;
mod to_win;
mod words;

pub use advisor::advisor;
pub use config::Flip7;
pub use info::info;
