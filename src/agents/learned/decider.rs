//! Makes one decision by a [`Policy`].
//!
//! The prior picks a few moves to try. The critic values the position that each leads to, as TD-Gammon did (Tesauro,
//! 1995), and the policy chooses among them. It has learned how far to trust that value, and the move's gain in score.

use lab_engine::{Fault, Observation, Stream, TriedMove};

use super::input::Input;
use super::input_builder::{InputBuilder, Viewpoint};
use super::network::{Activations, Candidate, Network};
use super::policy::{PlaySettings, Policy, Spreads};
use super::rows::Effects;
use super::softmax::{sample, uniform};

/// Fewer are tried where the prior is sure of itself.
const MOST_TRIED: f32 = 5.5;
/// A move that is this many spreads behind the best is as bad as any.
const FURTHEST_BEHIND: f32 = 8.0;

/// A decision with more than one legal move.
pub trait Decision {
    /// What the layout reads of it. `seed` is for a guess.
    fn observe(&mut self, seed: u64, observation: &mut Observation) -> Result<(), Fault>;
    /// Once it has been observed, tries the moves at these places among the legal ones.
    fn try_moves(&mut self, places: &[usize], seed: u64, tried: &mut Observation) -> Result<(), Fault>;
    fn may_have_secrets(&self) -> bool;
    /// The place of the move that a tree search finds, with the policy as its evaluator.
    fn search(&mut self, policy: &Policy, view: Viewpoint<'_>, luck: &mut Stream) -> Result<usize, Fault>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It explores, and tries even a move that it is sure of.
    Training,
    Play,
}

/// The position that a candidate led to.
#[derive(Default)]
pub struct Afterstate {
    pub input: Input,
    /// The critic's. `None` if the move could not be tried, or the position not be read.
    pub value: Option<f32>,
    pub lead: f32,
}

/// It keeps all that went into its last decision.
#[derive(Default)]
pub struct Decider {
    pub observation: Observation,
    pub input: Input,
    pub activations: Activations,
    /// None unless moves were tried.
    pub candidates: Vec<Candidate>,
    /// One for each candidate, and then some that are left over.
    pub afterstates: Vec<Afterstate>,
    /// For each legal move, whether it must do without it. It may be left empty.
    pub(crate) barred: Vec<bool>,
    builder: InputBuilder,
    tried: Observation,
    of_critic: Activations,
    places: Vec<usize>,
}

impl Decider {
    /// The index of its choice among the legal moves.
    pub fn play(
        &mut self,
        policy: &Policy,
        view: Viewpoint<'_>,
        decision: &mut (impl Decision + ?Sized),
        luck: &mut Stream,
    ) -> Result<usize, Fault> {
        if policy.style.simulations > 0 && !view.conditioning.has_bans && !self.barred.contains(&true) {
            decision.observe(luck.bits(), &mut self.observation)?;
            return decision.search(policy, view, luck);
        }
        let drawn = self.draw(policy, view, decision, Purpose::Play, luck)?;
        Ok(self.move_index(drawn))
    }

    /// The index of its choice among [`Decider::probabilities`].
    pub fn draw(
        &mut self,
        policy: &Policy,
        view: Viewpoint<'_>,
        decision: &mut (impl Decision + ?Sized),
        purpose: Purpose,
        luck: &mut Stream,
    ) -> Result<usize, Fault> {
        let min_p = if purpose == Purpose::Training { 0.0 } else { policy.style.min_p };
        self.evaluate_prior(&policy.actor, view, decision, luck.bits())?;
        if let Some(critic) = &policy.critic {
            self.pick_candidates(min_p, luck);
            if self.candidates.len() > 1 || purpose == Purpose::Training {
                self.places.clear();
                self.places.extend(self.candidates.iter().map(|candidate| self.input.move_index(candidate.choice)));
                decision.try_moves(&self.places, luck.bits(), &mut self.tried)?;
                if self.tried.0.is_empty() {
                    self.candidates.clear();
                }
                self.evaluate_afterstates(critic, view, policy.style.spreads);
            }
            policy.actor.forward_candidates(&self.candidates, &mut self.activations);
        }
        Ok(sample(self.probabilities(), min_p, luck))
    }

    /// Computes the prior and the value, and tries nothing.
    fn evaluate_prior(
        &mut self,
        actor: &Network,
        view: Viewpoint<'_>,
        decision: &mut (impl Decision + ?Sized),
        seed: u64,
    ) -> Result<(), Fault> {
        decision.observe(seed, &mut self.observation)?;
        self.builder.decision(view, &self.observation, &self.barred, &mut self.input);
        actor.forward(&self.input, &mut self.activations);
        self.candidates.clear();
        self.tried.0.clear();
        Ok(())
    }

