//! Decides what is read of a list: its items, its places, its seats or its length.

use lab_engine::Atom;

use super::column::PathColumn;
use super::data_path::{DataPath, PathRole};
use super::layout_builder::{LayoutBuilder, totals};
use super::lists::ListShape;
use crate::learned::layout_node::LayoutNode;
use crate::learned::numeric::NumericEncoding;
use crate::learned::slot::SlotEncoding;

/// The places of a list that are read from its end too, since it may be used from there.
const END_PLACES: usize = 2;
/// Of a list that grows and shrinks, each place is read if it is a queue, or is never longer than this.
/// Otherwise its first few are.
const SHORT_LIST: usize = 5;
const FIRST_PLACES: usize = 3;
/// A list of up to this many cards or tables, on average, is also read as a set of them.
const MOST_MEMBERS: f64 = 12.0;
/// The same for a list that a move points at, whose items are then part of the move.
const MOST_POINTED_ITEMS: f64 = 5.0;

impl<'a> LayoutBuilder<'a> {
    fn by_seat(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, path: &DataPath) {
        let players = self.sample_set.players;
        node.seats.resize_with(players, LayoutNode::default);
        for (steps, of_seat) in node.seats.iter_mut().enumerate() {
            self.visit(of_seat, &column.at_seat(steps, players), path);
        }
    }

    pub(super) fn brief_list(
        &mut self,
        node: &mut LayoutNode,
        column: &PathColumn<'a>,
        path: &DataPath,
        shape: &ListShape,
    ) {
        if shape.fits_seats && shape.is_fixed {
            self.by_seat(node, column, &path.within_list());
        } else if shape.is_fixed && shape.longest <= FIRST_PLACES && !shape.holds_tables {
            self.places(node, column, &DataPath { is_repeat: true, ..path.within_list() }, shape);
        } else if !shape.is_fixed {
            self.length(node.length.get_or_insert_default(), column);
            if !path.is_repeat && shape.mean_length <= MOST_POINTED_ITEMS {
                // Each item is read by itself, and the network adds them up.
                let mut items = PathColumn { is_pooled: false, ..column.items() };
                items.cells.retain(|cell| cell.value.is_some());
                self.visit(node.items.get_or_insert_default(), &items, &path.within_list());
            }
        }
    }

    pub(super) fn list(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, path: &DataPath, shape: &ListShape) {
        let inner = path.within_list();
        let is_ordered = !column.is_pooled;
        let is_of_position = is_ordered && path.role == PathRole::Position;
        let has_keys = node.fields.iter().any(|(key, _)| key.as_number().is_some());
        let by_seat = is_of_position && (!node.seats.is_empty() || shape.fits_seats && !has_keys);
        // Three rows at a table of three fit the seats too.
        let may_be_grid = is_of_position && !column.has_secrets() && (!by_seat || self.moves_name_seats);
        if may_be_grid && self.grids.read_whole(self.layout, node, column, self.sample_set) {
            return;
        } else if by_seat {
            self.by_seat(
                node,
                column,
                &DataPath { is_repeat: inner.is_repeat || shape.is_list && !shape.is_fixed, ..inner.clone() },
            );
        }
        let holds_lists = column.items().tables().any(|item| !item.numbered().is_empty());
        let is_told_by_places =
            is_ordered && shape.is_fixed && (by_seat || holds_lists || shape.holds_tables && !column.has_secrets());
        if shape.is_list && !is_told_by_places || node.items.is_some() {
            self.items(node.items.get_or_insert_default(), &column.items(), &inner, shape, is_of_position);
        }
        let place = DataPath { is_repeat: inner.is_repeat || node.items.is_some(), ..inner };
        // A rare card's name at one place is met too seldom to be learned, and is only noise.
        let are_rare_cards =
            self.has_many_cards() && column.items().cards(&self.sample_set.cards, false).values().next().is_some();
        let has_order = is_ordered && !shape.is_drawn_at_random && !are_rare_cards;
        if are_rare_cards
            && is_of_position
            && !shape.is_drawn_at_random
            && !shape.is_fixed
            && shape.longest > SHORT_LIST
        {
            for (end, cards) in [(true, column.before_last(0)), (false, column.at(&Atom::place(1)))] {
                let node = if end { &mut **node.last.get_or_insert_default() } else { node.field_mut(&Atom::place(1)) };
                self.card(node, &cards, &DataPath { role: PathRole::Part, ..place.clone() });
            }
        }
        if shape.is_list && !shape.is_fixed || node.length.is_some() {
            self.length(node.length.get_or_insert_default(), column);
            if has_order {
                self.end_places(node, column, &place, shape);
            }
        }
        // Three stalls at a table of three fit the seats too, so such a list is read both ways if a move could name a
        // place in it. Hands that are hidden from each other are the seats' own.
        let are_hands = by_seat && shape.holds_tables && column.hides_only_from_other_seats();
        let is_the_seats_own = are_hands || by_seat && !self.moves_name_seats;
        if has_order && !is_the_seats_own || !shape.is_list {
            self.places(node, column, &place, shape);
        }
    }

