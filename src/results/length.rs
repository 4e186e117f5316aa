//! What a game's length is counted in: rounds, or decisions in a script that has no rounds.

use lab_text::language::tr;

use super::manifest::{FigureName, Manifest};

impl Manifest {
    fn has_rounds(&self) -> bool {
        self.column_of(&FigureName::Decisions).is_none()
    }

    pub fn mean_length(&self) -> FigureName {
        if self.has_rounds() { FigureName::Rounds } else { FigureName::Decisions }
    }

    pub fn median_length(&self) -> FigureName {
        if self.has_rounds() { FigureName::MedianRounds } else { FigureName::MedianDecisions }
    }

    /// The word that follows a length.
    pub fn length_unit(&self) -> String {
        if self.has_rounds() { tr!("rounds", "ラウンド") } else { tr!("decisions", "手") }
    }
}
