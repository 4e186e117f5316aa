//! A small network, all of whose weights are rows of one table.
//!
//! The position's rows are summed and normalised, and go through two layers to a `summary`. A move's rows are
//! summed too, and its logit is their product with the summary. One more row gives the seat's prospects.

use super::prompt::{Input, Prompt};
use super::row::{Row, WIDTH};
use lab_engine::{MAX_SEATS, Stream, vectorised};

/// The second layer has a row for each unit of the first.
const SECOND_LAYER: u32 = 0;
const SECOND_BIAS: u32 = SECOND_LAYER + WIDTH as u32;
const VALUE: u32 = SECOND_BIAS + 1;
/// One for each seat. They are the first layer's bias too.
const SEATS: u32 = VALUE + 1;
/// A move's words together pick one of these, so that "buy gold" can be more than "buy" and "gold".
const WHOLE_MOVES: u32 = SEATS + MAX_SEATS as u32;
const WHOLE_MOVE_BITS: u32 = 10;
/// Keeps a step of the weights from moving the logits much further than it moves the layers.
const SUMMARY_SCALE: f32 = 0.25;
/// In earnest, a move is dropped when it is less likely than this, beside the likeliest. It was there to explore.
const LEAST_ODDS: f32 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub rows: Vec<Row>,
}

/// All that the network works out about a prompt.
#[derive(Default)]
pub struct Thought {
    /// The first layer, before its negative units are dropped.
    first: Row,
    /// What normalising multiplied it by.
    gain: f32,
    second: Row,
    summary: Row,
    /// The reward that it expects.
    pub value: f32,
    /// For each choice.
    pub chances: Vec<f32>,
}

/// Which way each row should move. Most rows have no part in a few decisions.
#[derive(Default)]
pub struct Gradient {
    /// For each row of the network, its place in `rows`.
    places: Vec<u32>,
    rows: Vec<Row>,
}

const UNTOUCHED: u32 = u32::MAX;

impl Network {
    pub(super) const FIXED_ROWS: u32 = WHOLE_MOVES + (1 << WHOLE_MOVE_BITS);

    /// One that takes every move to be as good. Rows that start at zero add no noise until they have been trained.
    pub fn new(rows: usize, luck: &mut Stream) -> Self {
        let mut network = Self { rows: vec![Row::ZERO; rows] };
        let mut random = |size: f32| Row(std::array::from_fn(|_| size * (luck.below(2001) as f32 / 1000.0 - 1.0)));
        for row in SECOND_LAYER..SECOND_BIAS {
            network.rows[row as usize] = random(0.2);
        }
        network.rows[SEATS as usize..WHOLE_MOVES as usize].fill(random(1.0));
        network
    }

    /// Makes room for a layout that has grown.
    pub fn extend_to(&mut self, rows: usize) {
        self.rows.resize(rows, Row::ZERO);
    }

    #[inline(always)]
    pub(super) fn row_of_seat(seat: u32) -> u32 {
        SEATS + seat
    }

    #[inline(always)]
    pub(super) fn row_of_whole_move(hash: u32) -> u32 {
        WHOLE_MOVES + (hash >> (u32::BITS - WHOLE_MOVE_BITS))
    }

    #[inline(always)]
    fn row(&self, row: u32) -> &Row {
        &self.rows[row as usize]
    }

    #[inline(always)]
    fn sum(&self, inputs: &[Input]) -> Row {
        let mut sum = Row::ZERO;
        for input in inputs {
            sum.add_scaled(self.row(input.row), input.value);
        }
        sum
    }

    pub fn think(&self, prompt: &Prompt, thought: &mut Thought) {
        vectorised(
            #[inline(always)]
            || self.forward(prompt, thought),
        );
    }

    #[inline(always)]
    fn forward(&self, prompt: &Prompt, thought: &mut Thought) {
        let sum = self.sum(prompt.position());
        let gain = 1.0 / (sum.dot(&sum) / WIDTH as f32 + 1e-6).sqrt();
        let first = sum.combine(&sum, |unit, _| unit * gain);
        let mut second = *self.row(SECOND_BIAS);
        for unit in Active::of(&first) {
            second.add_scaled(self.row(SECOND_LAYER + unit as u32), first.0[unit]);
        }
        let mut summary = first.combine(&second, |first, second| SUMMARY_SCALE * (positive(first) + positive(second)));
        // A constant unit gives every move, and the value, a bias.
        summary.0[0] = 1.0;

        thought.chances.clear();
        for choice in 0..prompt.choice_count() {
            thought.chances.push(self.sum(prompt.choice(choice)).dot(&summary));
        }
        soften(&mut thought.chances);
        thought.value = self.row(VALUE).dot(&summary);
        thought.first = first;
        thought.gain = gain;
        thought.second = second;
        thought.summary = summary;
    }

    /// Adds to `gradient`, given how much each logit and the value should rise.
    pub fn learn(&self, prompt: &Prompt, thought: &Thought, logits: &[f32], value: f32, gradient: &mut Gradient) {
        vectorised(
            #[inline(always)]
            || self.backward(prompt, thought, logits, value, gradient),
        );
    }

