//! Turns an observation into the network's input, as a layout says.

use std::ops::Range;

use lab_engine::{Observation, Seat, SlotValue};

use super::conditioning::Conditioning;
use super::grid::Board;
use super::input::Input;
use super::layout::InputLayout;
use super::relations::Price;
use super::rows::{Effects, WeightedRow, row_of_seat, row_of_whole_move};
use super::slot::{InputSlot, SlotEncoding, SlotId};

/// An indicator counts copies too, where the samples had no more than two.
const MAX_INDICATOR: f32 = 8.0;
/// Multiplying by it mixes a number's bits into the top ones.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// Who reads, and by what.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub layout: &'a InputLayout,
    pub conditioning: &'a Conditioning,
    pub seat: Seat,
}

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct InputBuilder {
    /// The sum of each slot's values in the position. It is all zeros between positions.
    sums: Vec<f32>,
    /// A bit for each slot. Going through these gives an order that owes nothing to that of a deck.
    were_read: Vec<u64>,
    /// By slot, the numbers of the member or the move that is being read. The rest are NaN.
    numbers: Vec<f32>,
    /// Where each member lies among the position's entries.
    members: Vec<Range<usize>>,
    boards: Vec<Board>,
    rows_of_boards: Vec<WeightedRow>,
    /// For each field of each purse of each price.
    held: Vec<f32>,
}

impl InputSlot {
    #[inline(always)]
    fn encode(&self, value: f32, seat: u32, rows: &mut Vec<WeightedRow>) {
        let row = self.first_row;
        match &self.encoding {
            SlotEncoding::Indicator => rows.push(WeightedRow { row, value: self.weight * value.min(MAX_INDICATOR) }),
            SlotEncoding::Numeric(numeric) => numeric.encode(value, row, seat, self.weight, rows),
            SlotEncoding::Token { .. } => rows.push(WeightedRow { row: row + 1, value: self.weight }),
            SlotEncoding::Cell { .. } => {}
        }
    }
}

impl InputBuilder {
    pub fn decision(&mut self, view: Viewpoint<'_>, observation: &Observation, barred: &[bool], input: &mut Input) {
        let Viewpoint { layout, conditioning, .. } = view;
        self.begin(view, observation.position(), input);
        let is_banned = |(index, listed): (usize, &[SlotValue])| {
            let mut items = listed.iter().filter_map(|entry| layout.item_of(SlotId(entry.slot)));
            barred.get(index) == Some(&true)
                || conditioning.has_bans && items.any(|item| conditioning.of_items[item.0].is_banned)
        };
        let has_no_other =
            (conditioning.has_bans || !barred.is_empty()) && observation.moves().enumerate().all(is_banned);
        for (move_index, listed) in (0..).zip(observation.moves()) {
            if has_no_other || !is_banned((move_index as usize, listed)) {
                self.add_move(view, listed, &mut input.rows);
                input.end_choice(move_index);
            }
        }
        self.finish(view, input);
    }

    /// The position after a move that had these effects.
    pub fn afterstate(&mut self, view: Viewpoint<'_>, position: &[SlotValue], effects: Effects, input: &mut Input) {
        self.begin(view, position, input);
        input.rows.extend(effects.rows().filter(|row| row.value != 0.0));
        self.finish(view, input);
    }

    #[inline(always)]
    fn add(&mut self, entry: SlotValue) {
        self.sums[entry.slot as usize] += entry.value;
        self.were_read[entry.slot as usize / 64] |= 1 << (entry.slot % 64);
    }

    /// Takes in the position, and adds its members.
    fn begin(&mut self, Viewpoint { layout, seat, .. }: Viewpoint<'_>, position: &[SlotValue], input: &mut Input) {
        let seat = seat.index() as u32;
        input.clear();
        self.sums.resize(layout.slots.len(), 0.0);
        self.numbers.resize(layout.slots.len(), f32::NAN);
        self.were_read.resize(layout.slots.len().div_ceil(64), 0);
        self.boards.resize_with(layout.layers.len(), Board::default);
        layout.layers.iter().zip(&mut self.boards).for_each(|(layer, board)| layer.clear(board));
        self.members.clear();
        let mut start = 0;
        for (index, part) in position.split(|entry| entry.slot == Observation::MEMBER.slot).enumerate() {
            self.members.extend((index % 2 == 1).then_some(start..start + part.len()));
            start += part.len() + 1;
            for &entry in if index % 2 == 0 { part } else { &[] } {
                if layout.layers.is_empty() {
                    self.add(entry);
                } else if let SlotEncoding::Cell { layer } = layout.slots[entry.slot as usize].encoding {
                    let (cell, code) = (
                        entry.value as u32 / Observation::CODES_OF_A_CELL,
                        entry.value as u32 % Observation::CODES_OF_A_CELL,
                    );
                    layout.layers[layer].fill(
                        &mut self.boards[layer],
                        cell as usize,
                        code,
                        seat,
                        &mut self.rows_of_boards,
                    );
                } else {
                    self.add(entry);
                }
            }
        }
        self.held.clear();
        for slots in layout.prices.iter().flat_map(|price| &price.purses).flat_map(|purse| &purse.held) {
            self.held.push(slots.iter().map(|slot| self.sums[slot.0 as usize]).sum());
        }
        for index in 0..self.members.len() {
            let member = &position[self.members[index].clone()];
            for entry in member {
                layout.slots[entry.slot as usize].encode(entry.value, seat, &mut input.rows);
            }
            self.add_relations(layout, member, false, &mut input.rows);
            input.end_member();
        }
    }

