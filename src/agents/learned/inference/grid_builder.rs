//! Finds the grids of a state, and the cells that moves name, from some sampled decisions.

use std::collections::BTreeMap;

use lab_engine::{Atom, Datum};

use super::column::PathColumn;
use super::sample::SampleSet;
use crate::learned::grid::{GridLayer, GridShape};
use crate::learned::layout::InputLayout;
use crate::learned::layout_node::{LayerReading, LayoutNode};
use crate::learned::relations::{MovePlace, PlaceInLayer};
use crate::learned::slot::{SlotEncoding, SlotId};

const SHORTEST_SIDE: usize = 3;
const MOST_CELLS: usize = 2500;
/// Cells that hold more different things than this are read one by one. Above the second, they take two layers.
const MOST_VALUES: usize = 24;
const VALUES_OF_A_LAYER: usize = 12;
const MOST_PLACES: usize = 3;
/// In nats: how unlike the rest of a board the cells that moves name must be, for the naming to be believed.
const LEAST_DIVERGENCE: f64 = 0.04;
const MOST_MOVES_TESTED: usize = 5000;

/// What one table holds at each cell, at each decision.
type Cells<'a> = Vec<Vec<Option<&'a Datum>>>;

/// The codes of each layer's cells at each decision, with seats counted from the decider's.
#[derive(Default)]
pub(super) struct GridBuilder(BTreeMap<usize, Vec<Vec<u8>>>);

/// One of the numbers that moves have.
struct Coordinate {
    slot: SlotId,
    /// For each move.
    values: Vec<Option<f64>>,
    lowest: f64,
    highest: f64,
}

fn highest_place(lists: &PathColumn<'_>) -> Option<usize> {
    let places: Vec<f64> = lists.keys().into_iter().filter_map(Atom::as_number).collect();
    places.iter().all(|place| *place >= 1.0 && place.fract() == 0.0).then_some(*places.last()? as usize)
}

fn cells_of<'a>(column: &PathColumn<'a>, shape: GridShape, is_nested: bool) -> Cells<'a> {
    let place = |table: &'a Datum, index: usize| table.get(&Atom::place(index + 1));
    let cell = |table, index| {
        if is_nested { place(place(table, index / shape.width)?, index % shape.width) } else { place(table, index) }
    };
    column.cells.iter().map(|at| (0..shape.cells()).map(|index| cell(at.value?, index)).collect()).collect()
}

/// Its shape, and whether it is a list of rows.
fn geometry(column: &PathColumn<'_>) -> Option<(GridShape, bool)> {
    let length = highest_place(column).filter(|&length| (SHORTEST_SIDE..=MOST_CELLS).contains(&length))?;
    let lists = || column.tables().map(Datum::numbered);
    let is_fixed = lists().all(|list| list.len() == length);
    if let Some(width) = highest_place(&column.items()) {
        let shape = GridShape { width, height: length };
        return (is_fixed && width >= SHORTEST_SIDE && shape.cells() <= MOST_CELLS).then_some((shape, true));
    }
    let has_holes = lists().any(|list| list.last().is_some_and(|(key, _)| *key != Atom::place(list.len())));
    if !is_fixed && !has_holes {
        return None;
    }
    // Of the widths that fit, a square's, or else the one at which a cell is most often like the one below it.
    let cells = cells_of(column, GridShape { width: length, height: 1 }, false);
    let likeness = |width: usize| {
        let alike = cells.iter().flat_map(|board| board.iter().zip(&board[width..])).filter(|(a, b)| a == b);
        if width * width == length { usize::MAX } else { 1000 * alike.count() / (length - width) }
    };
    let widths = (SHORTEST_SIDE..=length / SHORTEST_SIDE).filter(|width| length % width == 0);
    widths.max_by_key(|&width| likeness(width)).map(|width| (GridShape { width, height: length / width }, false))
}

fn atom_of<'a>(cell: Option<&'a Datum>, field: Option<&Atom>) -> Option<&'a Atom> {
    field.map_or(cell, |field| cell?.get(field))?.as_atom()
}

/// The values that need a code, with the seats first, and how many of them are seats.
fn vocabulary(cells: &Cells<'_>, field: Option<&Atom>, players: usize) -> (Vec<Atom>, usize) {
    let mut counts: BTreeMap<Option<&Atom>, usize> = BTreeMap::new();
    cells.iter().flatten().for_each(|&cell| *counts.entry(atom_of(cell, field)).or_default() += 1);
    let seats: Vec<Atom> = (1..=players).map(Atom::place).collect();
    let is_seat_or_none = |number: f64| number <= players as f64 && number.fract() == 0.0;
    let mut numbers = counts.keys().filter_map(|value| value.as_ref()?.as_number());
    let has_seats =
        players > 1 && seats.iter().all(|seat| counts.contains_key(&Some(seat))) && numbers.all(is_seat_or_none);
    let seats = if has_seats { seats } else { Vec::new() };
    counts.retain(|value, _| value.is_none_or(|value| !seats.contains(value)));
    let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(value, _)| *value);
    let blank = commonest.filter(|_| !counts.contains_key(&None));
    let others = counts.into_keys().filter(|value| Some(*value) != blank).flatten().cloned();
    let count = seats.len();
    (seats.into_iter().chain(others).collect(), count)
}

