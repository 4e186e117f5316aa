//! A small policy and value network, all of whose weights are rows of one embedding table.
//!
//! Each member of a set sums its rows and goes through a ReLU, and their sum through a dense layer (Deep Sets: Zaheer and
//! others, 2017). That and the position's rows are summed, and normalised by RMSNorm (Zhang and Sennrich, 2019). This
//! first layer and a dense second one, each after a ReLU, add up to the position's embedding. The value head is one row.
//!
//! A move's rows are summed too. Its logit is their dot product with the embedding, plus a head on the ReLU of the two
//! together. That gives the *prior*. Moves that have been tried get a second logit, the *policy's*, in the same way from
//! another dense layer and from what the tries showed.

use lab_engine::{Stream, vectorised};

use super::gradient::Gradient;
use super::input::Input;
use super::layout::InputLayout;
use super::rows::{
    CONTEXT_BIAS, CONTEXT_LAYER, Effects, FIXED_ROWS, MEMBER_LAYER, POLICY_HEAD, PRIOR_HEAD, SEATS, SECOND_BIAS,
    SECOND_LAYER, VALUE_HEAD, WHOLE_MOVES, WeightedRow,
};
use super::softmax::softmax;
use super::vector::{Vector, WIDTH};

/// Keeps a step of the weights from moving the logits much further than it moves the layers.
const EMBEDDING_SCALE: f32 = 0.25;
const MEMBER_SCALE: f32 = 0.125;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub rows: Vec<Vector>,
}

/// A move that has been tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// Its index among the input's choices.
    pub choice: usize,
    /// Added to its logits, to make up for the chance that it was not tried.
    pub offset: f32,
    pub effects: Effects,
}

/// What a forward pass computes, and the backward pass needs.
#[derive(Default)]
pub struct Activations {
    /// Each before its ReLU.
    members: Vec<Vector>,
    pooled: Vector,
    /// The first layer, before its ReLU.
    first: Vector,
    /// What RMSNorm multiplied it by.
    gain: f32,
    second: Vector,
    embedding: Vector,
    context: Vector,
    moves: Vec<Vector>,
    /// The expected reward.
    pub value: f32,
    /// The probability of each choice, and then of each candidate.
    pub prior: Vec<f32>,
    pub policy: Vec<f32>,
}

/// An objective's derivatives by the network's outputs. Either list may be empty.
#[derive(Default)]
pub struct OutputGradients {
    pub value: f32,
    /// By each logit.
    pub prior: Vec<f32>,
    pub policy: Vec<f32>,
}

fn random_row(size: f32, luck: &mut Stream) -> Vector {
    Vector(std::array::from_fn(|_| size * (luck.below(2001) as f32 / 1000.0 - 1.0)))
}

impl Network {
    /// One whose prior is uniform. Rows that start at zero add no noise until they have been trained.
    pub fn new(layout: &InputLayout, luck: &mut Stream) -> Self {
        let mut network = Self { rows: vec![Vector::ZERO; FIXED_ROWS as usize] };
        for row in SECOND_LAYER..SECOND_BIAS {
            network.rows[row as usize] = random_row(0.2, luck);
        }
        network.rows[SEATS as usize..WHOLE_MOVES as usize].fill(random_row(1.0, luck));
        network.rows[PRIOR_HEAD as usize] = random_row(0.3, luck);
        network.extend_to(layout, luck);
        network
    }

    /// Has its policy start by favouring the moves that have done best when tried.
    pub fn trust_effects(&mut self) {
        let effects = Effects { value: 1.0, lead: 0.3, result: 2.0, ..Effects::default() };
        effects.rows().for_each(|entry| self.rows[entry.row as usize].0[0] = entry.value);
    }

    /// Makes room for a layout that has grown.
    pub fn extend_to(&mut self, layout: &InputLayout, luck: &mut Stream) {
        let known = self.rows.len();
        self.rows.resize(layout.rows(), Vector::ZERO);
        // A member's units must differ from the start, since they have no layer of their own before them. Once they do,
        // more rows would only add noise.
        if layout.rows_of_members().all(|row| row as usize >= known) {
            layout.rows_of_members().for_each(|row| self.rows[row as usize] = random_row(0.3, luck));
        }
    }

