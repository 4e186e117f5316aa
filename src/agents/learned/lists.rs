//! What a table with numbers for keys is, going by how it behaves. A script does not say.

use lab_engine::{Atom, Datum};

use super::column::PathColumn;
use super::sample::{is_permutation, sorted_items};

/// A list whose length varies is read place by place only up to this length.
const MOST_PLACES: usize = 8;
/// A pile is drawn from one end if this share of its losses were there.
const FROM_ONE_END: f64 = 0.9;
/// Parts of a name that call a list a deck.
const DECK_WORDS: [&str; 3] = ["deck", "デッキ", "山札"];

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

/// Why the order of a list must not be read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DeckSign {
    Name,
    DrawnFromOneEnd,
    /// It may as well be a board that is laid at random, so the user is told.
    OnlyEverShuffled,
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

    /// Whether each place has a meaning of its own, as on a board, or in a short row that moves may point into.
    pub fn has_places(&self, moves_have_numbers: bool) -> bool {
        self.is_fixed || moves_have_numbers && self.longest <= MOST_PLACES
    }

    pub fn deck_sign(&self, column: &PathColumn<'_>, path: &str) -> Option<DeckSign> {
        let is_named = DECK_WORDS.iter().any(|word| path.to_lowercase().contains(word));
        if !self.is_list {
            None
        } else if is_named && !self.holds_tables {
            Some(DeckSign::Name)
        } else if self.fits_seats {
            None
        } else if is_drawn_from_one_end(column) {
            Some(DeckSign::DrawnFromOneEnd)
        } else {
            is_only_ever_shuffled(column).then_some(DeckSign::OnlyEverShuffled)
        }
    }
}

struct ListChange<'a> {
    before: &'a Datum,
    after: &'a Datum,
}

fn changes<'a>(column: &PathColumn<'a>) -> impl Iterator<Item = ListChange<'a>> {
    column.cells.iter().filter_map(|cell| Some(ListChange { before: cell.before?, after: cell.value? }))
}

fn is_drawn_from_one_end(column: &PathColumn<'_>) -> bool {
    let mut losses = 0;
    let mut from_back = 0;
    let mut from_front = 0;
    for change in changes(column) {
        let before = change.before.numbered();
        let after = change.after.numbered();
        if !after.is_empty() && after.len() < before.len() {
            let is_same_from = |start: usize| before[start..].iter().zip(after).all(|(was, is)| was.1 == is.1);
            losses += 1;
            from_back += usize::from(is_same_from(0));
            from_front += usize::from(is_same_from(before.len() - after.len()));
        }
    }
    losses > 0 && from_back.max(from_front) as f64 >= FROM_ONE_END * f64::from(losses)
}

/// Such a deck is read through an index. A board, on which pieces move, is mostly empty spaces.
fn is_only_ever_shuffled(column: &PathColumn<'_>) -> bool {
    let is_mostly_blank = |list: &Datum| {
        let items = sorted_items(list);
        items.chunk_by(|a, b| a == b).any(|alike| 2 * alike.len() > items.len() && is_blank(alike[0]))
    };
    changes(column).all(|change| is_permutation(change.before, change.after)) && !column.tables().all(is_mostly_blank)
}

fn is_blank(item: &Datum) -> bool {
    match item.as_atom() {
        Some(Atom::Text(text)) => ["", " ", ".", "-", "empty", "none"].contains(&&**text),
        Some(atom) => *atom == Atom::Flag(false) || atom.as_number() == Some(0.0),
        None => item.entries().is_empty(),
    }
}
