//! One sampled decision, and the parts of it that differ from one guess to another.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Atom, Datum, RawObservation, Seat};

pub struct DecisionSample {
    pub(super) seat: Seat,
    /// Whether the sample before it is from earlier in the same game.
    pub(super) follows: bool,
    /// As the player would read it: a guess, in a script that has secrets.
    pub(super) raw_observation: RawObservation,
    pub(super) redrawn: Redrawn,
}

/// Decisions of some games, and what the game has declared.
pub struct SampleSet {
    pub samples: Vec<DecisionSample>,
    pub players: usize,
    pub actions: BTreeSet<String>,
    /// The fields of each card in the rules' decks.
    pub cards: BTreeMap<String, Datum>,
}

/// Where other guesses at a position have differed.
#[derive(Default)]
pub(super) struct Redrawn {
    pub differs: bool,
    pub inner: BTreeMap<Atom, Redrawn>,
}

impl DecisionSample {
    pub fn new(seat: Seat, follows: bool, raw_observation: RawObservation) -> Self {
        Self { seat, follows, raw_observation, redrawn: Redrawn::default() }
    }

    pub fn compare(&mut self, guess: &RawObservation) {
        self.redrawn.note(&self.raw_observation.position, Some(&guess.position));
    }
}

impl Redrawn {
    fn note(&mut self, value: &Datum, guess: Option<&Datum>) {
        self.differs |= Some(value) != guess;
        for (key, inner) in value.entries() {
            let guessed = guess.and_then(|guess| guess.get(key));
            if Some(inner) != guessed {
                self.inner.entry(key.clone()).or_default().note(inner, guessed);
            }
        }
    }

    /// Whether nothing of `value` stayed. A list in it keeps at least its length.
    pub fn covers(&self, value: &Datum) -> bool {
        let is_covered = |(key, inner): &(Atom, Datum)| self.inner.get(key).is_some_and(|it| it.covers(inner));
        self.differs && value.numbered().is_empty() && value.entries().iter().all(is_covered)
    }
}