    /// What its last decision cost, with the learning from it, in units of a nanosecond or two. It is counted and not timed, so
    /// that a budget of it gives the same player anywhere.
    pub fn work(&self, purpose: Purpose) -> f64 {
        let tried = &self.afterstates[..if self.tried.0.is_empty() { 0 } else { self.candidates.len() }];
        let entries = self.observation.0.len() + self.tried.0.len();
        let rows = self.input.size() + tried.iter().map(|after| after.input.size()).sum::<usize>();
        let learned = match tried.first() {
            _ if purpose == Purpose::Play => 0,
            Some(after) => 2 * after.input.size() + 200,
            None => self.input.size() + 100,
        };
        (2000 * (1 + tried.len()) + 20 * entries + 10 * rows + 20 * learned) as f64
    }

    /// Those of the candidates, or else of all the choices.
    pub fn probabilities(&self) -> &[f32] {
        if self.candidates.is_empty() { &self.activations.prior } else { &self.activations.policy }
    }

    /// The expected reward once this choice is made. It is the same for all, unless the critic has valued them.
    pub fn value_of(&self, drawn: usize) -> f32 {
        let by_critic = self.afterstates[..self.candidates.len()].get(drawn).and_then(|after| after.value);
        by_critic.unwrap_or(self.activations.value)
    }

    pub fn value(&self) -> f32 {
        self.probabilities().iter().enumerate().map(|(drawn, probability)| probability * self.value_of(drawn)).sum()
    }

    pub fn move_index(&self, drawn: usize) -> usize {
        self.input.move_index(self.candidates.get(drawn).map_or(drawn, |candidate| candidate.choice))
    }

    /// Systematic sampling, by a flattened prior. With the offsets, a softmax over the sample stands for one over all the
    /// moves (Bengio and Senécal, 2008).
    fn pick_candidates(&mut self, min_p: f32, luck: &mut Stream) {
        let prior = &self.activations.prior;
        let scale = MOST_TRIED / prior.iter().map(|probability| probability.sqrt()).sum::<f32>();
        let mut until_next = uniform(luck);
        for (choice, &probability) in prior.iter().enumerate() {
            let chance = (scale * probability.sqrt()).min(1.0);
            until_next -= chance;
            if until_next < 0.0 {
                until_next += 1.0;
                let offset = if min_p >= PlaySettings::MIN_P || chance == 1.0 { 0.0 } else { -libm::logf(chance) };
                self.candidates.push(Candidate { choice, offset, effects: Effects::default() });
            }
        }
    }

    /// Fills in the candidates' effects. One that could not be tried is taken to be as good as the best.
    fn evaluate_afterstates(&mut self, critic: &Network, view: Viewpoint<'_>, spreads: Spreads) {
        self.afterstates.resize_with(self.afterstates.len().max(self.candidates.len()), Afterstate::default);
        let (mut best_value, mut best_lead) = (f32::MIN, f32::MIN);
        for ((candidate, after), part) in self.candidates.iter_mut().zip(&mut self.afterstates).zip(self.tried.moves())
        {
            (after.value, after.lead) = (None, f32::NAN);
            let Some(TriedMove { share, moves_again, lead, position }) = TriedMove::read(part) else { continue };
            candidate.effects = Effects {
                value: 0.0,
                lead: 4.0 * spreads.squashed_lead(lead),
                result: share.map_or(0.0, |share| 4.0 * share - 2.0),
                ends: share.is_some().into(),
                moves_again: moves_again.into(),
            };
            after.lead = lead;
            best_lead = best_lead.max(lead);
            if !position.is_empty() {
                self.builder.afterstate(view, position, candidate.effects, &mut after.input);
                critic.forward(&after.input, &mut self.of_critic);
                after.value = Some(self.of_critic.value);
                best_value = best_value.max(self.of_critic.value);
            }
        }
        let behind = |own: f32, best: f32, spread: f32| {
            if own < best && spread > 0.0 { 2.0 * ((own - best) / spread).max(-FURTHEST_BEHIND) } else { 0.0 }
        };
        for (candidate, after) in self.candidates.iter_mut().zip(&self.afterstates) {
            candidate.effects.value = behind(after.value.unwrap_or(best_value), best_value, spreads.of_values);
            candidate.effects.lead = behind(after.lead, best_lead, spreads.of_leads);
        }
    }
}
