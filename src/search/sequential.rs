//! `games = "auto"`: a group-sequential design. Each trial doubles its games while they could still change the answer.
//!
//! Its intervals hold at every look, so any rule for stopping keeps them honest. The rules here only save games.

use lab_engine::Unit;
use lab_experiment::{Figure, Objective, Plan, Question, Trial, VariantId};
use lab_run::{Evidence, Request};
use lab_stats::{Confidence, Estimate};

use super::advice::{Contest, TESTS_OF_A_GAIN};
use super::assessment::{Assessment, Assessor, FRESH, Plausibility, SEARCH, fresh_trial};
use super::rank::{Basis, ranked};
use super::schedule::Schedule;
use super::strategy::{Allocation, SearchContext, Strategy, StrategyStep};

/// The `grid` method, in which a variant stops once it is out of contention.
pub(crate) struct SequentialSearch {
    leaders: usize,
    /// Whether the answer gives these games' figures, and no fresh ones.
    is_reported: bool,
}

impl SequentialSearch {
    pub fn new(question: &Question, schedule: &Schedule) -> Self {
        Self { leaders: schedule.leaders, is_reported: question.variants.len() == 1 || schedule.fresh_games(None) == 0 }
    }
}

impl Strategy for SequentialSearch {
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep {
        let (question, assessor) = (search.question(), search.assessor());
        let family = if self.is_reported { question.variants.len() } else { 1 };
        let judge = Judge {
            assessor: &assessor,
            basis: Basis { stages: SEARCH, confidence: Confidence::SINGLE.across(family) },
        };
        let has_begun = search.evidence.reached(Trial::searched(question.variants[0])) > 0;
        let open = if has_begun {
            judge.undecided(&question.variants, question.baseline, self.is_reported)
        } else {
            question.variants.clone()
        };
        let allocation = |variant| {
            let Request { trial, games } = next_look(search.plan, search.evidence, Trial::searched(variant))?;
            Some(Allocation { variants: vec![variant], stage: trial.stage, games })
        };
        let allocations: Vec<Allocation> = open.into_iter().filter_map(allocation).collect();
        if !allocations.is_empty() {
            return StrategyStep::Play(allocations);
        }
        let contenders = judge.contenders(&question.variants).clamp(1, self.leaders);
        StrategyStep::Done { leaders: assessor.shortlist(&question.variants, contenders) }
    }
}

/// `None` at the ceiling, or if the trial's games are fixed.
fn next_look(plan: &Plan, evidence: &Evidence, trial: Trial) -> Option<Request> {
    let games = plan.case_of(trial.variant).looks(trial.stage)?.after(evidence.reached(trial))?;
    let applies = trial.robustness.is_none_or(|table| !evidence.inapplicable.contains_key(&(trial.variant, table)));
    applies.then_some(Request { trial, games })
}

/// The fresh games that a question needs next: first to choose among the finalists, and then to check the choice at
/// the other tables. `advised` is the choice, once it is made.
pub(crate) fn more_fresh_games(
    plan: &Plan,
    evidence: &Evidence,
    question: &Question,
    leaders: &[VariantId],
    advised: Option<VariantId>,
) -> Vec<Request> {
    let case = &plan.cases[question.case];
    if case.games.looks().is_none() {
        return Vec::new();
    }
    let contest = Contest::new(plan, evidence, question, leaders);
    let confidence = Confidence::SINGLE.across(contest.finalists.len());
    let judge = Judge { assessor: &contest.assessor, basis: Basis { stages: FRESH, confidence } };
    let look = |variant, table| next_look(plan, evidence, fresh_trial(variant, table));
    let rivals = advised.map_or(contest.finalists.clone(), |advised| vec![advised]);
    let mut requests = Vec::new();
    for variant in if contest.confirmed { judge.undecided(&rivals, contest.incumbent, true) } else { Vec::new() } {
        requests.extend(case.judged_tables().filter_map(|table| look(variant, table)));
    }
    let choice = || advised.or_else(|| contest.best_change()).or(contest.incumbent).or(contest.ranked.first().copied());
    if let Some(choice) = requests.is_empty().then(choice).flatten() {
        for table in case.tables().skip(case.judged_tables().count()) {
            let open = judge.undecided_at(choice, contest.incumbent.filter(|&unchanged| unchanged != choice), table);
            requests.extend(open.into_iter().filter_map(|variant| look(variant, table)));
        }
    }
    requests
}

/// Says what some games leave open.
struct Judge<'a> {
    assessor: &'a Assessor<'a>,
    basis: Basis,
}

fn is_open(assessment: &Assessment) -> bool {
    assessment.no_verdict.is_none() && matches!(assessment.goal(), Plausibility::Likely | Plausibility::Unlikely)
}

