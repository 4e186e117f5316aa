//! A small policy and value network, all of whose weights are rows of one embedding table.
//!
//! The position's rows are summed, and normalised by RMSNorm (Zhang and Sennrich, 2019). That first layer and a dense
//! second one, each after a ReLU, add up to the position's embedding. A move's rows are summed too, and its logit is
//! their dot product with that embedding. The value head is one more row.

use lab_engine::{Stream, vectorised};

use super::input::Input;
use super::rows::{SEATS, SECOND_BIAS, SECOND_LAYER, VALUE_HEAD, WHOLE_MOVES, WeightedRow};
use super::vector::{Vector, WIDTH};

/// Keeps a step of the weights from moving the logits much further than it moves the layers.
const EMBEDDING_SCALE: f32 = 0.25;
/// Outside training, a move is dropped if its probability is below this share of the highest. It was there to explore.
const MIN_P: f32 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub rows: Vec<Vector>,
}

/// What a forward pass computes, and the backward pass needs.
#[derive(Default)]
pub struct Activations {
    /// The first layer, before its ReLU.
    first: Vector,
    /// What RMSNorm multiplied it by.
    gain: f32,
    second: Vector,
    embedding: Vector,
    /// The expected reward.
    pub value: f32,
    /// The probability of each choice.
    pub policy: Vec<f32>,
}

/// The gradient of an objective to be maximised. It is sparse, since a few decisions touch few rows.
#[derive(Default)]
pub struct Gradient {
    /// For each row of the network, its index in `rows`.
    indices: Vec<u32>,
    rows: Vec<Vector>,
}

const UNTOUCHED: u32 = u32::MAX;

impl Network {
    /// One whose policy is uniform. Rows that start at zero add no noise until they have been trained.
    pub fn new(rows: usize, luck: &mut Stream) -> Self {
        let mut network = Self { rows: vec![Vector::ZERO; rows] };
        let mut random = |size: f32| Vector(std::array::from_fn(|_| size * (luck.below(2001) as f32 / 1000.0 - 1.0)));
        for row in SECOND_LAYER..SECOND_BIAS {
            network.rows[row as usize] = random(0.2);
        }
        network.rows[SEATS as usize..WHOLE_MOVES as usize].fill(random(1.0));
        network
    }

    /// Makes room for a layout that has grown.
    pub fn extend_to(&mut self, rows: usize) {
        self.rows.resize(rows, Vector::ZERO);
    }

    #[inline(always)]
    fn row(&self, row: u32) -> &Vector {
        &self.rows[row as usize]
    }

    #[inline(always)]
    fn sum(&self, rows: &[WeightedRow]) -> Vector {
        let mut sum = Vector::ZERO;
        for entry in rows {
            sum.add_scaled(self.row(entry.row), entry.value);
        }
        sum
    }

    pub fn forward(&self, input: &Input, activations: &mut Activations) {
        vectorised(
            #[inline(always)]
            || self.forward_kernel(input, activations),
        );
    }

    #[inline(always)]
    fn forward_kernel(&self, input: &Input, activations: &mut Activations) {
        let sum = self.sum(input.position());
        let gain = 1.0 / (sum.dot(&sum) / WIDTH as f32 + 1e-6).sqrt();
        let first = sum.combine(&sum, |unit, _| unit * gain);
        let mut second = *self.row(SECOND_BIAS);
        for unit in ActiveUnits::of(&first) {
            second.add_scaled(self.row(SECOND_LAYER + unit as u32), first.0[unit]);
        }
        let mut embedding = first.combine(&second, |first, second| EMBEDDING_SCALE * (relu(first) + relu(second)));
        // A constant unit gives every move, and the value, a bias.
        embedding.0[0] = 1.0;

        activations.policy.clear();
        for choice in 0..input.choice_count() {
            activations.policy.push(self.sum(input.choice(choice)).dot(&embedding));
        }
        softmax(&mut activations.policy);
        activations.value = self.row(VALUE_HEAD).dot(&embedding);
        activations.first = first;
        activations.gain = gain;
        activations.second = second;
        activations.embedding = embedding;
    }

    /// Adds to `gradient`, given the objective's derivatives by each logit and by the value.
    pub fn backward(
        &self,
        input: &Input,
        activations: &Activations,
        d_logits: &[f32],
        d_value: f32,
        gradient: &mut Gradient,
    ) {
        vectorised(
            #[inline(always)]
            || self.backward_kernel(input, activations, d_logits, d_value, gradient),
        );
    }

