//! A variant's figures in a sentence.

use super::passage::Passage::{self, Aside};
use crate::language::tr;
use crate::report::numbers::{Scale, capitalised};
use crate::report::terms::clauses;
use crate::report::view::View;
use crate::tables::{FigureName, Row, Sense};

pub(super) fn goal_figure(view: &View<'_>, row: Row<'_>) -> String {
    view.goal_figure(row).map_or(tr!("unknown", "不明"), |figure| view.scale().full(figure))
}

/// The goal's figure. Where that is a miss, the figures that miss come first.
pub(super) fn goal_words(view: &View<'_>, row: Row<'_>) -> String {
    let figure = goal_figure(view, row);
    let ranked_by = tr!("{} {figure}", "{}は{figure}です", view.goal.words());
    let mut aims = if view.goal.sense == Sense::Within { view.band_words(row) } else { view.target_words(row) };
    if aims.is_empty() {
        let is_win_rate = view.goal_gives(&FigureName::WinRate) && view.goal_figure(row).is_some();
        return if is_win_rate { view.figure_words(&FigureName::WinRate, &figure) } else { ranked_by };
    }
    if view.goal.worst_case {
        return tr!("{ranked_by}; at its own table, {}", "{ranked_by}。元の条件では、{}", clauses(&aims));
    }
    match view.goal.targets().len() {
        // Each range gets a sentence.
        0 => {
            return aims
                .into_iter()
                .reduce(|all, next| tr!("{all}. {}", "{all}。{}", capitalised(&next)))
                .unwrap_or_default();
        }
        1 => aims.push(tr!("the miss is {figure}", "ずれは{figure}です")),
        _ => aims.push(tr!("the largest miss is {figure}", "最大のずれは{figure}です")),
    }
    clauses(&aims)
}

/// Where the figures of `within` stand, when it is a condition beside another goal.
pub(super) fn band_conditions(view: &View<'_>, row: Row<'_>) -> Vec<Passage> {
    let bands = view.band_words(row).into_iter().filter(|_| view.goal.sense != Sense::Within);
    bands.map(|words| Aside(sentence(&capitalised(&words)))).collect()
}

/// "the players win 52% (51 to 53)", for a table of one side, unless the goal's words say it.
pub(super) fn table_wins(view: &View<'_>, row: Row<'_>) -> Option<String> {
    let win_rate = |row: Row<'_>| view.figure(row, &FigureName::WinRate);
    let rate = win_rate(row).filter(|_| !view.goal_gives(&FigureName::WinRate))?;
    // A solo game that is played for points is never lost.
    let can_be_lost = || view.variants().into_iter().filter_map(win_rate).any(|rate| rate.value < 1.0);
    (view.answer.players > 1 || can_be_lost())
        .then(|| view.figure_words(&FigureName::WinRate, &Scale::Percent.full(rate)))
}

pub(super) fn sentence(words: &str) -> String {
    tr!("{words}.", "{words}。")
}
