//! The rows of the network's weight table. These come first, and a layout allots the rest.

use lab_engine::MAX_SEATS;

use super::vector::WIDTH;

/// The second layer has a row for each unit of the first.
pub(super) const SECOND_LAYER: u32 = 0;
pub(super) const SECOND_BIAS: u32 = SECOND_LAYER + WIDTH as u32;
pub(super) const VALUE_HEAD: u32 = SECOND_BIAS + 1;
/// One for each seat. They are the first layer's bias too.
pub(super) const SEATS: u32 = VALUE_HEAD + 1;
/// A move's tokens are hashed together to one of these, so that "buy gold" can be more than "buy" and "gold". This
/// is feature hashing (Weinberger and others, 2009).
pub(super) const WHOLE_MOVES: u32 = SEATS + MAX_SEATS as u32;
const WHOLE_MOVE_BITS: u32 = 10;
/// The files of format 2 have only the fixed rows before these.
pub(super) const MEMBER_LAYER: u32 = WHOLE_MOVES + (1 << WHOLE_MOVE_BITS);
pub(super) const CONTEXT_LAYER: u32 = MEMBER_LAYER + WIDTH as u32;
pub(super) const CONTEXT_BIAS: u32 = CONTEXT_LAYER + WIDTH as u32;
pub(super) const PRIOR_HEAD: u32 = CONTEXT_BIAS + 1;
pub(super) const POLICY_HEAD: u32 = PRIOR_HEAD + 1;
/// One for each of the [`Effects`] of a move that has been tried.
pub(super) const EFFECTS: u32 = POLICY_HEAD + 1;
pub(super) const FIXED_ROWS: u32 = EFFECTS + Effects::COUNT as u32;

/// What a move did when it was tried, in numbers of about the size of 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// The critic's value of the position after it.
    pub value: f32,
    pub lead: f32,
    /// From -1 for a loss to 1 for a win, if it ended the game.
    pub result: f32,
    pub ends: f32,
    pub moves_again: f32,
}

impl Effects {
    pub(super) const COUNT: usize = 5;

    #[inline(always)]
    pub(super) fn rows(self) -> impl Iterator<Item = WeightedRow> {
        let values: [f32; Self::COUNT] = [self.value, self.lead, self.result, self.ends, self.moves_again];
        (EFFECTS..).zip(values).map(|(row, value)| WeightedRow { row, value })
    }
}

/// One entry of a sparse input: a row, and how much of it to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WeightedRow {
    pub row: u32,
    pub value: f32,
}

impl WeightedRow {
    #[inline(always)]
    pub fn on(row: u32) -> Self {
        Self { row, value: 1.0 }
    }
}

#[inline(always)]
pub(super) fn row_of_seat(seat: u32) -> u32 {
    SEATS + seat
}

#[inline(always)]
pub(super) fn row_of_whole_move(hash: u32) -> u32 {
    WHOLE_MOVES + (hash >> (u32::BITS - WHOLE_MOVE_BITS))
}
