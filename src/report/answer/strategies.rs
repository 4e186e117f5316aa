//! The answer when the variants are ways of playing, and no rule is in question.

use indexmap::IndexSet;
use lab_results::{Row, Sense, TableName, schema};
use lab_text::language::{agent_name, tr};

use super::doubts;
use super::figures::{goal_figure, goal_words, sentence, short_heading};
use crate::numbers::capitalised;
use crate::passage::Passage::{Aside, Lead, Line, List, Rows};
use crate::passage::{Detail, Passage};
use crate::view::View;

const MOST_RANKED: usize = 8;

/// Whether only the agents vary, and the goal is for them to do as well as they can.
pub(super) fn are_compared(view: &View<'_>) -> bool {
    matches!(view.goal.sense, Sense::Maximize | Sense::Minimize) && view.case.choices().all(|axis| axis.is_of_agents())
}

pub(super) fn passages(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = vec![Lead(tr!("Best strategy: {}", "最も良い戦略: {}", view.numbered_label(best)))];
    lines.push(List(rules(view, best)));
    lines.push(Line(sentence(&tr!("With it, {}", "この戦略では、{}", goal_words(view, best)))));
    lines.extend(doubts::of_recommendation(view, best));
    if detail == Detail::Brief {
        return lines;
    }
    let mut others = view.ranked_finalists();
    others.retain(|row| row.variant() != best.variant());
    let cells = |&row: &Row<'_>| {
        let mark = if view.answer.tied.contains(&row.variant()) { "=" } else { " " };
        vec![mark.to_owned(), goal_figure(view, row), view.numbered_label(row)]
    };
    if !others.is_empty() {
        lines.push(Line(tr!(
            "The others, by {} (= marks those that cannot be told apart from it):",
            "ほかの戦略の{}（= は最も良い戦略と区別できないもの）:",
            short_heading(view)
        )));
        lines.push(Rows(others.iter().take(MOST_RANKED).map(cells).collect()));
    }
    let more = view.variants().len().saturating_sub(1 + others.len().min(MOST_RANKED));
    lines.extend(
        (more > 0).then(|| Aside(tr!("and {more} more, in summary.csv", "ほか{more}通りは summary.csv にあります"))),
    );
    lines.push(Aside(tr!(
        "A strategy that was not tried may be better.",
        "試していない戦略に、もっと良いものがあるかもしれません。"
    )));
    lines
}

/// What a player must do to play as the variant does.
fn rules(view: &View<'_>, best: Row<'_>) -> Vec<String> {
    if !view.case.choices().any(|axis| axis.seats_agents()) {
        let kept = || {
            view.case
                .choices()
                .filter_map(|axis| view.case.present_words(axis))
                .map(|words| capitalised(&words))
                .collect()
        };
        return if view.changes_nothing() { kept() } else { view.change_list() };
    }
    let seated = view.long(TableName::Agents, best.variant());
    let seated: IndexSet<&str> = seated.rows().map(|row| row.get(schema::AGENT)).collect();
    let rule = |agent: &&str| {
        let words = view.case.rule_of(agent)?;
        Some(if seated.len() > 1 {
            format!("{}: {words}", capitalised(&agent_name(agent)))
        } else {
            capitalised(&words)
        })
    };
    seated.iter().filter_map(rule).collect()
}