    #[inline(always)]
    fn row(&self, row: u32) -> &Vector {
        &self.rows[row as usize]
    }

    #[inline(always)]
    fn sum(&self, mut sum: Vector, rows: &[WeightedRow]) -> Vector {
        for entry in rows {
            sum.add_scaled(self.row(entry.row), entry.value);
        }
        sum
    }

    /// Adds a dense layer's output, for the ReLU of `input`.
    #[inline(always)]
    fn dense(&self, mut sum: Vector, layer: u32, input: &Vector, scale: f32) -> Vector {
        for unit in ActiveUnits::of(input) {
            sum.add_scaled(self.row(layer + unit as u32), scale * input.0[unit]);
        }
        sum
    }

    /// Computes the value, and the prior over all the choices.
    pub fn forward(&self, input: &Input, activations: &mut Activations) {
        vectorised(
            #[inline(always)]
            || {
                self.embed(input, activations);
                softmax(&mut activations.prior);
            },
        );
    }

    /// It leaves the prior as logits.
    #[inline(always)]
    fn embed(&self, input: &Input, activations: &mut Activations) {
        let mut sum = Vector::ZERO;
        activations.members.clear();
        if input.member_count() > 0 {
            let mut pooled = Vector::ZERO;
            for index in 0..input.member_count() {
                let member = self.sum(Vector::ZERO, input.member(index));
                pooled = pooled.combine(&member, |pooled, unit| pooled + relu(unit));
                activations.members.push(member);
            }
            activations.pooled = pooled;
            sum = self.dense(sum, MEMBER_LAYER, &pooled, MEMBER_SCALE);
        }
        let sum = self.sum(sum, input.position());
        let gain = 1.0 / (sum.dot(&sum) / WIDTH as f32 + 1e-6).sqrt();
        let first = sum.combine(&sum, |unit, _| unit * gain);
        let second = self.dense(*self.row(SECOND_BIAS), SECOND_LAYER, &first, 1.0);
        let mut embedding = first.combine(&second, |first, second| EMBEDDING_SCALE * (relu(first) + relu(second)));
        // A constant unit gives every move, and the value, a bias.
        embedding.0[0] = 1.0;

        activations.moves.clear();
        activations.prior.clear();
        for choice in 0..input.choice_count() {
            let listed = self.sum(Vector::ZERO, input.choice(choice));
            activations.prior.push(logit(&listed, &embedding, &embedding, self.row(PRIOR_HEAD)));
            activations.moves.push(listed);
        }
        activations.value = self.row(VALUE_HEAD).dot(&embedding);
        activations.first = first;
        activations.gain = gain;
        activations.second = second;
        activations.embedding = embedding;
    }

    /// After [`Network::forward`], computes the policy over the candidates.
    pub fn forward_candidates(&self, candidates: &[Candidate], activations: &mut Activations) {
        vectorised(
            #[inline(always)]
            || {
                let context = self.dense(*self.row(CONTEXT_BIAS), CONTEXT_LAYER, &activations.first, EMBEDDING_SCALE);
                let embedding = &activations.embedding;
                let mut trust = [0.0; Effects::COUNT];
                for (trust, entry) in trust.iter_mut().zip(Effects::default().rows()) {
                    *trust = self.row(entry.row).dot(embedding);
                }
                activations.policy.clear();
                for Candidate { choice, offset, effects } in candidates {
                    let of_effects: f32 = effects.rows().zip(trust).map(|(entry, trust)| entry.value * trust).sum();
                    let of_move = logit(&activations.moves[*choice], &context, embedding, self.row(POLICY_HEAD));
                    activations.policy.push(offset + of_effects + of_move);
                }
                softmax(&mut activations.policy);
                activations.context = context;
            },
        );
    }