impl Judge<'_> {
    fn tolerance(&self) -> f64 {
        self.assessor.case.goal.tolerance
    }

    /// Whether the goal has something to meet, rather than only a figure to push or to show.
    fn has_aim(&self) -> bool {
        let goal = &self.assessor.case.goal;
        goal.limit().is_some() || goal.prefer.is_some()
    }

    fn reaches_aim(&self, assessment: &Assessment) -> bool {
        self.has_aim() && assessment.goal() == Plausibility::Shown
    }

    /// The difference in the goal's figure that is too small to matter. For an amount, the tolerance is a share of it.
    fn negligible(&self, assessment: &Assessment) -> f64 {
        match &self.assessor.case.goal.objective {
            Objective::Minimize(figure) | Objective::Maximize(figure) | Objective::Show(figure)
                if figure.unit(self.assessor.info()) == Unit::Amount =>
            {
                self.tolerance() * assessment.loss.value.abs()
            }
            _ => self.tolerance(),
        }
    }

    fn are_alike(&self, a: &Assessment, b: &Assessment) -> bool {
        a.loss.minus(b.loss).miss(0.0, 1.0).high <= self.negligible(a)
    }

    /// How many of them are not shown to be worse than the best.
    fn contenders(&self, variants: &[VariantId]) -> usize {
        let Some(&best) = ranked(self.assessor, variants, self.basis).first() else { return variants.len() };
        variants.iter().filter(|&&other| other == best || !self.assessor.is_better(best, other, self.basis)).count()
    }

    /// The variants that need more games, at the tables that they are judged at.
    fn undecided(&self, variants: &[VariantId], unchanged: Option<VariantId>, is_reported: bool) -> Vec<VariantId> {
        let Self { assessor, basis } = *self;
        if variants.len() == 1 || assessor.case.asks_for_a_picture() {
            return variants.iter().copied().filter(|&variant| self.lacks_its_own_answer(variant)).collect();
        }
        let allowed: Vec<VariantId> =
            variants.iter().copied().filter(|&variant| assessor.is_allowed(variant)).collect();
        let Some(best) = ranked(assessor, &allowed, basis).first().and_then(|&best| basis.assess(assessor, best))
        else {
            return Vec::new();
        };
        let others = || allowed.iter().filter(|&&it| it != best.variant).filter_map(|&it| basis.assess(assessor, it));
        let needs_no_change = |other: Assessment| Some(other.variant) == unchanged && self.reaches_aim(&other);
        if assessor.case.goal.prefer.is_none() && others().any(needs_no_change) {
            return Vec::new();
        }
        // A gain over the unchanged rules is held to the stricter test that advice must pass.
        let strict = Basis { confidence: basis.confidence.across(TESTS_OF_A_GAIN), ..basis };
        let is_in_contention = |other: &Assessment| {
            let is_unchanged = Some(other.variant) == unchanged;
            let is_worse =
                || assessor.is_better(best.variant, other.variant, if is_unchanged { strict } else { basis });
            if other.preference < best.preference && is_open(other) {
                true
            } else if self.reaches_aim(&best) {
                is_unchanged && !self.reaches_aim(other) && !is_worse()
            } else {
                (!self.are_alike(&best, other) || is_unchanged && is_open(other)) && !is_worse()
            }
        };
        let mut open: Vec<VariantId> = others().filter(is_in_contention).map(|other| other.variant).collect();
        if !open.is_empty() || is_reported && is_open(&best) {
            open.push(best.variant);
        }
        open
    }

    /// For a variant that is compared with no other.
    fn lacks_its_own_answer(&self, variant: VariantId) -> bool {
        let Some(own) = self.basis.assess(self.assessor, variant) else { return false };
        let goal = &self.assessor.case.goal;
        let is_vague = !self.has_aim() && own.loss.high - own.loss.low > self.negligible(&own);
        is_open(&own) || is_vague || goal.is_about_fairness() && self.has_unranked_agents(variant)
    }

    /// Whether two agents that stand next to each other are neither shown to differ, nor to be within the tolerance.
    fn has_unranked_agents(&self, variant: VariantId) -> bool {
        let Self { assessor, basis } = *self;
        let Some(games) = assessor.games(variant, None, basis.stages) else { return false };
        let win_rate = |name: &String| {
            games.estimate(&Figure::AgentWinRate(name.clone()), assessor.info(), &assessor.case.goal, basis.confidence)
        };
        let mut rates: Vec<Estimate> = games.agents.iter().filter_map(win_rate).collect();
        rates.sort_by(|a, b| a.value.total_cmp(&b.value));
        // One's wins are the other's losses, so their errors may add up in full.
        rates.windows(2).any(|pair| pair[0].high >= pair[1].low && pair[1].high - pair[0].low > self.tolerance())
    }

    /// Those of the two that need more games at a robustness table, to show whether the choice holds and does no harm.
    fn undecided_at(&self, choice: VariantId, unchanged: Option<VariantId>, table: Option<usize>) -> Vec<VariantId> {
        let Self { assessor, basis } = *self;
        let assess = |variant| assessor.assess_over(variant, &[table], basis.stages, basis.confidence);
        let Some(own) = assess(choice) else { return Vec::new() };
        let is_unsettled = |other: &Assessment| {
            let differs = |a, b| assessor.is_worse_at(a, b, table, basis);
            !self.reaches_aim(&own)
                && !self.are_alike(&own, other)
                && !differs(choice, other.variant)
                && !differs(other.variant, choice)
        };
        match unchanged.and_then(assess).filter(is_unsettled) {
            Some(other) => vec![choice, other.variant],
            None => Vec::from_iter(is_open(&own).then_some(choice)),
        }
    }
}
