//! What the solved variants come to under perfect play: their part of the manifest, and the `exact` table.

use lab_engine::{Name, Seat, Value};
use lab_experiment::{Goal, Plan, VariantId};
use lab_solve::script::PerfectPlay;
use lab_stats::{Estimate, Verdict};
use serde::{Deserialize, Serialize};

use super::Frame;
use super::column::{Column, ValueColumn};
use super::column_names::{Owner, WantedName, distinct_names};
use super::layout::WideLayout;
use super::manifest::CaseInfo;
use super::variants::Variants;
use crate::schema;

#[derive(Clone, Serialize, Deserialize)]
pub struct ExactResult {
    pub variant: VariantId,
    /// How far the sides' win rates are from their fair shares. `None` in a game of one side.
    pub gap: Option<f64>,
    pub play: PerfectPlay,
}

impl ExactResult {
    pub fn new(plan: &Plan, variant: VariantId, play: PerfectPlay) -> Self {
        let aim = fair_lead(&plan.case_of(variant).goal, &play);
        let of_turns = play.starters_lead.filter(|_| aim.is_none()).map_or(0.0, f64::abs);
        let gap = (!play.has_one_side()).then(|| (play.lead() - aim.unwrap_or(0.0)).abs().max(of_turns));
        let gap = gap.map(|gap| (gap * 1e7).round() / 1e7);
        Self { variant, gap, play }
    }

    pub fn verdict(&self, tolerance: f64) -> Option<Verdict> {
        self.gap.map(|gap| Estimate::exactly(gap).verdict(tolerance))
    }
}

/// By how much the goal wants the first side to lead, if it says.
fn fair_lead(goal: &Goal, play: &PerfectPlay) -> Option<f64> {
    match (&play.teams[..], goal.seat_targets.as_deref()) {
        ([first, second], _) => {
            let target = |team: &str| goal.team_targets.as_ref()?.get(&Name::from(team));
            Some(target(first)? - target(second)?)
        }
        (_, Some([first, second])) => Some(first - second),
        _ => None,
    }
}

/// For variants that were solved and not played.
pub fn exact_table(plan: &Plan, solved: &[ExactResult]) -> Frame {
    let layout = WideLayout::new(plan, std::iter::empty());
    let cases: Vec<_> = (0..plan.cases.len()).map(|case| CaseInfo::new(&layout, case)).collect();
    exact(&layout, &Variants::new(&layout, &cases), solved)
}

pub(crate) fn exact(layout: &WideLayout<'_>, variants: &Variants, solved: &[ExactResult]) -> Frame {
    let plan = layout.plan;
    let seats = Seat::all(solved.iter().map(|it| it.play.sides.len()).max().unwrap_or(0));
    let of_seat = |seat| Column::<Option<f64>>::fixed("win_rate").of_seat(seat);
    let mut columns = variants.start_wide(solved, |it| it.variant);

    let own = [POSITIONS.name(), METHOD.name(), DRAW_RATE.name(), GAP.name(), FAIREST.name(), BEST_OPENINGS.name()];
    let mut wanted: Vec<_> =
        layout.swept_columns().map(|column| WantedName::column(column.name(), Owner::Axis)).collect();
    wanted.extend(own.map(|name| WantedName::column(name, Owner::Lab)));
    for (column, name) in layout.swept_columns().zip(distinct_names(&wanted)) {
        columns.add(&ValueColumn::named(name), |it| layout.swept_value(it.variant, column));
    }
    columns.add(POSITIONS, |it| it.play.positions);
    columns.add(METHOD, |it| it.play.method.name());
    for seat in seats {
        columns.add(&of_seat(seat), |it| it.play.seat_win_rate(seat));
    }
    columns.add(DRAW_RATE, |it| Some(it.play.chances.draw));
    columns.add(GAP, |it| it.gap);
    columns.add(schema::VERDICT, |it| it.verdict(plan.case_of(it.variant).goal.tolerance));
    let rivals =
        |of: VariantId| solved.iter().filter(move |it| plan.variant(it.variant).question == plan.variant(of).question);
    columns.add(FAIREST, |it| fairest(rivals(it.variant), |id| plan.variant(id).baseline) == Some(it.variant));
    columns.add(BEST_OPENINGS, |it| {
        let words: Vec<&str> = it.play.best_openings().iter().map(|opening| opening.words.as_str()).collect();
        Some(Value::from(words.join("; ").as_str()))
    });
    columns.finish()
}

/// Among equals, the baseline, and then the first.
pub fn fairest<'a>(
    solved: impl Iterator<Item = &'a ExactResult>,
    is_baseline: impl Fn(VariantId) -> bool,
) -> Option<VariantId> {
    let ranked = solved.filter_map(|it| Some((it.gap?, !is_baseline(it.variant), it.variant)));
    ranked.min_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))).map(|(.., variant)| variant)
}

const POSITIONS: &Column<u64> = &Column::fixed("positions");
const METHOD: &Column<String> = &Column::fixed("method");
const DRAW_RATE: &Column<Option<f64>> = &Column::fixed("draw_rate");
const GAP: &Column<Option<f64>> = &Column::fixed("gap");
const FAIREST: &Column<bool> = &Column::fixed("fairest");
const BEST_OPENINGS: &ValueColumn = &Column::fixed("best_openings");
