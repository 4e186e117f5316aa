//! The word for each verdict and role, in the current language.

use crate::language::tr;
use crate::stats::Verdict;
use crate::tables::Survival;

/// What a variant is to the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Recommended,
    Baseline,
    /// Not shown to be worse than the recommended one.
    Tied,
    /// The best of the others, where only one is shown.
    RunnerUp,
    Other,
}

impl Role {
    pub fn words(self) -> String {
        match self {
            Self::Recommended => tr!("recommended", "推奨案"),
            Self::Baseline => tr!("baseline", "基準案"),
            Self::Tied => tr!("cannot be told apart from it", "推奨案と区別できない"),
            Self::RunnerUp => tr!("runner-up", "次点"),
            Self::Other => tr!("other", "その他"),
        }
    }
}

pub(super) fn verdict_words(verdict: Verdict) -> String {
    match verdict {
        Verdict::Fair => tr!("fair", "公平"),
        Verdict::Undecided => tr!("undecided", "判定保留"),
        Verdict::Unfair => tr!("unfair", "不公平"),
    }
}

pub(super) fn survival_words(survival: &Survival) -> String {
    match survival {
        Survival::Survives => tr!("survives", "通用する"),
        Survival::Undecided => tr!("undecided", "判定保留"),
        Survival::Fails => tr!("fails", "通用しない"),
        Survival::CannotApply(_) => tr!("cannot apply", "適用できない"),
    }
}
