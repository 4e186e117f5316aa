//! What a case's variants are ranked by, and what a sentence calls it.

use indexmap::IndexMap;
use lab_engine::Unit;
use lab_experiment::{AllowedRange, Figure, Goal, Objective};
use lab_text::language::{Language, tr};
use serde::{Deserialize, Serialize};

use super::FigureName;
use crate::column::EstimateColumn;
use crate::layout::WideLayout;
use crate::schema;

#[derive(Serialize, Deserialize)]
pub struct GoalInfo {
    pub sense: Sense,
    /// The column that variants are ranked by.
    pub column: EstimateColumn,
    /// The column of the same figure at one table. It differs from `column` in a worst-case goal.
    pub table_column: EstimateColumn,
    #[serde(rename = "words")]
    pub(super) english: String,
    pub unit: Unit,
    pub tolerance: f64,
    pub seat_targets: Option<Vec<f64>>,
    pub team_targets: Option<IndexMap<String, f64>>,
    pub within: Vec<BandInfo>,
    pub require: Vec<String>,
    pub prefer: Option<String>,
    pub(super) ranked_by: RankedBy,
    /// Whether a variant counts as it does at its worst table.
    pub worst_case: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    /// The gap between the seats, the turns or the teams should be within the tolerance.
    Fairness,
    /// The miss from the targets should be within the tolerance.
    Target,
    Minimize,
    Maximize,
    /// The miss from the bands of `within` should be 0 or less.
    Within,
    /// Nothing is ranked or recommended.
    Show,
}

/// One entry of `within`.
#[derive(Serialize, Deserialize)]
pub struct BandInfo {
    /// The column or the pattern, as it was written.
    pub key: String,
    pub low: f64,
    pub high: f64,
    /// The columns of the wide tables that it stands for.
    pub columns: Vec<EstimateColumn>,
}

impl BandInfo {
    fn new(layout: &WideLayout<'_>, band: &AllowedRange) -> Self {
        let figures = band.figures(layout.plan.game.info(), &layout.seen);
        let columns = figures.iter().map(|figure| layout.figure_column(figure)).collect();
        Self { key: band.key.clone(), low: band.low, high: band.high, columns }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RankedBy {
    Figure(FigureName),
    MissFrom(Vec<Target>),
    MissFromBands,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    pub figure: FigureName,
    pub at: f64,
}

impl GoalInfo {
    pub(super) fn new(layout: &WideLayout<'_>, goal: &Goal) -> Self {
        let info = layout.plan.game.info();
        let sense = match goal.objective {
            Objective::Minimize(_) if goal.is_about_fairness() => Sense::Fairness,
            Objective::Minimize(_) => Sense::Minimize,
            Objective::Maximize(_) => Sense::Maximize,
            Objective::Target(_) => Sense::Target,
            Objective::Within => Sense::Within,
            Objective::Show(_) => Sense::Show,
        };
        let name = |figure: &Figure| FigureName::new(info, &layout.shown(figure));
        let table_column;
        let unit;
        let ranked_by;
        match &goal.objective {
            Objective::Minimize(figure) | Objective::Maximize(figure) | Objective::Show(figure) => {
                table_column = layout.figure_column(figure);
                unit = figure.unit(info);
                ranked_by = RankedBy::Figure(name(figure));
            }
            Objective::Within => {
                table_column = schema::BAND_MISS.clone();
                unit = Unit::Rate;
                ranked_by = RankedBy::MissFromBands;
            }
            Objective::Target(targets) => {
                let target = |(figure, at): &(Figure, f64)| Target { figure: name(figure), at: *at };
                table_column = schema::TARGET_MISS.clone();
                unit = Unit::Rate;
                ranked_by = RankedBy::MissFrom(targets.iter().map(target).collect());
            }
        }
        let mut described = Self {
            sense,
            column: if goal.worst_case { schema::WORST_CASE.clone() } else { table_column.clone() },
            table_column,
            english: String::new(),
            unit,
            tolerance: goal.tolerance,
            seat_targets: goal.seat_targets.clone(),
            team_targets: goal
                .team_targets
                .as_ref()
                .map(|targets| targets.iter().map(|(team, &rate)| (team.to_string(), rate)).collect()),
            within: goal.within.iter().map(|band| BandInfo::new(layout, band)).collect(),
            require: goal.constraints.iter().map(|constraint| constraint.text.clone()).collect(),
            prefer: goal.prefer.clone(),
            ranked_by,
            worst_case: goal.worst_case,
        };
        described.english = Language::stored(|| described.words());
        described
    }

    /// The most that the goal's own figure may be, if it has a limit.
    pub fn limit(&self) -> Option<f64> {
        match self.sense {
            Sense::Fairness | Sense::Target => Some(self.tolerance),
            Sense::Within => Some(0.0),
            Sense::Minimize | Sense::Maximize | Sense::Show => None,
        }
    }

    /// Whether a variant must meet `require` or `within`.
    pub fn has_conditions(&self) -> bool {
        !self.require.is_empty() || !self.within.is_empty()
    }

    /// Whether `table_column` holds this figure.
    pub fn is_about(&self, figure: &FigureName) -> bool {
        matches!(&self.ranked_by, RankedBy::Figure(own) if own == figure)
    }

    /// Empty unless the goal is a `target`.
    pub fn targets(&self) -> &[Target] {
        if let RankedBy::MissFrom(targets) = &self.ranked_by { targets } else { &[] }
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
            RankedBy::MissFromBands => tr!("distance outside the range", "範囲からのはみ出し"),
            RankedBy::MissFrom(targets) if targets.len() == 1 => tr!("distance from the aim", "目標からのずれ"),
            RankedBy::MissFrom(_) => tr!("largest distance from the aims", "目標からの最大のずれ"),
        }
    }
}
