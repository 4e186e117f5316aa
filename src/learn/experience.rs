//! What the learner takes from its games: its decisions, and what each turned out to be worth.

use lab_agents::learned::{Candidate, Decider, Input, PlaySettings};
use serde::{Deserialize, Serialize};

use super::league::LeagueGame;
use super::move_cap::GameLengths;

/// One decision of the learner.
pub(crate) struct Transition {
    /// If moves were tried, its choices are the candidates.
    pub input: Input,
    pub candidates: Vec<Candidate>,
    pub choice: usize,
    /// That of the choice, under the policy that made it.
    pub old_probability: f32,
    /// The position that the choice led to when it was tried.
    pub afterstate: Option<Input>,
    /// How much better things went than it expected.
    pub advantage: f32,
    /// The λ-return from the decision, and from after the choice.
    pub value_target: f32,
    pub afterstate_target: f32,
}

/// One decision in a seat's game.
pub(crate) struct Step {
    value: f32,
    /// The value once the choice was made. It is the same unless the critic has one.
    value_of_choice: f32,
    /// How much likelier the tries made the choice, as a share of its probability.
    share_due_to_tries: f32,
    /// Whether min-p sampling would have dropped the choice.
    is_unlikely: bool,
    /// Its index among the transitions, if it was kept.
    transition: Option<usize>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Mean {
    sum: f64,
    squares: f64,
    count: f64,
}

/// The reward that a seat gains in a game by one way of playing. They are estimated from the advantages of its choices.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Gains {
    /// Over going by the prior.
    pub from_tries: Mean,
    /// Over mixing its moves as in training.
    pub from_min_p: Mean,
}

#[derive(Default)]
pub(crate) struct Experience {
    pub transitions: Vec<Transition>,
    pub league_games: Vec<LeagueGame>,
    /// The learner's, at the end of each of its seats' games.
    pub leads: Vec<f32>,
    /// How far a tried move fell short of the best of its decision.
    pub value_gaps: Mean,
    pub lead_gaps: Mean,
    pub gains: Gains,
    /// In one seat's game.
    pub decisions: Mean,
    /// The rows of all its decisions, kept or not.
    pub inputs: usize,
    pub work: f64,
    pub lengths: GameLengths,
}

impl Mean {
    pub fn add(&mut self, value: f32) {
        self.merge(Self { sum: value.into(), squares: (value * value).into(), count: 1.0 });
    }

    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.count += other.count;
    }

    pub fn get(self) -> f32 {
        (self.sum / self.count.max(1.0)) as f32
    }

    /// The mean, and two standard errors more.
    pub fn at_most(self) -> f32 {
        self.get() + (2.0 * self.squares.sqrt() / self.count.max(1.0)) as f32
    }

    /// Adds how far each of these is below the highest.
    fn add_gaps(&mut self, values: impl Iterator<Item = f32> + Clone) {
        let highest = values.clone().fold(f32::MIN, f32::max);
        values.filter(|&value| value < highest).for_each(|value| self.add(highest - value));
    }
}

impl Experience {
    /// `drawn` is the choice that `decider` has just made.
    pub fn add_decision(&mut self, decider: &Decider, drawn: usize, is_kept: bool) -> Step {
        let Decider { input, activations, candidates, .. } = decider;
        let (probabilities, afterstates) = (decider.probabilities(), &decider.afterstates[..candidates.len()]);
        self.value_gaps.add_gaps(afterstates.iter().filter_map(|after| after.value));
        self.lead_gaps.add_gaps(afterstates.iter().map(|after| after.lead));
        let by_prior = |candidate: &Candidate| activations.prior[candidate.choice] * libm::expf(candidate.offset);
        let prior = candidates.get(drawn).map(|chosen| by_prior(chosen) / candidates.iter().map(by_prior).sum::<f32>());

        let afterstate = afterstates.get(drawn).filter(|after| after.value.is_some()).map(|after| &after.input);
        let kept =
            if candidates.is_empty() { input.clone() } else { input.narrowed(candidates.iter().map(|it| it.choice)) };
        self.inputs += kept.size() + afterstate.map_or(0, Input::size);
        let transition = is_kept.then_some(self.transitions.len());
        self.transitions.extend(is_kept.then(|| Transition {
            input: kept,
            candidates: (0..).zip(candidates).map(|(choice, &candidate)| Candidate { choice, ..candidate }).collect(),
            choice: drawn,
            old_probability: probabilities[drawn],
            afterstate: afterstate.cloned(),
            advantage: 0.0,
            value_target: 0.0,
            afterstate_target: 0.0,
        }));
        Step {
            value: decider.value(),
            value_of_choice: decider.value_of(drawn),
            share_due_to_tries: prior.map_or(0.0, |prior| 1.0 - (prior / probabilities[drawn]).min(10.0)),
            is_unlikely: probabilities.iter().any(|other| probabilities[drawn] < PlaySettings::MIN_P * other),
            transition,
        }
    }

    /// Generalised advantage estimation (Schulman and others, 2016), with no discount, along one seat's decisions. What
    /// the critic knows of each later choice is taken out, as in Expected Sarsa(λ), so that exploring adds no noise.
    pub fn add_trajectory(&mut self, steps: &[Step], reward: f32, lead: f32, lambda: f32) {
        let (mut after_choice, mut from_tries, mut from_min_p) = (reward, 0.0, 0.0);
        for step in steps.iter().rev() {
            let td_error = after_choice - step.value_of_choice;
            if let Some(transition) = step.transition.map(|index| &mut self.transitions[index]) {
                transition.advantage = after_choice - step.value;
                transition.value_target = step.value + td_error;
                transition.afterstate_target = after_choice;
            }
            from_tries += (after_choice - step.value) * step.share_due_to_tries;
            from_min_p += if step.is_unlikely { step.value - after_choice } else { 0.0 };
            after_choice = step.value + lambda * td_error;
        }
        self.gains.from_tries.add(from_tries);
        self.gains.from_min_p.add(from_min_p);
        self.decisions.add(steps.len() as f32);
        self.leads.push(lead);
    }
}
