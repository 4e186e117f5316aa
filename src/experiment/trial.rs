//! Which games are meant: those of a variant, at a table, in a stage.

use serde::{Deserialize, Serialize};

/// A variant's row in the summary, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct VariantId(pub usize);

/// A question's place among the plan's, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct QuestionId(pub usize);

/// Each stage has games of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize)]
pub enum Stage {
    Search,
    /// The extra race by which `prefer` steers a grid.
    RunOff,
    Confirmation,
    Robustness,
    /// The sample that the design report watches.
    Study,
}

impl Stage {
    /// Seeds are hashes of it, so it must not change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::RunOff => "run-off",
            Self::Confirmation => "confirmation",
            Self::Robustness => "robustness",
            Self::Study => "study",
        }
    }
}

/// The games of one variant, in one stage, at its own table or at one of its case's robustness tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    pub variant: VariantId,
    pub robustness: Option<usize>,
    pub stage: Stage,
}

impl Trial {
    /// A variant's search games at its own table.
    pub fn searched(variant: VariantId) -> Self {
        Self { variant, robustness: None, stage: Stage::Search }
    }
}
