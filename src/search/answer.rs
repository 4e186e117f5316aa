//! The conclusion on one question.

use lab_agents::learned::MOST_TRAININGS;
use lab_experiment::{Plan, Question, VariantId};
use lab_run::{Evidence, NoVerdict};
use lab_stats::Confidence;
use lab_text::language::tr;
use serde::{Deserialize, Serialize};

use super::advice::{Contest, ENDLESS, Objection, PassedOver};
use super::assessment::{Assessment, Assessor, Plausibility, SEARCH};
use super::diagnostics::Diagnostics;
use super::rank::{Basis, tied};

/// A verdict that this many games would not settle is too close to call.
const MOST_GAMES: f64 = 1e9;
/// An estimate tells nothing of the games needed while its margin is this many times the tolerance.
const VAGUE: f64 = 2.0;
/// The games that would settle it are sought in steps of this ratio.
const GROWTH: f64 = 1.1;
/// A gain that this many times the games would not show is most likely luck.
const MOST_TIMES: f64 = 10.0;
/// Endless games leave an interval narrower than this, unless trainings differ.
const NO_WIDTH: f64 = 1e-4;

/// Whether the recommended variant meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Met,
    Undecided,
    NotMet,
    /// No variant has the goal's figure, too many games went unfinished, or there can be no verdict.
    CannotJudge,
}

/// How the recommendation fares at a robustness table.
#[derive(Clone, Debug, PartialEq)]
pub enum Survival {
    Survives,
    Undecided,
    Fails,
    CannotApply(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RobustnessCheck {
    pub name: String,
    pub survival: Survival,
}

/// The manifest stores it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disagreement {
    /// How many times the trainings, and the games, would settle it. `None` if no practical number would.
    pub times_to_decide: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub case: usize,
    pub players: usize,
    pub line_ups: u64,
    pub agents: Vec<String>,
    pub variants: Vec<VariantId>,
    pub baseline: Option<VariantId>,
    /// The leaders, best first, then the baseline.
    pub finalists: Vec<VariantId>,
    /// Whether the reported figures come from confirmation games.
    pub confirmed: bool,
    pub recommended: Option<VariantId>,
    /// The other variants that are not shown to be worse: finalists first, then the rest, best first.
    pub tied: Vec<VariantId>,
    /// The leaders that may not be advised, best first.
    pub passed_over: Vec<PassedOver>,
    /// Those that may, but are shown to be less fair than the unchanged rules.
    pub less_fair: Vec<VariantId>,
    /// With no change advised, about how many fresh games on each line-up would show the best leader's gain, if it is real.
    pub games_to_show_gain: Option<u64>,
    pub status: Status,
    /// Why the games cannot say whether it is fair, at the recommended variant or else the first.
    pub no_verdict: Option<NoVerdict>,
    /// About how many games in all, for each variant and line-up, would settle an undecided status.
    pub games_to_decide: Option<u64>,
    /// Set if the status is undecided because the trained players differ, which more games would not mend.
    pub disagreement: Option<Disagreement>,
    pub robustness: Vec<RobustnessCheck>,
    pub diagnostics: Option<Diagnostics>,
    /// What it was worked out from.
    pub(crate) leaders: Vec<VariantId>,
    pub(crate) advised: Option<VariantId>,
}

impl Answer {
    /// `advised` is the change to recommend, if there is one.
    pub(crate) fn new(
        evidence: &Evidence,
        plan: &Plan,
        question: &Question,
        leaders: &[VariantId],
        advised: Option<VariantId>,
    ) -> Self {
        let contest = Contest::new(plan, evidence, question, leaders);
        let Contest { assessor, reported, confirmed, .. } = &contest;
        let (reported, confirmed) = (*reported, *confirmed);
        let among_finalists = Confidence::SINGLE.across(contest.finalists.len());
        let mut ranked = contest.ranked.clone();
        ranked.sort_by_key(|&variant| Some(variant) != advised);
        let finalists = listed(&ranked, &contest.finalists, leaders);
        let mut answer =
            Self { confirmed, finalists, leaders: leaders.to_vec(), advised, ..Self::unfinished(plan, question) };
        let first = advised.or(contest.incumbent).or(ranked.first().copied());
        let described = evidence.pooled(first.unwrap_or(question.variants[0]), None, SEARCH);
        answer.no_verdict = described.and_then(|observed| observed.why_no_verdict(plan.game.info()));
        let Some(best) = first.and_then(|first| reported.assess(assessor, first)) else { return answer };

        let is_beaten = |variant| {
            reported.assess(assessor, variant).is_some_and(|own| own.no_verdict == Some(NoVerdict::Beaten))
                || assessor.games(variant, None, reported.stages).is_some_and(|games| {
                    games.verdict(plan.game.info(), &assessor.case.goal, reported.confidence) == Err(NoVerdict::Beaten)
                })
        };
        if question.baseline.into_iter().chain([best.variant]).any(is_beaten) {
            answer.no_verdict.get_or_insert(NoVerdict::Beaten);
        }
        answer.status = match best.goal() {
            Plausibility::Shown => Status::Met,
            Plausibility::Refuted => Status::NotMet,
            _ if best.no_verdict.is_some() => Status::CannotJudge,
            Plausibility::Likely | Plausibility::Unlikely => Status::Undecided,
        };
        if answer.status == Status::Undecided {
            answer.games_to_decide = games_to_decide(assessor, plan, best.variant, reported);
            answer.disagreement = disagreement(assessor, best.variant, reported);
            answer.games_to_decide.take_if(|_| answer.disagreement.is_some());
        }
        if assessor.case.asks_for_a_picture() {
            return answer;
        }
        answer.note_objections(&contest, advised);
        if best.required != Plausibility::Refuted {
            answer.recommended = Some(best.variant);
            answer.tied = tied(assessor, question, &answer.finalists, &best, reported);
            for harmful in answer.passed_over.iter().filter(|it| it.harms_another_table()) {
                answer.tied.retain(|&variant| variant != harmful.variant);
            }
            for (index, table) in assessor.case.robustness.iter().enumerate() {
                let survival = survival(assessor, best.variant, &answer.finalists, index, among_finalists);
                answer.robustness.push(RobustnessCheck { name: table.name.clone(), survival });
            }
        }
        answer
    }

