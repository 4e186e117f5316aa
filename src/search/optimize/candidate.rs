//! A point that might be worth playing.

use std::ops::Range;

use lab_experiment::{Case, GoalInputs, InitialDesign, Point, VariantId};

use super::gaussian_process::QueryPoint;
use super::surrogate::{ResponseValues, Surrogate, encode};
use crate::strategy::SearchContext;

/// How many changes one counts as when its setting has no significant effect.
const INSIGNIFICANT_CHANGE_WEIGHT: f64 = 8.0;

#[derive(Clone)]
pub(super) struct Candidate {
    pub point: Point,
    /// `None` until it is played.
    pub variant: Option<VariantId>,
    /// The point's coordinates, as the Gaussian processes take them.
    pub input: Vec<f64>,
    pub traits: GoalInputs,
    /// How many settings it changes, with one that is not known to do anything counted several times.
    pub weighted_changes: f64,
    /// Tables of a worst-case goal that cannot apply to it.
    pub tables_missed: usize,
    /// The posterior mean of each response.
    pub predicted: ResponseValues,
}

impl Candidate {
    pub fn query(&self) -> QueryPoint<'_> {
        QueryPoint { input: &self.input, variant: self.variant }
    }
}

/// Makes candidates of points.
pub(super) struct CandidateBuilder<'a> {
    pub case: &'a Case,
    pub opening: &'a InitialDesign,
    surrogate: &'a Surrogate,
    /// The baseline's coordinates.
    baseline: Vec<f64>,
    /// The coordinates of each setting.
    settings: Vec<Range<usize>>,
    is_significant: Vec<bool>,
    /// Whether any variant has missed a table. Finding out is slow.
    checks_tables: bool,
}

impl<'a> CandidateBuilder<'a> {
    pub fn new(search: &'a SearchContext<'_>, opening: &'a InitialDesign, surrogate: &'a Surrogate) -> Self {
        let variants = &search.question().variants;
        let baseline = encode(&opening.at_baseline(search.point(variants[0])), &opening.dimensions);
        let coordinates: Vec<_> = opening.dimensions.iter().flat_map(|dimension| &dimension.coordinates).collect();
        let mut settings: Vec<Range<usize>> = Vec::new();
        for of_setting in coordinates.chunk_by(|a, b| a.setting == b.setting) {
            let start = settings.last().map_or(0, |last| last.end);
            settings.push(start..start + of_setting.len());
        }
        let checks_tables = search.evidence.inapplicable.keys().any(|(variant, _)| variants.contains(variant));
        let is_significant = surrogate.significant_coordinates(baseline.len());
        Self { case: search.case(), opening, surrogate, baseline, settings, is_significant, checks_tables }
    }

    /// `None` if `where` rules it out.
    pub fn build(&self, point: Point, variant: Option<VariantId>) -> Option<Candidate> {
        let traits = self.case.goal_inputs(&self.opening.sparse(&point))?;
        let input = encode(&point, &self.opening.dimensions);
        Some(Candidate {
            predicted: self.surrogate.predict(QueryPoint { input: &input, variant }),
            weighted_changes: self.settings.iter().map(|setting| self.weighted_changes(setting, &input)).sum(),
            tables_missed: if self.checks_tables { self.case.tables_missed(&point) } else { 0 },
            point,
            variant,
            input,
            traits,
        })
    }

    fn weighted_changes(&self, setting: &Range<usize>, input: &[f64]) -> f64 {
        let moved = setting.clone().filter(|&at| input[at] != self.baseline[at]);
        moved
            .map(|at| if self.is_significant[at] { 1.0 } else { INSIGNIFICANT_CHANGE_WEIGHT })
            .reduce(f64::min)
            .unwrap_or(0.0)
    }
}
