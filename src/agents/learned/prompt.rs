//! A decision as the network takes it: some rows for the position, and some for each move that may be chosen.

use super::briefing::Briefing;
use super::layout::{Form, Layout, Slot, SlotId};
use super::network::Network;
use lab_engine::{Observation, Seat, SlotValue};

/// A mark counts copies too, where the survey saw no more than two.
const MOST_OF_A_MARK: f32 = 8.0;
/// Multiplying by it mixes a number's bits into the top ones.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// A row of the network, and how much of it to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Input {
    pub row: u32,
    pub value: f32,
}

impl Input {
    #[inline(always)]
    pub(super) fn on(row: u32) -> Self {
        Self { row, value: 1.0 }
    }
}

/// A move that may be chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Choice {
    /// Its place among the legal moves.
    place: u32,
    /// Where its inputs end. They start where those of the one before end.
    end: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Prompt {
    /// Those of each choice, then those of the position.
    inputs: Vec<Input>,
    choices: Vec<Choice>,
    totals: Totals,
}

/// Scratch space for the sum of each slot's readings. It is all zeros between prompts.
#[derive(Debug, Default, PartialEq)]
struct Totals {
    sums: Vec<f32>,
    /// A bit for each slot. Going through these gives an order that owes nothing to that of a deck.
    were_read: Vec<u64>,
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, reading: SlotValue) {
        self.sums[reading.slot as usize] += reading.value;
        self.were_read[reading.slot as usize / 64] |= 1 << (reading.slot % 64);
    }

    #[inline(always)]
    fn drain(&mut self, mut take: impl FnMut(usize, f32)) {
        for (word, bits) in self.were_read.iter_mut().enumerate() {
            while *bits != 0 {
                let slot = 64 * word + bits.trailing_zeros() as usize;
                take(slot, std::mem::take(&mut self.sums[slot]));
                *bits &= *bits - 1;
            }
        }
    }
}

impl Prompt {
    /// Makes this the prompt of `sight`.
    pub fn pose(&mut self, layout: &Layout, sight: &Observation, seat: Seat, briefing: &Briefing) {
        self.inputs.clear();
        self.choices.clear();
        self.totals.sums.resize(layout.slots.len(), 0.0);
        self.totals.were_read.resize(layout.slots.len().div_ceil(64), 0);
        let is_banned = |listed: &[SlotValue]| {
            let mut items = listed.iter().filter_map(|reading| layout.item_of(SlotId(reading.slot)));
            briefing.has_bans && items.any(|item| briefing.of_items[item.0].is_banned)
        };
        let has_no_other = briefing.has_bans && sight.moves().all(is_banned);
        let seat = seat.index() as u32;
        for (place, listed) in (0..).zip(sight.moves()) {
            if has_no_other || !is_banned(listed) {
                self.add_move(layout, listed, seat, briefing);
                self.choices.push(Choice { place, end: self.inputs.len() as u32 });
            }
        }
        sight.position().iter().for_each(|&reading| self.totals.add(reading));
        self.inputs.push(Input::on(Network::row_of_seat(seat)));
        self.inputs.extend_from_slice(&briefing.inputs);
        self.totals.drain(|slot, total| {
            let Slot { first_row, form } = &layout.slots[slot];
            match form {
                Form::Mark => self.inputs.push(Input { row: *first_row, value: total.min(MOST_OF_A_MARK) }),
                Form::Amount(scale) => scale.spread(total, *first_row, seat, &mut self.inputs),
                Form::Word { .. } => self.inputs.push(Input::on(first_row + 1)),
            }
        });
    }

    #[cfg(test)]
    pub(super) fn of(choices: &[&[Input]], position: &[Input]) -> Self {
        let mut prompt = Self::default();
        for (place, inputs) in (0..).zip(choices) {
            prompt.inputs.extend_from_slice(inputs);
            prompt.choices.push(Choice { place, end: prompt.inputs.len() as u32 });
        }
        prompt.inputs.extend_from_slice(position);
        prompt
    }

    fn add_move(&mut self, layout: &Layout, listed: &[SlotValue], seat: u32, briefing: &Briefing) {
        let mut words = 0u32;
        for reading in listed {
            let Slot { first_row, form } = &layout.slots[reading.slot as usize];
            match form {
                Form::Mark => self.inputs.push(Input::on(*first_row)),
                Form::Amount(scale) => scale.spread(reading.value, *first_row, seat, &mut self.inputs),
                Form::Word { item, .. } => {
                    self.inputs.push(Input::on(*first_row));
                    self.inputs.extend(item.iter().flat_map(|item| &briefing.of_items[item.0].inputs));
                    self.totals.add(*reading);
                    words = (words.rotate_left(5) ^ (reading.slot + 1)).wrapping_mul(GOLDEN_RATIO);
                }
            }
        }
        self.inputs.push(Input::on(Network::row_of_whole_move(words)));
    }

    /// A copy without the scratch space.
    pub fn kept(&self) -> Self {
        Self { inputs: self.inputs.clone(), choices: self.choices.clone(), totals: Totals::default() }
    }

    pub fn size(&self) -> usize {
        self.inputs.len()
    }

    pub fn choice_count(&self) -> usize {
        self.choices.len()
    }

    /// The place of a choice among the legal moves.
    pub fn place_of(&self, choice: usize) -> usize {
        self.choices[choice].place as usize
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &[Input] {
        &self.inputs[self.choices.last().map_or(0, |last| last.end as usize)..]
    }

    #[inline(always)]
    pub(super) fn choice(&self, choice: usize) -> &[Input] {
        let start = choice.checked_sub(1).map_or(0, |before| self.choices[before].end);
        &self.inputs[start as usize..self.choices[choice].end as usize]
    }
}
