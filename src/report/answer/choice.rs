//! The answer when variants compete: what is wrong, what to change, and how far to trust that.

use lab_results::{Row, Sense, Status};
use lab_text::language::tr;
use lab_text::words::Noun;

use super::fairness::{fairness, remedy};
use super::figures::{band_conditions, goal_words, required_figures, sentence, table_wins};
use super::rivals::{rivals, simpler};
use super::status::{has_target, preference, status_words, why_none};
use super::{checks, doubts, single, tags, tuning, unchanged};
use crate::numbers::{Scale, capitalised};
use crate::passage::Passage::{Gap, Lead, Line, List};
use crate::passage::{Detail, Passage};
use crate::sides::{Balance, SideKind};
use crate::view::View;

/// With no more settings than this, an answer that changes nothing says what they are.
const MOST_KEPT: usize = 2;

pub(super) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = view.baseline().map(|row| as_written(view, row)).unwrap_or_default();
    let Some(best) = view.recommended() else {
        lines.push(Lead(tr!("No variant is recommended: {}.", "推奨できる案はありません。{}。", why_none(view))));
        if view.first_passed_over().is_some() {
            lines.extend(unchanged::reasons(view));
        }
        lines.extend(required_figures(view));
        lines.extend(tuning::outlook(view));
        return lines;
    };
    lines.extend(recommendation(view, best, detail));
    if view.changes_nothing() {
        lines.extend(unchanged::reasons(view));
    }
    if !view.changes_nothing() || has_target(view) {
        let (status, figures) = (status_words(view), goal_words(view, best));
        lines.push(Line(if view.answer.doubts_its_players() {
            tr!("{status}. Over all their games, {figures}.", "{status}。全体では、{figures}。")
        } else {
            tr!("{status}: {figures}.", "{status}。{figures}。")
        }));
    }
    let is_explained = view.baseline().is_some_and(|row| is_about_a_gap(view) && view.no_verdict(row).is_some());
    if view.answer.status == Status::CannotJudge && !is_explained {
        lines.extend(remedy(view, view.answer.no_verdict));
    }
    lines.extend(band_conditions(view, best));
    lines.extend(doubts::of_recommendation(view, best));
    lines.extend(simpler(view, best));
    let mean_length = view.results.manifest.mean_length();
    if view.case.players_differ && !view.goal.is_about(&mean_length) {
        lines.extend(view.figure(best, &mean_length).map(|mean| single::length(view, mean)));
    }
    if detail > Detail::Brief {
        lines.extend(doubts::basis(view));
        lines.push(Gap);
        lines.extend(particulars(view, best, detail));
    }
    lines.extend(rivals(view, best, detail));
    lines
}

fn is_about_a_gap(view: &View<'_>) -> bool {
    view.goal.sense == Sense::Fairness && !view.goal.worst_case
}

/// What is wrong with the baseline, if anything is.
fn as_written(view: &View<'_>, row: Row<'_>) -> Vec<Passage> {
    let opening = |words: &str| tr!("As written, {words}", "元の設定では、{words}");
    if !is_about_a_gap(view) {
        return vec![Lead(sentence(&opening(&goal_words(view, row))))];
    }
    let mut lines = Vec::new();
    for balance in view.balances(row) {
        let verdict = balance.verdict_words();
        let verdict = if lines.is_empty() { opening(&verdict.to_lowercase()) } else { verdict };
        lines.extend(fairness(view, row, &balance, &verdict, Detail::Brief));
    }
    lines.extend(table_wins(view, row).map(|wins| Line(sentence(&opening(&wins)))));
    lines
}

fn recommendation(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    let lead = |what: String| Lead(tr!("Recommended: {what} (variant {})", "推奨案: {what}（案{}）", best.variant().0));
    let changes = view.change_list();
    if Some(best.variant()) == view.answer.baseline {
        let kept = view.case.choices().filter_map(|axis| view.case.present_words(axis));
        let kept: Vec<String> = kept.map(|words| capitalised(&words)).collect();
        let is_short = detail > Detail::Brief && (1..=MOST_KEPT).contains(&kept.len());
        return [lead(tr!("change nothing", "変更なし"))].into_iter().chain(is_short.then_some(List(kept))).collect();
    }
    // Results of an earlier release have no list.
    if changes.is_empty() || detail == Detail::Brief && view.case.has_named_options() {
        return vec![lead(view.label(best))];
    }
    if detail == Detail::Brief {
        return vec![lead(changes.join("; "))];
    }
    let count = Noun::Change.counted(changes.len() as u64);
    let what = if view.case.has_named_options() { view.label(best) } else { tr!("{count}", "変更は{count}") };
    vec![lead(what), List(changes)]
}

fn particulars(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    if view.case.optimised || detail == Detail::Page {
        lines.extend(tuning::before_and_after(view));
        lines.extend(tuning::paste(view));
    } else {
        let balance = view.goal_side_kind().and_then(|side_kind| view.balance(side_kind, best));
        lines.extend(balance.map(|balance| Line(side_rates(&balance))));
    }
    lines.extend(preference(view).map(Line));
    lines.extend(table_wins(view, best).map(|wins| Line(sentence(&view.about(best, &wins)))));
    if let Some(row) = view.baseline().filter(|row| row.variant() != best.variant()) {
        lines.extend(tags_of(view, row, Detail::Brief));
    }
    lines.extend(tags_of(view, best, detail));
    lines.extend(tuning::influences(view));
    lines.extend(checks::robustness(view));
    lines
}

fn tags_of(view: &View<'_>, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = tags::as_asides(view, row, detail);
    if !lines.is_empty() {
        lines.insert(0, Line(view.about(row, "").trim_end().to_owned()));
    }
    lines
}

fn side_rates(balance: &Balance) -> String {
    if balance.side_kind == SideKind::Teams {
        return tr!("As recommended, {}.", "推奨案では、{}。", balance.team_rates());
    }
    let seats: Vec<_> = balance.sides.iter().map(|seat| Scale::Percent.value(seat.rate)).collect();
    if balance.side_kind == SideKind::Turns {
        return tr!(
            "As recommended, from whoever starts, the players win {}.",
            "推奨案の勝率は、スタートプレイヤーから順に {} です。",
            seats.join(", ")
        );
    }
    tr!("As recommended, from seat 1, the seats win {}.", "推奨案の勝率は、1番手から順に {} です。", seats.join(", "))
}
