//! What may be advised. One rule serves every method, and the runners-up too: a change must be shown to be better
//! than the unchanged rules, and at no table to be worse.

use lab_experiment::{Plan, Question, VariantId};
use lab_run::Evidence;
use lab_stats::Confidence;
use serde::{Deserialize, Serialize};

use super::assessment::{ALL, Assessor, FRESH, Plausibility, SEARCH, fresh_trial};
use super::rank::{Basis, ranked};

/// A gain is sought in the fresh games and in all the games, and each test gets half of the chance of error.
pub(crate) const TESTS_OF_A_GAIN: usize = 2;
/// With this much more precision, an interval has no width to speak of.
pub(crate) const ENDLESS: f64 = 1e12;

/// A leader that may not be advised. The manifest stores it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassedOver {
    pub variant: VariantId,
    pub objection: Objection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    /// It is shown to break `require`, or its games cannot be judged.
    Unfit,
    /// It is shown to be worse than the unchanged rules, at its own table.
    Worse,
    /// The same, at the robustness tables of these names.
    WorseAt(Vec<String>),
    NotBetter,
}

impl PassedOver {
    pub fn harms_another_table(&self) -> bool {
        matches!(self.objection, Objection::WorseAt(_))
    }
}

/// The leaders, then the baseline if it is not one of them.
pub(crate) fn finalists(question: &Question, leaders: &[VariantId]) -> Vec<VariantId> {
    leaders.iter().copied().chain(question.baseline.filter(|baseline| !leaders.contains(baseline))).collect()
}

/// One question's finalists, once they have played their fresh games.
pub(crate) struct Contest<'a> {
    pub assessor: Assessor<'a>,
    pub finalists: Vec<VariantId>,
    /// Those that can be judged, best first.
    pub ranked: Vec<VariantId>,
    /// The unchanged rules, unless the search rules them out or their games cannot be judged.
    pub incumbent: Option<VariantId>,
    /// Whether there are confirmation games.
    pub confirmed: bool,
    pub reported: Basis,
    /// With intervals that hold for every variant, and so allow for having picked the luckiest.
    all_games: Basis,
}

impl<'a> Contest<'a> {
    pub fn new(plan: &'a Plan, evidence: &'a Evidence, question: &Question, leaders: &[VariantId]) -> Self {
        let assessor = Assessor::new(plan, question.case, evidence);
        let finalists = finalists(question, leaders);
        let has_choice = question.variants.len() > 1;
        let confirmed = has_choice && evidence.observed.contains_key(&fresh_trial(leaders[0], None));
        let among_all = Confidence::SINGLE.across(question.variants.len());
        let reported = if confirmed {
            Basis { stages: FRESH, confidence: Confidence::SINGLE.across(finalists.len()) }
        } else {
            Basis { stages: SEARCH, confidence: among_all }
        };
        let mut eligible = finalists.clone();
        eligible.retain(|&id| plan.variant(id).is_allowed || !has_choice);
        let ranked = ranked(&assessor, &eligible, reported);
        let incumbent = question.baseline.filter(|baseline| ranked.contains(baseline));
        let all_games = Basis { stages: ALL, confidence: among_all };
        Self { assessor, finalists, ranked, incumbent, confirmed, reported, all_games }
    }

    /// The games on which two variants are compared at a table: fresh ones, if the run has them.
    pub fn fresh(&self, confidence: Confidence) -> Basis {
        if self.confirmed { Basis { stages: FRESH, confidence } } else { self.all_games }
    }

    /// How well the reported figures support that it meets the goal.
    pub fn support(&self, variant: VariantId) -> Plausibility {
        self.reported.assess(&self.assessor, variant).map_or(Plausibility::Refuted, |assessment| assessment.goal())
    }

    /// The best change that may be advised, unless the unchanged rules rank above it.
    pub fn best_change(&self) -> Option<VariantId> {
        let ahead = self.ranked.iter().copied().take_while(|&variant| Some(variant) != self.incumbent);
        let advisable: Vec<VariantId> = ahead.filter(|&variant| self.objection(variant).is_none()).collect();
        let first = *advisable.first()?;
        let least_support = self.support(first).min(Plausibility::Likely);
        let is_fairer = |&rival: &VariantId| self.support(rival) <= least_support && !self.is_less_fair(rival);
        Some(advisable.into_iter().find(is_fairer).filter(|_| self.is_less_fair(first)).unwrap_or(first))
    }

    /// Whether it is shown to be less fair than the unchanged rules.
    pub fn is_less_fair(&self, variant: VariantId) -> bool {
        self.incumbent.is_some_and(|unchanged| self.assessor.is_less_fair(variant, unchanged))
    }

    /// Why a finalist may not be advised, if it may not.
    pub fn objection(&self, variant: VariantId) -> Option<Objection> {
        self.objection_among(variant, self.finalists.len())
    }

    /// The same for a variant that was picked, on its fresh games, from this many.
    pub fn objection_among(&self, variant: VariantId, rivals: usize) -> Option<Objection> {
        let assessor = &self.assessor;
        let own = self.reported.assess(assessor, variant).filter(|_| assessor.is_allowed(variant));
        if own.is_none_or(|own| own.required == Plausibility::Refuted) {
            return Some(Objection::Unfit);
        }
        let unchanged = self.incumbent?;
        let fresh = self.fresh(self.reported.confidence);
        let is_worse_at = |table| assessor.is_worse_at(variant, unchanged, table, fresh);
        let tables = assessor.case.robustness.iter().enumerate();
        let harmed: Vec<_> = tables.filter(|&(at, _)| is_worse_at(Some(at))).map(|(_, it)| it.name.clone()).collect();
        if is_worse_at(None) {
            Some(Objection::Worse)
        } else if !harmed.is_empty() {
            Some(Objection::WorseAt(harmed))
        } else {
            (!self.is_better(variant, unchanged, rivals)).then_some(Objection::NotBetter)
        }
    }

    /// A large search can show a gain that the few fresh games cannot. They must then at least point the same way.
    fn is_better(&self, variant: VariantId, unchanged: VariantId, rivals: usize) -> bool {
        let is_shown = |basis| self.assessor.is_better(variant, unchanged, basis);
        let all_games = Basis { confidence: self.all_games.confidence.across(TESTS_OF_A_GAIN), ..self.all_games };
        let fresh = self.fresh(Confidence::SINGLE.across(rivals * TESTS_OF_A_GAIN));
        let needs_no_change = || {
            let goal = &self.assessor.case.goal;
            goal.limit().is_some() && self.support(unchanged) == Plausibility::Shown
        };
        let points_the_same_way = || {
            let at_face_value = fresh.confidence.with_precision_times(ENDLESS);
            let figures = [variant, unchanged].map(|it| self.assessor.assess(it, fresh.stages, at_face_value));
            let [Some(own), Some(others)] = figures else { return false };
            own.required < others.required || own.outside < others.outside || own.loss.value < others.loss.value
        };
        is_shown(fresh) || is_shown(all_games) && !needs_no_change() && points_the_same_way()
    }

    /// Whether `times` the fresh games would show a finalist to be better, if their estimates are right.
    pub fn would_be_better(&self, variant: VariantId, times: f64) -> bool {
        let confidence = Confidence::SINGLE.across(self.finalists.len() * TESTS_OF_A_GAIN).with_games_times(times);
        let basis = Basis { stages: FRESH, confidence };
        self.incumbent.is_some_and(|unchanged| self.assessor.is_better(variant, unchanged, basis))
    }
}
