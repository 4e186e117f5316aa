//! What the optimiser's surrogate model says of a search, besides its leaders. The manifest stores it as it is.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostics {
    /// The strongest first.
    pub influences: Vec<Influence>,
    /// Whether more games might well find a variant that meets the goal, or where nothing is to be met, a better one.
    pub is_promising: bool,
    /// The variants that the game would not play.
    pub refused: u64,
    pub first_refusal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    /// Its path with dots, or the name of a paired axis.
    pub setting: String,
    #[serde(rename = "weight")]
    pub importance: Importance,
}

/// How much a setting moves the figures behind the goal, over its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Importance {
    Matters,
    Unclear,
    Little,
}
