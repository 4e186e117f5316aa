//! The optimiser's loop, and its allocation of games by Thompson sampling (Thompson, 1933): each batch of a round
//! goes to the candidate that is best in one sample from the posterior.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;
use lab_engine::Stream;
use lab_experiment::{InitialDesign, Plan, Point, Question, Stage, VariantId};
use lab_sim::SeedKey;

use super::acquisition::{Acquisition, AcquisitionValue};
use super::budget::{RoundBudget, RoundSize};
use super::candidate::{Candidate, CandidateBuilder};
use super::constraint::SafetyFactor;
use super::evolution::EvolutionarySearch;
use super::gaussian_process::QueryPoint;
use super::refusals::Refusals;
use super::sensitivity;
use super::surrogate::{KernelCache, PosteriorSampler, ResponseValues, Surrogate, encode};
use crate::diagnostics::Diagnostics;
use crate::schedule::Schedule;
use crate::strategy::{Allocation, SearchContext, Strategy, StrategyStep};

/// The batches of a round take these in turn, so that both safe and simple variants get games.
const SAFETY_FACTORS: [f64; 4] = [1.2, 0.7, 1.6, 0.3];
/// No variant gets more than one in this many of a round's batches. Its rivals need games too, to be ruled out.
const CAP_DIVISOR: u64 = 3;
/// One batch in this many goes to a variant that `prefer` puts above every feasible one, even if it seems infeasible.
const EXPLORATION_PERIOD: u64 = 3;
/// A leader must have at least one in this many of the games of the most played variant.
const LEADER_GAMES_DIVISOR: u64 = 10;
/// A larger budget is called promising if some candidate meets the goal in enough of these posterior samples.
const FEASIBILITY_SAMPLES: usize = 40;
const FEWEST_FEASIBLE_SAMPLES: usize = 6;

pub(crate) struct Optimizer {
    opening: Arc<InitialDesign>,
    budget: RoundBudget,
    /// The games that each variant has been given.
    games: BTreeMap<VariantId, u64>,
    has_played_initial_design: bool,
    leader_count: usize,
    /// What a leader will get in confirmation, over all its line-ups.
    fresh_games: f64,
    stream: Stream,
    kernels: KernelCache,
    refusals: Refusals,
    /// The next evolutionary search starts from these.
    last_pool: Vec<Point>,
    /// The same for the other kind of round. Where the goal leaves fairness free, every second round looks only for
    /// variants that are no less fair than the unchanged rules.
    other_pool: Vec<Point>,
    keeps_fairness: bool,
    /// The first variant that was proposed in the last third of the rounds.
    first_late_variant: Option<VariantId>,
    diagnostics: Option<Diagnostics>,
}

impl Optimizer {
    pub fn new(plan: &Plan, question: &Question, schedule: &Schedule, opening: Arc<InitialDesign>) -> Self {
        let case = &plan.cases[question.case];
        let first = plan.variant(question.variants[0]);
        let baseline = opening.at_baseline(&first.point);
        let (budget, each) =
            RoundBudget::open(schedule.race_games, question.listed as u64, first.line_ups, opening.width());
        let mut refusals = Refusals::default();
        let refused = opening.refused.iter().filter(|refused| opening.at_baseline(&refused.point) == baseline);
        refused.for_each(|refused| refusals.note(refused.clone()));
        let fresh_games =
            Some(schedule.usual_confirmation()).filter(|&games| games > 0).unwrap_or(schedule.race_games / 10);
        Self {
            budget,
            games: question.variants.iter().map(|&id| (id, each)).collect(),
            has_played_initial_design: false,
            leader_count: schedule.leaders,
            fresh_games: (fresh_games.max(1) * first.line_ups) as f64,
            stream: SeedKey::of(&format!("{} optimize {}", case.seed, case.name)).chance(),
            kernels: KernelCache::new(),
            refusals,
            last_pool: Vec::new(),
            other_pool: Vec::new(),
            keeps_fairness: false,
            first_late_variant: None,
            diagnostics: None,
            opening,
        }
    }

    /// Brings these variants up to the games that they have been given.
    fn play(&self, variants: impl Iterator<Item = VariantId>) -> StrategyStep {
        let allocation = |id| Allocation { variants: vec![id], stage: Stage::Search, games: self.games[&id] };
        StrategyStep::Play(variants.map(allocation).collect())
    }

    /// The candidates for this round. Empty if no played variant may be recommended.
    fn pool(&mut self, search: &SearchContext<'_>, surrogate: &Surrogate, acquisition: &Acquisition) -> Vec<Candidate> {
        let variants = &search.question().variants;
        let opening = &*self.opening;
        let builder = CandidateBuilder::new(search, opening, surrogate);
        let allowed = variants.iter().filter(|&&id| search.plan.variant(id).is_allowed);
        let played: Vec<_> = allowed.filter_map(|&id| builder.build(search.point(id).clone(), Some(id))).collect();
        if played.is_empty() {
            return played;
        }
        let relevance = surrogate.relevance(&opening.dimensions);
        let mut evolution = EvolutionarySearch {
            builder: &builder,
            acquisition,
            refusals: &mut self.refusals,
            stream: &mut self.stream,
            relevance,
        };
        let pool = evolution.pool(played, std::mem::take(&mut self.last_pool));
        self.last_pool = pool.iter().map(|candidate| candidate.point.clone()).collect();
        pool
    }

