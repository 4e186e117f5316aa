//! The values that some sampled decisions have at one path.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Atom, Datum, Seat};

use super::sample::{DecisionSample, Redrawn};

/// The value at a path, at one decision.
#[derive(Clone, Copy)]
pub(super) struct PathCell<'a> {
    pub value: Option<&'a Datum>,
    /// The decision, by its index among the samples.
    pub sample: usize,
    pub seat: Seat,
    /// Whether the decision before is from earlier in the same game.
    follows: bool,
    redrawn: Option<&'a Redrawn>,
}

#[derive(Clone)]
pub(super) struct PathColumn<'a> {
    pub cells: Vec<PathCell<'a>>,
    /// Whether these are, or lie in, items of lists that are read in no order. A decision can then have many cells.
    pub is_pooled: bool,
}

impl<'a> PathCell<'a> {
    pub fn at(self, key: &Atom) -> Self {
        Self {
            value: self.value.and_then(|value| value.get(key)),
            redrawn: self.redrawn.and_then(|redrawn| redrawn.inner.get(key)),
            ..self
        }
    }

    fn items(self) -> &'a [(Atom, Datum)] {
        self.value.map_or(&[], Datum::numbered)
    }

    fn nothing(self) -> Self {
        Self { value: None, redrawn: None, ..self }
    }

    pub fn atom(&self) -> Option<&'a Atom> {
        self.value?.as_atom()
    }
}

impl<'a> PathColumn<'a> {
    pub fn of_positions(samples: &'a [DecisionSample]) -> Self {
        let cell = |(index, sample): (usize, &'a DecisionSample)| PathCell {
            value: Some(&sample.raw_observation.position),
            sample: index,
            seat: sample.seat,
            follows: sample.follows,
            redrawn: Some(&sample.redrawn),
        };
        Self { cells: samples.iter().enumerate().map(cell).collect(), is_pooled: false }
    }

    pub fn of_moves(samples: &'a [DecisionSample]) -> Self {
        let mut cells = Vec::new();
        for (index, sample) in samples.iter().enumerate() {
            let cell = |listed| PathCell {
                value: Some(listed),
                sample: index,
                seat: sample.seat,
                follows: false,
                redrawn: None,
            };
            cells.extend(sample.raw_observation.moves.iter().map(cell));
        }
        Self { cells, is_pooled: false }
    }

    fn map(&self, change: impl Fn(PathCell<'a>) -> PathCell<'a>) -> Self {
        Self { cells: self.cells.iter().copied().map(change).collect(), ..*self }
    }

    pub fn at(&self, key: &Atom) -> Self {
        self.map(|cell| cell.at(key))
    }

    /// The entries of the seat that lies this many on from the decider's.
    pub fn at_seat(&self, steps: usize, players: usize) -> Self {
        self.map(|cell| cell.at(&Atom::place((cell.seat.index() + steps) % players + 1)))
    }

    /// The items that lie this many before the last.
    pub fn before_last(&self, steps: usize) -> Self {
        self.map(|cell| cell.items().iter().nth_back(steps).map_or(cell.nothing(), |(key, _)| cell.at(key)))
    }

    pub fn items(&self) -> Self {
        let mut cells = Vec::new();
        for &cell in &self.cells {
            let items = cell.items();
            cells.extend(items.iter().map(|(key, _)| cell.at(key)));
            cells.extend(items.is_empty().then_some(cell.nothing()));
        }
        Self { cells, is_pooled: true }
    }

    /// The fields of the cards that it names. A table stands for itself if `with_tables`.
    pub fn cards(&self, cards: &'a BTreeMap<String, Datum>, with_tables: bool) -> Self {
        let fields = |value: &'a Datum| match value {
            Datum::Atom(name) => cards.get(name.as_text()?),
            Datum::Table(_) => with_tables.then_some(value),
        };
        self.map(|cell| PathCell { value: cell.value.and_then(fields), redrawn: None, ..cell })
    }

    /// For each of these moves that has a value, what its decision has in `positions`.
    pub fn of_same_decisions(&self, positions: &Self) -> Self {
        self.map(|cell| if cell.value.is_some() { positions.cells[cell.sample] } else { cell.nothing() })
    }

    /// Each list's item at the place that `places` has in the same cell.
    pub fn at_each(&self, places: &Self) -> Self {
        let item =
            |(cell, place): (&PathCell<'a>, &PathCell<'a>)| place.atom().map_or(cell.nothing(), |key| cell.at(key));
        Self { cells: self.cells.iter().zip(&places.cells).map(item).collect(), ..*self }
    }

    pub fn keys(&self) -> BTreeSet<&'a Atom> {
        let mut keys = BTreeSet::new();
        keys.extend(self.tables().flat_map(Datum::entries).map(|(key, _)| key));
        keys
    }

    pub fn values(&self) -> impl Iterator<Item = &'a Datum> + Clone {
        self.cells.iter().filter_map(|cell| cell.value)
    }

    /// Each list beside the same one at a later decision of its game.
    pub fn changes(&self) -> impl Iterator<Item = [&'a [(Atom, Datum)]; 2]> {
        let pairs = self.cells.windows(2).filter(|pair| pair[1].follows && !self.is_pooled);
        pairs.map(|pair| [pair[0].items(), pair[1].items()])
    }

    pub fn tables(&self) -> impl Iterator<Item = &'a Datum> + Clone {
        self.cells.iter().filter_map(|cell| cell.value).filter(|value| matches!(value, Datum::Table(_)))
    }

    pub fn is_constant(&self) -> bool {
        self.cells.iter().all(|cell| cell.value == self.cells[0].value)
    }

    pub fn has_secrets(&self) -> bool {
        self.cells.iter().any(|cell| cell.redrawn.is_some_and(|redrawn| redrawn.differs))
    }

    /// Whether these lists have secrets, though never in the decider's own entry.
    pub fn hides_only_from_other_seats(&self) -> bool {
        self.has_secrets() && !self.map(|cell| cell.at(&Atom::place(cell.seat.number()))).has_secrets()
    }

    /// Whether no seat saw it at any of the decisions.
    pub fn is_always_redrawn(&self) -> bool {
        self.cells.iter().all(|cell| cell.value.is_none_or(|value| cell.redrawn.is_some_and(|it| it.covers(value))))
    }
}
