//! The words for verdicts, roles, teams and values, in the current language.

use lab_results::Survival;
use lab_stats::Verdict;
use lab_text::language::{local, tr};

/// What a variant is to the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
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

pub(crate) fn verdict_words(verdict: Verdict) -> String {
    match verdict {
        Verdict::Fair => tr!("fair", "公平"),
        Verdict::Undecided => tr!("undecided", "判定保留"),
        Verdict::Unfair => tr!("unfair", "不公平"),
    }
}

pub(crate) fn survival_words(survival: &Survival) -> String {
    match survival {
        Survival::Survives => tr!("holds", "通用する"),
        Survival::Undecided => tr!("undecided", "判定保留"),
        Survival::Fails => tr!("fails", "通用しない"),
        Survival::CannotApply(_) => tr!("cannot apply", "適用できない"),
    }
}

/// Whether a name such as "2", "5/2" or "true" needs a word before it to be read as a name.
fn is_bare(name: &str) -> bool {
    !name.chars().any(char::is_alphabetic) || name.parse::<bool>().is_ok()
}

/// "red", or "team 2".
pub(crate) fn team_words(team: &str) -> String {
    if is_bare(team) { tr!("team {team}", "チーム「{team}」") } else { tr!("{}", "「{}」", local(team)) }
}

/// "opening hand", for the tag `opening_hand`.
pub(crate) fn tag_words(tag: &str) -> String {
    local(&tag.replace('_', " "))
}

/// "knight", or "opening hand 5/2".
pub(crate) fn value_words(tag: &str, value: &str) -> String {
    if is_bare(value) {
        tr!("{} {value}", "{}「{value}」", tag_words(tag))
    } else {
        tr!("{}", "「{}」", local(value))
    }
}

pub(crate) fn comma_list(parts: &[String]) -> String {
    parts.join(&tr!(", ", "、"))
}

/// "a, b, and 3 more".
pub(crate) fn first_few(names: &[String], most: usize) -> String {
    match names.split_at_checked(most) {
        Some((named, rest)) if !rest.is_empty() => tr!("{}, and {} more", "{}ほか{}件", comma_list(named), rest.len()),
        _ => comma_list(names),
    }
}

pub(crate) fn nobody_won() -> String {
    tr!("nobody won any game", "どのゲームにも勝者がいません")
}
