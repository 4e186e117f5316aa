//! The goal, as something that can be worked out from predicted rates and means.

use std::cmp::Ordering;
use std::collections::HashMap;

use indexmap::IndexSet;

use super::candidate::Candidate;
use super::demand::{Caution, Condition, Demand, Range, Terms, scale_of};
use super::readings::Gauge;
use crate::standing::SEARCH;
use crate::strategy::Search;
use lab_experiment::{Figure, Objective, Quantity};
use lab_run::{MOST_UNFINISHED, Observed};

/// A change must gain this share of what confirmation could detect. Otherwise idle settings would wander.
const TOLL: f64 = 0.04;

/// How good a variant is. Fields are compared from the top, and the least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Merit {
    pub tables_missed: usize,
    /// Whether it breaks a condition, or with `prefer`, misses the goal.
    pub fails: bool,
    /// 0 unless it passes.
    pub preference: f64,
    /// How far it is from passing, or else the goal's own figure.
    pub cost: f64,
}

impl Merit {
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

pub(super) struct Wish {
    pub gauges: Vec<Gauge>,
    /// Those of the objective. The worst counts.
    ranked: Vec<Demand>,
    /// Whether they can be met, as a target can and a maximum cannot.
    has_limit: bool,
    musts: Vec<Demand>,
    conditions: Vec<Condition>,
    pub prefers: bool,
    /// What each change costs.
    toll: f64,
}

impl Wish {
    /// Confirmation will give each leader `fresh_games`.
    pub fn new(search: &Search<'_>, fresh_games: f64) -> Self {
        let goal = &search.case().goal;
        let mut wish = Self {
            gauges: Vec::new(),
            ranked: Vec::new(),
            has_limit: goal.limit().is_some(),
            musts: Vec::new(),
            conditions: Vec::new(),
            prefers: goal.prefer.is_some(),
            toll: 0.0,
        };
        let mut gauges = IndexSet::new();
        for table in search.case().judged_tables() {
            let played = search.question().variants.iter().filter_map(|&id| search.evidence.pooled(id, table, SEARCH));
            let mut terms = Terms { search, table, played: played.collect(), fresh_games, gauges: &mut gauges };
            wish.add_objective(&mut terms);
            wish.add_conditions(&mut terms);
        }
        let margins = wish.ranked.iter().map(|demand| demand.term.margin / demand.range.scale);
        wish.toll = TOLL * margins.fold(0.0, f64::max).max(1e-4);
        wish.gauges = gauges.into_iter().collect();
        wish
    }

    fn add_objective(&mut self, terms: &mut Terms<'_>) {
        let goal = &terms.search.case().goal;
        let info = terms.search.plan.game.info();
        match &goal.objective {
            Objective::Minimize(figure) | Objective::Maximize(figure) | Objective::Show(figure) => {
                let Some(term) = terms.term(figure) else { return };
                let scale = scale_of(figure.unit(info), term.usual);
                let range = match goal.objective {
                    Objective::Maximize(_) => Range { low: 0.0, high: f64::INFINITY, scale },
                    _ => Range::at_most(goal.limit().unwrap_or(0.0), scale),
                };
                self.ranked.push(Demand { term, range });
            }
            Objective::Target(targets) => {
                for (figure, target) in targets {
                    let scale = scale_of(figure.unit(info), *target);
                    let room = goal.tolerance * scale;
                    self.ranked.extend(terms.demand(figure, Range { low: target - room, high: target + room, scale }));
                }
            }
            Objective::Within => self.ranked.extend(terms.bands()),
        }
    }

    fn add_conditions(&mut self, terms: &mut Terms<'_>) {
        let goal = &terms.search.case().goal;
        if goal.objective != Objective::Within {
            self.musts.extend(terms.bands());
        }
        if self.prefers && !self.has_limit {
            let fairness = Figure::fairness(terms.search.plan.game.info());
            self.musts.extend(terms.demand(&fairness, Range::at_most(goal.tolerance, 1.0)));
        }
        if terms.played.iter().any(Observed::too_often_unfinished) {
            for figure in [Figure::CappedRate, Figure::ForfeitRate] {
                let Some(mut demand) = terms.demand(&figure, Range::at_most(MOST_UNFINISHED, 1.0)) else { continue };
                // It is the rate itself that must be low, and not its whole interval.
                demand.term.margin = 0.0;
                self.musts.push(demand);
            }
        }
        for (_, expr) in &goal.require {
            let mut named = HashMap::new();
            for quantity in expr.variables() {
                if let Quantity::Figure(figure) = quantity {
                    named.extend(terms.term(figure).map(|term| (figure.clone(), term)));
                }
            }
            self.conditions.push(Condition { expr: expr.clone(), terms: named });
        }
    }

    pub fn merit(&self, figures: &[f64], candidate: &Candidate, caution: Caution) -> Merit {
        let toll = self.toll * candidate.bother;
        let tables_missed = candidate.tables_missed;
        let distance = self.distance(figures, candidate, self.prefers, caution);
        if distance > 0.0 {
            return Merit { tables_missed, fails: true, preference: 0.0, cost: distance + toll };
        }
        let excesses = || self.ranked.iter().map(|demand| demand.excess(figures, Caution(0.0)));
        let worst = excesses().fold(f64::MIN, f64::max);
        // Were only the worst to count, one figure that cannot be mended would hide all the others.
        let cost = if self.has_limit && worst > 0.0 { length(excesses()) } else { worst };
        Merit { tables_missed, fails: false, preference: candidate.traits.preference, cost: cost + toll }
    }

    /// With `prefer`, the best of it among those that are expected to pass.
    pub fn least_preference(&self, candidates: &[Candidate]) -> Option<f64> {
        let passing = candidates.iter().filter(|it| self.prefers && !self.merit(&it.figures, it, Caution(1.0)).fails);
        passing.map(|candidate| candidate.traits.preference).reduce(f64::min)
    }

    /// Whether there is anything to meet, rather than only a figure to push.
    pub fn can_be_met(&self) -> bool {
        self.has_limit || !self.musts.is_empty() || !self.conditions.is_empty()
    }

    pub fn is_met(&self, figures: &[f64], candidate: &Candidate) -> bool {
        self.distance(figures, candidate, true, Caution(0.0)) == 0.0
    }

    /// How far it is from meeting the conditions, and if asked, the objective's own limit. It is 0 if it meets them.
    fn distance(&self, figures: &[f64], candidate: &Candidate, with_limit: bool, caution: Caution) -> f64 {
        let limits = self.ranked.iter().filter(|_| with_limit && self.has_limit);
        let of_demands = self.musts.iter().chain(limits).map(|demand| demand.excess(figures, caution));
        let of_conditions = self.conditions.iter().map(|it| it.shortfall(figures, &candidate.traits.settings, caution));
        length(of_demands.chain(of_conditions))
    }
}

/// The root of the sum of the squares of those above 0.
fn length(excesses: impl Iterator<Item = f64>) -> f64 {
    excesses.filter(|&excess| excess > 0.0).fold(0.0, |sum, excess| sum + excess * excess).sqrt()
}
