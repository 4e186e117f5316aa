//! A variant's figures in a sentence.

use indexmap::IndexSet;
use lab_results::{FigureName, Row, Sense};
use lab_text::language::tr;

use crate::measures::scale_of;
use crate::numbers::{Figures, Scale, capitalised};
use crate::passage::Passage::{self, Aside};
use crate::view::View;

pub(super) fn goal_figure(view: &View<'_>, row: Row<'_>) -> String {
    view.goal_figure(row).map_or(tr!("unknown", "不明"), |figure| view.scale().full(figure))
}

/// The figures that the goal is about, beside their aims.
pub(super) fn goal_words(view: &View<'_>, row: Row<'_>) -> String {
    let figure = goal_figure(view, row);
    let target_ranges = if view.goal.sense == Sense::Within {
        view.band_words(row)
    } else {
        view.target_words(row).into_iter().collect()
    };
    let target_ranges = target_ranges.into_iter().reduce(|all, next| tr!("{all}. {}", "{all}。{}", capitalised(&next)));
    let worst = || tr!("the {} is {figure}", "{}は{figure}です", view.goal.words());
    match (target_ranges, view.results.manifest.figures.get(&view.goal.column)) {
        (Some(target_ranges), _) if view.goal.worst_case => {
            tr!("{}; in the usual game, {target_ranges}", "{}。元の条件では、{target_ranges}", worst())
        }
        (Some(target_ranges), _) => target_ranges,
        (None, Some(_)) if view.goal_side_kind().is_some() => {
            tr!("the {} is {}", "{}は{}です", view.goal.words(), view.with_favoured(row, figure))
        }
        (None, Some(own)) if view.goal_figure(row).is_some() => view.figure_words(&own.name, &figure),
        (None, _) => worst(),
    }
}

/// The same in a few words, for a row of a table. It is of one table, even for a worst-case goal.
pub(super) fn in_short(view: &View<'_>, row: Row<'_>, figures: Figures) -> Option<String> {
    let target_ranges = view.results.manifest.target_ranges_at_one_table(view.goal);
    match target_ranges[..] {
        [] => Some(view.with_favoured(row, figures(view.scale(), row.get(&view.goal.table_column)?))),
        [target_range] => Some(figures(scale_of(target_range.name, target_range.unit), row.get(target_range.column)?)),
        _ => view.targets_in_short(row),
    }
}

/// What [`in_short`] gives.
pub(super) fn short_heading(view: &View<'_>) -> String {
    match view.results.manifest.target_ranges_at_one_table(view.goal)[..] {
        [target_range] => target_range.name.words(),
        _ => view.goal.table_words(),
    }
}

/// Where the figures of `within` stand, when it is a condition beside another goal.
pub(super) fn band_conditions(view: &View<'_>, row: Row<'_>) -> Vec<Passage> {
    let bands = view.band_words(row).into_iter().filter(|_| view.goal.sense != Sense::Within);
    bands.map(|words| Aside(sentence(&capitalised(&words)))).collect()
}

/// How near the leaders came, in each figure that `require` names.
pub(super) fn required_figures(view: &View<'_>) -> Vec<Passage> {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let names: IndexSet<&str> = view.goal.require.iter().flat_map(|text| text.split(is_separator)).collect();
    let span = |name: &str| {
        let (column, figure) = view.results.manifest.figures.get_key_value(name)?;
        let mut reached: Vec<_> = view.finalists().iter().filter_map(|row| row.get(column)).collect();
        reached.sort_by(|a, b| a.value.total_cmp(&b.value));
        let scale = scale_of(&figure.name, figure.unit);
        let least = scale.full(*reached.first()?);
        let most = scale.full(*reached.last()?);
        let name = figure.name.words();
        Some(Aside(tr!(
            "Among the leaders, {name} runs from {least} to {most}.",
            "上位案の{name}は、{least}から{most}までです。"
        )))
    };
    names.into_iter().filter_map(span).collect()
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
