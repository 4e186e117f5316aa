//! What a move or a card is to the position: the cell that it names, the names that it shares, and what a seat lacks of its price.

use serde::{Deserialize, Serialize};

use super::grid::GridShape;
use super::slot::SlotId;

/// The cell of a grid that a move names: the sum of some of its numbers, each times a factor, and of `offset`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MovePlace {
    pub shape: GridShape,
    pub terms: Vec<(SlotId, f32)>,
    pub offset: f32,
    pub layers: Vec<PlaceInLayer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PlaceInLayer {
    pub layer: usize,
    pub first_row: u32,
    /// The words of a move that are among the layer's values, with their codes.
    pub words: Vec<(SlotId, u8)>,
}

/// Fields of a card that have the names of things that a seat holds, and so may be its price in those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Price {
    pub is_of_move: bool,
    pub fields: Vec<SlotId>,
    /// About a third of the spread of a field, and at least 1.
    pub unit: f32,
    /// The first is all that the decider holds.
    pub purses: Vec<Purse>,
}

/// Two places that hold the same names, as a card's suit and the trump suit do. It counts how often they agree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Agreement {
    /// For each name, its slot in a move and in the other place.
    pub names: Vec<(SlotId, SlotId)>,
    /// Whether the other place is in the move too, and not in the position.
    pub is_within_move: bool,
    pub row: u32,
}

/// One way to pay a [`Price`]. What it lacks is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Purse {
    /// For each field, the numbers of the position that add up to what is held.
    pub held: Vec<Vec<SlotId>>,
    pub first_row: u32,
}

impl Price {
    /// Shortfalls up to this many units each have a row.
    pub const MOST_LACKED: u32 = 10;

    /// For each purse: the shortfall, a row for each size of it, and each field's own.
    pub fn rows_of_a_purse(&self) -> u32 {
        2 + Self::MOST_LACKED + self.fields.len() as u32
    }
}
