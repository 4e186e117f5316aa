//! Where a goal wants a figure to be, so that too much can be told from too little.

use indexmap::IndexSet;
use lab_engine::Unit;
use lab_stats::Estimate;

use super::Row;
use super::manifest::{FigureName, GoalInfo, Manifest, Sense};
use crate::column::EstimateColumn;

/// One figure of a `target` or of `within`.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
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
    pub fn aims(&self, goal: &GoalInfo) -> Vec<Aim<'_>> {
        if goal.worst_case { Vec::new() } else { self.aims_at_one_table(goal) }
    }

    /// The same, even if the goal takes the worst of several tables.
    pub fn aims_at_one_table(&self, goal: &GoalInfo) -> Vec<Aim<'_>> {
        let mut aims = Vec::new();
        for (column, figure) in &self.figures {
            let aim = |target, low, high| Aim { column, name: &figure.name, unit: figure.unit, target, low, high };
            if let Some(target) =
                goal.targets().iter().find(|target| target.figure == figure.name).map(|target| target.at)
            {
                let room = goal.tolerance * whole(figure.unit, target);
                aims.push(aim(Some(target), target - room, target + room));
            }
            let bands = goal.within.iter().filter(|band| goal.sense == Sense::Within && band.columns.contains(column));
            aims.extend(bands.map(|band| aim(None, band.low, band.high)));
        }
        aims
    }

    /// The columns of the figures that a goal is about. For fairness, those include the win rates behind the gap.
    pub fn columns_behind<'a>(&'a self, goal: &'a GoalInfo) -> IndexSet<&'a EstimateColumn> {
        let is_behind = |name: &FigureName| match name {
            FigureName::SeatWinRate { .. } => goal.is_about(&FigureName::SeatGap),
            FigureName::TeamWinRate { .. } => goal.is_about(&FigureName::TeamGap),
            _ => false,
        };
        let mut columns: IndexSet<&EstimateColumn> = self.aims(goal).iter().map(|aim| aim.column).collect();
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
pub struct Shot<'a> {
    pub aim: Aim<'a>,
    pub figure: Estimate,
}

impl<'a> Shot<'a> {
    /// The figure that decides the goal: the farthest outside its aim, or else the nearest to leaving it.
    pub fn worst(aims: &[Aim<'a>], row: Row<'_>) -> Option<Self> {
        let shots = aims.iter().filter_map(|&aim| Some(Self { aim, figure: row.get(aim.column)? }));
        shots.max_by(|a, b| a.excess().total_cmp(&b.excess()))
    }

    /// Above the target or the band it is positive, and below it negative. Inside a band it is 0.
    pub fn miss(self) -> Estimate {
        let Aim { target, low, high, .. } = self.aim;
        let miss = |value: f64| value - target.unwrap_or_else(|| value.clamp(low, high));
        Estimate { value: miss(self.figure.value), low: miss(self.figure.low), high: miss(self.figure.high) }
    }

    /// How far outside the goal it is, in a measure that rates and amounts share. Inside, it is below 0.
    pub fn excess(self) -> f64 {
        let Aim { unit, target, low, high, .. } = self.aim;
        // An end that a rate cannot pass is nothing to keep away from.
        let is_closed = unit == Unit::Rate && target.is_none();
        let below = if is_closed && low <= 0.0 { -1.0 } else { low - self.figure.value };
        let above = if is_closed && high >= 1.0 { -1.0 } else { self.figure.value - high };
        below.max(above) / whole(unit, target.unwrap_or(low.abs().max(high.abs())))
    }
}
