//! The chart of what each setting is worth.

use std::collections::HashMap;

use lab_engine::Unit;
use lab_results::{AxisInfo, EstimateColumn, FigureName, Row, Sense, schema};
use lab_stats::{Contrast, Effect, Estimate, Factor, FittedVariant, main_effects};
use lab_text::language::tr;
use lab_text::words::seat_words;

use super::kinds::{Chart, Colouring, HeatMap, Shape};
use super::sweep::{basis, choices, levels};
use crate::numbers::{Scale, capitalised};
use crate::sides::SideKind;
use crate::turns::turn_words;
use crate::view::View;

/// An axis of numbers with more values than this has one effect: its upper half against its lower.
const MOST_CONTRASTED: usize = 6;
/// With more rows, the heat map has no room for a label and a figure in each.
const MOST_SHOWN: usize = 36;
const MOST_RESPONSES: usize = 8;

/// The settings that a sweep varies.
#[derive(Default)]
struct Factors {
    factors: Vec<Factor>,
    /// The words for each of their effects, in the order of [`main_effects`].
    labels: Vec<String>,
}

impl Factors {
    fn add_fields(&mut self, rows: &[Row<'_>], axis: &AxisInfo) {
        for field in axis.fields() {
            let Some(column) = &field.column else { continue };
            let level_of: Vec<u32> = rows.iter().map(|row| u32::from(row.is_set(column))).collect();
            if level_of.contains(&0) && level_of.contains(&1) {
                self.factors.push(Factor { level_of, levels: 2, contrast: Contrast::EachLevel });
                self.labels.push(field.words());
            }
        }
    }

    fn add_axis(&mut self, rows: &[Row<'_>], axis: &AxisInfo) {
        let levels = levels(rows, &axis.column);
        let mut level_by_variant = HashMap::new();
        for (level, rows) in (0..).zip(levels.values()) {
            level_by_variant.extend(rows.iter().map(|row| (row.variant(), level)));
        }
        let values: Vec<&String> = levels.keys().collect();
        let setting = axis.words();
        let is_numeric = levels.values().all(|rows| rows[0].number(&axis.column).is_some());
        let contrast = if is_numeric && values.len() > MOST_CONTRASTED {
            let cut = values.len() / 2;
            self.labels.push(tr!(
                "{setting} from {} up, against less",
                "{setting}が{}以上（未満との比較）",
                values[cut]
            ));
            Contrast::From(cut as u32)
        } else {
            let first = values[0];
            let label = |value| tr!("{setting} {value}, against {first}", "{setting}が{value}（{first}との比較）");
            self.labels.extend(values[1..].iter().map(label));
            Contrast::EachLevel
        };
        let level_of = rows.iter().map(|row| level_by_variant[&row.variant()]).collect();
        self.factors.push(Factor { level_of, levels: values.len() as u32, contrast });
    }
}

/// A figure that the settings move: a column of the chart.
struct PlottedFigure {
    column: EstimateColumn,
    words: String,
}

/// The win rates behind a gap, the figures behind a miss, or else the goal's own figure; and how they are written.
fn responses(view: &View<'_>) -> (Vec<PlottedFigure>, Scale) {
    let target_ranges = view.target_ranges();
    // Columns share one scale of colour, which amounts of different things cannot.
    if target_ranges.len() == 1
        || (2..=MOST_RESPONSES).contains(&target_ranges.len())
            && target_ranges.iter().all(|target_range| target_range.unit == Unit::Rate)
    {
        let responses = target_ranges.iter().map(|target_range| PlottedFigure {
            column: target_range.column.clone(),
            words: target_range.name.words(),
        });
        return (responses.collect(), target_ranges[0].unit.into());
    }
    if view.goal.sense != Sense::Fairness {
        return (vec![PlottedFigure { column: view.goal.column.clone(), words: view.goal.words() }], view.scale());
    }
    let side_kind = plotted_sides(view);
    let players = view.answer.players;
    let mut responses = Vec::new();
    for (column, figure) in &view.results.manifest.figures {
        let words = match figure.name {
            FigureName::TeamWinRate { .. } if side_kind == SideKind::Teams => figure.name.words(),
            FigureName::SeatWinRate { seat } if side_kind == SideKind::Seats && seat <= players => seat_words(seat),
            FigureName::TurnWinRate { turn } if side_kind == SideKind::Turns && turn <= players => turn_words(turn),
            _ => continue,
        };
        responses.push(PlottedFigure { column: column.clone(), words });
    }
    (responses, Scale::Points)
}

/// The sides that a goal of fairness has to even out, in the rules as they are written.
fn plotted_sides(view: &View<'_>) -> SideKind {
    let side_kind = view.goal_side_kind().unwrap_or(SideKind::Seats);
    let balance = view.baseline().or(view.focus()).and_then(|row| view.balance(side_kind, row));
    balance.map_or(side_kind, |balance| balance.side_kind)
}

/// A change of one setting: a row of the chart.
struct SettingEffects {
    label: String,
    /// On each response.
    effects: Vec<Effect>,
}

impl SettingEffects {
    fn is_swap(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Swapped(_)))
    }

    /// `None` if it has no figure.
    fn size(&self) -> Option<f64> {
        self.effects.iter().filter_map(|effect| Some(effect.estimate()?.value.abs())).reduce(f64::max)
    }
}

