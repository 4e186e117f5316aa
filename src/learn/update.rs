//! Learns from a round's decisions, by proximal policy optimisation (Schulman and others, 2017).

use rayon::prelude::*;

use super::optimiser::Optimiser;
use super::rollout::{Experience, Step};
use lab_agents::learned::{Gradient, Network, Thought};
use lab_engine::Stream;

/// A round is gone through this many times, in this many batches.
const PASSES: usize = 2;
const BATCHES: usize = 8;
/// A choice stops pushing once its chance has changed by this share.
const CLIP: f32 = 0.2;
const WEIGHT_OF_VALUE: f32 = 2.0;
/// A batch is cut into parts for the threads: up to this many, of at least this many decisions.
const MOST_PARTS: usize = 16;
const LEAST_PART: usize = 192;

/// Decisions are shuffled in runs of this many. Singly, most of the time goes in waiting for memory.
const RUN: usize = 32;

/// How boldly a round is learned from.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub rate: f32,
    /// The reward for keeping its options open.
    pub curiosity: f32,
}

#[derive(Default)]
pub(crate) struct Updater {
    parts: Vec<Gradient>,
}

/// What is the same for all the decisions of a round.
#[derive(Clone, Copy)]
struct Terms {
    curiosity: f32,
    /// Makes the advantages about 1 in size.
    advantage_scale: f32,
}

impl Updater {
    pub fn learn(
        &mut self,
        network: &mut Network,
        optimiser: &mut Optimiser,
        experience: &[Experience],
        pace: Pace,
        luck: &mut Stream,
    ) {
        let mut runs: Vec<&[Step]> = experience.iter().flat_map(|played| played.steps.chunks(RUN)).collect();
        let steps = runs.iter().copied().flatten().collect::<Vec<_>>();
        if steps.is_empty() {
            return;
        }
        let squares =
            steps.iter().map(|step| f64::from(step.advantage * step.advantage)).sum::<f64>() / steps.len() as f64;
        let terms = Terms { curiosity: pace.curiosity, advantage_scale: 1.0 / (squares.sqrt() as f32 + 0.01) };
        for _ in 0..PASSES {
            for place in 1..runs.len() {
                runs.swap(place, luck.below(place + 1));
            }
            let steps: Vec<&Step> = runs.iter().copied().flatten().collect();
            for batch in steps.chunks(steps.len().div_ceil(BATCHES)) {
                let parts = (batch.len() / LEAST_PART).clamp(1, MOST_PARTS).next_multiple_of(2);
                let chunks = batch.par_chunks(batch.len().div_ceil(parts));
                let parts = chunks.len();
                self.parts.resize_with(self.parts.len().max(parts), Gradient::default);
                chunks
                    .zip(&mut self.parts)
                    .with_max_len(1)
                    .for_each(|(steps, part)| gather(network, steps, terms, part));
                optimiser.step(network, &self.parts[..parts], batch.len(), pace.rate);
            }
        }
    }
}

fn gather(network: &Network, steps: &[&Step], terms: Terms, gradient: &mut Gradient) {
    gradient.reset(network.rows.len());
    let mut thought = Thought::default();
    let mut logits = Vec::new();
    for step in steps {
        network.think(&step.prompt, &mut thought);
        push_logits(step, &thought.chances, terms, &mut logits);
        let value = WEIGHT_OF_VALUE * (step.target - thought.value);
        network.learn(&step.prompt, &thought, &logits, value, gradient);
    }
}

/// How much each logit should rise.
fn push_logits(step: &Step, chances: &[f32], terms: Terms, logits: &mut Vec<f32>) {
    let odds = chances[step.choice] / step.chance;
    let advantage = step.advantage * terms.advantage_scale;
    let has_gone_far_enough = if advantage > 0.0 { odds > 1.0 + CLIP } else { odds < 1.0 - CLIP };
    let push = if has_gone_far_enough { 0.0 } else { advantage * odds.min(2.0) };

    logits.clear();
    logits.extend(chances.iter().map(|&chance| libm::logf(chance)));
    let entropy: f32 = -chances.iter().zip(&*logits).map(|(chance, log)| chance * log).sum::<f32>();
    for (logit, chance) in logits.iter_mut().zip(chances) {
        *logit = -chance * (push + terms.curiosity * (*logit + entropy));
    }
    logits[step.choice] += push;
}
