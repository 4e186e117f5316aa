//! What the two networks are trained for.
//!
//! The actor's objective is that of proximal policy optimisation (Schulman and others, 2017): the clipped surrogate, less a
//! squared error of the value, plus an entropy bonus. Where moves are tried, that trains the policy, and the prior learns
//! to foresee it (Anthony and others, 2017). The critic's is a squared error alone.

use lab_agents::learned::Network;

use super::experience::{Experience, Transition};
use super::minibatch::{Objective, Scratch};

/// A transition gives the policy no gradient once its probability ratio is this far from 1, in the way that it favours.
const CLIP_RANGE: f32 = 0.2;
/// Bounds the gradient of a bad choice that has become likelier, which clipping leaves alone.
const MAX_RATIO: f32 = 2.0;
const VALUE_COEFFICIENT: f32 = 2.0;
const PRIOR_COEFFICIENT: f32 = 2.0;
/// Makes its errors about 1 in size, as the optimiser expects.
const CRITIC_COEFFICIENT: f32 = 8.0;

pub(crate) struct Ppo {
    /// The weight of the policy's entropy.
    entropy_bonus: f32,
    /// Makes the advantages about 1 in size.
    advantage_scale: f32,
}

pub(crate) struct AfterstateValues;

impl Ppo {
    pub fn new(experience: &[Experience], entropy_bonus: f32) -> Self {
        let advantages = || experience.iter().flat_map(|played| &played.transitions).map(|it| f64::from(it.advantage));
        let mean_square =
            advantages().map(|advantage| advantage * advantage).sum::<f64>() / advantages().count().max(1) as f64;
        Self { entropy_bonus, advantage_scale: 1.0 / (mean_square.sqrt() as f32 + 0.01) }
    }

    /// The derivative by each logit of the clipped surrogate objective and the entropy bonus.
    fn policy_gradient(&self, transition: &Transition, policy: &[f32], slopes: &mut Vec<f32>) {
        let ratio = policy[transition.choice] / transition.old_probability;
        let advantage = transition.advantage * self.advantage_scale;
        let is_clipped = if advantage > 0.0 { ratio > 1.0 + CLIP_RANGE } else { ratio < 1.0 - CLIP_RANGE };
        let surrogate = if is_clipped { 0.0 } else { advantage * ratio.min(MAX_RATIO) };

        // A candidate's probability stands for that of the untried moves that are like it too.
        let offset = |choice: usize| transition.candidates.get(choice).map_or(0.0, |candidate| candidate.offset);
        slopes.clear();
        slopes.extend(policy.iter().enumerate().map(|(choice, &probability)| libm::logf(probability) - offset(choice)));
        let entropy: f32 = -policy.iter().zip(&*slopes).map(|(probability, log)| probability * log).sum::<f32>();
        for (slope, probability) in slopes.iter_mut().zip(policy) {
            *slope = -probability * (surrogate + self.entropy_bonus * (*slope + entropy));
        }
        slopes[transition.choice] += surrogate;
    }
}

impl Objective for Ppo {
    fn add_gradient(&self, network: &Network, transition: &Transition, scratch: &mut Scratch) {
        let (Transition { input, candidates, .. }, Scratch { activations, slopes, gradient }) = (transition, scratch);
        network.forward(input, activations);
        slopes.value = VALUE_COEFFICIENT * (transition.value_target - activations.value);
        if candidates.is_empty() {
            self.policy_gradient(transition, &activations.prior, &mut slopes.prior);
        } else {
            network.forward_candidates(candidates, activations);
            self.policy_gradient(transition, &activations.policy, &mut slopes.policy);
            slopes.prior.clear();
            slopes
                .prior
                .extend(candidates.iter().zip(&activations.prior).map(|(it, prior)| prior * libm::expf(it.offset)));
            let total: f32 = slopes.prior.iter().sum();
            for (slope, policy) in slopes.prior.iter_mut().zip(&activations.policy) {
                *slope = PRIOR_COEFFICIENT * (policy - *slope / total);
            }
        }
        network.backward(input, candidates, activations, slopes, gradient);
    }
}

impl Objective for AfterstateValues {
    fn add_gradient(&self, network: &Network, transition: &Transition, scratch: &mut Scratch) {
        let Some(input) = &transition.afterstate else { return };
        network.forward(input, &mut scratch.activations);
        scratch.slopes.value = CRITIC_COEFFICIENT * (transition.afterstate_target - scratch.activations.value);
        network.backward(input, &[], &scratch.activations, &scratch.slopes, &mut scratch.gradient);
    }
}
