//! What stands above a table: what it found, and how to read a cell.

use indexmap::{IndexMap, IndexSet};
use lab_results::{Sense, Status};
use lab_text::language::{local, tr};

use super::cell::{Measured, Tone};
use super::entry::{CrosstabEntry, shared_target};
use crate::measures::{range_words, target_range_words};
use crate::numbers::{Scale, capitalised};
use crate::view::View;

/// One sentence, without its full stop.
pub(super) fn finding(entries: &[&CrosstabEntry<'_>]) -> String {
    let judged: Vec<_> = entries.iter().map(|entry| entry.view).filter(|view| is_judged(view)).collect();
    let is_picture =
        entries.iter().all(|entry| entry.cell.setting.is_empty() && matches!(tone(entry), Some(Tone::Around(_))));
    let has_verdicts = entries.iter().any(|entry| entry.cell.doubts.iter().any(|doubt| doubt.is_verdict()));
    if !judged.is_empty() && (has_verdicts || !is_picture) {
        return tally(&judged) + &farthest(entries).unwrap_or_default();
    }
    let count = entries.len();
    spread(entries).unwrap_or_else(|| tr!("{count} answers, side by side", "{count}件の結論の一覧です"))
}

/// The end of a sentence, on the figure that is farthest outside its aim.
fn farthest(entries: &[&CrosstabEntry<'_>]) -> Option<String> {
    let excess =
        |entry: &CrosstabEntry<'_>| if let Some(Tone::Target { excess, .. }) = tone(entry) { excess } else { 0.0 };
    let worst = entries.iter().filter(|entry| excess(entry) > 0.0).max_by(|a, b| excess(a).total_cmp(&excess(b)))?;
    let words = &worst.cell.measured.as_ref()?.words;
    let figure = worst.cell.lines.first()?;
    Some(tr!(
        "; the farthest off is {words} {figure}, for {}",
        "。最も外れるのは「{}」で、{words}は{figure}です",
        worst.name
    ))
}

fn tone(entry: &CrosstabEntry<'_>) -> Option<Tone> {
    Some(entry.cell.measured.as_ref()?.tone)
}

/// Whether its goal can be met or missed, rather than only bettered.
pub(super) fn is_judged(view: &View<'_>) -> bool {
    let goal = view.goal;
    let lacks_verdict = view.answer.status == Status::CannotJudge && view.answer.no_verdict.is_some();
    (goal.limit().is_some() || goal.has_conditions() || goal.prefer.is_some()) && !lacks_verdict
}

/// "Of 12 answers, 8 meet the goal, 3 miss it, 1 is undecided".
pub(super) fn tally(views: &[&View<'_>]) -> String {
    let is_fairness = views.iter().all(|view| view.goal.sense == Sense::Fairness && !view.goal.has_conditions());
    let all = views.len();
    let mut parts = Vec::new();
    for status in [Status::Met, Status::NotMet, Status::Undecided, Status::CannotJudge] {
        let count = views.iter().filter(|view| view.answer.status == status).count();
        let are = if count == 1 { "is" } else { "are" };
        let count = (count > 0).then(|| if count == all { tr!("all", "全{all}") } else { count.to_string() });
        parts.extend(count.map(|count| match status {
            Status::Met if is_fairness => tr!("{count} {are} fair", "公平が{count}件"),
            Status::NotMet if is_fairness => tr!("{count} {are} unfair", "不公平が{count}件"),
            Status::Met => tr!("{count} {are} on goal", "目標どおりが{count}件"),
            Status::NotMet => tr!("{count} {are} off goal", "目標未達が{count}件"),
            Status::Undecided => tr!("{count} {are} undecided", "判定保留が{count}件"),
            Status::CannotJudge => tr!("{count} cannot be judged", "判定できないものが{count}件"),
        }));
    }
    let parts = parts.join(&tr!(", ", "、"));
    if views.iter().all(|view| view.has_choice()) {
        tr!("Of the {all} best settings found, {parts}", "見つかった最良の設定{all}件のうち、{parts}です")
    } else {
        tr!("Of these {all}, {parts}", "{all}件のうち、{parts}です")
    }
}

/// The lowest and the highest figure, if all the cells show the same one.
fn spread(entries: &[&CrosstabEntry<'_>]) -> Option<String> {
    let measured = || entries.iter().filter_map(|entry| Some((entry.cell.measured.as_ref()?, &entry.name)));
    let (Measured { words, scale, .. }, _) = measured().next()?;
    if measured().any(|(other, _)| other.words != *words) {
        return None;
    }
    let figures: Vec<_> = measured().map(|(measured, name)| (measured.figure, name.clone())).collect();
    let range = range_words(words, *scale, &figures)?;
    let is_chosen = entries.iter().any(|entry| !entry.cell.setting.is_empty());
    Some(if is_chosen {
        tr!("At the best settings found, {range}", "最良の設定での{range}")
    } else {
        capitalised(&range)
    })
}

/// A sentence for each kind of cell, with the cases that have it if there are several kinds.
pub(super) fn key(entries: &[&CrosstabEntry<'_>]) -> Vec<String> {
    let target_ranges: IndexSet<_> = entries.iter().map(|entry| shared_target(entry.view)).collect();
    let mut kinds: IndexMap<String, IndexSet<String>> = IndexMap::new();
    for entry in entries.iter().filter(|entry| entry.cell.measured.is_some() || entry.view.goal.sense == Sense::Show) {
        kinds.entry(contents(entry, target_ranges.len() == 1)).or_default().insert(local(&entry.view.case.name));
    }
    let is_alone = kinds.len() == 1;
    let sentence = |(contents, cases): (String, IndexSet<String>)| {
        let cases = Vec::from_iter(cases).join(", ");
        if is_alone || cases.is_empty() {
            tr!("Each cell: {contents}.", "各セル: {contents}。")
        } else {
            tr!("Cells of {cases}: {contents}.", "{cases}のセル: {contents}。")
        }
    };
    kinds.into_iter().map(sentence).collect()
}

/// An aim that differs from case to case stands beside the case's name instead.
fn contents(entry: &CrosstabEntry<'_>, names_the_target: bool) -> String {
    let view = entry.view;
    let tolerance = Scale::Points.exact(view.goal.tolerance);
    let words = entry.cell.measured.as_ref().map_or_else(|| view.goal.words(), |measured| measured.words.clone());
    let figure = match tone(entry) {
        Some(Tone::Target { .. }) => target_contents(view, names_the_target),
        Some(Tone::Gap { .. }) => tr!(
            "{words} with its 95% margin; up to {tolerance} is fair",
            "{words}（±は95%の誤差）。{tolerance}以内なら公平です"
        ),
        Some(Tone::Around(_) | Tone::Plain) => tr!("{words} with its 95% margin", "{words}（±は95%の誤差）"),
        None => tr!("{words}, lowest to highest over the sweep", "{words}の最小〜最大"),
    };
    if entry.cell.setting.is_empty() {
        figure
    } else {
        tr!("the recommended setting, then {figure}", "推奨する設定と、{figure}")
    }
}

fn target_contents(view: &View<'_>, names_the_target: bool) -> String {
    let target_ranges = view.target_ranges();
    let figure = match &target_ranges[..] {
        [only] => only.name.words(),
        _ => tr!("the figure that does worst", "目標から最も遠い数値"),
    };
    let listed = || {
        target_ranges
            .iter()
            .map(|target_range| format!("{} {}", target_range.name.words(), target_range_words(target_range)))
            .collect::<Vec<_>>()
    };
    let target_range = match shared_target(view) {
        Some(target_range) if names_the_target => tr!("the {target_range}", "{target_range}"),
        Some(_) => tr!("the aim", "目標"),
        None => tr!("its aim ({})", "目標（{}）", listed().join(", ")),
    };
    let miss = tr!(
        "{figure} and how far it is above (+) or below (-) {target_range}",
        "{figure}（差は{target_range}より上なら+、下なら-）"
    );
    if view.goal.sense != Sense::Target {
        return miss;
    }
    // An amount misses by a share of its target.
    let is_rate = target_ranges.iter().all(|target_range| Scale::from(target_range.unit) == Scale::Percent);
    let tolerance = if is_rate { Scale::Points } else { Scale::Percent }.exact(view.goal.tolerance);
    tr!("{miss}; within {tolerance} is on goal", "{miss}。差が{tolerance}以内なら目標どおりです")
}
