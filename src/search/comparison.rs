//! When the games show one variant to be better or worse than another.

use std::collections::HashMap;

use lab_experiment::{Figure, VariantId};
use lab_stats::Estimate;

use super::assessment::{ALL, Assessment, Assessor, Plausibility, norm_outside};
use super::rank::Basis;

/// What some games say of a variant, at some tables.
struct Standing {
    assessment: Assessment,
    /// With intervals √2 times as wide, which is the margin of a difference between two variants.
    widened: Assessment,
    /// How far each figure that has an aim is beyond it, by table.
    misses: HashMap<(Option<usize>, Figure), Estimate>,
    /// Those misses as one distance.
    outside: f64,
    /// Whether a figure may look good only because a rare event has yet to happen.
    may_hide_event: bool,
}

impl Standing {
    fn new(assessor: &Assessor<'_>, variant: VariantId, tables: &[Option<usize>], basis: Basis) -> Option<Self> {
        let Basis { stages, confidence } = basis;
        let mut misses = Vec::new();
        let mut may_hide_event = false;
        for &table in tables {
            let Some(games) = assessor.games(variant, table, stages) else { continue };
            let own = assessor.misses(&games, confidence.across(tables.len()));
            misses.extend(own.into_iter().map(|(figure, miss)| ((table, figure), miss)));
            may_hide_event |= assessor.case.goal.named.iter().any(|it| assessor.may_hide_event(it, &games, confidence));
        }
        Some(Self {
            assessment: assessor.assess_over(variant, tables, stages, confidence)?,
            widened: assessor.assess_over(variant, tables, stages, confidence.with_precision_times(0.5))?,
            outside: norm_outside(misses.iter().map(|(_, miss)| miss)),
            misses: misses.into_iter().collect(),
            may_hide_event,
        })
    }

    /// Whether it passes a condition that `other` fails, by more than luck.
    fn passes_where_fails(&self, other: &Self, condition: impl Fn(&Assessment) -> Plausibility) -> bool {
        use Plausibility::{Likely, Refuted, Shown, Unlikely};
        let (own, others) = (condition(&self.assessment), condition(&other.assessment));
        !self.may_hide_event
            && (own == Shown && others == Refuted
                || own <= Likely && condition(&other.widened) == Refuted
                || condition(&self.widened) == Shown && others >= Unlikely)
    }

    /// Whether its figure is shown to be better. A figure that cannot be mended must not hide those that can, so it is
    /// enough that one which missed is shown to come nearer, and that all together do not move away.
    fn is_closer_than(&self, other: &Self) -> bool {
        let is_lower = |own: Estimate, others: Estimate| own.minus(others).high < 0.0;
        let mends = |(key, &missed): (_, &Estimate)| {
            missed.value > 0.0 && self.misses.get(key).is_some_and(|&own| is_lower(own, missed))
        };
        !self.may_hide_event
            && (is_lower(self.assessment.loss, other.assessment.loss)
                || self.outside < other.outside && other.misses.iter().any(mends))
    }
}

impl Assessor<'_> {
    /// Whether `a` is ahead, if the conditions settle that. They count before the goal's figure.
    fn by_conditions(&self, a: &Standing, b: &Standing) -> Option<bool> {
        let by = |condition: &dyn Fn(&Assessment) -> Plausibility| {
            let is_ahead = a.passes_where_fails(b, condition);
            (is_ahead || b.passes_where_fails(a, condition)).then_some(is_ahead)
        };
        by(&|assessment| assessment.required).or_else(|| by(&|assessment| self.feasibility(assessment)))
    }

    /// Whether the goal has an aim that is shown to be reached. Beyond that, a better figure gains nothing.
    fn reaches_aim(&self, standing: &Standing) -> bool {
        let goal = &self.case.goal;
        (goal.limit().is_some() || goal.prefer.is_some()) && standing.assessment.goal() == Plausibility::Shown
    }

    /// Whether `variant` is shown to serve the goal better than `other`, over the judged tables.
    pub(crate) fn is_better(&self, variant: VariantId, other: VariantId, basis: Basis) -> bool {
        let tables: Vec<_> = self.case.judged_tables().collect();
        let standing = |variant| Standing::new(self, variant, &tables, basis);
        let Some((a, b)) = standing(variant).zip(standing(other)) else { return false };
        let (own, others) = (a.assessment.preference, b.assessment.preference);
        self.by_conditions(&a, &b).unwrap_or_else(|| {
            let leaves_no_gain = self.reaches_aim(&b) && (self.case.goal.limit().is_some() || others < own);
            self.reaches_aim(&a) && own < others || !leaves_no_gain && a.is_closer_than(&b)
        })
    }

    /// Whether `variant` is shown to serve the goal worse than `other`, at one table.
    pub(crate) fn is_worse_at(&self, variant: VariantId, other: VariantId, table: Option<usize>, basis: Basis) -> bool {
        let Some(b) = Standing::new(self, other, &[table], basis) else { return false };
        let Some(a) = Standing::new(self, variant, &[table], basis) else {
            return self.games(variant, table, basis.stages).is_some_and(|games| games.too_often_unfinished());
        };
        // There the gap measures the agents too.
        let is_moot = a.assessment.no_verdict.is_some() && !self.case.judged_tables().any(|judged| judged == table);
        self.by_conditions(&b, &a).unwrap_or_else(|| !is_moot && !self.reaches_aim(&a) && b.is_closer_than(&a))
    }

    /// Whether all the games show `variant` to have a wider gap than `other`, and do not show it to be fair.
    pub(crate) fn is_less_fair(&self, variant: VariantId, other: VariantId) -> bool {
        let gap = |variant| self.fairness_gap(variant, ALL).filter(|_| self.guards_fairness());
        let gaps = gap(variant).zip(gap(other));
        gaps.is_some_and(|(own, others)| own.high > self.case.goal.tolerance && own.minus(others).low > 0.0)
    }
}
