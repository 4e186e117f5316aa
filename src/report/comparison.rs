//! What differs between two runs.

use lab_results::Results;
use lab_stats::Estimate;
use lab_text::language::tr;

use super::numbers::Scale;

pub(crate) struct FigureChange {
    pub words: String,
    pub scale: Scale,
    pub before: Estimate,
    pub after: Estimate,
    pub difference: Estimate,
    pub shown: bool,
}

/// The baselines of one question in the two runs.
pub(crate) struct BaselinePair {
    pub name: String,
    pub changes: Vec<FigureChange>,
}

pub(crate) struct RunComparison<'a> {
    pub after: &'a Results,
    /// The settings that differ, as "rules.display: 4 → 5".
    pub settings: Vec<String>,
    pub pairs: Vec<BaselinePair>,
}

impl FigureChange {
    pub fn signed(&self) -> String {
        format!(
            "{}{}",
            if self.difference.value > 0.0 { "+" } else { "" },
            self.scale.of_differences().full(self.difference)
        )
    }
}

impl BaselinePair {
    pub fn finding(&self) -> String {
        match (self.changes.iter().filter(|change| change.shown).count(), self.changes.len()) {
            (0, _) => tr!("No figure is shown to have changed", "変化が確認できた指標はありません"),
            (shown, all) => tr!(
                "Shown to have changed: {shown} of {all} figures",
                "{all}個の指標のうち{shown}個で変化が確認できました"
            ),
        }
    }
}
