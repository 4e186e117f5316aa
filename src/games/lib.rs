//! The built-in games, a folder each.

mod blackjack;
mod flip7;
mod potions;
mod second_best;
mod tavern;
mod wording;

use lab_sim::{Entry, GameRegistry};

/// Every game that ships with the lab.
pub fn built_in() -> GameRegistry {
    GameRegistry::default()
        .with(Entry::playable(tavern::info(), tavern::Tavern::new))
        .with(Entry::playable(flip7::info(), flip7::Flip7::new).advised_by(flip7::advisor))
        .with(Entry::playable(second_best::info(), second_best::SecondBest::new).solved_by(second_best::analyse))
        .with(Entry::playable(potions::info(), potions::Potions::new))
        .with(Entry::playable(blackjack::info(), blackjack::Blackjack::new).solved_by(blackjack::analyse))
}
