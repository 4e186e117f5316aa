//! Which variants most deserve more games.

use indexmap::IndexSet;
use lab_experiment::VariantId;
use lab_stats::Confidence;

use super::assessment::{Assessment, Assessor, Plausibility, SEARCH, by_value};

/// What puts a variant behind the others whatever its figure. The least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Infeasibility {
    /// A worst case over fewer tables is an easier test.
    tables_missed: usize,
    fails_require: bool,
}

impl Infeasibility {
    fn of(assessment: &Assessment) -> Self {
        Self { tables_missed: assessment.tables_missed, fails_require: assessment.required == Plausibility::Refuted }
    }
}

impl Assessor<'_> {
    /// The `keep` of `variants` that most deserve more games.
    ///
    /// A strict cut at a threshold would drop the best borderline variants, and a loose one would keep
    /// only those. So it picks in turn the best that are shown to pass, likely to, and not ruled out.
    pub fn shortlist(&self, variants: &[VariantId], keep: usize) -> Vec<VariantId> {
        let allowed: Vec<VariantId> = variants.iter().copied().filter(|&id| self.is_allowed(id)).collect();
        let variants = if allowed.is_empty() { variants } else { &allowed };
        let mut assessments: Vec<Assessment> =
            variants.iter().filter_map(|&id| self.assess(id, SEARCH, Confidence::SINGLE)).collect();
        assessments.sort_by(|a, b| Infeasibility::of(a).cmp(&Infeasibility::of(b)).then(by_value(a, b)));
        // Those that cannot be judged come last.
        let everyone: Vec<VariantId> =
            assessments.iter().map(|assessment| assessment.variant).chain(variants.iter().copied()).collect();
        assessments.sort_by(|a, b| {
            Infeasibility::of(a).cmp(&Infeasibility::of(b)).then(a.preference.total_cmp(&b.preference))
        });

        let mut queues = [
            self.no_less_fair(&assessments).into_iter(),
            self.feasible(&assessments, Plausibility::Shown).into_iter(),
            self.feasible(&assessments, Plausibility::Likely).into_iter(),
            self.feasible(&assessments, Plausibility::Unlikely).into_iter(),
            everyone.into_iter(),
        ];
        let mut kept = IndexSet::new();
        while kept.len() < keep.min(variants.len()) {
            for queue in &mut queues {
                let next = queue.find(|variant| !kept.contains(variant));
                kept.extend(next);
            }
        }
        kept.into_iter().take(keep).collect()
    }

    /// If some of the sorted `assessments` that meet the goal look less fair than the unchanged rules, the rest that do.
    fn no_less_fair(&self, assessments: &[Assessment]) -> Vec<VariantId> {
        let any = assessments.first().filter(|_| self.guards_fairness());
        let unchanged = any.and_then(|any| self.plan.question(self.plan.variant(any.variant).question).baseline);
        let Some(before) = unchanged.and_then(|id| self.fairness_gap(id, SEARCH)) else { return Vec::new() };
        let widest = before.value.max(self.case.goal.tolerance);
        let meeting = assessments.iter().filter(|it| it.goal() <= Plausibility::Likely).map(|it| it.variant);
        let (less_fair, rest): (Vec<_>, Vec<_>) =
            meeting.partition(|&id| self.fairness_gap(id, SEARCH).is_some_and(|gap| gap.low > widest));
        if less_fair.is_empty() { Vec::new() } else { rest }
    }

    /// Those of the sorted `assessments` whose feasibility is at least this plausible.
    fn feasible(&self, assessments: &[Assessment], least: Plausibility) -> Vec<VariantId> {
        let fewest_missed = assessments.first().map_or(0, |assessment| assessment.tables_missed);
        let passes = |assessment: &&Assessment| {
            assessment.tables_missed == fewest_missed && self.feasibility(assessment) <= least
        };
        assessments.iter().filter(passes).map(|assessment| assessment.variant).collect()
    }
}
