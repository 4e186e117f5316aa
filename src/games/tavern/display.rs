//! The face-up customers.
//!
//! A served customer leaves an empty slot rather than moving the others, and each slot remembers when
//! it was filled. The order of laying is thus kept, and every search covers the same number of slots.

use lab_engine::CardId;

use super::cards::Customer;
use super::pantry::{Demand, Pantry};

pub(super) const MAX_DISPLAY: usize = 12;
const SLOTS: usize = 16;
/// Slots are searched this many at a time, without branches.
const GROUP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u8);

impl Slot {
    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

#[derive(Clone, Debug)]
pub(super) struct Display {
    orders: [Pantry; SLOTS],
    /// From the top: points, how early it was laid (8 bits), the slot (4 bits). The highest is the
    /// richest customer, the earliest on a tie.
    ranks: [u32; SLOTS],
    cards: [CardId; SLOTS],
    /// One bit a slot.
    empty: u16,
    size: u8,
    laid: u8,
    pub demand: Demand,
}

impl Display {
    pub fn new(size: usize) -> Self {
        Self {
            orders: [Pantry::IMPOSSIBLE; SLOTS],
            ranks: [0; SLOTS],
            cards: [CardId(0); SLOTS],
            empty: (1 << size) - 1,
            size: size as u8,
            laid: 0,
            demand: Demand::NONE,
        }
    }

    pub fn len(&self) -> usize {
        usize::from(self.size) - self.empty.count_ones() as usize
    }

    /// How many customers have been laid since the game began.
    pub fn laid(&self) -> usize {
        self.laid.into()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.empty == 0
    }

    /// Lays a customer in a display that is not full.
    #[inline(always)]
    pub fn lay(&mut self, card: CardId, customer: &Customer) {
        let slot = Slot(self.empty.trailing_zeros() as u8).index();
        self.empty &= self.empty - 1;
        self.laid += 1;
        self.orders[slot] = customer.order;
        self.ranks[slot] = (customer.points as u32) << 12 | u32::from(!self.laid) << 4 | slot as u32;
        self.cards[slot] = card;
        self.demand.add(customer.order);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: Slot) {
        let order = std::mem::replace(&mut self.orders[slot.index()], Pantry::IMPOSSIBLE);
        self.demand.remove(order);
        self.empty |= 1 << slot.index();
    }

    #[inline(always)]
    pub fn order(&self, slot: Slot) -> Pantry {
        self.orders[slot.index()]
    }

    #[inline(always)]
    pub fn points(&self, slot: Slot) -> i32 {
        (self.ranks[slot.index()] >> 12) as i32
    }

    pub fn card(&self, slot: Slot) -> CardId {
        self.cards[slot.index()]
    }

    /// The filled slots, the earliest laid first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let filled = (0..self.size).filter(|slot| self.empty >> slot & 1 == 0);
        let mut slots: arrayvec::ArrayVec<Slot, SLOTS> = filled.map(Slot).collect();
        slots.sort_unstable_by_key(|slot| !(self.ranks[slot.index()] >> 4) as u8);
        slots.into_iter()
    }

    /// The customer with the most points that `hand` can serve, the earliest laid on a tie.
    #[inline(always)]
    pub fn richest_for(&self, hand: Pantry) -> Option<Slot> {
        let rank = |slot: usize| std::hint::select_unpredictable(hand.covers(self.orders[slot]), self.ranks[slot], 0);
        let best_of = |first: usize| rank(first).max(rank(first + 1)).max(rank(first + 2).max(rank(first + 3)));
        let mut best = best_of(0);
        if usize::from(self.size) > GROUP {
            best = best.max(best_of(GROUP)).max(best_of(2 * GROUP));
        }
        (best != 0).then_some(Slot(best as u8 % SLOTS as u8))
    }
}
