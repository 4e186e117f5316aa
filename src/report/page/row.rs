//! One row of the table of variants.

use lab_results::{Row, Status};
use lab_text::language::{local, tr};

use crate::terms::Role;
use crate::view::View;

/// A variant with its figures as the answer gives them.
pub(super) struct VariantRow<'a> {
    pub view: &'a View<'a>,
    pub row: Row<'a>,
    /// `None` unless it is a finalist among several.
    pub role: Option<Role>,
}

impl VariantRow<'_> {
    pub fn is_confirmed(&self) -> bool {
        self.role.is_some() && self.view.answer.confirmed
    }

    /// "CASE: no bonus [baseline]".
    pub fn settings(&self) -> String {
        let mut words = self.view.label(self.row);
        if !self.view.case.name.is_empty() {
            words = format!("{}: {words}", local(&self.view.case.name));
        }
        let roles =
            [self.role.filter(|&role| role == Role::Recommended), Some(Role::Baseline).filter(|_| self.is_baseline())];
        roles.into_iter().flatten().fold(words, |words, role| format!("{words} [{}]", role.words()))
    }

    fn is_baseline(&self) -> bool {
        self.role.is_some() && self.view.answer.baseline == Some(self.row.variant())
    }

    /// For the recommendation, it is the answer's own, which also takes in `require`.
    pub fn meets_goal(&self) -> Option<String> {
        let limit = self.view.goal.limit().filter(|_| !self.view.is_ranked_by_verdict())?;
        let figure = self.view.goal_figure(self.row)?;
        let status = match self.view.answer.outcome() {
            Some(outcome) if outcome == self.row.variant() => self.view.answer.status,
            _ if figure.low > limit => Status::NotMet,
            _ if figure.high <= limit
                && self.view.goal.require.is_empty()
                && self.view.answer.status == Status::Met =>
            {
                Status::Met
            }
            _ => Status::Undecided,
        };
        Some(match status {
            Status::Met => tr!("met", "達成"),
            Status::NotMet => tr!("missed", "未達"),
            Status::Undecided | Status::CannotJudge => tr!("undecided", "判定保留"),
        })
    }
}