    /// Gives each of the round's batches to a variant.
    fn allocate_round(
        &mut self,
        round: RoundSize,
        search: &mut SearchContext<'_>,
        surrogate: &Surrogate,
        acquisition: &Acquisition,
        pool: &[Candidate],
    ) -> StrategyStep {
        let sampler = posterior_over(pool, surrogate);
        let incumbent_preference = acquisition.best_feasible_preference(pool);
        let mut batches_of: BTreeMap<VariantId, u64> = BTreeMap::new();
        // Such a round measures by the unchanged rules, so they need games too.
        let yardstick = search.question().baseline.filter(|_| self.keeps_fairness);
        batches_of.extend(yardstick.map(|unchanged| (unchanged, 1)));
        for (batch, safety) in (u64::from(yardstick.is_some())..round.batches).zip(safety_factors()) {
            let sample = sampler.sample(&mut self.stream);
            let preference_to_beat = incumbent_preference.filter(|_| batch.is_multiple_of(EXPLORATION_PERIOD));
            let ranked = rank_in_sample(pool, &sample, acquisition, safety, preference_to_beat);
            let is_below_cap = |id| batches_of.get(&id).is_none_or(|&own| own * CAP_DIVISOR < round.batches);
            if let Some(id) = self.first_playable(&ranked, search, is_below_cap) {
                *batches_of.entry(id).or_default() += 1;
            }
        }
        for (&id, batches) in &batches_of {
            self.add_games(id, batches * round.games_per_batch);
        }
        self.play(batches_of.into_keys())
    }

    /// The first that can be played and is below the cap, or else the first that can be played.
    ///
    /// Each candidate that it looks at becomes a variant of the plan, so it looks no further than it must.
    fn first_playable(
        &mut self,
        ranked: &[&Candidate],
        search: &mut SearchContext<'_>,
        is_below_cap: impl Fn(VariantId) -> bool,
    ) -> Option<VariantId> {
        let mut first_capped = None;
        for id in ranked.iter().filter_map(|candidate| self.variant_of(candidate, search)) {
            if is_below_cap(id) {
                return Some(id);
            }
            first_capped.get_or_insert(id);
        }
        first_capped
    }

    fn add_games(&mut self, variant: VariantId, games: u64) {
        if !self.games.contains_key(&variant) && self.budget.is_in_last_third() {
            self.first_late_variant.get_or_insert(variant);
        }
        *self.games.entry(variant).or_default() += games;
    }

    /// `None` if it cannot be played.
    fn variant_of(&mut self, candidate: &Candidate, search: &mut SearchContext<'_>) -> Option<VariantId> {
        if candidate.variant.is_some() {
            return candidate.variant;
        }
        self.refusals.passes(&search.case().space, &candidate.point).then(|| search.propose(&candidate.point).ok())?
    }

    /// The best by the posterior mean, at each safety factor in turn, of those with enough games to bear it out.
    fn leaders<'p>(&self, acquisition: &Acquisition, pool: &'p [Candidate]) -> Vec<&'p Candidate> {
        let games = |candidate: &Candidate| candidate.variant.map_or(0, |id| self.games[&id]);
        let mut eligible: Vec<&Candidate> = pool.iter().filter(|candidate| games(candidate) > 0).collect();
        eligible.sort_by_key(|candidate| std::cmp::Reverse(games(candidate)));
        let well_played =
            eligible.partition_point(|candidate| games(candidate) * LEADER_GAMES_DIVISOR >= games(eligible[0]));
        eligible.truncate(well_played.max(2 * self.leader_count));
        let mut leaders = Vec::new();
        for safety in safety_factors().take(self.leader_count.min(eligible.len())) {
            let value = |&at: &usize| acquisition.evaluate(&eligible[at].predicted, eligible[at], safety);
            let best = (0..eligible.len()).min_by(|a, b| value(a).compare(&value(b)));
            leaders.extend(best.map(|at| eligible.remove(at)));
        }
        leaders
    }

    fn finish(
        &mut self,
        search: &SearchContext<'_>,
        surrogate: &Surrogate,
        acquisition: &Acquisition,
        pool: &[Candidate],
        no_less_fair: &[VariantId],
    ) -> StrategyStep {
        let leaders = self.leaders(acquisition, pool);
        let best = leaders[0];
        let baseline =
            encode(&self.opening.at_baseline(search.point(search.question().variants[0])), &self.opening.dimensions);
        let sampler = posterior_over(pool, surrogate);
        let has_feasible_candidate = |_: &usize| {
            sampler.sample(&mut self.stream).iter().zip(pool).any(|(values, it)| acquisition.is_met(values, it))
        };
        let is_promising = if acquisition.can_be_met() {
            (0..FEASIBILITY_SAMPLES).filter(has_feasible_candidate).count() >= FEWEST_FEASIBLE_SAMPLES
        } else {
            self.first_late_variant.is_some() && best.variant >= self.first_late_variant
        };
        self.diagnostics = Some(Diagnostics {
            influences: sensitivity::influences(
                surrogate,
                acquisition.goal_responses,
                &self.opening.dimensions,
                &[&best.input, &baseline],
            ),
            is_promising,
            ..self.refusal_diagnostics()
        });
        // The two kinds take the places in turn.
        let mut places = IndexSet::new();
        for (rank, leader) in leaders.iter().enumerate() {
            places.extend(leader.variant);
            places.extend(no_less_fair.get(rank).copied());
        }
        StrategyStep::Done { leaders: places.into_iter().take(self.leader_count).collect() }
    }

    fn switch_kind_of_round(&mut self) {
        self.keeps_fairness = !self.keeps_fairness;
        std::mem::swap(&mut self.last_pool, &mut self.other_pool);
    }

    /// `None` unless the goal leaves fairness free.
    fn keeping_fairness(&self, search: &SearchContext<'_>, surrogate: &Surrogate) -> Option<Acquisition> {
        let variant = search.question().baseline.filter(|_| search.assessor().guards_fairness())?;
        let input = encode(search.point(variant), &self.opening.dimensions);
        let unchanged = surrogate.predict(QueryPoint { input: &input, variant: Some(variant) });
        Acquisition::new(search, self.fresh_games).keeping_fairness(&unchanged)
    }

    fn refusal_diagnostics(&self) -> Diagnostics {
        let first_refusal = self.refusals.first_reason.clone();
        Diagnostics {
            influences: Vec::new(),
            is_promising: false,
            refused: self.refusals.count() as u64,
            first_refusal,
        }
    }
}

