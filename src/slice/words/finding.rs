//! The headline of a slice.

use lab_report::Scale;
use lab_results::Row;
use lab_stats::{Confidence, Estimate};
use lab_text::language::tr;

use super::view::SliceView;
use crate::table::{GroupKey, SliceFigure};

/// The clearest difference between two of `rows`, in any of `figures`. With one row, its highest figure.
///
/// It compares what was asked for, so of the games that are merely kept apart it takes one kind: a baseline's if
/// it can.
pub(crate) fn finding<'a>(view: &SliceView<'_>, rows: &[Row<'a>], figures: &[&'a SliceFigure]) -> Option<String> {
    let (asked, apart): (Vec<&GroupKey>, Vec<&GroupKey>) = view.keys.iter().partition(|key| key.was_asked_for);
    let is_baseline =
        |row: &&Row<'_>| !view.is_pooled() && view.answers().any(|answer| answer.baseline == Some(row.variant()));
    let focus = *rows.iter().find(is_baseline).or(rows.first())?;
    let is_alike = |row: &Row<'_>| apart.iter().all(|key| row.get(&key.column) == focus.get(&key.column));
    let alike: Vec<Row<'a>> = rows.iter().copied().filter(is_alike).collect();
    if apart.is_empty() || asked.iter().all(|key| key.subject().kind.is_fixed()) {
        return among(view, rows, &view.keys, figures);
    }
    Some(tr!("in {}, {}", "「{}」では、{}", view.label(focus, &apart), among(view, &alike, &asked, figures)?))
}

/// `keys` tell the rows apart.
fn among<'a>(
    view: &SliceView<'_>,
    rows: &[Row<'a>],
    keys: &[&GroupKey],
    figures: &[&'a SliceFigure],
) -> Option<String> {
    if let [row] = rows {
        let all = figures.iter().filter_map(|figure| GroupEstimate::of(*row, figure));
        let highest = all.max_by(|a, b| a.estimate.value.total_cmp(&b.estimate.value))?;
        let full = Scale::from(highest.figure.unit).full(highest.estimate);
        return Some(tr!("{} is {full}", "{}は{full}です", view.figure_words(highest.figure)));
    }
    // The pair is picked after looking, so the intervals must hold for all these rows at once.
    let confidence = Confidence::SINGLE.across(rows.len() * figures.len());
    let contrasts = figures.iter().filter_map(|figure| GroupContrast::clearest(rows, figure, confidence));
    let GroupContrast { high, low, room } = contrasts.max_by(|a, b| a.room.total_cmp(&b.room))?;
    if room <= 0.0 {
        return Some(tr!(
            "the groups shown do not clearly differ in {}",
            "表示したグループの間で、{}にはっきりした差はありません",
            view.family_words(figures)
        ));
    }
    let scale = Scale::from(high.figure.unit);
    Some(tr!(
        "{0} is {2} with {1}, and {4} with {3}",
        "{0}は「{1}」で{2}、「{3}」で{4}です",
        view.figure_words(high.figure),
        view.label(high.row, keys),
        scale.value(high.estimate),
        view.label(low.row, keys),
        scale.value(low.estimate)
    ))
}

/// One figure of one group.
#[derive(Clone, Copy)]
struct GroupEstimate<'a> {
    row: Row<'a>,
    figure: &'a SliceFigure,
    estimate: Estimate,
}

impl<'a> GroupEstimate<'a> {
    fn of(row: Row<'a>, figure: &'a SliceFigure) -> Option<Self> {
        Some(Self { row, figure, estimate: row.get(&figure.column)? })
    }
}

/// The groups in which a figure is most surely high, and most surely low.
struct GroupContrast<'a> {
    high: GroupEstimate<'a>,
    low: GroupEstimate<'a>,
    /// Between their intervals. It is below zero if they overlap.
    room: f64,
}

impl<'a> GroupContrast<'a> {
    fn clearest(rows: &[Row<'a>], figure: &'a SliceFigure, confidence: Confidence) -> Option<Self> {
        let estimates = || rows.iter().filter_map(|&row| GroupEstimate::of(row, figure));
        let wide = |group: &GroupEstimate<'_>| group.estimate.at(confidence);
        let high = estimates().max_by(|a, b| wide(a).low.total_cmp(&wide(b).low))?;
        let low = estimates().min_by(|a, b| wide(a).high.total_cmp(&wide(b).high))?;
        Some(Self { high, low, room: wide(&high).low - wide(&low).high })
    }
}
