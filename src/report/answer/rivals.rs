//! The runners-up, and the variants that cannot be told apart from the recommended one.

use lab_experiment::VariantId;
use lab_results::{Row, Sense};
use lab_search::Objection;
use lab_text::language::tr;
use lab_text::words::grouped;
use unicode_width::UnicodeWidthStr;

use super::figures::{goal_figure, goal_words, in_short, short_heading};
use super::ruled_out::ruled_out;
use super::status::conditions;
use super::unchanged::objection_words;
use crate::numbers::Scale;
use crate::passage::Passage::{Aside, Line, Rows};
use crate::passage::{Detail, Passage};
use crate::view::View;

const MOST_NAMED: usize = 6;
/// Labels that are wider than this together give way to the variants' numbers.
const WIDEST_NAMES: usize = 70;

pub(super) fn rivals(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut shown = runners_up(view, best);
    shown.truncate(room(detail));
    let mut lines = Vec::new();
    if !shown.is_empty() {
        lines.push(Line(tr!(
            "Runners-up by {} (= marks those that cannot be told apart from it):",
            "{}で見た次点（= は推奨案と区別できない案）:",
            heading(view)
        )));
        lines.push(Rows(shown.iter().map(|&row| runner_up_cells(view, row)).collect()));
    }
    lines.extend(passed_over(view, detail));
    // The rest were not ruled out for their figures, or are no better than changing nothing.
    if !view.case.optimised && is_outdone(view, best) || view.changes_nothing() && !view.answer.tied.is_empty() {
        return lines;
    }
    let tied = &view.answer.tied;
    let unshown: Vec<_> = tied
        .iter()
        .copied()
        .filter(|&id| Some(id) != view.answer.baseline && view.objection(id).is_none())
        .filter(|&id| !view.is_a_long_shot(id) && shown.iter().all(|row| row.variant() != id))
        .collect();
    let is_all_worse = tied.is_empty() && !view.avoids_harm();
    if is_all_worse && !view.case.optimised && view.goal.prefer.is_none() && conditions(view).is_empty() {
        lines.push(Aside(tr!(
            "Every other variant that could be judged is shown to be worse.",
            "判定できた他の案は、すべてこれより劣ります。"
        )));
    } else if !unshown.is_empty() {
        let listed = listed(view, &unshown);
        lines.push(Aside(if shown.is_empty() {
            tr!("Not told apart from it: {listed}.", "推奨案と区別できない案: {listed}。")
        } else {
            tr!("Also not told apart from it: {listed}.", "このほか区別できない案: {listed}。")
        }));
    }
    if detail > Detail::Brief {
        lines.extend(ruled_out(view));
    }
    lines
}

fn room(detail: Detail) -> usize {
    match detail {
        Detail::Whole | Detail::Page => 4,
        Detail::Shared => 2,
        Detail::Brief => 0,
    }
}

/// The other changes that may be advised. Those that are less fair come last.
fn runners_up<'a>(view: &View<'a>, best: Row<'_>) -> Vec<Row<'a>> {
    let mut rows = view.ranked_finalists();
    rows.retain(|row| {
        let variant = row.variant();
        variant != best.variant() && Some(variant) != view.answer.baseline && view.objection(variant).is_none()
    });
    rows.retain(|&row| !adds_nothing(view, row, best));
    rows.sort_by_key(|row| view.answer.less_fair.contains(&row.variant()));
    rows
}

/// Whether a variant has all the recommended changes and more, and cannot be told apart for them.
fn adds_nothing(view: &View<'_>, row: Row<'_>, best: Row<'_>) -> bool {
    let Some(unchanged) = view.baseline().filter(|_| !view.changes_nothing()) else { return false };
    let mut changed = view.case.choices().filter(|axis| best.get(&axis.column) != unchanged.get(&axis.column));
    view.answer.tied.contains(&row.variant()) && changed.all(|axis| row.get(&axis.column) == best.get(&axis.column))
}

fn runner_up_cells(view: &View<'_>, row: Row<'_>) -> Vec<String> {
    let mark = if view.answer.tied.contains(&row.variant()) { "=" } else { " " };
    let mut label = view.numbered_label(row);
    if view.answer.less_fair.contains(&row.variant()) {
        label += &tr!(": less fair than as written", ": 元の設定より不公平");
    }
    vec![mark.to_owned(), figure_of(view, row), label]
}

