//! Ingredients, packed so that a spell is tried with one addition and one test.
//!
//! A value is the sum of five signed bytes: tiers 0 to 3 from the lowest, then the free room. A byte that
//! goes below zero borrows from the next and shows its top bit.

use std::ops::Add;

pub(super) const TIERS: usize = 4;
/// With these limits, no byte passes 127.
pub(super) const MAX_CAPACITY: i64 = 40;
pub(super) const MAX_CHANGE: i64 = 20;
const SIGNS: u64 = 0x80_8080_8080;

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stock(u64);

/// What a spell or an order does to a [`Stock`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Change(u64);

impl Change {
    #[inline(always)]
    pub fn of(tiers: [i32; TIERS]) -> Self {
        let room = -tiers.iter().sum::<i32>();
        Self(tiers.into_iter().chain([room]).rev().fold(0i64, |packed, count| packed * 256 + i64::from(count)) as u64)
    }
}

impl Stock {
    pub fn empty(capacity: i32) -> Self {
        Self((capacity as u64) << (8 * TIERS))
    }

    /// The stock after a change, if the ingredients and the room allow it.
    #[inline(always)]
    pub fn after(self, change: Change) -> Option<Self> {
        Some(self + change).filter(|next| next.0 & SIGNS == 0)
    }

    #[inline(always)]
    pub fn tier(self, tier: usize) -> i32 {
        i32::from((self.0 >> (8 * tier)) as u8)
    }

    #[inline(always)]
    pub fn tiers(self) -> [i32; TIERS] {
        std::array::from_fn(|tier| self.tier(tier))
    }

    #[inline(always)]
    pub fn room(self) -> i32 {
        self.tier(TIERS)
    }

    /// How many are of tier 1 or above.
    #[inline(always)]
    pub fn refined(self) -> i32 {
        self.tier(1) + self.tier(2) + self.tier(3)
    }

    /// After paying to learn from `position`, and taking as much of the `pile` on that spell as fits.
    #[inline(always)]
    pub fn after_learning(self, position: usize, pile: i32) -> Option<Self> {
        let paid = self.after(Change::of([-(position as i32), 0, 0, 0]))?;
        Some(paid + Change::of([pile.min(paid.room()), 0, 0, 0]))
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }
}

/// A change that is known to be allowed.
impl Add<Change> for Stock {
    type Output = Self;

    #[inline(always)]
    fn add(self, change: Change) -> Self {
        Self(self.0.wrapping_add(change.0))
    }
}
