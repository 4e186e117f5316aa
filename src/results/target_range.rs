//! Where a goal wants a figure to be, so that too much can be told from too little.

use indexmap::IndexSet;
use lab_engine::{Rivalry, Unit};
use lab_stats::Estimate;

use super::Row;
use super::manifest::{FigureName, GoalInfo, Manifest, Sense};
use crate::column::EstimateColumn;

/// Where a `target`, or a band of `within`, wants one figure.
#[derive(Clone, Copy)]
pub struct TargetRange<'a> {
    pub column: &'a EstimateColumn,
    pub name: &'a FigureName,
    pub unit: Unit,
    /// `None` for a band of `within`.
    pub target: Option<f64>,
    /// The figure meets the goal from here to `high`.
    pub low: f64,
    pub high: f64,
}

impl Manifest {
    /// Empty unless the goal ranks by how near some figures come, at the variant's own table.
    pub fn target_ranges(&self, goal: &GoalInfo) -> Vec<TargetRange<'_>> {
        if goal.worst_case { Vec::new() } else { self.target_ranges_at_one_table(goal) }
    }

    /// The same, even if the goal takes the worst of several tables.
    pub fn target_ranges_at_one_table(&self, goal: &GoalInfo) -> Vec<TargetRange<'_>> {
        let mut target_ranges = Vec::new();
        for (column, figure) in &self.figures {
            let target_range =
                |target, low, high| TargetRange { column, name: &figure.name, unit: figure.unit, target, low, high };
            if let Some(target) =
                goal.targets().iter().find(|target| target.figure == figure.name).map(|target| target.at)
            {
                let room = goal.tolerance * whole(figure.unit, target);
                target_ranges.push(target_range(Some(target), target - room, target + room));
            }
            let bands = goal.within.iter().filter(|band| goal.sense == Sense::Within && band.columns.contains(column));
            target_ranges.extend(bands.map(|band| target_range(None, band.low, band.high)));
        }
        target_ranges
    }

    /// The columns of the figures that a goal is about. For fairness, those include the win rates behind the gap.
    pub fn columns_behind<'a>(&'a self, goal: &'a GoalInfo) -> IndexSet<&'a EstimateColumn> {
        let is_fairness = goal.is_about(&FigureName::FairnessGap);
        let has_teams = self.game.rivalry == Rivalry::Teams;
        let is_behind = |name: &FigureName| match name {
            FigureName::SeatWinRate { .. } => goal.is_about(&FigureName::SeatGap) || is_fairness && !has_teams,
            FigureName::TeamWinRate { .. } => goal.is_about(&FigureName::TeamGap) || is_fairness,
            FigureName::TurnWinRate { .. } => goal.is_about(&FigureName::TurnGap) || is_fairness,
            _ => false,
        };
        let mut columns: IndexSet<&EstimateColumn> =
            self.target_ranges(goal).iter().map(|target_range| target_range.column).collect();
        columns.insert(&goal.column);
        columns.extend(self.figures.iter().filter(|(_, it)| is_behind(&it.name)).map(|(column, _)| column));
        columns.extend(goal.targets().iter().filter_map(|target| self.column_of(&target.figure)));
        columns.extend(goal.within.iter().flat_map(|band| &band.columns));
        columns
    }

    /// The same for all the cases.
    pub(crate) fn goal_columns(&self) -> IndexSet<&EstimateColumn> {
        self.cases.iter().flat_map(|case| self.columns_behind(&case.goal)).collect()
    }
}

/// What a miss is a share of. A rate misses by points, and an amount by a share of what was asked for.
fn whole(unit: Unit, asked: f64) -> f64 {
    if unit == Unit::Amount && asked != 0.0 { asked.abs() } else { 1.0 }
}

/// A variant's figure, beside where it should be.
#[derive(Clone, Copy)]
pub struct Deviation<'a> {
    pub target_range: TargetRange<'a>,
    pub figure: Estimate,
}

impl<'a> Deviation<'a> {
    /// The figure that decides the goal: the farthest outside its range, or else the nearest to leaving it.
    pub fn worst(target_ranges: &[TargetRange<'a>], row: Row<'_>) -> Option<Self> {
        let deviations = target_ranges
            .iter()
            .filter_map(|&target_range| Some(Self { target_range, figure: row.get(target_range.column)? }));
        deviations.max_by(|a, b| a.excess().total_cmp(&b.excess()))
    }

    /// Above the target or the band it is positive, and below it negative. Inside a band it is 0.
    pub fn miss(self) -> Estimate {
        let TargetRange { target, low, high, .. } = self.target_range;
        let miss = |value: f64| value - target.unwrap_or_else(|| value.clamp(low, high));
        Estimate { value: miss(self.figure.value), low: miss(self.figure.low), high: miss(self.figure.high) }
    }

    /// How far outside the goal it is, in a measure that rates and amounts share. Inside, it is below 0.
    pub fn excess(self) -> f64 {
        let TargetRange { unit, target, low, high, .. } = self.target_range;
        // An end that a rate cannot pass is nothing to keep away from.
        let is_closed = unit == Unit::Rate && target.is_none();
        let below = if is_closed && low <= 0.0 { -1.0 } else { low - self.figure.value };
        let above = if is_closed && high >= 1.0 { -1.0 } else { self.figure.value - high };
        below.max(above) / whole(unit, target.unwrap_or(low.abs().max(high.abs())))
    }
}