    #[inline(always)]
    fn backward(&self, prompt: &Prompt, thought: &Thought, logits: &[f32], value: f32, gradient: &mut Gradient) {
        let summary = thought.summary;
        let mut of_summary = Row::ZERO;
        of_summary.add_scaled(self.row(VALUE), value);
        gradient.row(VALUE).add_scaled(&summary, value);
        for (choice, &logit) in logits.iter().enumerate() {
            for input in prompt.choice(choice) {
                of_summary.add_scaled(self.row(input.row), logit * input.value);
                gradient.row(input.row).add_scaled(&summary, logit * input.value);
            }
        }
        of_summary.0[0] = 0.0;

        let through = |push: f32, unit: f32| if unit > 0.0 { SUMMARY_SCALE * push } else { 0.0 };
        let of_second = of_summary.combine(&thought.second, through);
        let mut of_first = of_summary.combine(&thought.first, through);
        gradient.row(SECOND_BIAS).add_scaled(&of_second, 1.0);
        for unit in Active::of(&thought.first) {
            let row = SECOND_LAYER + unit as u32;
            of_first.0[unit] += self.row(row).dot(&of_second);
            gradient.row(row).add_scaled(&of_second, thought.first.0[unit]);
        }

        // Normalising undoes any push along the layer itself.
        let along = of_first.dot(&thought.first) / WIDTH as f32;
        let of_sum = of_first.combine(&thought.first, |push, unit| thought.gain * (push - along * unit));
        for input in prompt.position() {
            gradient.row(input.row).add_scaled(&of_sum, input.value);
        }
    }
}

#[inline(always)]
fn positive(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

/// The units of a layer that are above zero, a bit each, so that no branch depends on one.
struct Active(u64);

impl Active {
    #[inline(always)]
    fn of(layer: &Row) -> Self {
        Self(layer.0.iter().enumerate().fold(0, |bits, (unit, &value)| bits | u64::from(value > 0.0) << unit))
    }
}

impl Iterator for Active {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let unit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % WIDTH);
        self.0 &= self.0.wrapping_sub(1);
        unit
    }
}

/// Turns logits into chances.
#[inline(always)]
fn soften(logits: &mut [f32]) {
    // Beyond this, a chance would be too small for the processor to handle at speed.
    const FURTHEST: f32 = 20.0;
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf((*logit - top).max(-FURTHEST)));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

impl Thought {
    /// A choice at just the chances that the network gives, as in training.
    pub fn explore(&self, luck: &mut Stream) -> usize {
        draw(self.chances.iter().copied(), luck)
    }

    /// A choice in earnest. It still mixes moves that are about as good, since a player that never bluffs can be read.
    pub fn decide(&self, luck: &mut Stream) -> usize {
        let least = LEAST_ODDS * self.chances.iter().copied().fold(0.0, f32::max);
        draw(self.chances.iter().map(|&chance| if chance < least { 0.0 } else { chance }), luck)
    }
}

fn draw(weights: impl Iterator<Item = f32> + Clone, luck: &mut Stream) -> usize {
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
        self.places.clear();
        self.places.resize(rows, UNTOUCHED);
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<&Row> {
        self.rows.get(self.places[row] as usize)
    }

    #[inline(always)]
    fn row(&mut self, row: u32) -> &mut Row {
        let place = &mut self.places[row as usize];
        if *place == UNTOUCHED {
            *place = self.rows.len() as u32;
            self.rows.push(Row::ZERO);
        }
        &mut self.rows[*place as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Backpropagation against finite differences.
    #[test]
    fn the_gradient_is_the_slope_of_the_value_and_the_logits() {
        let mut luck = Stream::new(1);
        let rows = Network::FIXED_ROWS + 6;
        let mut network = Network::new(rows as usize, &mut luck);
        for row in [VALUE].into_iter().chain(Network::FIXED_ROWS..rows) {
            network.rows[row as usize] = Row(std::array::from_fn(|_| luck.below(200) as f32 / 200.0 - 0.5));
        }
        let input = |offset, value| Input { row: Network::FIXED_ROWS + offset, value };
        let choices = [&[input(0, 1.0), input(1, 0.5)][..], &[input(2, 1.0)]];
        let prompt = Prompt::of(&choices, &[Input::on(SEATS), input(3, 2.0), input(4, -1.0)]);
        let objective = |network: &Network| {
            let mut thought = Thought::default();
            network.think(&prompt, &mut thought);
            (thought.chances[0] / thought.chances[1]).ln() + 0.5 * thought.value
        };
        let mut thought = Thought::default();
        let mut gradient = Gradient::default();
        gradient.reset(rows as usize);
        network.think(&prompt, &mut thought);
        network.learn(&prompt, &thought, &[1.0, -1.0], 0.5, &mut gradient);

        let active = SECOND_LAYER + Active::of(&thought.first).next().unwrap() as u32;
        for row in [active, SECOND_BIAS, VALUE, SEATS].into_iter().chain(Network::FIXED_ROWS..rows - 1) {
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
