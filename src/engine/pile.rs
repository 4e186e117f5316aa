use super::{CardId, Host};

/// Up to `N` face-down cards. Their order means nothing: each draw is a fresh random choice.
#[derive(Clone, Copy, Debug)]
pub struct Pile<const N: usize> {
    cards: [CardId; N],
    len: usize,
}

impl<const N: usize> Pile<N> {
    /// A pile with no cards.
    pub const EMPTY: Self = Self { cards: [CardId(0); N], len: 0 };

    /// The cards left.
    #[inline]
    pub fn cards(&self) -> &[CardId] {
        &self.cards[..self.len]
    }

    /// How many cards are left.
    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether no card is left.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a card.
    ///
    /// # Panics
    /// When the pile holds `N` already.
    #[inline]
    pub fn add(&mut self, card: CardId) {
        self.cards[self.len] = card;
        self.len += 1;
    }

    /// Adds several copies of a card.
    ///
    /// # Panics
    /// When they do not fit.
    #[inline]
    pub fn add_copies(&mut self, card: CardId, copies: usize) {
        const BURST: usize = 16;
        let room = &mut self.cards[self.len..];
        // Writing a fixed burst, past the new end, is one instruction instead of a call.
        match room.first_chunk_mut::<BURST>() {
            Some(burst) if copies <= BURST => *burst = [card; BURST],
            _ => room[..copies].fill(card),
        }
        self.len += copies;
    }

    /// Takes a random card, if any is left. `deck` names the pile to the host.
    #[inline(always)]
    pub fn draw(&mut self, deck: &str, host: &mut impl Host) -> Option<CardId> {
        let left = self.len.checked_sub(1)?;
        // The remainders change nothing, and cost less than bounds checks when N is a power of two.
        let (position, last) = (host.draw(deck, &self.cards[..=left % N]) % N, self.cards[left % N]);
        self.len = left;
        Some(std::mem::replace(&mut self.cards[position], last))
    }
}

impl<const N: usize> FromIterator<CardId> for Pile<N> {
    fn from_iter<I: IntoIterator<Item = CardId>>(cards: I) -> Self {
        let mut pile = Self::EMPTY;
        cards.into_iter().for_each(|card| pile.add(card));
        pile
    }
}
