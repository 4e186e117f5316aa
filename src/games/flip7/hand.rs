//! The cards in front of a player, packed so that any card is added in two instructions.
//!
//! Besides its numbers, a hand is one word of counters. From the lowest: the sum of the numbers, how many
//! there are, x2 cards and Second Chances, a byte each, and then the plus cards' points.

use super::cards::{Card, Numbers};

const SUM: u32 = 0;
const COUNT: u32 = 8;
const DOUBLES: u32 = 16;
const SECOND_CHANCES: u32 = 24;
const PLUS: u32 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hand {
    pub numbers: Numbers,
    counters: u64,
}

impl Hand {
    /// This hand with one more card, which must not repeat a number. Freeze and Flip Three add nothing.
    #[inline(always)]
    pub fn with(self, card: Card) -> Self {
        const ADDS: [u64; Card::SLOTS] = {
            let (mut adds, mut id) = ([0; Card::SLOTS], 0);
            while id <= Card::SECOND_CHANCE.0 {
                adds[id as usize] = match Card(id) {
                    Card::DOUBLE => 1 << DOUBLES,
                    Card::SECOND_CHANCE => 1 << SECOND_CHANCES,
                    Card::FREEZE | Card::FLIP_THREE => 0,
                    card if card.is_number() => (id as u64) << SUM | 1 << COUNT,
                    card => (card.plus() as u64) << PLUS,
                };
                id += 1;
            }
            adds
        };
        Self { numbers: self.numbers + Numbers::of(card), counters: self.counters + ADDS[card.slot()] }
    }

    /// This hand, which holds a Second Chance, without it.
    #[inline(always)]
    pub fn without_second_chance(self) -> Self {
        Self { counters: self.counters - (1 << SECOND_CHANCES), ..self }
    }

    #[inline(always)]
    pub fn repeats(&self, card: Card) -> bool {
        self.numbers.overlaps(Numbers::of(card))
    }

    #[inline(always)]
    pub fn sum(&self) -> u8 {
        (self.counters >> SUM) as u8
    }

    /// How many numbers.
    #[inline(always)]
    pub fn count(&self) -> u8 {
        (self.counters >> COUNT) as u8
    }

    #[inline(always)]
    pub fn doubled(&self) -> bool {
        (self.counters >> DOUBLES) as u8 != 0
    }

    #[inline(always)]
    pub fn second_chance(&self) -> bool {
        (self.counters >> SECOND_CHANCES) as u8 != 0
    }

    /// Whether its numbers sum to less than `limit`, or it has a Second Chance. One comparison finds both,
    /// since either leaves more than a byte.
    #[inline(always)]
    pub fn is_under_or_safe(&self, limit: u8) -> bool {
        (self.counters as u32 & (0xff << SUM | 0xff << SECOND_CHANCES)).wrapping_sub(limit.into()) > 0xff
    }

    /// Whether it has just been given a Second Chance too many.
    #[inline(always)]
    pub fn has_spare(&self) -> bool {
        (self.counters >> SECOND_CHANCES) as u8 > 1
    }

    /// Whether it has a number, a modifier or a Second Chance.
    #[inline(always)]
    pub fn may_stay(&self) -> bool {
        self.counters != 0
    }

    /// The score without the bonus for seven numbers.
    #[inline(always)]
    pub fn score(&self) -> i32 {
        (i32::from(self.sum()) << u8::from(self.doubled())) + (self.counters >> PLUS) as i32
    }
}
