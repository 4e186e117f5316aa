//! What a case's variants are ranked by, and what a sentence calls it.

use serde::{Deserialize, Serialize};

use super::FigureName;
use crate::engine::Unit;
use crate::experiment::{Figure, Goal, Objective};
use crate::language::{Language, tr};
use crate::tables::layout::{Layout, TARGET_MISS, WORST_CASE};

#[derive(Serialize, Deserialize)]
pub(crate) struct GoalInfo {
    pub sense: Sense,
    /// The column that variants are ranked by.
    pub column: String,
    /// The column of the same figure at one table. It differs from `column` in a worst-case goal.
    pub table_column: String,
    #[serde(rename = "words")]
    pub(super) english: String,
    pub unit: Unit,
    pub tolerance: f64,
    pub seat_targets: Option<Vec<f64>>,
    pub require: Vec<String>,
    pub prefer: Option<String>,
    pub(super) ranked_by: RankedBy,
    /// Whether a variant counts as it does at its worst table.
    pub worst_case: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sense {
    /// The seat gap should be within the tolerance.
    Fairness,
    /// The miss from the targets should be within the tolerance.
    Target,
    Minimize,
    Maximize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RankedBy {
    Figure(FigureName),
    MissFrom(Vec<Target>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Target {
    pub figure: FigureName,
    pub at: f64,
}

impl GoalInfo {
    pub(super) fn new(layout: &Layout<'_>, goal: &Goal) -> Self {
        let info = layout.plan.game.info();
        let sense = match goal.objective {
            Objective::Minimize(_) if goal.is_about_seats() => Sense::Fairness,
            Objective::Minimize(_) => Sense::Minimize,
            Objective::Maximize(_) => Sense::Maximize,
            Objective::Target(_) => Sense::Target,
        };
        let table_column;
        let unit;
        let ranked_by;
        match &goal.objective {
            Objective::Minimize(figure) | Objective::Maximize(figure) => {
                table_column = layout.figure_column(figure);
                unit = figure.unit(info);
                ranked_by = RankedBy::Figure(FigureName::new(info, figure));
            }
            Objective::Target(targets) => {
                let target = |(figure, at): &(Figure, f64)| Target { figure: FigureName::new(info, figure), at: *at };
                table_column = TARGET_MISS.to_owned();
                unit = Unit::Rate;
                ranked_by = RankedBy::MissFrom(targets.iter().map(target).collect());
            }
        }
        let mut described = Self {
            sense,
            column: if goal.worst_case { WORST_CASE.to_owned() } else { table_column.clone() },
            table_column,
            english: String::new(),
            unit,
            tolerance: goal.tolerance,
            seat_targets: goal.seat_targets.clone(),
            require: goal.require.iter().map(|(text, _)| text.clone()).collect(),
            prefer: goal.prefer.clone(),
            ranked_by,
            worst_case: goal.worst_case,
        };
        described.english = Language::stored(|| described.words());
        described
    }

    /// The tolerance, if it applies to the goal's own figure.
    pub fn limit(&self) -> Option<f64> {
        matches!(self.sense, Sense::Fairness | Sense::Target).then_some(self.tolerance)
    }

    /// Whether `table_column` holds this figure.
    pub fn is_about(&self, figure: &FigureName) -> bool {
        matches!(&self.ranked_by, RankedBy::Figure(own) if own == figure)
    }

    /// Whether variants are ranked by the very figure that their `verdict` is about.
    pub fn is_seat_gap(&self) -> bool {
        self.is_about(&FigureName::SeatGap) && !self.worst_case
    }

    /// What a sentence calls the figure in `column`.
    pub fn words(&self) -> String {
        let figure = self.table_words();
        if self.worst_case { tr!("worst-case {figure}", "最悪の場合の{figure}") } else { figure }
    }

    /// What a sentence calls the figure in `table_column`.
    pub fn table_words(&self) -> String {
        match &self.ranked_by {
            RankedBy::Figure(figure) => figure.words(),
            RankedBy::MissFrom(targets) => {
                let targets: Vec<_> =
                    targets.iter().map(|aim| format!("{} = {}", aim.figure.words(), aim.at)).collect();
                tr!("miss from {}", "目標（{}）とのずれ", targets.join(", "))
            }
        }
    }
}
