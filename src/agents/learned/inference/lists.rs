//! The shape of a table with numbers for keys.

use lab_engine::{Atom, Datum};

use super::column::PathColumn;

pub(super) struct ListShape {
    /// Whether its keys are always 1 to its length.
    pub is_list: bool,
    /// Whether it always has as many entries.
    pub is_fixed: bool,
    /// Whether its keys could be the seats.
    pub fits_seats: bool,
    pub holds_tables: bool,
    pub longest: usize,
    pub mean_length: f64,
    /// Whether it is long and shrinks, as a deck does, and loses items from anywhere. Its order then means nothing.
    pub is_drawn_at_random: bool,
    /// Whether it is used up from its ends, or is never seen to change. Each place in it may then matter.
    pub is_queue: bool,
}

/// A list that is shorter than this on average is no stock.
const SHORTEST_STOCK: f64 = 8.0;

fn has_the_same_items(a: &[(Atom, Datum)], b: &[(Atom, Datum)]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.1 == b.1)
}

impl ListShape {
    /// `None` if no table of the column has a number for a key.
    pub fn of(column: &PathColumn<'_>, players: usize) -> Option<Self> {
        let lists = column.tables().map(Datum::numbered);
        let longest = lists.clone().map(<[_]>::len).max().filter(|&longest| longest > 0)?;
        let keys = || lists.clone().flatten().filter_map(|(key, _)| key.as_number());
        let is_seat = |key: f64| key.fract() == 0.0 && (1.0..=players as f64).contains(&key);
        let mean_length = lists.clone().map(<[_]>::len).sum::<usize>() as f64 / lists.clone().count() as f64;
        let grown = column.changes().filter(|[before, after]| after.len() > before.len()).count();
        let shrunk = || column.changes().filter(|[before, after]| after.len() < before.len());
        let lost_an_end = shrunk().filter(|[before, after]| {
            has_the_same_items(before, after) || has_the_same_items(&before[before.len() - after.len()..], after)
        });
        let lost_an_end = lost_an_end.filter(|[_, after]| !after.is_empty()).count();
        let is_stock = mean_length >= SHORTEST_STOCK && shrunk().count() > 5 * grown;
        Some(Self {
            mean_length,
            is_drawn_at_random: is_stock && 2 * lost_an_end < shrunk().count(),
            is_queue: 4 * lost_an_end > 3 * shrunk().count() || grown + shrunk().count() == 0,
            is_list: lists.clone().all(|list| (1..).zip(list).all(|(place, (key, _))| *key == Atom::place(place))),
            is_fixed: lists.clone().all(|list| list.len() == longest),
            fits_seats: players > 1 && keys().all(is_seat) && keys().any(|key| key == players as f64),
            holds_tables: lists.clone().flatten().any(|(_, item)| item.as_atom().is_none()),
            longest,
        })
    }
}
