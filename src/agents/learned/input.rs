//! The network's sparse input: some rows for the position, and some for each move that may be chosen.

use lab_engine::{Observation, Seat, SlotValue};

use super::conditioning::Conditioning;
use super::layout::{InputLayout, InputSlot, SlotEncoding, SlotId};
use super::rows::{WeightedRow, row_of_seat, row_of_whole_move};

/// An indicator counts copies too, where the samples had no more than two.
const MAX_INDICATOR: f32 = 8.0;
/// Multiplying by it mixes a number's bits into the top ones.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// A move that may be chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ChoiceSpan {
    /// Its index among the legal moves.
    move_index: u32,
    /// Where its rows end. They start where those of the one before end.
    end: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Input {
    /// Those of each choice, then those of the position.
    rows: Vec<WeightedRow>,
    choices: Vec<ChoiceSpan>,
    totals: SlotTotals,
}

/// Scratch space for the sum of each slot's values. It is all zeros between decisions.
#[derive(Debug, Default, PartialEq)]
struct SlotTotals {
    sums: Vec<f32>,
    /// A bit for each slot. Going through these gives an order that owes nothing to that of a deck.
    were_read: Vec<u64>,
}

impl SlotTotals {
    #[inline(always)]
    fn add(&mut self, entry: SlotValue) {
        self.sums[entry.slot as usize] += entry.value;
        self.were_read[entry.slot as usize / 64] |= 1 << (entry.slot % 64);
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

impl Input {
    /// Makes this the input for `observation`.
    pub fn encode(&mut self, layout: &InputLayout, observation: &Observation, seat: Seat, conditioning: &Conditioning) {
        self.rows.clear();
        self.choices.clear();
        self.totals.sums.resize(layout.slots.len(), 0.0);
        self.totals.were_read.resize(layout.slots.len().div_ceil(64), 0);
        let is_banned = |listed: &[SlotValue]| {
            let mut items = listed.iter().filter_map(|entry| layout.item_of(SlotId(entry.slot)));
            conditioning.has_bans && items.any(|item| conditioning.of_items[item.0].is_banned)
        };
        let has_no_other = conditioning.has_bans && observation.moves().all(is_banned);
        let seat = seat.index() as u32;
        for (move_index, listed) in (0..).zip(observation.moves()) {
            if has_no_other || !is_banned(listed) {
                self.add_move(layout, listed, seat, conditioning);
                self.choices.push(ChoiceSpan { move_index, end: self.rows.len() as u32 });
            }
        }
        observation.position().iter().for_each(|&entry| self.totals.add(entry));
        self.rows.push(WeightedRow::on(row_of_seat(seat)));
        self.rows.extend_from_slice(&conditioning.rows);
        self.totals.drain(|slot, total| {
            let InputSlot { first_row, encoding, weight } = &layout.slots[slot];
            let start = self.rows.len();
            match encoding {
                SlotEncoding::Indicator => {
                    self.rows.push(WeightedRow { row: *first_row, value: total.min(MAX_INDICATOR) })
                }
                SlotEncoding::Numeric(numeric) => numeric.encode(total, *first_row, seat, &mut self.rows),
                SlotEncoding::Token { .. } => self.rows.push(WeightedRow::on(first_row + 1)),
            }
            self.rows[start..].iter_mut().for_each(|row| row.value *= weight);
        });
    }

    #[cfg(test)]
    pub(super) fn of(choices: &[&[WeightedRow]], position: &[WeightedRow]) -> Self {
        let mut input = Self::default();
        for (move_index, rows) in (0..).zip(choices) {
            input.rows.extend_from_slice(rows);
            input.choices.push(ChoiceSpan { move_index, end: input.rows.len() as u32 });
        }
        input.rows.extend_from_slice(position);
        input
    }

    fn add_move(&mut self, layout: &InputLayout, listed: &[SlotValue], seat: u32, conditioning: &Conditioning) {
        let mut token_hash = 0u32;
        for entry in listed {
            let InputSlot { first_row, encoding, .. } = &layout.slots[entry.slot as usize];
            match encoding {
                SlotEncoding::Indicator => self.rows.push(WeightedRow::on(*first_row)),
                SlotEncoding::Numeric(numeric) => numeric.encode(entry.value, *first_row, seat, &mut self.rows),
                SlotEncoding::Token { item, .. } => {
                    self.rows.push(WeightedRow::on(*first_row));
                    self.rows.extend(item.iter().flat_map(|item| &conditioning.of_items[item.0].rows));
                    self.totals.add(*entry);
                    token_hash = (token_hash.rotate_left(5) ^ (entry.slot + 1)).wrapping_mul(GOLDEN_RATIO);
                }
            }
        }
        self.rows.push(WeightedRow::on(row_of_whole_move(token_hash)));
    }

    /// A copy without the scratch space.
    #[inline]
    pub fn to_stored(&self) -> Self {
        Self { rows: self.rows.clone(), choices: self.choices.clone(), totals: SlotTotals::default() }
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub(super) fn choice_count(&self) -> usize {
        self.choices.len()
    }

    /// The index of a choice among the legal moves.
    #[inline]
    pub fn move_index(&self, choice: usize) -> usize {
        self.choices[choice].move_index as usize
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &[WeightedRow] {
        &self.rows[self.choices.last().map_or(0, |last| last.end as usize)..]
    }

    #[inline(always)]
    pub(super) fn choice(&self, choice: usize) -> &[WeightedRow] {
        let start = choice.checked_sub(1).map_or(0, |before| self.choices[before].end);
        &self.rows[start as usize..self.choices[choice].end as usize]
    }
}
