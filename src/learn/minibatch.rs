//! Gradient ascent over an iteration's transitions, in minibatches that are cut up for the threads.

use lab_agents::learned::{Activations, Gradient, Network, OutputGradients};
use lab_engine::Stream;
use rayon::prelude::*;

use super::experience::{Experience, Transition};
use super::rmsprop::RmsProp;

/// An iteration's transitions are gone through this many times, in this many minibatches.
const EPOCHS: usize = 2;
const MINIBATCHES: usize = 8;
/// A minibatch is cut into parts for the threads: up to this many, of at least this many transitions.
const MOST_PARTS: usize = 16;
const LEAST_PART: usize = 192;
/// Transitions are shuffled in runs of this many. Singly, most of the time goes in waiting for memory.
const RUN: usize = 8;

/// What a network is trained to maximise.
pub(crate) trait Objective: Sync {
    fn add_gradient(&self, network: &Network, transition: &Transition, scratch: &mut Scratch);
}

/// One part's.
#[derive(Default)]
pub(crate) struct Scratch {
    pub activations: Activations,
    pub slopes: OutputGradients,
    pub gradient: Gradient,
}

pub(crate) struct Ascent<'a> {
    pub experience: &'a [Experience],
    pub parts: &'a mut Vec<Scratch>,
    pub luck: Stream,
}

impl Ascent<'_> {
    pub fn optimise(
        &mut self,
        objective: &impl Objective,
        network: &mut Network,
        optimiser: &mut RmsProp,
        learning_rate: f32,
    ) {
        let mut runs: Vec<&[Transition]> =
            self.experience.iter().flat_map(|played| played.transitions.chunks(RUN)).collect();
        for _ in 0..EPOCHS {
            for index in 1..runs.len() {
                runs.swap(index, self.luck.below(index + 1));
            }
            let transitions: Vec<&Transition> = runs.iter().copied().flatten().collect();
            for minibatch in transitions.chunks(transitions.len().div_ceil(MINIBATCHES).max(1)) {
                let parts = (minibatch.len() / LEAST_PART).clamp(1, MOST_PARTS).next_multiple_of(2);
                let chunks = minibatch.par_chunks(minibatch.len().div_ceil(parts));
                let parts = chunks.len();
                self.parts.resize_with(self.parts.len().max(parts), Scratch::default);
                chunks.zip(&mut *self.parts).with_max_len(1).for_each(|(transitions, scratch)| {
                    scratch.gradient.reset(network.rows.len());
                    transitions.iter().for_each(|transition| objective.add_gradient(network, transition, scratch));
                });
                let gradients: Vec<&Gradient> = self.parts[..parts].iter().map(|part| &part.gradient).collect();
                optimiser.step(network, &gradients, minibatch.len(), learning_rate);
            }
        }
    }
}