    fn items(
        &mut self,
        node: &mut LayoutNode,
        items: &PathColumn<'a>,
        path: &DataPath,
        shape: &ListShape,
        may_be_set: bool,
    ) {
        let cards = items.cards(&self.sample_set.cards, false);
        let are_rare_cards = self.has_many_cards() && cards.values().next().is_some();
        // What a long deck still holds follows from the rest, and its cards would drown those that are in play.
        if are_rare_cards && shape.is_drawn_at_random {
            return;
        }
        self.visit(node, items, path);
        let has_fields = are_rare_cards || items.tables().any(|item| item.entries().len() > item.numbered().len() + 1);
        if may_be_set && has_fields && shape.mean_length <= MOST_MEMBERS && !items.is_always_redrawn()
            || node.member.is_some()
        {
            node.member = node.member.or_else(|| Some(self.layout.add_slot(SlotEncoding::Indicator, 1.0)));
            let members = items.cards(&self.sample_set.cards, true);
            self.members.cells.extend(members.cells.into_iter().filter(|cell| cell.value.is_some()));
        }
        // A market is always about full, and what it adds up to means nothing. What a seat has played does.
        let is_a_market = node.member.is_some() && shape.mean_length > 0.9 * shape.longest as f64;
        if are_rare_cards && !is_a_market {
            self.visit(node.card.get_or_insert_default(), &cards, path);
        }
    }

    /// A place that `hide` always redraws would only be noise. What the list holds is still read, from its items.
    fn places(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, path: &DataPath, shape: &ListShape) {
        // On a board, any place may be turned up if one ever was.
        let may_skip = shape.is_list && (!shape.is_fixed || column.items().is_always_redrawn());
        let is_long_pile = shape.is_list && !shape.is_fixed && !shape.is_queue && shape.longest > SHORT_LIST;
        let keys = column.keys().into_iter().filter(|key| key.as_number().is_some());
        for key in keys.take(if is_long_pile { FIRST_PLACES } else { usize::MAX }) {
            let values = column.at(key);
            if !(may_skip && values.is_always_redrawn()) {
                self.visit(node.field_mut(key), &values, path);
            }
        }
    }

    fn end_places(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, path: &DataPath, shape: &ListShape) {
        if shape.longest > SHORT_LIST {
            node.before_last.resize_with(END_PLACES - 1, LayoutNode::default);
        }
        let last = &mut **node.last.get_or_insert_default();
        for (steps, of_place) in std::iter::once(last).chain(&mut node.before_last).enumerate() {
            let values = column.before_last(steps);
            if !values.is_always_redrawn() {
                self.visit(of_place, &values, path);
            }
        }
    }

    fn length(&mut self, node: &mut LayoutNode, lists: &PathColumn<'_>) {
        if node.number.is_none() {
            let lengths = totals(lists, |list| Some(list.numbered().len() as f64));
            let encoding = SlotEncoding::Numeric(NumericEncoding::of(lengths, 0));
            node.number = Some(self.layout.add_slot(encoding, 1.0));
        }
    }
}
