//! Chances over the draw pile, which anyone who counts cards can know.

use super::cards::{Card, Counts, Numbers};
use super::config::Flip7;
use super::hand::Hand;
use super::state::{SEVEN, State};

impl State {
    /// The share of the draw pile that would bust this hand.
    #[inline(always)]
    pub(super) fn risk(&self, hand: &Hand) -> f64 {
        let exposed = std::hint::select_unpredictable(hand.second_chance(), Numbers::default(), hand.numbers);
        f64::from(self.in_pile.numbers.repeats_of(exposed)) / f64::from(self.pile.len().max(1) as u32)
    }

    /// The chance that three cards from the draw pile bust this hand.
    pub(super) fn risk_in_three(&self, hand: &Hand) -> f64 {
        risk_within(3, *hand, &mut self.in_pile.clone(), self.pile.len())
    }
}

impl Flip7 {
    /// The change in the hand's score from one more card, summed over the draw pile.
    #[inline(always)]
    pub(super) fn total_gain(&self, state: &State, hand: &Hand) -> i32 {
        let copies = |card| i32::from(state.in_pile.count(card));
        let seventh = if hand.count() + 1 == SEVEN { self.seven_bonus } else { 0 };
        let bust = if hand.second_chance() { 0 } else { -hand.score() };
        let of_number = |card: Card| {
            let safe = (i32::from(card.0) << u8::from(hand.doubled())) + seventh;
            copies(card) * if hand.repeats(card) { bust } else { safe }
        };
        let doubling = if hand.doubled() { 0 } else { copies(Card::DOUBLE) * i32::from(hand.sum()) };
        let plus: i32 = Card::plus_cards().map(|card| copies(card) * i32::from(card.plus())).sum();
        Card::numbers().map(of_number).sum::<i32>() + plus + doubling
    }
}

fn risk_within(flips: u8, hand: Hand, pile: &mut Counts, size: usize) -> f64 {
    if size == 0 || hand.count() == SEVEN {
        return 0.0;
    }
    let busts = if hand.second_chance() { 0 } else { pile.numbers.repeats_of(hand.numbers) };
    let mut total = f64::from(busts);
    if flips > 1 {
        // Modifiers, Freeze and Flip Three change no risk, so they are followed together.
        let mut others = size;
        for card in Card::numbers().chain([Card::SECOND_CHANCE]) {
            let copies = pile.count(card);
            others -= usize::from(copies);
            let next = match (hand.repeats(card), hand.second_chance()) {
                _ if copies == 0 => continue,
                (true, false) => continue,
                (true, true) => hand.without_second_chance(),
                (false, true) if card == Card::SECOND_CHANCE => hand,
                (false, _) => hand.with(card),
            };
            pile.remove(card);
            total += f64::from(copies) * risk_within(flips - 1, next, pile, size - 1);
            pile.add(card);
        }
        if others > 0 {
            total += others as f64 * risk_within(flips - 1, hand, pile, size - 1);
        }
    }
    total / size as f64
}
