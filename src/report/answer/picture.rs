//! The answer when the goal only shows a figure across the variants, and so recommends none.

use lab_results::{FigureName, Row};
use lab_stats::Confidence;
use lab_text::language::tr;

use super::figures::{goal_figure, goal_words, sentence};
use super::tags;
use crate::numbers::Scale;
use crate::passage::Passage::{Aside, Lead, Line, Rows};
use crate::passage::{Detail, Passage};
use crate::terms::Role;
use crate::view::View;

/// With more variants than this, only the two ends and the baseline are given.
const MOST_LISTED: usize = 8;

pub(super) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = vec![Lead(sentence(&view.span_words(Scale::full)))];
    if ends_are_level(view) {
        lines
            .push(Aside(tr!("The games do not tell even these two apart.", "この2案の差も、偶然の範囲を超えません。")));
    }
    let variants = view.variants();
    let is_listed = detail >= Detail::Whole && (3..=MOST_LISTED).contains(&variants.len());
    if is_listed {
        lines.push(Rows(variants.iter().map(|&row| cells(view, row)).collect()));
    }
    if let Some(row) = view.baseline().filter(|_| detail > Detail::Brief) {
        let tags = tags::as_asides(view, row, detail);
        if !is_listed || !tags.is_empty() {
            lines.push(Line(tr!(
                "As written ({}), {}.",
                "元の設定（{}）では、{}。",
                view.label(row),
                goal_words(view, row)
            )));
        }
        lines.extend(tags);
    }
    // Among many brief answers, once is enough.
    if detail > Detail::Brief || std::ptr::eq(view.answer, &view.results.manifest.answers[0]) {
        lines.push(Line(how_to_choose(view)));
    }
    lines
}

fn ends_are_level(view: &View<'_>) -> bool {
    let confidence = Confidence::SINGLE.across(view.answer.variants.len());
    view.span().is_some_and(|[lowest, highest]| {
        lowest.figure.value < highest.figure.value
            && lowest.figure.at(confidence).high >= highest.figure.at(confidence).low
    })
}

fn cells(view: &View<'_>, row: Row<'_>) -> Vec<String> {
    let role = Some(view.role(row)).filter(|&role| role == Role::Baseline);
    vec![view.label(row), goal_figure(view, row), role.map(Role::words).unwrap_or_default()]
}

fn how_to_choose(view: &View<'_>) -> String {
    if view.goal.is_about(&FigureName::WinRate) {
        tr!(
            "For a recommendation, give an aim under [goal], such as target = {{ win_rate = 0.5 }}.",
            "推奨案が必要なら、[goal] に target = {{ win_rate = 0.5 }} のような目標を書いてください。"
        )
    } else {
        tr!(
            "For a recommendation, write `target`, `within`, `minimize` or `maximize` under [goal], in place of `show`.",
            "推奨案が必要なら、[goal] の `show` を `target`、`within`、`minimize`、`maximize` のどれかに替えてください。"
        )
    }
}