    /// The same answer, once a challenger has had its say on the evidence.
    #[must_use]
    pub fn reassessed(self, evidence: &Evidence, plan: &Plan) -> Self {
        let question = plan.question(plan.variant(self.variants[0]).question);
        Self { diagnostics: self.diagnostics, ..Self::new(evidence, plan, question, &self.leaders, self.advised) }
    }

    fn note_objections(&mut self, contest: &Contest<'_>, advised: Option<VariantId>) {
        for &variant in self.finalists.iter().filter(|&&variant| Some(variant) != self.baseline) {
            let objection = if Some(variant) == advised { None } else { contest.objection(variant) };
            self.less_fair.extend((objection.is_none() && contest.is_less_fair(variant)).then_some(variant));
            self.passed_over.extend(objection.map(|objection| PassedOver { variant, objection }));
        }
        let hopeful = self.passed_over.first().filter(|first| first.objection == Objection::NotBetter);
        if let Some(&PassedOver { variant, .. }) = hopeful.filter(|_| advised.is_none() && self.confirmed) {
            let played = contest.assessor.reported_games(variant, None).map_or(0, |games| games.tally.games);
            let times =
                multiples().take_while(|&times| times <= MOST_TIMES).find(|&it| contest.would_be_better(variant, it));
            self.games_to_show_gain = times.map(|times| ((played / self.line_ups) as f64 * times).ceil() as u64);
        }
    }

    /// The baseline, then the recommended variant if that is another. With neither, the best that there is.
    pub fn featured(&self) -> Vec<VariantId> {
        let mut featured: Vec<_> = self.baseline.into_iter().chain(self.recommended).collect();
        featured.dedup();
        featured.extend(self.finalists.first().filter(|_| featured.is_empty()));
        featured
    }

    /// The question alone, for a run that was interrupted.
    pub fn unfinished(plan: &Plan, question: &Question) -> Self {
        let agents = question.variants.iter().flat_map(|&id| plan.variant(id).agents.iter());
        Self {
            case: question.case,
            players: plan.variant(question.variants[0]).players,
            line_ups: plan.variant(question.variants[0]).line_ups,
            agents: agents.collect::<indexmap::IndexSet<_>>().into_iter().cloned().collect(),
            variants: question.variants.clone(),
            baseline: question.baseline,
            finalists: Vec::new(),
            confirmed: false,
            recommended: None,
            tied: Vec::new(),
            passed_over: Vec::new(),
            less_fair: Vec::new(),
            games_to_show_gain: None,
            status: Status::CannotJudge,
            no_verdict: None,
            games_to_decide: None,
            robustness: Vec::new(),
            diagnostics: None,
            disagreement: None,
            leaders: Vec::new(),
            advised: None,
        }
    }
}

/// The ranked finalists, then those that cannot be judged. A baseline that is no leader goes last, unless it won.
fn listed(ranked: &[VariantId], everyone: &[VariantId], leaders: &[VariantId]) -> Vec<VariantId> {
    let unranked = everyone.iter().filter(|variant| !ranked.contains(variant));
    let mut listed: Vec<VariantId> = ranked.iter().chain(unranked).copied().collect();
    listed.sort_by_key(|variant| !leaders.contains(variant) && Some(variant) != ranked.first());
    listed
}

fn multiples() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(GROWTH), |times| Some(times * GROWTH))
}

