//! The values that some sampled decisions have at one path.

use lab_engine::{Atom, Datum, Seat};

use super::sample::{DecisionSample, Redrawn};

/// The value at a path, at one decision.
#[derive(Clone, Copy)]
pub(super) struct PathCell<'a> {
    pub value: Option<&'a Datum>,
    /// The decision, by its index among the samples.
    pub sample: usize,
    seat: Seat,
    redrawn: Option<&'a Redrawn>,
}

#[derive(Clone)]
pub(super) struct PathColumn<'a> {
    pub cells: Vec<PathCell<'a>>,
    /// Whether these are, or lie in, items of lists that are read in no order. A decision can then have many cells.
    pub is_pooled: bool,
}

impl<'a> PathCell<'a> {
    fn at(self, key: &Atom) -> Self {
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
            redrawn: Some(&sample.redrawn),
        };
        Self { cells: samples.iter().enumerate().map(cell).collect(), is_pooled: false }
    }

    pub fn of_moves(samples: &'a [DecisionSample]) -> Self {
        let mut cells = Vec::new();
        for (index, sample) in samples.iter().enumerate() {
            let cell = |listed| PathCell { value: Some(listed), sample: index, seat: sample.seat, redrawn: None };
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
