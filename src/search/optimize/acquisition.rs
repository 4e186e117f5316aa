//! The acquisition function: how good a candidate is, given a value for each response.
//!
//! Those are a posterior sample for Thompson sampling, and otherwise the posterior mean. Constraints are handled by
//! Deb's feasibility rules ("An efficient constraint handling method for genetic algorithms", 2000): a feasible
//! candidate beats an infeasible one, and infeasible ones are ranked by their violation.

use std::cmp::Ordering;
use std::collections::HashMap;

use indexmap::IndexSet;
use lab_experiment::{ConstraintVariable, Figure, Objective};
use lab_run::Observed;
use lab_stats::MOST_UNFINISHED;

use super::candidate::Candidate;
use super::constraint::{ConstraintBuilder, FormulaConstraint, RangeConstraint, ResponseRange, SafetyFactor, scale_of};
use super::observations::Response;
use crate::assessment::SEARCH;
use crate::strategy::SearchContext;

/// A change must gain this share of what confirmation could detect. Otherwise idle settings would wander.
const CHANGE_PENALTY: f64 = 0.04;

/// How good a variant is. Fields are compared from the top, and the least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct AcquisitionValue {
    pub tables_missed: usize,
    /// Whether it breaks a constraint, or with `prefer`, misses the goal.
    pub is_infeasible: bool,
    /// 0 unless it is feasible.
    pub preference: f64,
    /// The total violation if it is infeasible, or else the objective. Both include the change penalty.
    pub cost: f64,
}

impl AcquisitionValue {
    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

pub(super) struct Acquisition {
    /// Those behind the goal, then any that only `fairness` needs.
    pub responses: Vec<Response>,
    pub goal_responses: usize,
    /// The gap of the verdict, where the goal leaves that free. It is no constraint until it is kept.
    fairness: Option<RangeConstraint>,
    /// The objective's figures, each as a distance from its range. The worst counts.
    objectives: Vec<RangeConstraint>,
    /// Whether the objectives can be met, as a target can and a maximum cannot.
    has_limit: bool,
    constraints: Vec<RangeConstraint>,
    formulas: Vec<FormulaConstraint>,
    pub has_preference: bool,
    /// What each change costs.
    change_penalty: f64,
}

impl Acquisition {
    /// Confirmation will give each leader `fresh_games`.
    pub fn new(search: &SearchContext<'_>, fresh_games: f64) -> Self {
        let goal = &search.case().goal;
        let mut acquisition = Self {
            responses: Vec::new(),
            goal_responses: 0,
            fairness: None,
            objectives: Vec::new(),
            has_limit: goal.limit().is_some(),
            constraints: Vec::new(),
            formulas: Vec::new(),
            has_preference: goal.prefer.is_some(),
            change_penalty: 0.0,
        };
        let mut responses = IndexSet::new();
        for table in search.case().judged_tables() {
            let played = search.question().variants.iter().filter_map(|&id| search.evidence.pooled(id, table, SEARCH));
            let mut builder =
                ConstraintBuilder { search, table, played: played.collect(), fresh_games, responses: &mut responses };
            acquisition.add_objective(&mut builder);
            acquisition.add_constraints(&mut builder);
        }
        let margins = acquisition.objectives.iter().map(|constraint| constraint.figure.margin / constraint.range.scale);
        acquisition.change_penalty = CHANGE_PENALTY * margins.fold(0.0, f64::max).max(1e-4);
        acquisition.goal_responses = responses.len();
        if search.assessor().guards_fairness() {
            // A goal that names a side's win rate has said how fair the game should be.
            let mut behind_the_gap = IndexSet::new();
            if fairness(search, fresh_games, &mut behind_the_gap).is_some() && behind_the_gap.is_disjoint(&responses) {
                acquisition.fairness = fairness(search, fresh_games, &mut responses);
            }
        }
        acquisition.responses = responses.into_iter().collect();
        acquisition
    }

    /// The same, but that a candidate must be no less fair than the unchanged rules, which have these values.
    pub fn keeping_fairness(mut self, unchanged: &[f64]) -> Option<Self> {
        let mut fairness = self.fairness.take()?;
        let beyond_tolerance = fairness.violation(unchanged, SafetyFactor(0.0)).max(0.0);
        // It is enough that confirmation could not show the gap to be wider.
        fairness.range.high += beyond_tolerance + fairness.figure.margin;
        self.constraints.push(fairness);
        Some(self)
    }

    fn add_objective(&mut self, builder: &mut ConstraintBuilder<'_>) {
        let goal = &builder.search.case().goal;
        let info = builder.search.plan.game.info();
        match &goal.objective {
            Objective::Minimize(figure) | Objective::Maximize(figure) | Objective::Show(figure) => {
                let Some(modelled) = builder.modelled_figure(figure) else { return };
                let scale = scale_of(figure.unit(info), modelled.typical);
                let range = match goal.objective {
                    Objective::Maximize(_) => ResponseRange { low: 0.0, high: f64::INFINITY, scale },
                    _ => ResponseRange::at_most(goal.limit().unwrap_or(0.0), scale),
                };
                self.objectives.push(RangeConstraint { figure: modelled, range });
            }
            Objective::Target(targets) => {
                for (figure, target) in targets {
                    let scale = scale_of(figure.unit(info), *target);
                    let room = goal.tolerance * scale;
                    self.objectives.extend(
                        builder.constraint(figure, ResponseRange { low: target - room, high: target + room, scale }),
                    );
                }
            }
            Objective::Within => self.objectives.extend(builder.bands()),
        }
    }