/// The leaders that a reader would wonder about: any, if nothing is to change, and else those that do harm elsewhere.
fn passed_over(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let cells = |row: Row<'_>| {
        let objection = view.objection(row.variant())?;
        let is_worth_a_row = view.changes_nothing() || matches!(objection, Objection::WorseAt(_));
        is_worth_a_row.then(|| vec![figure_of(view, row), objection_words(objection), view.numbered_label(row)])
    };
    let mut rows: Vec<_> = view.ranked_finalists().into_iter().filter_map(cells).collect();
    let more = rows.len().saturating_sub(room(detail));
    rows.truncate(room(detail));
    if rows.is_empty() {
        return Vec::new();
    }
    let heading = Line(tr!("Not advised, with their {}:", "勧められない案と、その{}:", heading(view)));
    let rest = (more > 0).then(|| Aside(tr!("and {more} more leaders", "ほか上位{more}案")));
    [heading, Rows(rows)].into_iter().chain(rest).collect()
}

fn heading(view: &View<'_>) -> String {
    if view.goal.worst_case { view.goal.words() } else { short_heading(view) }
}

/// Whether a leader's figure is shown to be better than the recommended one's, though no `prefer` accounts for that.
fn is_outdone(view: &View<'_>, best: Row<'_>) -> bool {
    let loss = |row| view.goal_figure(row).map(|it| if view.goal.sense == Sense::Maximize { -it } else { it });
    let losses = view.ranked_finalists().first().and_then(|&first| loss(first)).zip(loss(best));
    view.goal.prefer.is_none() && losses.is_some_and(|(first, own)| first.high < own.low)
}

fn figure_of(view: &View<'_>, row: Row<'_>) -> String {
    in_short(view, row, Scale::full).filter(|_| !view.goal.worst_case).unwrap_or_else(|| goal_figure(view, row))
}

/// Among the runners-up that cannot be told apart from the recommended one, the one that changes least, if that is another.
pub(super) fn simpler(view: &View<'_>, best: Row<'_>) -> Option<Passage> {
    let column = view.results.manifest.changes_column.as_ref()?;
    let upheaval = |&row: &Row<'_>| (row.get(column), view.case.distance_moved(row));
    let is_as_good = |&row: &Row<'_>| {
        let variant = row.variant();
        view.answer.tied.contains(&variant)
            && (view.seems_to_miss(best) || !view.seems_to_miss(row))
            && (view.answer.less_fair.contains(&best.variant()) || !view.answer.less_fair.contains(&variant))
    };
    let equals = runners_up(view, best).into_iter().filter(is_as_good);
    let least = equals.fold(best, |least, row| if upheaval(&row) < upheaval(&least) { row } else { least });
    if least.variant() == best.variant() {
        None
    } else {
        let label = view.numbered_label(least);
        let how = if least.get(column) < best.get(column) {
            tr!("in fewer settings", "変える設定が少ない")
        } else {
            tr!("by smaller steps", "変える幅が小さい")
        };
        let figure = goal_words(view, least);
        Some(Line(tr!(
            "Of those that cannot be told apart from it, this changes least, {how}: {label}. With it, {figure}.",
            "推奨案と区別できない案のうち、変更が最も小さい（{how}）のは{label}です。その場合、{figure}。"
        )))
    }
}

/// The first few by name, and a count of the rest.
fn listed(view: &View<'_>, variants: &[VariantId]) -> String {
    let (named, rest) = variants.split_at(variants.len().min(MOST_NAMED));
    let labels: Vec<_> = named.iter().filter_map(|&id| view.searched(id)).map(|row| view.label(row)).collect();
    let mut listed = labels.join(" | ");
    if listed.width() > WIDEST_NAMES {
        let numbers: Vec<_> = named.iter().map(|id| id.0.to_string()).collect();
        listed = tr!("variants {}", "案 {}", numbers.join(", "));
    }
    if !rest.is_empty() {
        listed += &tr!(", and {} more", "、ほか{}案", grouped(rest.len() as u64));
    }
    listed
}
