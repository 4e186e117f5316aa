//! The games that a program offers.

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use lab_output::FileHash;
use lab_sim::{Entry, GameRegistry};

/// The games that experiment files can name.
#[derive(Clone, Default)]
pub struct Catalog(#[doc(hidden)] pub GameRegistry);

impl Catalog {
    /// Every game that ships with the lab.
    pub fn built_in() -> Self {
        Self(lab_games::built_in())
    }

    /// Adds a game, in place of any of the same name. Its stored games and trained players are reused only by this
    /// build of the program, since any edit may have changed its rules.
    #[must_use]
    pub fn with(self, entry: Entry) -> Self {
        Self(self.0.with(entry.of_build(this_build)))
    }
}

/// A hash of the running program. One that cannot be read is taken for a new one each time.
fn this_build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        let hash = std::env::current_exe().and_then(|program| FileHash::of_file(&program));
        hash.map_or_else(|_| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string(), |hash| hash.0)
    });
    &BUILD
}