    fn finish(&mut self, Viewpoint { layout, conditioning, seat }: Viewpoint<'_>, input: &mut Input) {
        let (rows, seat) = (&mut input.rows, seat.index() as u32);
        rows.push(WeightedRow::on(row_of_seat(seat)));
        rows.extend_from_slice(&conditioning.rows);
        for (word, bits) in self.were_read.iter_mut().enumerate() {
            while *bits != 0 {
                let slot = 64 * word + bits.trailing_zeros() as usize;
                layout.slots[slot].encode(std::mem::take(&mut self.sums[slot]), seat, rows);
                *bits &= *bits - 1;
            }
        }
        rows.append(&mut self.rows_of_boards);
        layout.layers.iter().zip(&mut self.boards).for_each(|(layer, board)| layer.add_patterns(board, rows));
    }

    fn add_move(&mut self, view: Viewpoint<'_>, listed: &[SlotValue], rows: &mut Vec<WeightedRow>) {
        let (mut token_hash, mut weight_of_whole) = (0u32, 1f32);
        for entry in listed {
            let slot = &view.layout.slots[entry.slot as usize];
            let SlotEncoding::Token { item, .. } = &slot.encoding else {
                slot.encode(entry.value, view.seat.index() as u32, rows);
                continue;
            };
            rows.push(WeightedRow { row: slot.first_row, value: slot.weight });
            if let Some(item) = item.filter(|_| !view.conditioning.rows.is_empty()) {
                rows.extend_from_slice(&view.conditioning.of_items[item.0].rows);
            }
            self.add(*entry);
            token_hash = (token_hash.rotate_left(5) ^ (entry.slot + 1)).wrapping_mul(GOLDEN_RATIO);
            weight_of_whole = weight_of_whole.min(slot.weight);
        }
        rows.push(WeightedRow { row: row_of_whole_move(token_hash), value: weight_of_whole });
        self.add_relations(view.layout, listed, true, rows);
    }

    /// What a member or a move is to the position: what is lacked of its price, which names agree, and what lies round its place.
    #[inline(always)]
    fn add_relations(
        &mut self,
        layout: &InputLayout,
        entries: &[SlotValue],
        is_move: bool,
        rows: &mut Vec<WeightedRow>,
    ) {
        if layout.prices.is_empty() && (!is_move || layout.places.is_empty() && layout.agreements.is_empty()) {
            return;
        }
        entries.iter().for_each(|entry| self.numbers[entry.slot as usize] = entry.value);
        let mut held = &self.held[..];
        for price in &layout.prices {
            let (own, rest) = held.split_at(price.purses.len() * price.fields.len());
            held = rest;
            if price.is_of_move == is_move {
                self.add_shortfalls(price, own, rows);
            }
        }
        for agreement in layout.agreements.iter().filter(|_| is_move) {
            let count = |&(_, other): &(SlotId, SlotId)| match agreement.is_within_move {
                true => entries.iter().filter(|entry| entry.slot == other.0).count() as f32,
                false => self.sums[other.0 as usize],
            };
            let agreeing: f32 =
                agreement.names.iter().filter(|(own, _)| self.numbers[own.0 as usize] > 0.0).map(count).sum();
            rows.extend((agreeing > 0.0).then(|| WeightedRow { row: agreement.row, value: 2.0 * agreeing.sqrt() }));
        }
        for place in layout.places.iter().filter(|_| is_move) {
            let cell = place
                .terms
                .iter()
                .fold(place.offset, |sum, (slot, factor)| sum + factor * self.numbers[slot.0 as usize]);
            for it in place.layers.iter().filter(|_| (0.0..place.shape.cells() as f32).contains(&cell)) {
                let is_named = |(slot, _): &&(SlotId, u8)| self.numbers.get(slot.0 as usize) == Some(&1.0);
                let laid = it.words.iter().find(is_named).map(|(_, code)| *code);
                layout.layers[it.layer].add_place(&self.boards[it.layer], cell as usize, laid, it.first_row, rows);
            }
        }
        entries.iter().for_each(|entry| self.numbers[entry.slot as usize] = f32::NAN);
    }

    #[inline(always)]
    fn add_shortfalls(&self, price: &Price, held: &[f32], rows: &mut Vec<WeightedRow>) {
        let cost = |slot: &SlotId| self.numbers[slot.0 as usize];
        if !price.fields.iter().any(|slot| cost(slot) > 0.0) {
            return;
        }
        for (index, (purse, held)) in price.purses.iter().zip(held.chunks(price.fields.len())).enumerate() {
            let mut total = 0.0;
            for (row, (slot, held)) in (purse.first_row + 2 + Price::MOST_LACKED..).zip(price.fields.iter().zip(held)) {
                // `max` also turns the NaN of a missing field into 0.
                let lacked = ((cost(slot) - held) / price.unit).max(0.0).min(Price::MOST_LACKED as f32);
                total += lacked;
                if index == 0 && lacked > 0.0 {
                    rows.push(WeightedRow { row, value: 0.5 * lacked });
                }
            }
            rows.push(WeightedRow { row: purse.first_row, value: 0.4 * total - 1.5 });
            rows.push(WeightedRow::on(purse.first_row + 1 + (total as u32).min(Price::MOST_LACKED)));
        }
    }
}
