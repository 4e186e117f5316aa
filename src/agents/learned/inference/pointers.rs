//! Finds the lists of the state that a move's numbers are places in.

use super::column::PathColumn;
use super::data_path::{DataPath, PathRole};
use super::layout_builder::LayoutBuilder;
use super::lists::ListShape;
use crate::learned::layout_node::LayoutNode;

/// A move's numbers point into no more lists than this, which lie no deeper in the state.
const MOST_POINTERS: usize = 8;
const DEEPEST_POINTED: usize = 4;

/// One number of each sampled move.
struct Places<'c, 'a> {
    numbers: &'c PathColumn<'a>,
    highest: usize,
    /// Whether the highest is about as common as the rest. That of an amount seldom is.
    is_even: bool,
}

impl<'a> LayoutBuilder<'a> {
    /// Reads `heaps[2]` for the move `{ heap = 2 }`: a number that runs as far as a list does may be a place in it.
    pub(super) fn pointers(&mut self, node: &mut LayoutNode, numbers: &PathColumn<'a>) {
        let all = || numbers.values().filter_map(|value| value.as_atom()?.as_number());
        let highest = all().fold(0.0, f64::max);
        if highest < 2.0 || all().any(|number| number < 1.0 || number.fract() != 0.0) {
            return;
        }
        let is_even = 4.0 * highest * all().filter(|&number| number == highest).count() as f64 > all().count() as f64;
        self.moves_name_seats |= is_even && highest == self.sample_set.players as f64;
        let places = Places { numbers, highest: highest as usize, is_even };
        self.point_into(node.points_into.get_or_insert_default(), &self.states.clone(), &places, DEEPEST_POINTED);
    }

    fn point_into(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, places: &Places<'_, 'a>, depth: usize) {
        let players = self.sample_set.players;
        let shape = ListShape::of(column, players);
        if shape.as_ref().is_some_and(|shape| {
            shape.is_list && shape.longest == places.highest && (places.is_even || !shape.is_fixed)
        }) {
            let mut items = places.numbers.of_same_decisions(column).at_each(places.numbers);
            items.cells.retain(|cell| cell.value.is_some());
            let is_always_there = items.cells.len() == places.numbers.values().count();
            if node.pointed.is_some()
                || self.pointers < MOST_POINTERS
                    && is_always_there
                    && !items.is_constant()
                    && !items.is_always_redrawn()
            {
                self.pointers += usize::from(node.pointed.is_none());
                self.visit(node.pointed.get_or_insert_default(), &items, &DataPath::root("state", PathRole::Part));
            }
        }
        let Some(depth) = depth.checked_sub(1) else { return };
        if shape.is_some_and(|shape| shape.fits_seats && shape.holds_tables) {
            node.seats.resize_with(1, LayoutNode::default);
            self.point_into(&mut node.seats[0], &column.at_seat(0, players), places, depth);
        }
        for key in column.keys().into_iter().filter(|key| key.as_number().is_none()) {
            let inner = column.at(key);
            if inner.tables().next().is_some() {
                self.point_into(node.field_mut(key), &inner, places, depth);
            }
        }
    }
}