    #[inline(always)]
    fn backward_kernel(
        &self,
        input: &Input,
        activations: &Activations,
        d_logits: &[f32],
        d_value: f32,
        gradient: &mut Gradient,
    ) {
        let embedding = activations.embedding;
        let mut d_embedding = Vector::ZERO;
        d_embedding.add_scaled(self.row(VALUE_HEAD), d_value);
        gradient.row(VALUE_HEAD).add_scaled(&embedding, d_value);
        for (choice, &d_logit) in d_logits.iter().enumerate() {
            for entry in input.choice(choice) {
                d_embedding.add_scaled(self.row(entry.row), d_logit * entry.value);
                gradient.row(entry.row).add_scaled(&embedding, d_logit * entry.value);
            }
        }
        d_embedding.0[0] = 0.0;

        let through_relu = |slope: f32, unit: f32| if unit > 0.0 { EMBEDDING_SCALE * slope } else { 0.0 };
        let d_second = d_embedding.combine(&activations.second, through_relu);
        let mut d_first = d_embedding.combine(&activations.first, through_relu);
        gradient.row(SECOND_BIAS).add_scaled(&d_second, 1.0);
        for unit in ActiveUnits::of(&activations.first) {
            let row = SECOND_LAYER + unit as u32;
            d_first.0[unit] += self.row(row).dot(&d_second);
            gradient.row(row).add_scaled(&d_second, activations.first.0[unit]);
        }

        // RMSNorm cancels any change along the layer itself.
        let along = d_first.dot(&activations.first) / WIDTH as f32;
        let d_sum = d_first.combine(&activations.first, |slope, unit| activations.gain * (slope - along * unit));
        for entry in input.position() {
            gradient.row(entry.row).add_scaled(&d_sum, entry.value);
        }
    }
}

#[inline(always)]
fn relu(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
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

/// Turns logits into probabilities.
#[inline(always)]
fn softmax(logits: &mut [f32]) {
    // Beyond this, a probability would be too small for the processor to handle at speed.
    const MAX_LOGIT_GAP: f32 = 20.0;
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf((*logit - top).max(-MAX_LOGIT_GAP)));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

impl Activations {
    /// A choice drawn from the policy, as in training.
    #[inline]
    pub fn sample(&self, luck: &mut Stream) -> usize {
        sample_weighted(self.policy.iter().copied(), luck)
    }

    /// A choice outside training, by min-p sampling (Nguyen and others, 2024). It still mixes moves that are about as
    /// good, since a player that never bluffs can be read.
    #[inline]
    pub fn sample_min_p(&self, luck: &mut Stream) -> usize {
        let least = MIN_P * self.policy.iter().copied().fold(0.0, f32::max);
        sample_weighted(
            self.policy.iter().map(|&probability| if probability < least { 0.0 } else { probability }),
            luck,
        )
    }
}

fn sample_weighted(weights: impl Iterator<Item = f32> + Clone, luck: &mut Stream) -> usize {
    const STEPS: usize = 1 << 24;
    let mut left = weights.clone().sum::<f32>() * luck.below(STEPS) as f32 / STEPS as f32;
    let mut drawn = 0;
    for (choice, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        drawn = choice;
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

impl Gradient {
    /// Empties it, for a network of this many rows.
    pub fn reset(&mut self, rows: usize) {
        self.rows.clear();
        self.indices.clear();
        self.indices.resize(rows, UNTOUCHED);
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<&Vector> {
        self.rows.get(self.indices[row] as usize)
    }

    #[inline(always)]
    fn row(&mut self, row: u32) -> &mut Vector {
        let index = &mut self.indices[row as usize];
        if *index == UNTOUCHED {
            *index = self.rows.len() as u32;
            self.rows.push(Vector::ZERO);
        }
        &mut self.rows[*index as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learned::rows::FIXED_ROWS;

    /// Backpropagation against finite differences.
    #[test]
    fn the_gradient_is_the_slope_of_the_value_and_the_logits() {
        let mut luck = Stream::new(1);
        let rows = FIXED_ROWS + 6;
        let mut network = Network::new(rows as usize, &mut luck);
        for row in [VALUE_HEAD].into_iter().chain(FIXED_ROWS..rows) {
            network.rows[row as usize] = Vector(std::array::from_fn(|_| luck.below(200) as f32 / 200.0 - 0.5));
        }
        let entry = |offset, value| WeightedRow { row: FIXED_ROWS + offset, value };
        let choices = [&[entry(0, 1.0), entry(1, 0.5)][..], &[entry(2, 1.0)]];
        let input = Input::of(&choices, &[WeightedRow::on(SEATS), entry(3, 2.0), entry(4, -1.0)]);
        let objective = |network: &Network| {
            let mut activations = Activations::default();
            network.forward(&input, &mut activations);
            (activations.policy[0] / activations.policy[1]).ln() + 0.5 * activations.value
        };
        let mut activations = Activations::default();
        let mut gradient = Gradient::default();
        gradient.reset(rows as usize);
        network.forward(&input, &mut activations);
        network.backward(&input, &activations, &[1.0, -1.0], 0.5, &mut gradient);

        let active = SECOND_LAYER + ActiveUnits::of(&activations.first).next().unwrap() as u32;
        for row in [active, SECOND_BIAS, VALUE_HEAD, SEATS].into_iter().chain(FIXED_ROWS..rows - 1) {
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
