//! Drops the changes that the advised list does not need, by backward elimination: each is undone in turn, and stays
//! undone unless fresh games of the shorter list show a loss.

use std::collections::HashSet;

use lab_experiment::{Dimension, Plan, Point, QuestionId, Trial, VariantId};
use lab_run::{Evidence, Request};
use lab_stats::Confidence;

use super::advice::Contest;
use super::assessment::{Plausibility, fresh_trial};
use super::diagnostics::Diagnostics;
use super::schedule::Schedule;

/// Whether a run could add a variant of this number to those that the plan lists.
pub fn may_be_proposed(plan: &Plan, variant: usize) -> bool {
    // A whole grid that has the baseline has every shorter list too.
    let has_gaps = plan.cases.iter().any(|case| case.search.sample.is_some())
        || plan.variants.iter().any(|variant| !variant.is_on_grid());
    let lists: u64 = Schedule::all(plan).iter().map(|schedule| schedule.shorter_lists).sum();
    let is_optimised = plan.cases.iter().any(|case| case.initial_design.is_some());
    variant.checked_sub(plan.variants.len()).is_some_and(|added| is_optimised || has_gaps && (added as u64) < lists)
}

/// The list of changes that one question would advise. Like a strategy, it asks for games rather than playing them.
pub(crate) struct Pruning {
    question: QuestionId,
    schedule: Schedule,
    /// The leader that it began with.
    pub whole: VariantId,
    pub shortest: VariantId,
    /// The settings that an optimiser has ranked, the strongest first.
    by_influence: Vec<String>,
    /// The changes that it has tried to do without.
    tried: HashSet<String>,
    /// The list whose games it has asked for.
    on_trial: Option<VariantId>,
    lists_left: u64,
}

impl Pruning {
    pub fn new(question: QuestionId, schedule: Schedule, leader: VariantId, diagnostics: Option<&Diagnostics>) -> Self {
        let influences = diagnostics.into_iter().flat_map(|diagnostics| &diagnostics.influences);
        Self {
            question,
            whole: leader,
            shortest: leader,
            by_influence: influences.map(|influence| influence.setting.clone()).collect(),
            tried: HashSet::new(),
            on_trial: None,
            lists_left: schedule.shorter_lists,
            schedule,
        }
    }

    /// The games of the next shorter list, or none once it is done.
    pub fn step(&mut self, plan: &mut Plan, evidence: &Evidence, leaders: &[VariantId]) -> Vec<Request> {
        if let Some(shorter) = self.on_trial.take()
            && self.does_as_well(&Contest::new(plan, evidence, plan.question(self.question), leaders), shorter)
        {
            self.shortest = shorter;
        }
        let known = plan.variants.len();
        for (change, point) in self.shorter_lists(plan) {
            self.tried.insert(change);
            let is_accepted = plan.case_of(self.whole).space.ensure_accepted(&point).is_ok();
            let proposed = is_accepted.then(|| plan.propose(self.question, &point).ok()).flatten();
            let Some(shorter) = proposed.filter(|&id| Some(id) != plan.question(self.question).baseline) else {
                continue;
            };
            self.lists_left -= u64::from(!leaders.contains(&shorter));
            self.on_trial = Some(shorter);
            let case = plan.case_of(shorter);
            let as_many =
                |table| evidence.reached(fresh_trial(self.whole, table)).max(self.schedule.fresh_games(table));
            let fresh = |table| Request { trial: fresh_trial(shorter, table), games: as_many(table) };
            // A new variant gets a row in the summary, and the tables of its seats and agents, like any other.
            let searched =
                |table| Request { trial: Trial::searched(shorter).at_table(table), games: self.schedule.each_variant };
            let unsearched = case.judged_tables().filter(|_| shorter.0 >= known);
            return case.tables().map(fresh).chain(unsearched.map(searched)).collect();
        }
        Vec::new()
    }

    /// Those that are still to be tried, each with the change that it lacks. The least likely to matter comes first.
    fn shorter_lists(&self, plan: &Plan) -> Vec<(String, Point)> {
        let longer = plan.variant(self.shortest);
        let space = &plan.case_of(self.shortest).space;
        if self.lists_left == 0 || longer.changes < 2 {
            return Vec::new();
        }
        let mut lists = Vec::new();
        for dimension in Dimension::all(space) {
            let steps = dimension.steps_back(longer.point.positions()[dimension.axis]).into_iter();
            let untried = steps.filter(|(change, _)| !self.tried.contains(change));
            lists.extend(untried.map(|(change, back)| (change, longer.point.with(dimension.axis, back))));
        }
        lists.retain(|(_, point)| (1..longer.changes).contains(&space.changes(point).len()));
        lists.sort_by_key(|(change, _)| std::cmp::Reverse(self.by_influence.iter().position(|it| it == change)));
        lists
    }

    fn does_as_well(&self, contest: &Contest<'_>, shorter: VariantId) -> bool {
        let assessor = &contest.assessor;
        let plan = assessor.plan;
        let confidence = Confidence::SINGLE.across(plan.variant(self.whole).changes);
        let is_worse_than = |longer, confidence| {
            assessor.case.tables().any(|table| assessor.is_worse_at(shorter, longer, table, contest.fresh(confidence)))
        };
        // Losses that are each too small to show must not add up. Half the margin then shows that this one adds to them.
        let is_worse = is_worse_than(self.shortest, confidence)
            || is_worse_than(self.whole, confidence)
                && is_worse_than(self.shortest, confidence.with_precision_times(4.0));
        let gives_up_the_goal = match contest.support(self.whole).min(contest.support(self.shortest)) {
            Plausibility::Shown => contest.support(shorter) >= Plausibility::Unlikely,
            Plausibility::Likely => contest.support(shorter) == Plausibility::Refuted,
            Plausibility::Unlikely | Plausibility::Refuted => false,
        };
        let gives_up_fairness = contest.is_less_fair(shorter)
            && !contest.is_less_fair(self.shortest)
            && assessor.is_less_fair(shorter, self.shortest);
        let preference = |variant| plan.variant(variant).goal_inputs.preference;
        let is_less_preferred = preference(shorter) > preference(self.shortest);
        // Its games had no part in picking it, so there is no luck to allow for.
        contest.objection_among(shorter, 1).is_none()
            && !(is_worse || gives_up_the_goal || gives_up_fairness || is_less_preferred)
    }
}
