//! Finds the tables of the state that a part of a move is a key of: `heaps[2]` for `{ heap = 2 }`, or `towns.north` for
//! `{ town = "north" }`. What lies there is read as part of the move.

use lab_engine::{Atom, Datum};

use super::column::PathColumn;
use super::data_path::{DataPath, PathRole};
use super::layout_builder::LayoutBuilder;
use super::lists::ListShape;
use crate::learned::layout_node::LayoutNode;

/// Moves point into no more tables than this, which lie no deeper in the state.
const MOST_POINTERS: usize = 8;
const DEEPEST_POINTED: usize = 4;
/// The share of the names that must be keys of a table.
const MOSTLY: f64 = 0.8;

/// What one part of the sampled moves holds.
#[derive(Clone, Copy)]
enum Keys {
    Names,
    /// Whole numbers from 1. They are even if the highest is about as common as the rest, as an amount's seldom is.
    Places {
        highest: usize,
        are_even: bool,
    },
}

impl Keys {
    fn of(column: &PathColumn<'_>) -> Option<Self> {
        let atoms = || column.values().filter_map(Datum::as_atom);
        let numbers = || atoms().filter_map(Atom::as_number);
        let highest = numbers().fold(0.0, f64::max);
        if highest < 2.0 || numbers().any(|number| number < 1.0 || number.fract() != 0.0) {
            return atoms().any(|atom| atom.as_text().is_some()).then_some(Self::Names);
        }
        let are_even =
            4.0 * highest * numbers().filter(|&number| number == highest).count() as f64 > numbers().count() as f64;
        Some(Self::Places { highest: highest as usize, are_even })
    }

    fn fit(self, keys: &PathColumn<'_>, tables: &PathColumn<'_>, shape: Option<&ListShape>) -> bool {
        let Self::Places { highest, are_even } = self else {
            let known = tables.keys();
            let found = keys.values().filter(|key| key.as_atom().is_some_and(|key| known.contains(key)));
            return found.count() as f64 >= MOSTLY * keys.values().count() as f64;
        };
        let is_always_there = || {
            let numbers = keys.values().filter(|key| key.as_atom().and_then(Atom::as_number).is_some());
            keys.of_same_decisions(tables).at_each(keys).values().count() == numbers.count()
        };
        shape.is_some_and(|shape| shape.is_list && shape.longest == highest && (are_even || !shape.is_fixed))
            && is_always_there()
    }
}

impl<'a> LayoutBuilder<'a> {
    pub(super) fn pointers(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>) {
        let mut keys = column.clone();
        keys.cells.retain(|cell| cell.value.is_some());
        let Some(kind) = Keys::of(&keys) else { return };
        self.moves_name_seats |=
            matches!(kind, Keys::Places { highest, are_even: true } if highest == self.sample_set.players);
        self.point_into(node.points_into.get_or_insert_default(), &self.states.clone(), &keys, kind, DEEPEST_POINTED);
    }

    fn point_into(
        &mut self,
        node: &mut LayoutNode,
        tables: &PathColumn<'a>,
        keys: &PathColumn<'a>,
        kind: Keys,
        depth: usize,
    ) {
        let players = self.sample_set.players;
        let shape = ListShape::of(tables, players);
        if kind.fit(keys, tables, shape.as_ref()) {
            let values = keys.of_same_decisions(tables).at_each(keys);
            let is_worth_reading =
                self.pointers < MOST_POINTERS && !values.is_constant() && !values.is_always_redrawn();
            if node.pointed.is_some() || is_worth_reading {
                self.pointers += usize::from(node.pointed.is_none());
                self.visit(node.pointed.get_or_insert_default(), &values, &DataPath::root("state", PathRole::Part));
            }
        }
        let Some(depth) = depth.checked_sub(1) else { return };
        if shape.is_some_and(|shape| shape.fits_seats && shape.holds_tables) {
            node.seats.resize_with(1, LayoutNode::default);
            self.point_into(&mut node.seats[0], &tables.at_seat(0, players), keys, kind, depth);
        }
        for key in tables.keys().into_iter().filter(|key| key.as_number().is_none()) {
            let inner = tables.at(key);
            if inner.tables().next().is_some() {
                self.point_into(node.field_mut(key), &inner, keys, kind, depth);
            }
        }
    }
}