fn safety_factors() -> impl Iterator<Item = SafetyFactor> {
    SAFETY_FACTORS.map(SafetyFactor).into_iter().cycle()
}

fn posterior_over<'a>(pool: &[Candidate], surrogate: &'a Surrogate) -> PosteriorSampler<'a> {
    surrogate.sampler(&pool.iter().map(Candidate::query).collect::<Vec<_>>())
}

/// Best first, by the acquisition values in one posterior sample. Those that do not beat `preference_to_beat` go last.
fn rank_in_sample<'p>(
    pool: &'p [Candidate],
    sample: &[ResponseValues],
    acquisition: &Acquisition,
    safety: SafetyFactor,
    preference_to_beat: Option<f64>,
) -> Vec<&'p Candidate> {
    struct Sampled<'p> {
        candidate: &'p Candidate,
        goes_last: bool,
        value: AcquisitionValue,
    }
    let mut sampled = Vec::with_capacity(pool.len());
    for (candidate, values) in pool.iter().zip(sample) {
        let goes_last = preference_to_beat.is_some_and(|to_beat| candidate.traits.preference >= to_beat);
        sampled.push(Sampled { candidate, goes_last, value: acquisition.evaluate(values, candidate, safety) });
    }
    sampled.sort_by(|a, b| a.goes_last.cmp(&b.goes_last).then(a.value.compare(&b.value)));
    sampled.into_iter().map(|sampled| sampled.candidate).collect()
}

impl Strategy for Optimizer {
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep {
        if !std::mem::replace(&mut self.has_played_initial_design, true) {
            return self.play(self.games.keys().copied());
        }
        let acquisition = Acquisition::new(search, self.fresh_games);
        let has_choice = search.question().listed > 1;
        let responses = if has_choice { &acquisition.responses[..] } else { &[] };
        let surrogate = Surrogate::fit(responses, search, &self.opening.dimensions, &mut self.kernels);
        let shortlisted = |search: &SearchContext<'_>, count| StrategyStep::Done {
            leaders: search.assessor().shortlist(&search.question().variants, count),
        };
        if surrogate.processes.is_empty() {
            return shortlisted(search, self.leader_count);
        }
        let fair = self.keeping_fairness(search, &surrogate);
        let round = self.budget.next_round();
        let mut no_less_fair = Vec::new();
        if let Some(fair) = fair.as_ref().filter(|_| round.is_none()) {
            if !self.keeps_fairness {
                self.switch_kind_of_round();
            }
            let pool = self.pool(search, &surrogate, fair);
            no_less_fair.extend(self.leaders(fair, &pool).iter().filter_map(|leader| leader.variant));
            self.switch_kind_of_round();
        }
        let acquisition = fair.as_ref().filter(|_| self.keeps_fairness).unwrap_or(&acquisition);
        let pool = self.pool(search, &surrogate, acquisition);
        if pool.is_empty() {
            return shortlisted(search, self.leader_count);
        }
        let Some(round) = round else { return self.finish(search, &surrogate, acquisition, &pool, &no_less_fair) };
        let step = self.allocate_round(round, search, &surrogate, acquisition, &pool);
        if fair.is_some() {
            self.switch_kind_of_round();
        }
        step
    }

    fn diagnostics(&self) -> Option<Diagnostics> {
        Some(self.diagnostics.clone().unwrap_or_else(|| self.refusal_diagnostics()))
    }
}
