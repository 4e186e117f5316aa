//! Creative Tavern (暁ゲーム工房, 2018), reconstructed: one player picks an action and all perform it.
//!
//! The five actions, the bot's priorities and the bonus mask come from the engineer's article at
//! gamemarket.jp/blog/97567. Every card and number is assumed. The rules are in `docs/games/tavern.md`.

mod board;
mod cards;
mod config;
mod display;
mod features;
mod game;
mod glossary;
mod house;
mod info;
mod moves;
mod offers;
mod pantry;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod words;

pub use config::Tavern;
pub use info::info;
