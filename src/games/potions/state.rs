//! What is on the table.

use arrayvec::ArrayVec;
use lab_engine::CardId;

use super::cards::{Cards, MAX_CARDS};
use super::stock::Stock;

/// The most face-up spells, and the most face-up orders.
pub(super) const MAX_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The spell at this place in the player's book.
    Cast {
        slot: u8,
        times: u8,
    },
    Learn(CardId),
    Brew(CardId),
    Rest,
    Wait,
    /// Never legal: the referee plays it for a bot that has failed.
    Disqualified,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub spell: CardId,
    /// Its number in the protocol.
    pub id: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Witch {
    pub stock: Stock,
    /// Without the points for ingredients at the end.
    pub score: i32,
    pub brewed: u32,
    /// In order of acquisition.
    pub book: ArrayVec<Known, MAX_CARDS>,
    /// A bit for each place in `book`.
    pub exhausted: u128,
    pub disqualified: bool,
}

impl Witch {
    #[inline(always)]
    pub fn is_ready(&self, slot: usize) -> bool {
        self.exhausted >> slot & 1 == 0
    }
}

/// A face-up spell, and the tier-0 lying on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub spell: CardId,
    pub pile: i32,
}

/// The bonus of one of the first two order positions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Urgency {
    pub points: i32,
    pub uses: i32,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) witches: [Witch; 2],
    pub(super) tome: ArrayVec<Page, MAX_ROW>,
    pub(super) orders: ArrayVec<CardId, MAX_ROW>,
    pub(super) urgency: [Urgency; 2],
    pub(super) tome_deck: Cards,
    pub(super) order_deck: Cards,
    pub(super) next_id: u16,
    /// Turns completed.
    pub(super) turns: u32,
    /// Seat 1's move, which seat 2 cannot see.
    pub(super) pending: Option<Move>,
    pub(super) over: bool,
}

impl State {
    /// The bonus on offer at an order position; nothing once it is used up.
    #[inline(always)]
    pub(super) fn bonus(&self, position: usize) -> Urgency {
        self.urgency.get(position).copied().filter(|bonus| bonus.uses > 0).unwrap_or_default()
    }

    pub(super) fn page_of(&self, spell: CardId) -> usize {
        self.tome.iter().position(|page| page.spell == spell).unwrap_or(0)
    }

    pub(super) fn place_of(&self, order: CardId) -> usize {
        self.orders.iter().position(|&shown| shown == order).unwrap_or(0)
    }

    /// The index of the player who decides next.
    pub(super) fn actor(&self) -> usize {
        usize::from(self.pending.is_some())
    }
}
