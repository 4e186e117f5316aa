//! The runners-up, and the variants that cannot be told apart from the recommended one.

use lab_experiment::VariantId;
use lab_results::Row;
use lab_text::language::tr;
use lab_text::words::grouped;
use unicode_width::UnicodeWidthStr;

use super::figures::{goal_figure, goal_words, in_short, short_heading};
use super::passage::Passage::{Aside, Doubt, Line, Rows};
use super::passage::{Detail, Passage};
use super::ruled_out::ruled_out;
use super::status::conditions;
use crate::numbers::Scale;
use crate::view::View;

const MOST_NAMED: usize = 6;
/// Labels that are wider than this together give way to the variants' numbers.
const WIDEST_NAMES: usize = 70;

pub(super) fn rivals(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    let shown = runners_up(view, best, detail);
    let mut lines = Vec::new();
    if !shown.is_empty() {
        lines.push(Line(tr!(
            "Runners-up by {} (= marks those that cannot be told apart from it):",
            "{}で見た次点（= は推奨案と区別できない案）:",
            if view.goal.worst_case { view.goal.words() } else { short_heading(view) }
        )));
        lines.push(Rows(shown.iter().map(|&row| runner_up_cells(view, row)).collect()));
    }
    let tied = &view.answer.tied;
    let unshown: Vec<_> = tied
        .iter()
        .copied()
        .filter(|&id| !view.is_a_long_shot(id) && shown.iter().all(|row| row.variant() != id))
        .collect();
    if tied.is_empty() && !view.case.optimised && view.goal.prefer.is_none() && conditions(view).is_empty() {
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

fn runners_up<'a>(view: &View<'a>, best: Row<'_>, detail: Detail) -> Vec<Row<'a>> {
    let room = match detail {
        Detail::Whole | Detail::Page => 4,
        Detail::Shared => 2,
        Detail::Brief => 0,
    };
    let is_runner_up = |row: &Row<'_>| row.variant() != best.variant() && Some(row.variant()) != view.answer.baseline;
    view.ranked_finalists().into_iter().filter(is_runner_up).take(room).collect()
}

fn runner_up_cells(view: &View<'_>, row: Row<'_>) -> Vec<String> {
    let mark = if view.answer.tied.contains(&row.variant()) { "=" } else { " " };
    vec![mark.to_owned(), figure_of(view, row), view.numbered_label(row)]
}

fn figure_of(view: &View<'_>, row: Row<'_>) -> String {
    in_short(view, row, Scale::full).filter(|_| !view.goal.worst_case).unwrap_or_else(|| goal_figure(view, row))
}

/// Among the variants that cannot be told apart from the recommended one, the one that changes least, if that is another.
pub(super) fn simpler(view: &View<'_>, best: Row<'_>) -> Option<Passage> {
    let column = view.results.manifest.changes_column.as_ref()?;
    if view
        .baseline()
        .is_some_and(|row| row.variant() != best.variant() && view.is_within_limit(row) && conditions(view).is_empty())
    {
        return Some(Line(tr!(
            "The game as written meets the goal too, so no change is needed.",
            "元の設定でも目標を満たしているので、変更しなくてもかまいません。"
        )));
    }
    let upheaval = |&row: &Row<'_>| (row.get(column), view.case.distance_moved(row));
    let tied = view.answer.tied.iter().filter(|&&id| !view.looked_worse(id)).filter_map(|&id| view.reported(id));
    let gives_up_the_goal = |row: Row<'_>| view.seems_to_miss(row) && !view.seems_to_miss(best);
    let tied = tied.filter(|&row| Some(row.variant()) == view.answer.baseline || !gives_up_the_goal(row));
    let least = tied.fold(best, |least, row| if upheaval(&row) < upheaval(&least) { row } else { least });
    if least.variant() == best.variant() {
        None
    } else if Some(least.variant()) == view.answer.baseline {
        Some(Doubt(tr!(
            "These games do not show it to be better than changing nothing.",
            "このゲーム数では、変更しない場合より良いとは確認できません。"
        )))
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
