//! The conclusion on one question.

use serde::{Deserialize, Serialize};

use super::standing::{ALL, FRESH, SEARCH, Standing, Support, by_value};
use super::{Evidence, Judge, finalists, fresh_trial};
use crate::experiment::{Objective, Plan, Question, Stage, VariantId};
use crate::stats::Confidence;

/// A verdict that this many times the games would not settle is too close to call.
const MOST_TIMES_THE_GAMES: f64 = 10_000.0;

/// Whether the recommended variant meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Met,
    Undecided,
    NotMet,
    /// No variant has the goal's figure, or too many games went unfinished.
    CannotJudge,
}

/// How the recommendation fares at a robustness table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Survival {
    Survives,
    Undecided,
    Fails,
    CannotApply(String),
}

impl Survival {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Survives => "survives",
            Self::Undecided => "undecided",
            Self::Fails => "fails",
            Self::CannotApply(_) => "cannot apply",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RobustnessCheck {
    pub name: String,
    pub survival: Survival,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub case: usize,
    pub label: String,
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
    pub status: Status,
    /// About how many games in all, for each variant and line-up, would settle an undecided status.
    pub games_to_decide: Option<u64>,
    pub robustness: Vec<RobustnessCheck>,
}

impl Answer {
    pub(super) fn new(evidence: &Evidence, plan: &Plan, question: &Question, leaders: &[VariantId]) -> Self {
        let judge = Judge::new(plan, question.case, evidence);
        let everyone = finalists(question, leaders);
        let has_choice = question.variants.len() > 1;
        let confirmed = has_choice && evidence.observed.contains_key(&fresh_trial(leaders[0], None));
        let among_finalists = Confidence::SINGLE.across(everyone.len());
        // Without fresh games, only intervals that hold for every variant allow for picking the luckiest.
        let among_all = Confidence::SINGLE.across(question.variants.len());
        let (stages, confidence) = if confirmed { (FRESH, among_finalists) } else { (SEARCH, among_all) };
        let reported = |variant| judge.standing(variant, stages, confidence);

        let ranked = rank(&judge, &everyone, among_finalists, reported);
        let best = ranked.first().copied().and_then(reported);
        let recommended = best.filter(|best| best.required != Support::Refuted);
        let status = match best.map(|best| best.goal()) {
            None => Status::CannotJudge,
            Some(Support::Shown) => Status::Met,
            Some(Support::Refuted) => Status::NotMet,
            Some(_) => Status::Undecided,
        };
        let games_to_decide = best.filter(|_| status == Status::Undecided).and_then(|best| {
            let decided = |times: &f64| {
                let sharper = judge.standing(best.variant, stages, confidence.with_games_times(*times));
                sharper.is_some_and(|standing| matches!(standing.goal(), Support::Shown | Support::Refuted))
            };
            let steps = std::iter::successors(Some(1.25), |times| Some(times * 1.25));
            let times = steps.take_while(|&times| times <= MOST_TIMES_THE_GAMES).find(decided)?;
            let played = evidence.pooled(best.variant, None, stages)?.tally.games / plan.variant(best.variant).line_ups;
            Some((played as f64 * times).ceil() as u64)
        });

        let is_listed = |variant: &VariantId| leaders.contains(variant) || Some(variant) == ranked.first();
        let unranked = everyone.iter().filter(|variant| !ranked.contains(variant));
        let (mut finalists, behind): (Vec<_>, Vec<_>) = ranked.iter().chain(unranked).copied().partition(is_listed);
        finalists.extend(behind);
        let check = |best: Standing, table: usize| RobustnessCheck {
            name: judge.case.robustness[table].name.clone(),
            survival: survival(&judge, best.variant, &finalists, table, among_finalists),
        };
        let tables = 0..judge.case.robustness.len();
        Self {
            confirmed,
            recommended: recommended.map(|best| best.variant),
            tied: recommended.map_or(Vec::new(), |best| tied(&judge, question, &finalists, best, reported)),
            status,
            games_to_decide,
            robustness: recommended.map_or(Vec::new(), |best| tables.map(|table| check(best, table)).collect()),
            finalists,
            ..Self::unfinished(plan, question)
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
            label: question.label.clone(),
            players: plan.variant(question.variants[0]).players,
            line_ups: plan.variant(question.variants[0]).line_ups,
            agents: agents.collect::<indexmap::IndexSet<_>>().into_iter().cloned().collect(),
            variants: question.variants.clone(),
            baseline: question.baseline,
            finalists: Vec::new(),
            confirmed: false,
            recommended: None,
            tied: Vec::new(),
            status: Status::CannotJudge,
            games_to_decide: None,
            robustness: Vec::new(),
        }
    }
}

/// The finalists that can be judged, best first on all games played.
///
/// One counts as passing `require` or as fair only when the figures to be reported show it.
fn rank(
    judge: &Judge<'_>,
    finalists: &[VariantId],
    confidence: Confidence,
    reported: impl Fn(VariantId) -> Option<Standing>,
) -> Vec<VariantId> {
    let graded = finalists.iter().filter_map(|&variant| {
        let (pooled, reported) = (judge.standing(variant, ALL, confidence)?, reported(variant)?);
        let admission = match judge.admission(&reported) {
            settled @ (Support::Shown | Support::Refuted) => settled,
            _ => judge.admission(&pooled).max(Support::Likely),
        };
        let preference = if admission <= Support::Likely { pooled.preference } else { 0.0 };
        Some(((pooled.tables_missed, reported.required == Support::Refuted, admission), preference, pooled))
    });
    let mut graded: Vec<_> = graded.collect();
    graded.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(by_value(&a.2, &b.2)));
    graded.into_iter().map(|(_, _, standing)| standing.variant).collect()
}