fn changes(settings: Factors, rows: &[Row<'_>], responses: &[PlottedFigure]) -> Vec<SettingEffects> {
    let mut changes: Vec<_> =
        settings.labels.into_iter().map(|label| SettingEffects { label, effects: Vec::new() }).collect();
    for response in responses {
        let observe =
            |row: &Row<'_>| Some(FittedVariant { estimate: row.get(&response.column)?, games: row.get(schema::GAMES) });
        let observations: Vec<_> = rows.iter().map(observe).collect();
        for (change, effect) in changes.iter_mut().zip(main_effects(&settings.factors, &observations)) {
            change.effects.push(effect);
        }
    }
    changes
}

/// The `MOST_SHOWN` largest, still in the order of the sweep.
fn largest(changes: Vec<SettingEffects>) -> Vec<SettingEffects> {
    let mut placed: Vec<(usize, SettingEffects)> = changes.into_iter().enumerate().collect();
    placed.sort_by(|(_, a), (_, b)| b.size().unwrap_or(0.0).total_cmp(&a.size().unwrap_or(0.0)));
    placed.truncate(MOST_SHOWN);
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, change)| change).collect()
}

/// Twice the interval, because the title picks from many.
fn is_clear(effect: Estimate) -> bool {
    effect.value.abs() > effect.high - effect.low
}

fn finding(changes: &[SettingEffects], responses: &[PlottedFigure], scale: Scale) -> String {
    let mut cells = Vec::new();
    for change in changes {
        for (effect, response) in change.effects.iter().zip(responses) {
            cells.extend(effect.estimate().map(|estimate| (estimate, &change.label, &response.words)));
        }
    }
    cells.sort_by(|(a, ..), (b, ..)| b.value.abs().total_cmp(&a.value.abs()));
    let Some(rank) = cells.iter().position(|&(effect, ..)| is_clear(effect)) else {
        return tr!("No setting is shown to have an effect by itself", "単独で効くと確かめられた設定はありません");
    };
    let (effect, label, response) = cells[rank];
    let which = match rank {
        0 => tr!("the largest effect", "最も効くのは"),
        _ => tr!("the largest clear effect", "効果がはっきりしている中で最も効くのは"),
    };
    let way = if effect.value > 0.0 { tr!("up", "上げます") } else { tr!("down", "下げます") };
    let size = scale.value(if effect.value > 0.0 { effect } else { -effect });
    capitalised(&tr!(
        "{which}: “{label}” moves {response} {way} by {size}",
        "{which}「{label}」で、{response}を{size}{way}"
    ))
}

/// Which games the chart rests on, what it leaves out, and how to read a swap.
fn about(rows: &[Row<'_>], shown: &[SettingEffects], smaller: usize, unknown: usize) -> String {
    let mut parts = vec![basis(rows)];
    if smaller > 0 {
        parts.push(tr!("smaller effects not shown: {smaller}", "より小さい効果{smaller}件は省略"));
    }
    if unknown > 0 {
        parts.push(tr!(
            "effects that these variants cannot separate: {unknown}",
            "これらの案では切り分けられない効果が{unknown}件"
        ));
    }
    if shown.iter().any(SettingEffects::is_swap) {
        parts.push(tr!(
            "* in place of another marked *, since their total is fixed",
            "* は合計が一定のため、他の * と入れ替えたときの効果"
        ));
    }
    parts.join(" · ")
}

/// What each setting is worth, for a packed axis or three or more axes.
pub(super) fn effects(view: &View<'_>) -> Option<Chart> {
    // An optimiser picks its variants by their results, which these intervals do not allow for.
    if view.case.optimised {
        return None;
    }
    let rows = view.grid_variants();
    let axes = choices(view, &rows);
    if axes.len() < 3 && axes.iter().all(|axis| axis.fields().is_empty()) {
        return None;
    }
    let mut settings = Factors::default();
    for axis in axes {
        if axis.fields().is_empty() { settings.add_axis(&rows, axis) } else { settings.add_fields(&rows, axis) }
    }
    let (responses, scale) = responses(view);
    let (known, unknown): (Vec<_>, Vec<_>) =
        changes(settings, &rows, &responses).into_iter().partition(|change| change.size().is_some());
    if known.is_empty() {
        return None;
    }
    let scale = scale.of_differences();
    let finding = finding(&known, &responses, scale);
    let smaller = known.len().saturating_sub(MOST_SHOWN);
    let shown = largest(known);

    let what = match view.goal.sense {
        Sense::Fairness if plotted_sides(view) == SideKind::Teams => {
            tr!("change in wins in 100 games", "勝率の変化（%）")
        }
        Sense::Fairness => tr!("change in each seat's wins in 100 games", "各手番の勝率の変化（%）"),
        _ => tr!("change", "変化"),
    };
    let marked = |change: &SettingEffects| format!("{}{}", if change.is_swap() { "* " } else { "" }, change.label);
    let heat = HeatMap {
        region: None,

        rows: shown.iter().map(marked).collect(),
        columns: responses.into_iter().map(|response| response.words).collect(),
        row_axis: String::new(),
        column_axis: tr!(
            "{what}, averaged over the rest of the sweep (± is the 95% interval)",
            "{what}。他の設定については平均（±は95%区間）"
        ),
        cells: shown.iter().map(|change| change.effects.iter().map(|effect| effect.estimate()).collect()).collect(),
        scale,
        colouring: Colouring::Around(0.0),
        outlined: Vec::new(),
    };
    Some(view.chart(&finding, &about(&rows, &shown, smaller, unknown.len()), Shape::Heat(heat)))
}
