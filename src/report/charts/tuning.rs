//! The chart of a list of changes, with the goal's figures before and after.

use lab_results::{Sense, Status, schema};
use lab_text::language::tr;
use lab_text::words::Noun;

use super::kinds::{Chart, Dot, DotRow, Dots, Listed, Panels, Shape};
use super::palette::{self, BAND};
use super::with_intervals;
use crate::changes::Shift;
use crate::numbers::{Scale, capitalised};
use crate::terms::Role;
use crate::view::View;

const MOST_FIGURES: usize = 24;
const MOST_CHANGES: usize = 24;

pub(super) fn changes(view: &View<'_>) -> Option<Chart> {
    // `seats` and `teams` show as much for a short sweep of a gap.
    let is_worth_it = view.case.optimised || matches!(view.goal.sense, Sense::Target | Sense::Within);
    let best = view.recommended().filter(|_| is_worth_it && !view.answer.changes.is_empty())?;
    let (shifts, left_out) = view.shifts(MOST_FIGURES);
    let is_alike =
        |a: &Shift<'_>, b: &Shift<'_>| a.scale == b.scale && a.scale != Scale::Plain && band(view, a) == band(view, b);
    let panels: Vec<Dots> = shifts.chunk_by(is_alike).map(|shifts| panel(view, shifts)).collect();
    let mut lines = view.change_list();
    let count = Noun::Change.counted(lines.len() as u64);
    if let Some(more) = lines.len().checked_sub(MOST_CHANGES).filter(|&more| more > 0) {
        lines.truncate(MOST_CHANGES);
        lines.push(tr!("and {more} more, in changes.csv", "ほか{more}件は changes.csv にあります"));
    }
    let finding = match view.answer.status {
        _ if view.goal.limit().is_none() => {
            tr!("The best found has {count}", "見つかった中で最良の案は、変更が{count}です")
        }
        Status::Met => tr!("The goal is met with {count}", "{count}の変更で目標に届きます"),
        Status::NotMet => tr!("With {count}, the goal is still not met", "{count}変更しても、目標には届きません"),
        Status::Undecided | Status::CannotJudge => {
            tr!(
                "With {count}, the goal is not yet shown to be met",
                "{count}の変更で目標に届くかは、まだ確認できていません"
            )
        }
    };
    let mut basis = view.games_each(best.get(schema::GAMES));
    if left_out > 0 {
        basis += &tr!(" · {left_out} figures that move less are not shown", " · 変化の小さい{left_out}件は省略");
    }
    (!panels.is_empty()).then(|| view.chart(&finding, &basis, Shape::Listed(Listed { lines, panels: Panels(panels) })))
}

/// Where the goal wants a figure.
fn band(view: &View<'_>, shift: &Shift<'_>) -> Option<(f64, f64)> {
    let of_target = view
        .target_ranges()
        .iter()
        .find(|target_range| target_range.column == shift.column)
        .map(|target_range| (target_range.low, target_range.high));
    let of_band = view.goal.within.iter().find(|band| band.columns.contains(shift.column));
    let is_gap = shift.name.is_gap();
    of_target.or(of_band.map(|band| (band.low, band.high))).or(is_gap.then_some((0.0, view.goal.tolerance)))
}

fn panel(view: &View<'_>, shifts: &[Shift<'_>]) -> Dots {
    let before = palette::of_role(Role::Baseline);
    let after = palette::of_role(Role::Recommended);
    let row = |shift: &Shift<'_>| {
        let was = shift.before.map(|estimate| Dot { estimate, colour: before });
        let dots = was.into_iter().chain([Dot { estimate: shift.after, colour: after }]).collect();
        DotRow { label: capitalised(&shift.name.words()), strong: false, dots }
    };
    let band = band(view, &shifts[0]);
    let mut legend = vec![(before, tr!("before", "変更前")), (after, tr!("after", "変更後"))];
    legend.extend(band.map(|_| (BAND, tr!("where the goal wants it", "目標の範囲"))));
    let scale = shifts[0].scale;
    let axis = match scale {
        Scale::Percent => tr!("rate", "割合"),
        Scale::Points => tr!("gap, in 100 games", "差（%）"),
        Scale::Plain => tr!("average", "平均"),
    };
    Dots { rows: shifts.iter().map(row).collect(), axis: with_intervals(&axis), scale, band, reference: None, legend }
}
