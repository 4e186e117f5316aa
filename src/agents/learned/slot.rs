//! The numbers that a player reads, and how each becomes rows of its network.

use serde::{Deserialize, Serialize};

use super::numeric::NumericEncoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SlotId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub usize);

/// One number that is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct InputSlot {
    pub first_row: u32,
    #[serde(rename = "form")]
    pub encoding: SlotEncoding,
    /// What its inputs to the position are multiplied by.
    #[serde(default = "full_weight")]
    pub weight: f32,
}

fn full_weight() -> f32 {
    1.0
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum SlotEncoding {
    /// Something that is so, or not.
    #[serde(rename = "mark")]
    Indicator,
    #[serde(rename = "amount")]
    Numeric(NumericEncoding),
    /// A name or a number that a move has. Its second row tells the position that such a move is legal.
    #[serde(rename = "word")]
    Token { text: String, item: Option<ItemId> },
    /// A cell of the layer with this index, which has the rows.
    #[serde(rename = "cell")]
    Cell { layer: usize },
}

impl SlotEncoding {
    pub fn rows(&self) -> u32 {
        match self {
            Self::Cell { .. } => 0,
            Self::Indicator => 1,
            Self::Numeric(numeric) => numeric.rows(),
            Self::Token { .. } => 2,
        }
    }
}