    /// Adds to `gradient`. If there are `candidates`, they are all of the input's choices.
    pub fn backward(
        &self,
        input: &Input,
        candidates: &[Candidate],
        activations: &Activations,
        slopes: &OutputGradients,
        gradient: &mut Gradient,
    ) {
        vectorised(
            #[inline(always)]
            || {
                let (d_embedding, d_context) = self.backward_heads(input, candidates, activations, slopes, gradient);
                let through_relu = |slope: f32, unit: f32| if unit > 0.0 { EMBEDDING_SCALE * slope } else { 0.0 };
                let d_second = d_embedding.combine(&activations.second, through_relu);
                let mut d_first = d_embedding.combine(&activations.first, through_relu);
                gradient.row(SECOND_BIAS).add_scaled(&d_second, 1.0);
                self.backward_dense(SECOND_LAYER, &activations.first, 1.0, &d_second, &mut d_first, gradient);
                if !candidates.is_empty() {
                    gradient.row(CONTEXT_BIAS).add_scaled(&d_context, 1.0);
                    self.backward_dense(
                        CONTEXT_LAYER,
                        &activations.first,
                        EMBEDDING_SCALE,
                        &d_context,
                        &mut d_first,
                        gradient,
                    );
                }

                // RMSNorm cancels any change along the layer itself.
                let along = d_first.dot(&activations.first) / WIDTH as f32;
                let d_sum =
                    d_first.combine(&activations.first, |slope, unit| activations.gain * (slope - along * unit));
                gradient.add(input.position(), &d_sum);
                if input.member_count() > 0 {
                    let mut d_pooled = Vector::ZERO;
                    self.backward_dense(
                        MEMBER_LAYER,
                        &activations.pooled,
                        MEMBER_SCALE,
                        &d_sum,
                        &mut d_pooled,
                        gradient,
                    );
                    for (index, member) in activations.members.iter().enumerate() {
                        gradient.add(input.member(index), &d_pooled.combine(member, if_active));
                    }
                }
            },
        );
    }

    /// It gives the derivatives by the embedding and by the context.
    #[inline(always)]
    fn backward_heads(
        &self,
        input: &Input,
        candidates: &[Candidate],
        activations: &Activations,
        slopes: &OutputGradients,
        gradient: &mut Gradient,
    ) -> (Vector, Vector) {
        let Activations { embedding, context, moves, .. } = activations;
        let (mut d_embedding, mut d_context) = (Vector::ZERO, Vector::ZERO);
        d_embedding.add_scaled(self.row(VALUE_HEAD), slopes.value);
        gradient.row(VALUE_HEAD).add_scaled(embedding, slopes.value);
        for (choice, (listed, &d_prior)) in moves.iter().zip(&slopes.prior).enumerate() {
            let hidden = listed.combine(embedding, |a, b| relu(a + b));
            let mut d_hidden = self.row(PRIOR_HEAD).combine(embedding, |weight, _| d_prior * weight);
            let mut d_move = embedding.combine(embedding, |unit, _| d_prior * unit);
            d_embedding.add_scaled(listed, d_prior);
            gradient.row(PRIOR_HEAD).add_scaled(&hidden, d_prior);
            if let Some((candidate, &d_policy)) = candidates.get(choice).zip(slopes.policy.get(choice)) {
                d_hidden.add_scaled(self.row(POLICY_HEAD), d_policy);
                d_move.add_scaled(context, d_policy);
                d_context.add_scaled(listed, d_policy);
                gradient.row(POLICY_HEAD).add_scaled(&hidden, d_policy);
                for entry in candidate.effects.rows().filter(|entry| entry.value != 0.0) {
                    d_embedding.add_scaled(self.row(entry.row), d_policy * entry.value);
                    gradient.row(entry.row).add_scaled(embedding, d_policy * entry.value);
                }
            }
            let d_hidden = d_hidden.combine(&hidden, if_active);
            d_embedding.add_scaled(&d_hidden, 1.0);
            d_move.add_scaled(&d_hidden, 1.0);
            gradient.add(input.choice(choice), &d_move);
        }
        d_embedding.0[0] = 0.0;
        (d_embedding, d_context)
    }

    #[inline(always)]
    fn backward_dense(
        &self,
        layer: u32,
        input: &Vector,
        scale: f32,
        d_output: &Vector,
        d_input: &mut Vector,
        gradient: &mut Gradient,
    ) {
        for unit in ActiveUnits::of(input) {
            let row = layer + unit as u32;
            d_input.0[unit] += scale * self.row(row).dot(d_output);
            gradient.row(row).add_scaled(d_output, scale * input.0[unit]);
        }
    }
}

