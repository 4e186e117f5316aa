//! The strategy that learns how the settings move the figures, and plays where the answer may be.
//!
//! Each round it fits a model to all the games so far, scouts the model for promising points, and gives each lot of
//! games to the point that is best in one world drawn from the model (Thompson sampling). The model only proposes:
//! no figure of the answer comes from it.

mod algebra;
mod budget;
mod candidate;
mod demand;
mod influence;
mod kernel;
mod model;
mod readings;
mod refusals;
mod scout;
mod surrogate;
mod wish;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::budget::{Budget, Round};
use self::candidate::{Appraiser, Candidate};
use self::demand::Caution;
use self::model::{Kernels, Model, place_of};
use self::refusals::Refusals;
use self::scout::Scout;
use self::wish::{Merit, Wish};
use super::insight::Insight;
use super::schedule::Schedule;
use super::strategy::{Heat, Search, Step, Strategy};
use lab_engine::Stream;
use lab_experiment::{Opening, Plan, Point, Question, Stage, VariantId};
use lab_sim::SeedKey;

/// The lots of a round take these in turn, so that both safe and simple variants get games.
const CAUTIONS: [f64; 4] = [1.2, 0.7, 1.6, 0.3];
/// No variant gets more than one in this many of a round's lots. Its rivals need games too, to be ruled out.
const FAIR_SHARE: u64 = 3;
/// One lot in this many goes to a variant that is preferred to any that passes so far, even if it seems to miss.
const BOLD_SHARE: u64 = 3;
/// A leader must have at least one in this many of the games of the most played variant.
const TESTED: u64 = 10;
/// More games are said to promise something if the goal can be met in this many of the worlds that are drawn.
const WORLDS: usize = 40;
const HOPEFUL_WORLDS: usize = 6;

pub(crate) struct Optimizer {
    opening: Arc<Opening>,
    budget: Budget,
    /// The games that each variant has been given.
    games: BTreeMap<VariantId, u64>,
    has_opened: bool,
    leader_count: usize,
    /// What a leader will get in confirmation, over all its line-ups.
    fresh_games: f64,
    stream: Stream,
    kernels: Kernels,
    refusals: Refusals,
    /// The points of the last pool.
    prospects: Vec<Point>,
    /// The first variant that was proposed in the last third of the rounds.
    first_latecomer: Option<VariantId>,
    insight: Option<Insight>,
}

impl Optimizer {
    pub fn new(plan: &Plan, question: &Question, schedule: &Schedule, opening: Arc<Opening>) -> Self {
        let case = &plan.cases[question.case];
        let first = plan.variant(question.variants[0]);
        let home = opening.at_home(&first.point);
        let (budget, each) = Budget::open(schedule.race_games, question.listed as u64, first.line_ups, opening.width());
        let mut refusals = Refusals::default();
        let refused = opening.refused.iter().filter(|refused| opening.at_home(&refused.point) == home);
        refused.for_each(|refused| refusals.note(refused.clone()));
        let fresh_games =
            Some(schedule.usual_confirmation()).filter(|&games| games > 0).unwrap_or(schedule.race_games / 10);
        Self {
            budget,
            games: question.variants.iter().map(|&id| (id, each)).collect(),
            has_opened: false,
            leader_count: schedule.leaders,
            fresh_games: (fresh_games.max(1) * first.line_ups) as f64,
            stream: SeedKey::of(&format!("{} optimize {}", case.seed, case.name)).chance(),
            kernels: Kernels::new(),
            refusals,
            prospects: Vec::new(),
            first_latecomer: None,
            insight: None,
            opening,
        }
    }

    /// Brings these variants up to the games that they have been given.
    fn heats(&self, variants: impl Iterator<Item = VariantId>) -> Step {
        let heat = |id| Heat { variants: vec![id], stage: Stage::Search, games: self.games[&id] };
        Step::Play(variants.map(heat).collect())
    }

    /// Empty if no played variant may be recommended.
    fn pool(&mut self, search: &Search<'_>, model: &Model, wish: &Wish) -> Vec<Candidate> {
        let variants = &search.question().variants;
        let opening = &*self.opening;
        let appraiser = Appraiser::new(search, opening, model);
        let allowed = variants.iter().filter(|&&id| search.plan.variant(id).is_allowed);
        let played: Vec<_> = allowed.filter_map(|&id| appraiser.appraise(search.point(id).clone(), Some(id))).collect();
        if played.is_empty() {
            return played;
        }
        let relevance = model.relevance(&opening.dimensions);
        let mut scout =
            Scout { appraiser: &appraiser, wish, refusals: &mut self.refusals, stream: &mut self.stream, relevance };
        let pool = scout.pool(played, std::mem::take(&mut self.prospects));
        self.prospects = pool.iter().map(|candidate| candidate.point.clone()).collect();
        pool
    }

