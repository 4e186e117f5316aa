//! The games that a program offers.

use lab_sim::{Entry, GameRegistry};

/// The games that experiment files can name.
#[derive(Clone, Default)]
pub struct Catalog(#[doc(hidden)] pub GameRegistry);

impl Catalog {
    /// Every game that ships with the lab.
    pub fn built_in() -> Self {
        Self(lab_games::built_in())
    }

    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with(self, entry: Entry) -> Self {
        Self(self.0.with(entry))
    }
}
