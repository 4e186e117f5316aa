//! Judges variants against the goal.

use std::cmp::Ordering;

use indexmap::IndexSet;

use super::{Evidence, Observed};
use crate::engine::{GameInfo, Unit};
use crate::experiment::{Case, Figure, Objective, Plan, Quantity, Stage, VariantId};
use crate::expr::Bounds;
use crate::stats::{Confidence, Estimate, Verdict};

pub(super) const SEARCH: &[Stage] = &[Stage::Search, Stage::RunOff];
pub(super) const FRESH: &[Stage] = &[Stage::Confirmation, Stage::Robustness];
pub(super) const ALL: &[Stage] = &[Stage::Search, Stage::RunOff, Stage::Confirmation, Stage::Robustness];

/// How well the games support a condition, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    /// Across the whole interval.
    Shown,
    /// At the estimate, but not across the interval.
    Likely,
    Unlikely,
    Refuted,
}

impl Support {
    fn of_limit(estimate: Estimate, limit: f64) -> Self {
        match estimate.verdict(limit) {
            Verdict::Fair => Self::Shown,
            Verdict::Unfair => Self::Refuted,
            Verdict::Undecided if estimate.value <= limit => Self::Likely,
            Verdict::Undecided => Self::Unlikely,
        }
    }
}

/// What some games say of a variant. Over several tables, each part is the worst of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub variant: VariantId,
    /// The goal's figure, turned so that lower is better.
    pub loss: Estimate,
    /// Whether the gap, or the miss from a target, is within the tolerance, if the goal asks for that.
    pub within: Support,
    pub required: Support,
    /// Tables of a worst-case goal that cannot apply to it.
    pub tables_missed: usize,
    pub preference: f64,
}

impl Standing {
    pub fn goal(&self) -> Support {
        self.within.max(self.required)
    }
}

/// Reads the evidence on the variants of one case.
pub(crate) struct Judge<'a> {
    plan: &'a Plan,
    pub(super) case: &'a Case,
    pub(super) evidence: &'a Evidence,
}

impl<'a> Judge<'a> {
    pub fn new(plan: &'a Plan, case: usize, evidence: &'a Evidence) -> Self {
        Self { plan, case: &plan.cases[case], evidence }
    }

    fn info(&self) -> &GameInfo {
        self.plan.game.info()
    }

    /// The goal's figure at one table, turned so that lower is better.
    fn loss(&self, observed: &Observed, confidence: Confidence) -> Option<Estimate> {
        let estimate = |figure, confidence| observed.estimate(figure, self.info(), &self.case.goal, confidence);
        match &self.case.goal.objective {
            Objective::Minimize(figure) => estimate(figure, confidence),
            Objective::Maximize(figure) => estimate(figure, confidence).map(|estimate| -estimate),
            Objective::Target(targets) => {
                let misses = targets.iter().map(|(figure, target)| {
                    let relative = figure.unit(self.info()) == Unit::Amount && *target != 0.0;
                    let scale = if relative { target.abs() } else { 1.0 };
                    Some(estimate(figure, confidence.across(targets.len()))?.miss(*target, scale))
                });
                misses.reduce(|a, b| Some(a?.max(b?)))?
            }
        }
    }

    /// The goal's figure as it is reported, the worst over `tables`: from search games, or else fresh ones.
    pub fn goal_figure(
        &self,
        variant: VariantId,
        stage: Stage,
        tables: &[Option<usize>],
        confidence: Confidence,
    ) -> Option<Estimate> {
        let stages = if stage == Stage::Search { &[Stage::Search] } else { FRESH };
        let observed = tables.iter().filter_map(|&table| self.evidence.pooled(variant, table, stages));
        let loss = observed.filter_map(|at| self.loss(&at, confidence.across(tables.len()))).reduce(Estimate::max)?;
        Some(if matches!(self.case.goal.objective, Objective::Maximize(_)) { -loss } else { loss })
    }

    fn required(&self, variant: VariantId, observed: &Observed, confidence: Confidence) -> Support {
        let goal = &self.case.goal;
        let bounds = |quantity: &Quantity, spread: bool| match quantity {
            Quantity::Setting(index) => Bounds::exactly(self.plan.variant(variant).settings[*index]),
            Quantity::Figure(figure) => {
                match observed.estimate(figure, self.info(), goal, confidence.across(goal.require.len())) {
                    Some(Estimate { low, high, .. }) if spread => Bounds { low, high },
                    Some(Estimate { value, .. }) => Bounds::exactly(value),
                    None => Bounds::UNKNOWN,
                }
            }
        };
        let supports = goal.require.iter().map(|(_, expr)| match expr.bounds(&|quantity| bounds(quantity, true)) {
            across if across.surely_true() => Support::Shown,
            across if across.surely_false() => Support::Refuted,
            _ if expr.bounds(&|quantity| bounds(quantity, false)).surely_true() => Support::Likely,
            _ => Support::Unlikely,
        });
        supports.max().unwrap_or(Support::Shown)
    }

