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
}

impl ListShape {
    /// `None` if no table of the column has a number for a key.
    pub fn of(column: &PathColumn<'_>, players: usize) -> Option<Self> {
        let lists = column.tables().map(Datum::numbered);
        let longest = lists.clone().map(<[_]>::len).max().filter(|&longest| longest > 0)?;
        let keys = || lists.clone().flatten().filter_map(|(key, _)| key.as_number());
        let is_seat = |key: f64| key.fract() == 0.0 && (1.0..=players as f64).contains(&key);
        Some(Self {
            is_list: lists.clone().all(|list| (1..).zip(list).all(|(place, (key, _))| *key == Atom::place(place))),
            is_fixed: lists.clone().all(|list| list.len() == longest),
            fits_seats: players > 1 && keys().all(is_seat) && keys().any(|key| key == players as f64),
            holds_tables: lists.clone().flatten().any(|(_, item)| item.as_atom().is_none()),
            longest,
        })
    }
}
