//! Proximal policy optimisation (Schulman and others, 2017): the clipped surrogate objective, less a squared error of
//! the value, plus an entropy bonus.

use lab_agents::learned::{Activations, Gradient, Network};
use lab_engine::Stream;
use rayon::prelude::*;

use super::rmsprop::RmsProp;
use super::rollout::{Experience, Transition};

/// An iteration's transitions are gone through this many times, in this many minibatches.
const EPOCHS: usize = 2;
const MINIBATCHES: usize = 8;
/// A transition gives the policy no gradient once its probability ratio is this far from 1, in the way that it favours.
const CLIP_RANGE: f32 = 0.2;
/// Bounds the gradient of a bad choice that has become likelier, which clipping leaves alone.
const MAX_RATIO: f32 = 2.0;
const VALUE_COEFFICIENT: f32 = 2.0;
/// A minibatch is cut into parts for the threads: up to this many, of at least this many transitions.
const MOST_PARTS: usize = 16;
const LEAST_PART: usize = 192;

/// Transitions are shuffled in runs of this many. Singly, most of the time goes in waiting for memory.
const RUN: usize = 32;

/// The hyperparameters that follow a schedule.
#[derive(Clone, Copy)]
pub(crate) struct Hyperparameters {
    pub learning_rate: f32,
    /// The weight of the policy's entropy in the objective.
    pub entropy_bonus: f32,
}

#[derive(Default)]
pub(crate) struct Ppo {
    parts: Vec<Gradient>,
}

/// What is the same for all the transitions of an iteration.
#[derive(Clone, Copy)]
struct ObjectiveWeights {
    entropy_bonus: f32,
    /// Makes the advantages about 1 in size.
    advantage_scale: f32,
}

impl Ppo {
    pub fn update(
        &mut self,
        network: &mut Network,
        optimiser: &mut RmsProp,
        experience: &[Experience],
        hyperparameters: Hyperparameters,
        luck: &mut Stream,
    ) {
        let mut runs: Vec<&[Transition]> =
            experience.iter().flat_map(|played| played.transitions.chunks(RUN)).collect();
        let transitions = runs.iter().copied().flatten().collect::<Vec<_>>();
        if transitions.is_empty() {
            return;
        }
        let mean_square =
            transitions.iter().map(|transition| f64::from(transition.advantage * transition.advantage)).sum::<f64>()
                / transitions.len() as f64;
        let weights = ObjectiveWeights {
            entropy_bonus: hyperparameters.entropy_bonus,
            advantage_scale: 1.0 / (mean_square.sqrt() as f32 + 0.01),
        };
        for _ in 0..EPOCHS {
            for index in 1..runs.len() {
                runs.swap(index, luck.below(index + 1));
            }
            let transitions: Vec<&Transition> = runs.iter().copied().flatten().collect();
            for minibatch in transitions.chunks(transitions.len().div_ceil(MINIBATCHES)) {
                let parts = (minibatch.len() / LEAST_PART).clamp(1, MOST_PARTS).next_multiple_of(2);
                let chunks = minibatch.par_chunks(minibatch.len().div_ceil(parts));
                let parts = chunks.len();
                self.parts.resize_with(self.parts.len().max(parts), Gradient::default);
                chunks
                    .zip(&mut self.parts)
                    .with_max_len(1)
                    .for_each(|(transitions, part)| accumulate_gradient(network, transitions, weights, part));
                optimiser.step(network, &self.parts[..parts], minibatch.len(), hyperparameters.learning_rate);
            }
        }
    }
}

fn accumulate_gradient(
    network: &Network,
    transitions: &[&Transition],
    weights: ObjectiveWeights,
    gradient: &mut Gradient,
) {
    gradient.reset(network.rows.len());
    let mut activations = Activations::default();
    let mut d_logits = Vec::new();
    for transition in transitions {
        network.forward(&transition.input, &mut activations);
        policy_gradient(transition, &activations.policy, weights, &mut d_logits);
        let d_value = VALUE_COEFFICIENT * (transition.value_target - activations.value);
        network.backward(&transition.input, &activations, &d_logits, d_value, gradient);
    }
}

/// The derivative by each logit of the clipped surrogate objective and the entropy bonus.
fn policy_gradient(transition: &Transition, policy: &[f32], weights: ObjectiveWeights, d_logits: &mut Vec<f32>) {
    let ratio = policy[transition.choice] / transition.old_probability;
    let advantage = transition.advantage * weights.advantage_scale;
    let is_clipped = if advantage > 0.0 { ratio > 1.0 + CLIP_RANGE } else { ratio < 1.0 - CLIP_RANGE };
    let surrogate = if is_clipped { 0.0 } else { advantage * ratio.min(MAX_RATIO) };

    d_logits.clear();
    d_logits.extend(policy.iter().map(|&probability| libm::logf(probability)));
    let entropy: f32 = -policy.iter().zip(&*d_logits).map(|(probability, log)| probability * log).sum::<f32>();
    for (d_logit, probability) in d_logits.iter_mut().zip(policy) {
        *d_logit = -probability * (surrogate + weights.entropy_bonus * (*d_logit + entropy));
    }
    d_logits[transition.choice] += surrogate;
}