/// The games on each line-up that would narrow the intervals enough to settle the goal, if the estimates are right.
fn games_to_decide(assessor: &Assessor<'_>, plan: &Plan, variant: VariantId, reported: Basis) -> Option<u64> {
    let with = |times: f64| {
        Basis { confidence: reported.confidence.with_games_times(times), ..reported }.assess(assessor, variant)
    };
    let margin = |assessment: &Assessment| assessment.loss.high - assessment.loss.value;
    let tolerance = assessor.case.goal.limit().filter(|&limit| limit > 0.0);
    let vague_beside = tolerance.filter(|tolerance| with(1.0).is_some_and(|now| margin(&now) > VAGUE * tolerance));
    let is_enough = |assessment: Assessment| match vague_beside {
        // That decides any figure but one within half the tolerance of the limit.
        Some(tolerance) => margin(&assessment) <= tolerance / 2.0,
        None => matches!(assessment.goal(), Plausibility::Shown | Plausibility::Refuted),
    };
    let played = assessor.games(variant, None, reported.stages)?.tally.games / plan.variant(variant).line_ups;
    let mut practical = multiples().take_while(|&times| times * played.max(1) as f64 <= MOST_GAMES);
    let times = practical.find(|&times| with(times).is_some_and(is_enough))?;
    Some((played as f64 * times).ceil() as u64)
}

/// `None` unless the goal would stay open however many games these players played.
fn disagreement(assessor: &Assessor<'_>, variant: VariantId, reported: Basis) -> Option<Disagreement> {
    let trainings = assessor.games(variant, None, reported.stages)?.trainings.len() as u32;
    let with = |confidence| Basis { confidence, ..reported }.assess(assessor, variant);
    let is_decided = |own: Assessment| matches!(own.goal(), Plausibility::Shown | Plausibility::Refuted);
    let has_spread = |own: &Assessment| own.loss.high - own.loss.low > NO_WIDTH;
    with(reported.confidence.with_games_times(ENDLESS))
        .filter(|own| trainings > 1 && !is_decided(*own) && has_spread(own))?;
    let decides = |&times: &u32| with(reported.confidence.with_trainings_times(times as usize)).is_some_and(is_decided);
    Some(Disagreement { times_to_decide: (2..=MOST_TRAININGS / trainings).find(decides) })
}

/// With a tolerance, the recommendation survives by staying within it. With none, by no finalist being
/// shown to be better.
fn survival(
    assessor: &Assessor<'_>,
    best: VariantId,
    finalists: &[VariantId],
    table: usize,
    confidence: Confidence,
) -> Survival {
    if let Some(reason) = assessor.evidence.inapplicable.get(&(best, table)) {
        return Survival::CannotApply(reason.clone());
    }
    let observed = |variant| assessor.reported_games(variant, Some(table));
    let assessment = |variant| assessor.assess_at(variant, &observed(variant)?, confidence);
    let Some(own) = assessment(best) else {
        return match observed(best) {
            Some(at) if at.too_often_unfinished() => Survival::Fails,
            _ => Survival::CannotApply(tr!(
                "the goal's figure does not exist there",
                "その条件では目標の数値を測れません"
            )),
        };
    };
    let goal = &assessor.case.goal;
    let has_tolerance = goal.limit().is_some() || goal.prefer.is_some();
    let beats = |rival: Assessment| rival.required != Plausibility::Refuted && rival.loss.high < own.loss.low;
    match own.goal() {
        _ if !has_tolerance && finalists.iter().filter_map(|&rival| assessment(rival)).any(beats) => Survival::Fails,
        Plausibility::Shown => Survival::Survives,
        Plausibility::Refuted => Survival::Fails,
        _ if own.no_verdict.is_some() => Survival::CannotApply(tr!(
            "there is no verdict on fairness there",
            "その条件では公平かどうかを判定できません"
        )),
        Plausibility::Likely | Plausibility::Unlikely => Survival::Undecided,
    }
}