    fn share_out(
        &mut self,
        round: Round,
        search: &mut Search<'_>,
        model: &Model,
        wish: &Wish,
        pool: &[Candidate],
    ) -> Step {
        let worlds = model.worlds(&pool.iter().map(Candidate::site).collect::<Vec<_>>());
        let mut lots: BTreeMap<VariantId, u64> = BTreeMap::new();
        let to_beat = wish.least_preference(pool);
        for (lot, caution) in (0..round.lots).zip(CAUTIONS.map(Caution).into_iter().cycle()) {
            let world = worlds.draw(&mut self.stream);
            let mut order: Vec<(&Candidate, Merit)> =
                pool.iter().zip(&world).map(|(it, figures)| (it, wish.merit(figures, it, caution))).collect();
            let bar = to_beat.filter(|_| lot.is_multiple_of(BOLD_SHARE));
            let is_tame = |candidate: &Candidate| bar.is_some_and(|bar| candidate.traits.preference >= bar);
            order.sort_by(|(a, of_a), (b, of_b)| is_tame(a).cmp(&is_tame(b)).then(of_a.order(of_b)));
            let mut playable = order.iter().filter_map(|(candidate, _)| self.variant_of(candidate, search));
            let has_room = |id: &VariantId| lots.get(id).is_none_or(|&own| own * FAIR_SHARE < round.lots);
            let best = playable.next();
            if let Some(winner) = best.filter(has_room).or_else(|| playable.find(has_room)).or(best) {
                *lots.entry(winner).or_default() += 1;
            }
        }
        for (&id, lots) in &lots {
            if !self.games.contains_key(&id) && self.budget.is_in_last_third() {
                self.first_latecomer.get_or_insert(id);
            }
            *self.games.entry(id).or_default() += lots * round.games_each;
        }
        self.heats(lots.into_keys())
    }

    /// `None` if it cannot be played.
    fn variant_of(&mut self, candidate: &Candidate, search: &mut Search<'_>) -> Option<VariantId> {
        if candidate.variant.is_some() {
            return candidate.variant;
        }
        self.refusals.passes(&search.case().space, &candidate.point).then(|| search.propose(&candidate.point).ok())?
    }

    /// The best by the model, at one caution after another, of those that have been played enough to bear it out.
    fn leaders<'p>(&self, wish: &Wish, pool: &'p [Candidate]) -> Vec<&'p Candidate> {
        let games = |candidate: &Candidate| candidate.variant.map_or(0, |id| self.games[&id]);
        let mut field: Vec<&Candidate> = pool.iter().filter(|candidate| games(candidate) > 0).collect();
        field.sort_by_key(|candidate| std::cmp::Reverse(games(candidate)));
        let tested = field.partition_point(|candidate| games(candidate) * TESTED >= games(field[0]));
        field.truncate(tested.max(2 * self.leader_count));
        let mut leaders = Vec::new();
        for caution in CAUTIONS.map(Caution).into_iter().cycle().take(self.leader_count.min(field.len())) {
            let merit = |&at: &usize| wish.merit(&field[at].figures, field[at], caution);
            let best = (0..field.len()).min_by(|a, b| merit(a).order(&merit(b)));
            leaders.extend(best.map(|at| field.remove(at)));
        }
        leaders
    }

    fn finish(&mut self, search: &Search<'_>, model: &Model, wish: &Wish, pool: &[Candidate]) -> Step {
        let leaders = self.leaders(wish, pool);
        let best = leaders[0];
        let home =
            place_of(&self.opening.at_home(search.point(search.question().variants[0])), &self.opening.dimensions);
        let worlds = model.worlds(&pool.iter().map(Candidate::site).collect::<Vec<_>>());
        let has_answer =
            |_: &usize| worlds.draw(&mut self.stream).iter().zip(pool).any(|(figures, it)| wish.is_met(figures, it));
        let is_promising = if wish.can_be_met() {
            (0..WORLDS).filter(has_answer).count() >= HOPEFUL_WORLDS
        } else {
            self.first_latecomer.is_some() && best.variant >= self.first_latecomer
        };
        self.insight = Some(Insight {
            influences: influence::influences(model, &self.opening.dimensions, &[&best.place, &home]),
            is_promising,
            ..self.bare_insight()
        });
        Step::Done { leaders: leaders.iter().filter_map(|leader| leader.variant).collect() }
    }

    fn bare_insight(&self) -> Insight {
        let first_refusal = self.refusals.first_reason.clone();
        Insight { influences: Vec::new(), is_promising: false, refused: self.refusals.count() as u64, first_refusal }
    }
}

impl Strategy for Optimizer {
    fn step(&mut self, search: &mut Search<'_>) -> Step {
        if !std::mem::replace(&mut self.has_opened, true) {
            return self.heats(self.games.keys().copied());
        }
        let wish = Wish::new(search, self.fresh_games);
        let has_choice = search.question().listed > 1;
        let gauges = if has_choice { &wish.gauges[..] } else { &[] };
        let model = Model::fit(gauges, search, &self.opening.dimensions, &mut self.kernels);
        let pool = if model.surrogates.is_empty() { Vec::new() } else { self.pool(search, &model, &wish) };
        if pool.is_empty() {
            return Step::Done { leaders: search.judge().shortlist(&search.question().variants, self.leader_count) };
        }
        match self.budget.next_round() {
            Some(round) => self.share_out(round, search, &model, &wish, &pool),
            None => self.finish(search, &model, &wish, &pool),
        }
    }

    fn insight(&self) -> Option<Insight> {
        Some(self.insight.clone().unwrap_or_else(|| self.bare_insight()))
    }
}
