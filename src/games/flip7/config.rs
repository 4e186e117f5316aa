//! The rules in force, read from the settings.

use lab_engine::{Invalid, Settings};

use super::cards::{Card, Cards, Counts};

/// The rules in force.
pub struct Flip7 {
    pub(super) players: usize,
    pub(super) target: i32,
    pub(super) seven_bonus: i32,
    pub(super) max_rounds: u32,
    pub(super) deck: Counts,
    /// `deck` as a pile.
    pub(super) full_pile: Cards,
}

impl Flip7 {
    pub fn new(players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let deck = Counts::of(|card| match card {
            Card::FREEZE => rules.int("freeze_copies"),
            Card::FLIP_THREE => rules.int("flip_three_copies"),
            Card::SECOND_CHANCE => rules.int("second_chance_copies"),
            _ => card.number().map_or_else(|| rules.int("modifier_copies"), |number| number.max(1)),
        });
        Ok(Self {
            players,
            target: rules.int("target"),
            seven_bonus: rules.int("flip7_bonus"),
            max_rounds: rules.int("max_rounds"),
            deck,
            full_pile: deck.pile(),
        })
    }
}
