//! The cards, and how many of each are somewhere.

use std::fmt;

use lab_engine::{CardId, Pile};
use lab_text::language::local;

pub(super) const MAX_ACTION_COPIES: usize = 30;
const NUMBERS: u8 = 13;
const KINDS: u8 = 22;

pub(super) type Cards = Pile<256>;

/// The numbers 0 to 12, then +2 to +10, x2 and the three actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card(pub u8);

impl Card {
    /// The length of a table by card: a power of two, so that indexing needs no bounds check.
    pub const SLOTS: usize = 32;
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
    pub fn slot(self) -> usize {
        usize::from(self.0) % Self::SLOTS
    }

    pub const fn is_number(self) -> bool {
        self.0 < NUMBERS
    }

    pub fn number(self) -> Option<u8> {
        self.is_number().then_some(self.0)
    }

    /// Its name for a reader. `Display` is always English, as results are filed under it.
    pub fn words(self) -> String {
        local(&self.to_string())
    }

    /// The points of a plus card.
    #[inline(always)]
    pub const fn plus(self) -> u8 {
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
    /// One of this card if it is a number, else nothing.
    #[inline(always)]
    pub fn of(card: Card) -> Self {
        const ONES: [u64; Card::SLOTS] = {
            let (mut ones, mut number) = ([0; Card::SLOTS], 0);
            while number < NUMBERS as usize {
                ones[number] = 1 << (4 * number);
                number += 1;
            }
            ones
        };
        Self(ONES[card.slot()])
    }

    /// Whether two sets, each with at most one of any number, share one.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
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

impl std::ops::Add for Numbers {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// How many of each card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    by_card: [u8; Card::SLOTS],
    /// The counts of the numbers again, in the form that finds a hand's risk at once.
    pub numbers: Numbers,
}

impl Counts {
    pub fn of(copies: impl Fn(Card) -> u8) -> Self {
        let mut counts = Self::default();
        Card::all().for_each(|card| (0..copies(card)).for_each(|_| counts.add(card)));
        counts
    }

    #[inline(always)]
    pub fn add(&mut self, card: Card) {
        self.by_card[card.slot()] += 1;
        self.numbers.0 += Numbers::of(card).0;
    }

    #[inline(always)]
    pub fn remove(&mut self, card: Card) {
        self.by_card[card.slot()] -= 1;
        self.numbers.0 -= Numbers::of(card).0;
    }

    #[inline(always)]
    pub fn count(&self, card: Card) -> u8 {
        self.by_card[card.slot()]
    }

    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        let by_card = std::array::from_fn(|slot| self.by_card[slot] - other.by_card[slot]);
        Self { by_card, numbers: Numbers(self.numbers.0 - other.numbers.0) }
    }

    #[inline]
    pub fn pile(&self) -> Cards {
        let mut pile = Cards::EMPTY;
        Card::all().for_each(|card| pile.add_copies(CardId(card.0), self.count(card).into()));
        pile
    }
}