    /// The standing at one table; `None` if its games cannot be judged.
    pub(super) fn standing_at(
        &self,
        variant: VariantId,
        observed: &Observed,
        confidence: Confidence,
    ) -> Option<Standing> {
        let goal = &self.case.goal;
        let loss = self.loss(observed, confidence).filter(|_| !observed.too_often_unfinished())?;
        let limited = if goal.is_about_seats() || matches!(goal.objective, Objective::Target(_)) {
            Some(loss)
        } else {
            goal.prefer.as_ref().and_then(|_| observed.estimate(&Figure::SeatGap, self.info(), goal, confidence))
        };
        Some(Standing {
            variant,
            loss,
            within: limited.map_or(Support::Shown, |estimate| Support::of_limit(estimate, goal.tolerance)),
            required: self.required(variant, observed, confidence),
            tables_missed: 0,
            preference: self.plan.variant(variant).preference,
        })
    }

    /// The standing on the games of `stages`, over the judged tables.
    pub(super) fn standing(&self, variant: VariantId, stages: &[Stage], confidence: Confidence) -> Option<Standing> {
        let tables = self.case.judged_tables().count();
        let observed: Vec<_> =
            self.case.judged_tables().filter_map(|t| self.evidence.pooled(variant, t, stages)).collect();
        let worse = |a: Standing, b: Standing| Standing {
            loss: a.loss.max(b.loss),
            within: a.within.max(b.within),
            required: a.required.max(b.required),
            ..a
        };
        let standings = observed.iter().map(|at| self.standing_at(variant, at, confidence.across(tables)));
        let worst = standings.reduce(|a, b| Some(worse(a?, b?)))??;
        Some(Standing { tables_missed: tables - observed.len(), ..worst })
    }

    /// What a variant must pass before its figure counts: `require`, and with `prefer` the tolerance too.
    pub(super) fn admission(&self, standing: &Standing) -> Support {
        if self.case.goal.prefer.is_some() { standing.goal() } else { standing.required }
    }

    /// The `keep` variants of `field` that most deserve more games.
    ///
    /// A strict cut at a threshold would drop the best borderline variants, and a loose one would keep
    /// only those. So places go in turn to the best that are shown to pass, likely to, and not ruled out.
    pub(super) fn shortlist(&self, field: &[VariantId], keep: usize) -> Vec<VariantId> {
        let mut by_loss: Vec<_> =
            field.iter().filter_map(|&id| self.standing(id, SEARCH, Confidence::SINGLE)).collect();
        let refuted = |standing: &Standing| (standing.tables_missed, standing.required == Support::Refuted);
        by_loss.sort_by(|a, b| refuted(a).cmp(&refuted(b)).then(by_value(a, b)));
        let mut by_preference = by_loss.clone();
        by_preference.sort_by(|a, b| refuted(a).cmp(&refuted(b)).then(a.preference.total_cmp(&b.preference)));
        let fewest_missed = by_loss.first().map_or(0, |standing| standing.tables_missed);
        let admitted = |least: Support| {
            let passes = |s: &&Standing| s.tables_missed == fewest_missed && self.admission(s) <= least;
            by_preference.iter().filter(passes).map(|standing| standing.variant).collect::<Vec<_>>().into_iter()
        };
        let everyone = by_loss.iter().map(|standing| standing.variant).chain(field.iter().copied());
        let mut queues = [
            admitted(Support::Shown),
            admitted(Support::Likely),
            admitted(Support::Unlikely),
            everyone.collect::<Vec<_>>().into_iter(),
        ];
        let mut kept = IndexSet::new();
        while kept.len() < keep.min(field.len()) {
            for queue in &mut queues {
                let next = queue.find(|variant| !kept.contains(variant));
                kept.extend(next);
            }
        }
        kept.into_iter().take(keep).collect()
    }
}

pub(super) fn by_value(a: &Standing, b: &Standing) -> Ordering {
    a.loss.value.total_cmp(&b.loss.value).then(a.variant.cmp(&b.variant))
}
