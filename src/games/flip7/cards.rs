//! The cards, and how many of each are somewhere.

use std::fmt;

use crate::engine::{CardId, Pile};

pub(super) const MAX_ACTION_COPIES: usize = 30;
const NUMBERS: u8 = 13;
const KINDS: u8 = 22;

pub(super) type Cards = Pile<256>;

/// The numbers 0 to 12, then +2 to +10, x2 and the three actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card(pub u8);

impl Card {
    pub const DOUBLE: Self = Self(18);
    pub const FREEZE: Self = Self(19);
    pub const FLIP_THREE: Self = Self(20);
    pub const SECOND_CHANCE: Self = Self(21);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..KINDS).map(Self)
    }

    pub fn numbers() -> impl Iterator<Item = Self> {
        (0..NUMBERS).map(Self)
    }

    pub fn plus_cards() -> impl Iterator<Item = Self> {
        (NUMBERS..Self::DOUBLE.0).map(Self)
    }

    #[inline(always)]
    pub fn number(self) -> Option<u8> {
        (self.0 < NUMBERS).then_some(self.0)
    }

    /// The points of a plus card.
    #[inline(always)]
    pub fn plus(self) -> u8 {
        2 * (self.0 + 1 - NUMBERS)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DOUBLE => f.write_str("x2"),
            Self::FREEZE => f.write_str("Freeze"),
            Self::FLIP_THREE => f.write_str("Flip Three"),
            Self::SECOND_CHANCE => f.write_str("Second Chance"),
            Self(number) if number < NUMBERS => write!(f, "{number}"),
            plus => write!(f, "+{}", plus.plus()),
        }
    }
}

/// How many of each number, in four bits each from the lowest. No number has more than 12 copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Numbers(u64);

impl Numbers {
    #[inline(always)]
    pub fn one(number: u8) -> Self {
        Self(1 << (4 * number))
    }

    #[inline(always)]
    pub fn count(self, number: u8) -> u8 {
        (self.0 >> (4 * number)) as u8 & 15
    }

    /// Whether this hand, which has at most one of each, has the number `one`.
    #[inline(always)]
    pub fn holds(self, one: Self) -> bool {
        self.0 & one.0 != 0
    }

    /// This hand with the number `one`, which it may have already.
    #[inline(always)]
    pub fn holding(self, one: Self) -> Self {
        Self(self.0 | one.0)
    }

    /// How many of these cards repeat a number in `hand`.
    #[inline(always)]
    pub fn repeats_of(self, hand: Self) -> u32 {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let repeats = self.0 & (hand.0 * 15);
        let bytes = (repeats & LOW_HALVES) + (repeats >> 4 & LOW_HALVES);
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }
}

impl std::ops::AddAssign for Numbers {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl std::ops::SubAssign for Numbers {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// How many of each card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub numbers: Numbers,
    /// The other cards, by the low four bits of their ids, which differ.
    others: [u8; 16],
}

impl Counts {
    #[inline]
    pub fn of(copies: impl Fn(Card) -> u8) -> Self {
        let mut counts = Self::default();
        for card in Card::all() {
            match card.number() {
                Some(number) => counts.numbers.0 |= u64::from(copies(card)) << (4 * number),
                None => *counts.other(card) = copies(card),
            }
        }
        counts
    }

    /// The count of a card that is not a number.
    #[inline(always)]
    pub fn other(&mut self, card: Card) -> &mut u8 {
        &mut self.others[usize::from(card.0 & 15)]
    }

    #[inline(always)]
    pub fn count(&self, card: Card) -> u8 {
        card.number().map_or(self.others[usize::from(card.0 & 15)], |number| self.numbers.count(number))
    }

    #[inline]
    pub fn without(mut self, other: &Self) -> Self {
        self.numbers -= other.numbers;
        self.others.iter_mut().zip(other.others).for_each(|(count, taken)| *count -= taken);
        self
    }

    #[inline]
    pub fn pile(&self) -> Cards {
        let mut pile = Cards::EMPTY;
        Card::all().for_each(|card| pile.add_copies(CardId(card.0), self.count(card).into()));
        pile
    }
}