impl GridBuilder {
    /// Reads the column as a grid, if it is one. It says whether that leaves nothing more to be read of it.
    pub fn read_whole(
        &mut self,
        layout: &mut InputLayout,
        node: &mut LayoutNode,
        column: &PathColumn<'_>,
        samples: &SampleSet,
    ) -> bool {
        let known = node.layers.first().map(|reading| (reading.shape, reading.is_nested));
        let Some((shape, is_nested)) = known.or_else(|| geometry(column)) else { return false };
        let cells = cells_of(column, shape, is_nested);
        let entries = || cells.iter().flatten().flatten().flat_map(|cell| cell.entries());
        let mut is_whole = entries().all(|(_, inner)| inner.as_atom().is_some());
        let fields: std::collections::BTreeSet<Option<&Atom>> =
            entries().map(|(key, _)| Some(key)).chain([None]).collect();
        for field in fields {
            let (mut values, seats) = vocabulary(&cells, field, samples.players);
            // An amount is better read as one too.
            is_whole &= values.len() <= MOST_VALUES && values[seats..].iter().filter_map(Atom::as_number).count() < 2;
            if values.len() > MOST_VALUES {
                continue;
            }
            let is_new = !node.layers.iter().any(|reading| reading.field.as_ref() == field);
            values
                .retain(|value| !node.layers.iter().any(|it| it.field.as_ref() == field && it.values.contains(value)));
            for (index, values) in values.chunks(VALUES_OF_A_LAYER).enumerate() {
                let seats = if is_new && index == 0 && seats <= values.len() { seats as u32 } else { 0 };
                let layer = GridLayer { shape, codes: values.len() as u32 + 1, seats, first_row: 0 };
                let first_row = layout.add_rows(layer.rows());
                let slot = layout.add_slot(SlotEncoding::Cell { layer: layout.layers.len() }, 1.0);
                layout.layers.push(GridLayer { first_row, ..layer });
                node.layers.push(LayerReading {
                    slot,
                    shape,
                    is_nested,
                    field: field.cloned(),
                    values: values.to_vec(),
                });
            }
        }
        for reading in &node.layers {
            let SlotEncoding::Cell { layer } = layout.slots[reading.slot.0 as usize].encoding else { continue };
            let code = |cell, seat: usize| {
                let place =
                    reading.values.iter().position(|value| Some(value) == atom_of(cell, reading.field.as_ref()));
                layout.layers[layer].relative(place.map_or(0, |place| place as u32 + 1), seat as u32) as u8
            };
            let boards = cells
                .iter()
                .zip(&column.cells)
                .map(|(board, at)| board.iter().map(|&cell| code(cell, at.seat.index())).collect());
            self.0.insert(layer, boards.collect());
        }
        is_whole && !node.layers.is_empty()
    }