    fn add_constraints(&mut self, builder: &mut ConstraintBuilder<'_>) {
        let goal = &builder.search.case().goal;
        if goal.objective != Objective::Within {
            self.constraints.extend(builder.bands());
        }
        if self.has_preference && !self.has_limit {
            let fairness = Figure::FairnessGap;
            self.constraints.extend(builder.constraint(&fairness, ResponseRange::at_most(goal.tolerance, 1.0)));
        }
        if builder.played.iter().any(Observed::too_often_unfinished) {
            for figure in [Figure::CappedRate, Figure::ForfeitRate] {
                let Some(mut constraint) = builder.constraint(&figure, ResponseRange::at_most(MOST_UNFINISHED, 1.0))
                else {
                    continue;
                };
                // It is the rate itself that must be low, and not its whole interval.
                constraint.figure.margin = 0.0;
                self.constraints.push(constraint);
            }
        }
        for expr in goal.constraints.iter().map(|constraint| &constraint.expr) {
            let mut named = HashMap::new();
            for quantity in expr.variables() {
                if let ConstraintVariable::Figure(figure) = quantity {
                    named.extend(builder.modelled_figure(figure).map(|modelled| (figure.clone(), modelled)));
                }
            }
            self.formulas.push(FormulaConstraint { expr: expr.clone(), figures: named });
        }
    }

    pub fn evaluate(&self, values: &[f64], candidate: &Candidate, safety: SafetyFactor) -> AcquisitionValue {
        let change_penalty = self.change_penalty * candidate.weighted_changes;
        let tables_missed = candidate.tables_missed;
        let total_violation = self.total_violation(values, candidate, self.has_preference, safety);
        if total_violation > 0.0 {
            return AcquisitionValue {
                tables_missed,
                is_infeasible: true,
                preference: 0.0,
                cost: total_violation + change_penalty,
            };
        }
        let violations = || self.objectives.iter().map(|constraint| constraint.violation(values, SafetyFactor(0.0)));
        let worst = violations().fold(f64::MIN, f64::max);
        // Were only the worst to count, one figure that cannot be mended would hide all the others.
        let cost = if self.has_limit && worst > 0.0 { positive_norm(violations()) } else { worst };
        AcquisitionValue {
            tables_missed,
            is_infeasible: false,
            preference: candidate.traits.preference,
            cost: cost + change_penalty,
        }
    }

    /// With `prefer`, its best value among the candidates that are predicted to be feasible.
    pub fn best_feasible_preference(&self, candidates: &[Candidate]) -> Option<f64> {
        let passing = candidates
            .iter()
            .filter(|it| self.has_preference && !self.evaluate(&it.predicted, it, SafetyFactor(1.0)).is_infeasible);
        passing.map(|candidate| candidate.traits.preference).reduce(f64::min)
    }

    /// Whether there is anything to meet, rather than only a figure to push.
    pub fn can_be_met(&self) -> bool {
        self.has_limit || !self.constraints.is_empty() || !self.formulas.is_empty()
    }

    pub fn is_met(&self, values: &[f64], candidate: &Candidate) -> bool {
        self.total_violation(values, candidate, true, SafetyFactor(0.0)) == 0.0
    }

    /// How far it is from meeting the constraints, and if asked, the objective's own limit. It is 0 if it meets them.
    fn total_violation(&self, values: &[f64], candidate: &Candidate, with_limit: bool, safety: SafetyFactor) -> f64 {
        let limits = self.objectives.iter().filter(|_| with_limit && self.has_limit);
        let of_ranges = self.constraints.iter().chain(limits).map(|constraint| constraint.violation(values, safety));
        let of_formulas = self.formulas.iter().map(|it| it.shortfall(values, &candidate.traits.settings, safety));
        positive_norm(of_ranges.chain(of_formulas))
    }
}

/// That the game is fair at its own table. `None` if it can have no verdict.
fn fairness(
    search: &SearchContext<'_>,
    fresh_games: f64,
    responses: &mut IndexSet<Response>,
) -> Option<RangeConstraint> {
    search.assessor().fairness_gap(search.question().baseline?, SEARCH)?;
    let played = search.question().variants.iter().filter_map(|&id| search.evidence.pooled(id, None, SEARCH));
    let mut builder = ConstraintBuilder { search, table: None, played: played.collect(), fresh_games, responses };
    let range = ResponseRange::at_most(search.case().goal.tolerance, 1.0);
    builder.constraint(&Figure::FairnessGap, range)
}

/// The Euclidean norm of those above 0.
fn positive_norm(violations: impl Iterator<Item = f64>) -> f64 {
    violations.filter(|&violation| violation > 0.0).fold(0.0, |sum, violation| sum + violation * violation).sqrt()
}