#[inline(always)]
fn logit(listed: &Vector, query: &Vector, embedding: &Vector, head: &Vector) -> f32 {
    let mut terms = Vector::ZERO;
    for unit in 0..WIDTH {
        terms.0[unit] = listed.0[unit] * query.0[unit] + head.0[unit] * relu(listed.0[unit] + embedding.0[unit]);
    }
    terms.total()
}

#[inline(always)]
fn relu(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

#[inline(always)]
fn if_active(slope: f32, unit: f32) -> f32 {
    if unit > 0.0 { slope } else { 0.0 }
}

/// The units of a layer that are above zero, a bit each, so that no branch depends on one.
struct ActiveUnits(u64);

impl ActiveUnits {
    #[inline(always)]
    fn of(layer: &Vector) -> Self {
        Self(layer.0.iter().enumerate().fold(0, |bits, (unit, &value)| bits | u64::from(value > 0.0) << unit))
    }
}

impl Iterator for ActiveUnits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let unit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % WIDTH);
        self.0 &= self.0.wrapping_sub(1);
        unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learned::rows::EFFECTS;

    /// Backpropagation against finite differences.
    #[test]
    fn the_gradient_is_the_slope_of_the_value_and_the_logits() {
        let mut luck = Stream::new(1);
        let rows = FIXED_ROWS + 9;
        let network = Network { rows: (0..rows).map(|_| random_row(0.3, &mut luck)).collect() };
        let entry = |offset, value| WeightedRow { row: FIXED_ROWS + offset, value };
        let mut input = Input::default();
        for member in [[entry(5, 1.0), entry(6, 2.0)], [entry(5, 1.0), entry(7, 1.0)]] {
            input.rows.extend(member);
            input.end_member();
        }
        for (index, choice) in (0..).zip([&[entry(0, 1.0), entry(1, 0.5)][..], &[entry(2, 1.0)]]) {
            input.rows.extend(choice);
            input.end_choice(index);
        }
        input.rows.extend([WeightedRow::on(SEATS), entry(3, 2.0), entry(4, -1.0)]);
        let tried = Candidate { choice: 1, offset: 0.3, effects: Effects { value: -0.7, ..Effects::default() } };
        let candidates = [Candidate::default(), tried];
        let activations_of = |network: &Network| {
            let mut activations = Activations::default();
            network.forward(&input, &mut activations);
            network.forward_candidates(&candidates, &mut activations);
            activations
        };
        let objective = |network: &Network| {
            let Activations { prior, policy, value, .. } = activations_of(network);
            (prior[0] / prior[1]).ln() + 2.0 * (policy[0] / policy[1]).ln() + 0.5 * value
        };
        let activations = activations_of(&network);
        let mut gradient = Gradient::default();
        gradient.reset(rows as usize);
        let slopes = OutputGradients { value: 0.5, prior: vec![1.0, -1.0], policy: vec![2.0, -2.0] };
        network.backward(&input, &candidates, &activations, &slopes, &mut gradient);

        let active = |layer: &Vector| ActiveUnits::of(layer).next().unwrap() as u32;
        let dense = [SECOND_LAYER, CONTEXT_LAYER].map(|layer| layer + active(&activations.first));
        let single = [SECOND_BIAS, CONTEXT_BIAS, VALUE_HEAD, PRIOR_HEAD, POLICY_HEAD, EFFECTS, SEATS];
        for row in dense
            .into_iter()
            .chain([MEMBER_LAYER + active(&activations.pooled)])
            .chain(single)
            .chain(FIXED_ROWS..rows - 1)
        {
            let direction = *gradient.get(row as usize).unwrap();
            let size = direction.dot(&direction).sqrt();
            let moved = |step: f32| {
                let mut moved = network.clone();
                moved.rows[row as usize].add_scaled(&direction, step / size);
                objective(&moved)
            };
            let slope = (moved(0.002) - moved(-0.002)) / 0.004;
            assert!(size > 0.01 && (slope / size - 1.0).abs() < 0.03, "row {row}: {slope}, not {size}");
        }
        assert!(gradient.get(rows as usize - 1).is_none());
    }
}
