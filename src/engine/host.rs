use std::collections::VecDeque;

use super::{CardId, Stream};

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
