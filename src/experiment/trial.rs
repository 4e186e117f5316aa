//! Which games are meant: those of a variant, at a table, in a stage and a replicate.

use std::ops::Range;

use lab_sim::SeedKey;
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
    /// The extra race after a grid that is vast, or that `prefer` steers.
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

/// One training's share of a trial. It has games and trained players of its own.
///
/// The trainings take turns: with three, the second plays the trial's games 1, 4, 7 and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Replicate(pub u32);

impl Replicate {
    pub const FIRST: Self = Self(0);

    pub fn all(trainings: u32) -> impl Iterator<Item = Self> {
        (0..trainings).map(Self)
    }

    pub fn is_first(&self) -> bool {
        *self == Self::FIRST
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// As users count trainings, from 1.
    pub fn number(self) -> u64 {
        u64::from(self.0) + 1
    }

    /// The one that plays this game of a trial, and the game's number in its own series.
    pub fn of_game(game: u64, trainings: u32) -> (Self, u64) {
        (Self((game % u64::from(trainings)) as u32), game / u64::from(trainings))
    }

    /// The number in the trial of a game of its own series.
    pub fn game_of_trial(self, own: u64, trainings: u32) -> u64 {
        own * u64::from(trainings) + u64::from(self.0)
    }

    /// The games of its own series that are among these of the trial.
    pub fn share_of(self, games: &Range<u64>, trainings: u32) -> Range<u64> {
        let before = |game: u64| game.saturating_sub(self.0.into()).div_ceil(trainings.into());
        before(games.start)..before(games.end)
    }

    /// Its key for the games that `identity` describes. Saved logs rest on the first's, so that must not change.
    pub(crate) fn seed_key(self, identity: &str) -> SeedKey {
        if self.is_first() { SeedKey::of(identity) } else { SeedKey::of(&format!("{identity} replicate {}", self.0)) }
    }

    /// The seed that its players are trained from, in a case with this seed. It is one that `--seed` takes.
    pub(crate) fn training_seed(self, case_seed: u64) -> u64 {
        if self.is_first() { case_seed } else { self.seed_key(&case_seed.to_string()).0 >> 1 }
    }
}

/// The games of one variant, in one stage and one replicate, at its own table or at a robustness table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    pub variant: VariantId,
    pub robustness: Option<usize>,
    pub stage: Stage,
    /// In requests and in the evidence, the first stands for the whole trial.
    pub replicate: Replicate,
}

impl Trial {
    /// The first replicate, at the variant's own table.
    pub fn new(variant: VariantId, stage: Stage) -> Self {
        Self { variant, robustness: None, stage, replicate: Replicate::FIRST }
    }

    /// A variant's search games at its own table.
    pub fn searched(variant: VariantId) -> Self {
        Self::new(variant, Stage::Search)
    }

    /// `None` is the variant's own table.
    #[must_use]
    pub fn at_table(self, robustness: Option<usize>) -> Self {
        Self { robustness, ..self }
    }

    #[must_use]
    pub fn in_replicate(self, replicate: Replicate) -> Self {
        Self { replicate, ..self }
    }
}
