//! The values that some sampled decisions have at one path.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Atom, Datum, Seat};

use super::layout::Secrecy;
use super::sample::{DecisionSample, GuessEffect, Secrets};

/// A secret counts as disclosed now and then if it was known in this share of the decisions, and at least twice.
const DISCLOSED: f64 = 0.01;

/// In a longer pile that is sorted and dealt from, some card keeps its place in every guess by chance.
const LONGEST_HAND: usize = 10;

/// The value at a path, at one decision.
#[derive(Clone, Copy)]
pub(super) struct PathCell<'a> {
    pub value: Option<&'a Datum>,
    /// The same at the decision before.
    pub before: Option<&'a Datum>,
    /// The decision, by its index among the samples.
    pub sample: usize,
    seat: Seat,
    secrets: Option<&'a Secrets>,
    change: GuessEffect,
    /// Whether a lack of change shows that the seat knows it.
    is_conclusive: bool,
}

#[derive(Clone)]
pub(super) struct PathColumn<'a> {
    pub cells: Vec<PathCell<'a>>,
    /// Whether these are, or lie in, items of lists that are read in no order. A decision can then have many cells.
    pub is_pooled: bool,
    /// The decisions that had enough guesses to show what is known.
    thorough: usize,
}

impl<'a> PathCell<'a> {
    fn root(index: usize, sample: &'a DecisionSample, value: &'a Datum, secrets: &'a Secrets) -> Self {
        Self {
            value: Some(value),
            before: None,
            sample: index,
            seat: sample.seat,
            secrets: Some(secrets),
            change: secrets.change,
            is_conclusive: sample.is_thorough(),
        }
    }

    fn at(self, key: &Atom) -> Self {
        let secrets = self.secrets.and_then(|secrets| secrets.inner.get(key));
        Self {
            value: self.value.and_then(|value| value.get(key)),
            before: self.before.and_then(|before| before.get(key)),
            secrets,
            change: self.change.max(secrets.map_or(GuessEffect::None, |secrets| secrets.change)),
            ..self
        }
    }

    fn items(self) -> &'a [(Atom, Datum)] {
        self.value.map_or(&[], Datum::numbered)
    }

    /// A guess with more or fewer items puts all of them in doubt.
    fn doubting_size(self) -> Self {
        let is_resized = self.secrets.is_some_and(|secrets| secrets.resized);
        Self { change: if is_resized { GuessEffect::Replaced } else { self.change }, ..self }
    }

    fn nothing(self) -> Self {
        Self { value: None, before: None, secrets: None, ..self }
    }

    pub fn atom(&self) -> Option<&'a Atom> {
        self.value?.as_atom()
    }
}

impl<'a> PathColumn<'a> {
    fn new(samples: &[DecisionSample], cells: Vec<PathCell<'a>>) -> Self {
        Self { cells, is_pooled: false, thorough: samples.iter().filter(|sample| sample.is_thorough()).count() }
    }

    pub fn of_positions(samples: &'a [DecisionSample]) -> Self {
        let cell = |(index, sample): (usize, &'a DecisionSample)| PathCell {
            before: sample.before.as_ref().map(|before| &before.position),
            ..PathCell::root(index, sample, &sample.raw_observation.position, &sample.secrets)
        };
        Self::new(samples, samples.iter().enumerate().map(cell).collect())
    }

    pub fn of_moves(samples: &'a [DecisionSample]) -> Self {
        let mut cells = Vec::new();
        for (index, sample) in samples.iter().enumerate() {
            let moves = sample.raw_observation.moves.iter().zip(&sample.secrets_of_moves);
            cells.extend(moves.map(|(listed, secrets)| PathCell::root(index, sample, listed, secrets)));
        }
        Self::new(samples, cells)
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

    pub fn last(&self) -> Self {
        self.map(|cell| {
            cell.items().last().map_or(cell.doubting_size().nothing(), |(key, _)| cell.doubting_size().at(key))
        })
    }

    /// The lists themselves, as far as their lengths can be known.
    pub fn lengths(&self) -> Self {
        self.map(|cell| PathCell { is_conclusive: false, ..cell.doubting_size() })
    }

    pub fn items(&self) -> Self {
        let mut cells = Vec::new();
        for cell in self.cells.iter().map(|cell| cell.doubting_size()) {
            let items = cell.items();
            let is_dealt_again = cell.secrets.is_some_and(|secrets| !secrets.inner.is_empty());
            let cell = PathCell {
                is_conclusive: cell.is_conclusive && !(is_dealt_again && items.len() > LONGEST_HAND),
                ..cell
            };
            cells.extend(items.iter().map(|(key, _)| cell.at(key)));
            cells.extend(items.is_empty().then_some(cell.nothing()));
        }
        Self { cells, is_pooled: true, ..*self }
    }

    pub fn tables(&self) -> impl Iterator<Item = &'a Datum> + Clone {
        self.cells.iter().filter_map(|cell| cell.value).filter(|value| matches!(value, Datum::Table(_)))
    }

    /// Whether it tells nothing, and never has to be hidden.
    pub fn is_constant(&self) -> bool {
        let is_open = |cell: &PathCell<'_>| {
            cell.change == GuessEffect::None && cell.secrets.is_none_or(|secrets| secrets.inner.is_empty())
        };
        self.cells.iter().all(|cell| cell.value == self.cells[0].value && is_open(cell))
    }

    pub fn secrecy(&self) -> Secrecy {
        let least_secret = if self.is_pooled { GuessEffect::Replaced } else { GuessEffect::Moved };
        if self.cells.iter().all(|cell| cell.change < least_secret) {
            return Secrecy::Open;
        }
        // Dealing a deck of coppers again changes nothing, though nobody was shown them.
        let usual = commonest(self.cells.iter().filter_map(PathCell::atom), 1);
        let is_telling = |atom: &Atom| !usual.contains(atom);
        let is_known = |cell: &&PathCell<'_>| {
            cell.is_conclusive && cell.change == GuessEffect::None && cell.atom().is_some_and(is_telling)
        };
        let mut knowing: Vec<usize> = self.cells.iter().filter(is_known).map(|cell| cell.sample).collect();
        knowing.dedup();
        let is_disclosed = knowing.len() >= 2 && knowing.len() as f64 >= DISCLOSED * self.thorough as f64;
        if is_disclosed { Secrecy::SometimesKnown } else { Secrecy::Hidden }
    }
}

/// In their own order.
pub(super) fn commonest<'a>(atoms: impl Iterator<Item = &'a Atom>, most: usize) -> BTreeSet<Atom> {
    let mut counts: BTreeMap<&Atom, usize> = BTreeMap::new();
    atoms.for_each(|atom| *counts.entry(atom).or_default() += 1);
    let mut counted: Vec<_> = counts.into_iter().collect();
    counted.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counted.into_iter().take(most).map(|(atom, _)| atom.clone()).collect()
}