/// A variant is worse only when its interval lies wholly beyond the recommended one's, with intervals
/// that hold for all the finalists (fresh games) or for all the variants (search games) at once.
fn tied(
    judge: &Judge<'_>,
    question: &Question,
    finalists: &[VariantId],
    best: Standing,
    reported: impl Fn(VariantId) -> Option<Standing>,
) -> Vec<VariantId> {
    let searched = |variant| judge.standing(variant, SEARCH, Confidence::SINGLE.across(question.variants.len()));
    let bar = searched(best.variant).map_or(best.loss.high, |search| search.loss.high.min(best.loss.high));
    let close = |other: &Standing| {
        other.loss.low <= bar && judge.admission(other) <= judge.admission(&best).max(Support::Unlikely)
    };
    let mut others: Vec<_> = (question.variants.iter().filter(|variant| !finalists.contains(variant)))
        .filter_map(|&variant| searched(variant).filter(close))
        .collect();
    others.sort_by(by_value);
    let holds_up =
        |&variant: &VariantId| [reported(variant), searched(variant)].iter().all(|s| s.as_ref().is_some_and(close));
    let rivals = finalists.iter().copied().filter(|&variant| variant != best.variant).filter(holds_up);
    rivals.chain(others.iter().map(|other| other.variant)).collect()
}

/// With a tolerance, the recommendation survives by staying within it. With none, by no finalist being
/// shown to be better.
fn survival(
    judge: &Judge<'_>,
    best: VariantId,
    finalists: &[VariantId],
    table: usize,
    confidence: Confidence,
) -> Survival {
    if let Some(reason) = judge.evidence.inapplicable.get(&(best, table)) {
        return Survival::CannotApply(reason.clone());
    }
    let observed = |variant| judge.evidence.pooled(variant, Some(table), &[Stage::Robustness]);
    let standing = |variant| judge.standing_at(variant, &observed(variant)?, confidence);
    let Some(own) = standing(best) else {
        return match observed(best) {
            Some(at) if at.too_often_unfinished() => Survival::Fails,
            _ => Survival::CannotApply("the goal's figure does not exist at this table".to_owned()),
        };
    };
    let goal = &judge.case.goal;
    let has_tolerance =
        goal.is_about_seats() || goal.prefer.is_some() || matches!(goal.objective, Objective::Target(_));
    let beats = |rival: Standing| rival.required != Support::Refuted && rival.loss.high < own.loss.low;
    match own.goal() {
        _ if !has_tolerance && finalists.iter().filter_map(|&rival| standing(rival)).any(beats) => Survival::Fails,
        Support::Shown => Survival::Survives,
        Support::Refuted => Survival::Fails,
        Support::Likely | Support::Unlikely => Survival::Undecided,
    }
}
