//! Blackjack as in paiza's "Bot de Jackpot": one player against the dealer, over several hands with bets.
//!
//! The rules are in `docs/games/blackjack.md`.

mod analysis;
mod betting;
mod bots;
mod cards;
mod config;
mod features;
mod game;
mod glossary;
mod info;
mod odds;
mod policy;
mod protocol;
mod rules;
mod solved;
mod table;
#[cfg(test)]
mod tests;

pub use analysis::analyse;
pub use config::Blackjack;
pub use info::info;
