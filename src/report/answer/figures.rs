//! A variant's figures in a sentence.

use super::passage::Passage::{Aside, Lead};
use super::passage::{Detail, Passage};
use crate::language::tr;
use crate::report::numbers::Scale;
use crate::report::view::View;
use crate::stats::Verdict;
use crate::tables::Row;

pub(super) fn goal_figure(view: &View<'_>, row: Row<'_>) -> String {
    view.goal_figure(row).map_or(tr!("unknown", "不明"), |figure| view.scale().full(figure))
}

pub(super) fn goal_words(view: &View<'_>, row: Row<'_>) -> String {
    tr!("{} {}", "{}は{}です", view.goal.words(), goal_figure(view, row))
}

pub(super) fn sentence(words: &str) -> String {
    tr!("{words}.", "{words}。")
}

/// How fair the seats of a variant are, for a sentence that begins with `subject`.
pub(super) fn fairness(view: &View<'_>, subject: &str, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let Some(finding) = view.seat_finding(row) else { return Vec::new() };
    let Some(gap) = row.estimate("seat_gap") else { return Vec::new() };
    let gap = Scale::Points.full(gap);
    let tolerance = Scale::Points.exact(view.goal.tolerance);
    let verdict = match row.verdict() {
        Some(Verdict::Fair) => tr!("{subject} is fair", "{subject}は公平です"),
        Some(Verdict::Unfair) => tr!("{subject} is unfair", "{subject}は不公平です"),
        Some(Verdict::Undecided) | None => {
            tr!("{subject} is not shown to be fair or unfair", "{subject}は、公平とも不公平ともまだ言えません")
        }
    };
    if detail == Detail::Brief {
        return vec![Lead(tr!("{verdict}: seat gap {gap}.", "{verdict}。席の勝率差は{gap}です。"))];
    }
    vec![
        Lead(tr!("{verdict}: {finding}.", "{verdict}。{finding}。")),
        Aside(tr!(
            "The gap between the best and worst seat is {gap}; up to {tolerance} is fair.",
            "最も有利な席と不利な席の差は{gap}です。{tolerance}以内なら公平とみなします。"
        )),
    ]
}
