use std::collections::VecDeque;

use super::{CardId, Seat, Stream};

/// Where a game gets its chance from, and who hears its story.
///
/// Chance is drawn when it happens, so a state holds no deck order for an agent to peek at, and a
/// test can supply the cards.
pub trait Host {
    /// A roll of the named die, in `0..sides`.
    fn roll(&mut self, die: &str, sides: usize) -> usize;

    /// The position in `cards`, which is never empty, of the next card from the named deck.
    #[inline]
    fn draw(&mut self, deck: &str, cards: &[CardId]) -> usize {
        self.roll(deck, cards.len())
    }

    /// Whether narration is being recorded.
    #[inline]
    fn listens(&self) -> bool {
        false
    }

    /// Records a line of the story. Games call [`Host::narrate`] instead.
    fn hear(&mut self, _line: String) {}

    /// Tells a line of the story. `line` runs only in a replay.
    #[inline(always)]
    fn narrate(&mut self, line: impl FnOnce() -> String) {
        if self.listens() {
            self.hear(line());
        }
    }

    /// Records a line that only `seat` may know. Games call [`Host::confide`] instead.
    fn hear_secret(&mut self, _seat: Option<Seat>, line: String) {
        self.hear(line);
    }

    /// Tells a line that only `seat` may know, or with `None`, no player. A replay shows it.
    #[inline(always)]
    fn confide(&mut self, seat: Option<Seat>, line: impl FnOnce() -> String) {
        if self.listens() {
            self.hear_secret(seat, line());
        }
    }

    /// Hears that the game has no `resample_hidden` of its own.
    #[doc(hidden)]
    #[inline(always)]
    fn hear_of_no_secrets(&mut self) {}

    /// Whether the use of cards is being recorded.
    #[inline]
    fn counts_cards(&self) -> bool {
        false
    }

    /// Records the use of a card. Games call [`Host::credit`] instead.
    fn count_card(&mut self, _seat: Seat, _card: &str) {}

    /// Says that `seat` plays or gains a card, so that the report can tell what each card is worth.
    #[inline(always)]
    fn credit<S: AsRef<str>>(&mut self, seat: Seat, card: impl FnOnce() -> S) {
        if self.counts_cards() {
            self.count_card(seat, card().as_ref());
        }
    }
}

impl Host for Stream {
    #[inline]
    fn roll(&mut self, _die: &str, sides: usize) -> usize {
        self.below(sides)
    }
}

/// A host for tests of rules: it deals the given cards and rolls in order.
///
/// # Panics
/// When the game asks for more than was stacked, or for a card that is not in its deck.
#[derive(Clone, Debug, Default)]
pub struct StackedDeck(VecDeque<u8>);

impl StackedDeck {
    /// Stacks card numbers or rolls, the first on top.
    pub fn new(outcomes: impl IntoIterator<Item = u8>) -> Self {
        Self(outcomes.into_iter().collect())
    }

    /// How many have not been asked for yet.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }

    fn next(&mut self, source: &str) -> u8 {
        self.0.pop_front().unwrap_or_else(|| panic!("nothing is stacked for `{source}`"))
    }
}

impl Host for StackedDeck {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        let roll = usize::from(self.next(die));
        assert!(roll < sides, "`{die}` has no side {roll}");
        roll
    }

    fn draw(&mut self, deck: &str, cards: &[CardId]) -> usize {
        let wanted = CardId(self.next(deck));
        let position = cards.iter().position(|&card| card == wanted);
        position.unwrap_or_else(|| panic!("{wanted:?} is not in `{deck}`"))
    }
}
