//! The answer when variants compete: the baseline, then the recommendation.

use super::figures::{fairness, goal_words, sentence};
use super::passage::Passage::{Aside, Gap, Lead, Line};
use super::passage::{Detail, Passage};
use super::rivals::rivals;
use super::status::{advice, status_words, why_none};
use crate::language::tr;
use crate::report::numbers::Scale;
use crate::report::view::View;
use crate::tables::Sense;

pub(super) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    if let Some(row) = view.baseline() {
        let subject = tr!("The baseline ({})", "基準案（{}）", view.label(row));
        if view.goal.is_seat_gap() {
            lines.extend(fairness(view, &subject, row, detail));
        } else {
            lines.push(Line(sentence(&format!("{subject}: {}", goal_words(view, row)))));
        }
    }
    let Some(best) = view.recommended() else {
        lines.push(Lead(tr!("No variant is recommended: {}.", "推奨できる案はありません。{}。", why_none(view))));
        return lines;
    };
    if detail == Detail::Whole && !lines.is_empty() {
        lines.push(Gap);
    }
    lines.push(Lead(tr!("Recommended: {}", "推奨案: {}", view.numbered_label(best))));
    lines.push(Aside(tr!("{}: {}.", "{}。{}。", status_words(view), goal_words(view, best))));
    if detail > Detail::Brief && view.goal.sense == Sense::Fairness {
        let seats: Vec<_> = view.seats(best).iter().map(|seat| Scale::Percent.value(seat.rate)).collect();
        lines.push(Aside(tr!("From seat 1, the seats win {}.", "勝率は1番席から順に {} です。", seats.join(", "))));
    }
    if !view.answer.confirmed {
        lines.push(Aside(tr!(
            "It was not replayed on fresh games, so this figure flatters it: the best of many is partly luck.",
            "新しいゲームで再確認していないため、この数値は実際より良く見えます。多数の中の1位には運も含まれます。"
        )));
    }
    lines.extend(advice(view, best).map(Aside));
    lines.extend(rivals(view, best, detail));
    lines
}
