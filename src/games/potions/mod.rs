//! Potions: CodinGame's Fall Challenge 2020, by the rules of its top leagues. Two witches move at once.
//!
//! The rules are in `docs/games/potions.md`.

mod bots;
mod cards;
mod config;
mod features;
mod game;
mod glossary;
mod info;
mod protocol;
mod rules;
mod state;
mod stock;
#[cfg(test)]
mod tests;
mod words;

pub use config::Potions;
pub use info::info;
