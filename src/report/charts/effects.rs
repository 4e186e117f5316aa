//! The chart of what each setting is worth.

use super::kinds::{Chart, Colouring, HeatMap, Shape};
use super::standings::MOST_ROWS;
use super::sweep::{basis, choices, levels};
use crate::language::{local, tr};
use crate::report::numbers::capitalised;
use crate::report::view::View;
use crate::stats::contrast;
use crate::tables::{AxisInfo, Row, Sense};

/// An axis with more values than this has one effect: its upper half against its lower.
const MOST_CONTRASTED: usize = 6;

/// A change of one setting: its words, and the variants with and without it.
type Change<'a> = (String, Vec<Row<'a>>, Vec<Row<'a>>);

fn changes<'a>(rows: &[Row<'a>], axis: &AxisInfo) -> Vec<Change<'a>> {
    if !axis.fields.is_empty() {
        let split = |(column, words): (&String, &String)| {
            let (with, without) = rows.iter().partition(|row| row.count(column) == 1);
            (local(words), with, without)
        };
        return axis.fields.iter().map(split).collect();
    }
    let levels: Vec<_> = levels(rows, &axis.column).into_iter().collect();
    let Some(((first, base), others)) = levels.split_first() else { return Vec::new() };
    if levels.len() > MOST_CONTRASTED && base[0].number(&axis.column).is_some() {
        let (lower, upper) = levels.split_at(levels.len() / 2);
        let all = |half: &[(String, Vec<Row<'a>>)]| half.iter().flat_map(|(_, rows)| rows.iter().copied()).collect();
        return vec![(
            tr!("{} from {} up, against less", "{}が{}以上（未満との比較）", local(&axis.words), upper[0].0),
            all(upper),
            all(lower),
        )];
    }
    others
        .iter()
        .map(|(level, rows)| {
            (
                tr!("{} {level}, against {first}", "{}が{level}（{first}との比較）", local(&axis.words)),
                rows.clone(),
                base.clone(),
            )
        })
        .collect()
}

/// What each setting is worth: to each seat when the goal is fairness, else to the goal's figure.
pub(super) fn effects(view: &View<'_>) -> Option<Chart> {
    let rows = view.grid_variants();
    let axes = choices(view, &rows);
    if axes.len() < 3 && axes.iter().all(|axis| axis.fields.is_empty()) {
        return None;
    }
    let (outcomes, scale): (Vec<(String, String)>, _) = if view.goal.sense == Sense::Fairness {
        let seats =
            (1..=view.answer.players).map(|seat| (format!("seat{seat}_win_rate"), local(&format!("seat {seat}"))));
        (seats.collect(), view.scale())
    } else {
        (vec![(view.goal.column.clone(), view.goal_words())], view.scale().of_differences())
    };
    let effect = |(words, with, without): Change<'_>| {
        let of = |rows: &[Row<'_>], column| rows.iter().filter_map(|row| row.estimate(column)).collect::<Vec<_>>();
        let cells: Vec<_> =
            outcomes.iter().map(|(column, _)| contrast(&of(&with, column), &of(&without, column))).collect();
        cells.iter().any(Option::is_some).then_some((words, cells))
    };
    let effects = axes.iter().flat_map(|axis| changes(&rows, axis)).filter_map(effect);
    let (labels, cells): (Vec<_>, Vec<_>) = effects.take(2 * MOST_ROWS).unzip();
    let placed = cells.iter().enumerate().flat_map(|(row, cells)| {
        cells.iter().enumerate().filter_map(move |(column, cell)| Some((row, column, (*cell)?)))
    });
    let (row, column, largest) = placed.max_by(|a, b| a.2.value.abs().total_cmp(&b.2.value.abs()))?;
    // Twice the interval, because this is the largest of many.
    let finding = if largest.value.abs() <= largest.high - largest.low {
        tr!("No setting has a clear effect by itself", "単独ではっきり効く設定はありません")
    } else {
        let (way, size) = if largest.value > 0.0 {
            (tr!("up", "上げます"), largest)
        } else {
            (tr!("down", "下げます"), -largest)
        };
        capitalised(&tr!(
            "the largest effect: “{}” moves {} {way} by {}",
            "最も効くのは「{}」で、{}を{}{way}",
            labels[row],
            outcomes[column].1,
            scale.value(size)
        ))
    };
    let what = if view.goal.sense == Sense::Fairness {
        tr!("change in each seat's win rate, in points", "各席の勝率の変化（ポイント）")
    } else {
        tr!("change", "変化")
    };
    let heat = HeatMap {
        rows: labels,
        columns: outcomes.into_iter().map(|(_, words)| words).collect(),
        row_axis: String::new(),
        column_axis: tr!(
            "{what}, averaged over the rest of the sweep (± is the 95% interval)",
            "{what}。他の設定については平均（±は95%区間）"
        ),
        cells,
        scale,
        colouring: Colouring::Around(0.0),
        outlined: Vec::new(),
    };
    Some(view.chart(&finding, &basis(&rows), Shape::Heat(heat)))
}
