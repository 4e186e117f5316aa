//! Chances over the draw pile, which anyone who counts cards can know.

use super::Flip7;
use super::cards::{Card, Numbers};
use super::state::{Hand, SEVEN, State};

impl State {
    /// The share of the draw pile that would bust this hand.
    #[inline(always)]
    pub(super) fn risk(&self, hand: &Hand) -> f64 {
        if hand.second_chance {
            return 0.0;
        }
        f64::from(self.in_pile.numbers.repeats_of(hand.numbers)) / self.pile.len().max(1) as f64
    }

    /// The chance that three cards from the draw pile bust this hand.
    pub(super) fn risk_in_three(&self, hand: &Hand) -> f64 {
        let pile = Pile {
            numbers: self.in_pile.numbers,
            second_chances: self.in_pile.count(Card::SECOND_CHANCE),
            size: self.pile.len() as u8,
        };
        pile.risk_within(3, *hand)
    }
}

impl Flip7 {
    /// The change in the hand's score from one more card, summed over the draw pile.
    #[inline(always)]
    pub(super) fn total_gain(&self, state: &State, hand: &Hand) -> i32 {
        let copies = |card| i32::from(state.in_pile.count(card));
        let seventh = if hand.count + 1 == SEVEN { self.seven_bonus } else { 0 };
        let bust = if hand.second_chance { 0 } else { -hand.score() };
        let of_number = |card: Card| {
            let safe = (i32::from(card.0) << u8::from(hand.doubled)) + seventh;
            copies(card) * if hand.numbers.count(card.0) > 0 { bust } else { safe }
        };
        let doubling = if hand.doubled { 0 } else { copies(Card::DOUBLE) * i32::from(hand.sum) };
        let plus: i32 = Card::plus_cards().map(|card| copies(card) * i32::from(card.plus())).sum();
        Card::numbers().map(of_number).sum::<i32>() + plus + doubling
    }
}

/// As much of the draw pile as bears on busting.
#[derive(Clone, Copy)]
struct Pile {
    numbers: Numbers,
    second_chances: u8,
    size: u8,
}

impl Pile {
    fn risk_within(self, flips: u8, hand: Hand) -> f64 {
        if self.size == 0 || hand.count == SEVEN {
            return 0.0;
        }
        let busts = if hand.second_chance { 0 } else { self.numbers.repeats_of(hand.numbers) };
        let mut total = f64::from(busts);
        if flips > 1 {
            let (smaller, mut others) = (Self { size: self.size - 1, ..self }, self.size - self.second_chances);
            let mut follow =
                |copies: u8, pile: Self, hand| total += f64::from(copies) * pile.risk_within(flips - 1, hand);
            for number in Card::numbers().map(|card| card.0).filter(|&number| self.numbers.count(number) > 0) {
                let (one, copies, mut pile) = (Numbers::one(number), self.numbers.count(number), smaller);
                pile.numbers -= one;
                others -= copies;
                if !hand.numbers.holds(one) {
                    follow(copies, pile, Hand { numbers: hand.numbers.holding(one), count: hand.count + 1, ..hand });
                } else if hand.second_chance {
                    follow(copies, pile, Hand { second_chance: false, ..hand });
                }
            }
            if let Some(second_chances) = self.second_chances.checked_sub(1) {
                follow(self.second_chances, Self { second_chances, ..smaller }, Hand { second_chance: true, ..hand });
            }
            if others > 0 {
                follow(others, smaller, hand);
            }
        }
        total / f64::from(self.size)
    }
}