    /// Finds which numbers of a move name a cell. `position` has the layers' values.
    pub fn add_places(
        &self,
        layout: &mut InputLayout,
        position: &LayoutNode,
        of_move: &LayoutNode,
        moves: &PathColumn<'_>,
    ) {
        let step = moves.cells.len().div_ceil(MOST_MOVES_TESTED) | 1;
        let moves = PathColumn { cells: moves.cells.iter().copied().step_by(step).collect(), is_pooled: false };
        let coordinates = coordinates(of_move, &moves);
        let mut candidates: Vec<(f64, MovePlace)> = Vec::new();
        for (index, layer) in layout.layers.iter().enumerate() {
            let is_first_of_its_shape = layout.layers[..index].iter().all(|earlier| earlier.shape != layer.shape);
            for (place, used) in if is_first_of_its_shape { namings(&coordinates, layer.shape) } else { Vec::new() } {
                candidates.push((self.divergence(layout, &place, &used, &moves), place));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (divergence, place) in candidates {
            let is_used = |(slot, _): &(SlotId, f32)| {
                layout.places.iter().flat_map(|known| &known.terms).any(|term| term.0 == *slot)
            };
            if divergence > LEAST_DIVERGENCE && layout.places.len() < MOST_PLACES && !place.terms.iter().any(is_used) {
                layout.places.push(place);
            }
        }
        let mut places = std::mem::take(&mut layout.places);
        for reading in position.descendants().into_iter().flat_map(|node| &node.layers) {
            places
                .iter_mut()
                .filter(|place| place.shape == reading.shape)
                .for_each(|place| join(layout, place, reading, of_move));
        }
        layout.places = places;
    }

    /// The Kullback-Leibler divergence of what the named cells hold from what all cells do, over the layers.
    fn divergence(&self, layout: &InputLayout, place: &MovePlace, used: &[&Coordinate], moves: &PathColumn<'_>) -> f64 {
        let cell_of = |index: usize| {
            let terms = used
                .iter()
                .zip(&place.terms)
                .map(|(coordinate, term)| Some(coordinate.values[index]? * f64::from(term.1)));
            Some((terms.sum::<Option<f64>>()? + f64::from(place.offset)) as usize)
        };
        let mut sum = 0.0;
        for (&layer, boards) in self.0.iter().filter(|(layer, _)| layout.layers[**layer].shape == place.shape) {
            let codes = layout.layers[layer].codes as usize;
            let (mut named, mut all) = (vec![0.0; codes], vec![0.0; codes]);
            for (index, at) in moves.cells.iter().enumerate() {
                let (Some(cell), board) = (cell_of(index), &boards[at.sample]) else { continue };
                named[usize::from(board[cell])] += 1.0;
                board.iter().for_each(|&code| all[usize::from(code)] += 1.0 / board.len() as f64);
            }
            let count: f64 = named.iter().sum();
            let terms = named.iter().zip(&all).filter(|(named, _)| **named > 0.0);
            sum += terms.map(|(named, all)| named / (count + 20.0) * libm::log(named / all)).sum::<f64>();
        }
        sum
    }
}

/// Has the place read this layer, and the words of moves that it holds.
fn join(layout: &mut InputLayout, place: &mut MovePlace, reading: &LayerReading, of_move: &LayoutNode) {
    let SlotEncoding::Cell { layer } = layout.slots[reading.slot.0 as usize].encoding else { return };
    let is_token = |slot: SlotId| matches!(layout.slots[slot.0 as usize].encoding, SlotEncoding::Token { .. });
    let names = of_move.descendants().into_iter().flat_map(|node| &node.names);
    let code = |name: &Atom| reading.values.iter().position(|value| value == name && name.as_text().is_some());
    let words = names
        .filter(|(_, slot)| is_token(*slot))
        .filter_map(|(name, slot)| Some((*slot, code(name)? as u8 + 1)))
        .collect();
    match place.layers.iter_mut().find(|known| known.layer == layer) {
        Some(known) => known.words = words,
        None => {
            let first_row = layout.add_rows(layout.layers[layer].rows_of_a_place());
            place.layers.push(PlaceInLayer { layer, first_row, words });
        }
    }
}

fn coordinates(node: &LayoutNode, column: &PathColumn<'_>) -> Vec<Coordinate> {
    let values: Vec<Option<f64>> = column.cells.iter().map(|cell| cell.atom()?.as_number()).collect();
    let numbers = || values.iter().flatten().copied();
    let (lowest, highest) = (numbers().fold(f64::MAX, f64::min), numbers().fold(0.0, f64::max));
    let are_places = lowest >= 0.0 && highest >= 2.0 && numbers().all(|number| number.fract() == 0.0);
    let own = node.number.filter(|_| are_places).map(|slot| Coordinate { slot, values, lowest, highest });
    own.into_iter().chain(node.fields.iter().flat_map(|(key, inner)| coordinates(inner, &column.at(key)))).collect()
}

/// Each way in which one or two of these could name a cell. They count from 0 or from 1.
fn namings(coordinates: &[Coordinate], shape: GridShape) -> Vec<(MovePlace, Vec<&Coordinate>)> {
    let first = |coordinate: &Coordinate| coordinate.lowest.min(1.0);
    let spans = |coordinate: &Coordinate, size: usize| {
        (size as f64 / 2.0..size as f64).contains(&(coordinate.highest - first(coordinate)))
    };
    let mut found = Vec::new();
    let mut add = |used: Vec<_>, factors: &[usize]| {
        let terms = || used.iter().copied().zip(factors);
        let offset = -terms().map(|(coordinate, &factor)| first(coordinate) * factor as f64).sum::<f64>() as f32;
        let terms = terms().map(|(coordinate, &factor): (&Coordinate, _)| (coordinate.slot, factor as f32)).collect();
        found.push((MovePlace { shape, terms, offset, layers: Vec::new() }, used));
    };
    for across in coordinates {
        if spans(across, shape.cells()) {
            add(vec![across], &[1]);
        }
        for down in coordinates.iter().filter(|down| down.slot != across.slot && spans(down, shape.height)) {
            if spans(across, shape.width) {
                add(vec![across, down], &[1, shape.width]);
            }
        }
    }
    found
}
