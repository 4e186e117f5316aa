//! A rule that the network takes as input, since its training varied it.

use lab_engine::Value;
use serde::{Deserialize, Serialize};

use super::numeric::NumericEncoding;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RuleInput {
    /// Keys from the rules down. That of a list's item is its index, from 0.
    pub path: Vec<String>,
    pub first_row: u32,
    #[serde(rename = "form")]
    pub encoding: RuleEncoding,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RuleEncoding {
    /// It has one more row than the number takes, for the moves that name the card that it is of.
    #[serde(rename = "amount")]
    Numeric(NumericEncoding),
    Equals(Value),
    /// Of a packed parameter.
    Bit(u32),
}

impl RuleEncoding {
    pub fn rows(&self) -> u32 {
        if let Self::Numeric(numeric) = self { numeric.rows().saturating_add(1) } else { 1 }
    }
}

impl RuleInput {
    pub fn is_sound(&self, rows: u32) -> bool {
        self.first_row.saturating_add(self.encoding.rows()) <= rows
            && !matches!(&self.encoding, RuleEncoding::Numeric(numeric) if !numeric.is_sound())
    }
}
