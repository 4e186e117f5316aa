//! Cards, the shoe, and what a hand counts.

use lab_engine::Host;
use lab_text::language::tr;

/// An ace is 1, and a court card 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card(pub u8);

pub(super) const BEST: u8 = 21;

/// The cards not yet dealt in this hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shoe {
    counts: [u8; 10],
    /// An infinite deck is never depleted.
    finite: bool,
}

impl Shoe {
    pub const MAX_DECKS: i64 = 8;

    pub fn new(decks: u8) -> Self {
        let mut counts = [4 * decks.max(1); 10];
        counts[9] *= 4;
        Self { counts, finite: decks > 0 }
    }

    pub fn size(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn without(mut self, card: Card) -> Self {
        self.counts[usize::from(card.0 - 1)] -= u8::from(self.finite);
        self
    }

    /// Each card that could come next, with its chance and the shoe after it.
    pub fn draws(self) -> impl Iterator<Item = (Card, f64, Self)> {
        let (size, held) = (self.size() as f64, (1..).map(Card).zip(self.counts).filter(|(_, count)| *count > 0));
        held.map(move |(card, count)| (card, f64::from(count) / size, self.without(card)))
    }

    /// Two hands cannot empty even one deck.
    pub fn draw(&mut self, host: &mut impl Host) -> Card {
        let (place, mut passed) = (host.roll("shoe", self.size()), 0);
        let before = self.counts.iter().filter(|&&count| {
            passed += usize::from(count);
            passed <= place
        });
        let card = Card(before.count() as u8 + 1);
        *self = self.without(card);
        card
    }
}

/// All that the rules and the agents ask of a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Count {
    /// With every ace as 1.
    pub low: u8,
    has_ace: bool,
    /// As the tutorial counted: an ace is 11 if it fits when it comes, and is never reduced.
    pub hasty: u8,
}

impl Count {
    pub fn with(self, Card(pips): Card) -> Self {
        let hasty = self.hasty + if pips == 1 && self.hasty + 11 <= BEST { 11 } else { pips };
        Self { low: self.low + pips, has_ace: self.has_ace || pips == 1, hasty }
    }

    pub fn is_soft(self) -> bool {
        self.has_ace && self.low + 10 <= BEST
    }

    pub fn total(self) -> u8 {
        self.low + if self.is_soft() { 10 } else { 0 }
    }

    pub fn is_bust(self) -> bool {
        self.low > BEST
    }

    /// The same for all hands that the rules cannot tell apart.
    pub fn by_the_rules(self) -> Self {
        Self { low: self.low, has_ace: self.is_soft(), hasty: 0 }
    }

    pub fn words(self) -> String {
        if self.is_soft() { tr!("soft {}", "ソフト{}", self.total()) } else { self.total().to_string() }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hand {
    pub cards: arrayvec::ArrayVec<Card, { BEST as usize + 1 }>,
    pub count: Count,
}

impl Hand {
    pub fn add(&mut self, card: Card) {
        self.cards.push(card);
        self.count = self.count.with(card);
    }
}

pub(super) fn spaced(cards: &[Card]) -> String {
    cards.iter().map(|card| card.0.to_string()).collect::<Vec<_>>().join(" ")
}
