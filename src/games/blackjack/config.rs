//! The rules in force, read from the settings.

use lab_engine::{Invalid, Settings};

use super::table::{Payout, Table};

/// With the other ranges, this keeps the chips within what a metric can hold.
pub(super) const MAX_BET: i64 = 10_000;

/// The rules in force.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blackjack {
    pub(super) table: Table,
    pub(super) payout: Payout,
    pub(super) streak_bonus: Payout,
    pub(super) hands: u32,
    pub(super) max_bet: u32,
    pub(super) chips: u32,
}

impl Blackjack {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        Ok(Self {
            table: Table::new(rules),
            payout: Payout::new(rules.number("payout")),
            streak_bonus: Payout::new(rules.number("streak_bonus")),
            hands: rules.int("hands"),
            max_bet: rules.int("max_bet"),
            chips: rules.int("chips"),
        })
    }
}
