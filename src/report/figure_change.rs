//! One figure in two runs.

use lab_stats::Estimate;

use super::numbers::Scale;

pub(crate) struct FigureChange {
    pub words: String,
    pub scale: Scale,
    pub before: Estimate,
    pub after: Estimate,
    pub difference: Estimate,
    pub shown: bool,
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
