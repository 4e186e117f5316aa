//! One sampled decision, and which parts of it the deciding seat cannot see.

use std::collections::BTreeMap;
use std::sync::Arc;

use lab_engine::{Atom, Datum, RawObservation, Seat};

pub struct DecisionSample {
    pub(super) seat: Seat,
    pub(super) raw_observation: Arc<RawObservation>,
    /// The decision before, by any seat.
    pub(super) before: Option<Arc<RawObservation>>,
    pub(super) secrets: Secrets,
    pub(super) secrets_of_moves: Vec<Secrets>,
    guesses: usize,
}

/// What guesses have done to a value. Later cases overrule earlier ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GuessEffect {
    #[default]
    None,
    /// It differed only because a list that it lies in was in another order.
    Moved,
    Replaced,
}

/// Where guesses have differed from the truth.
#[derive(Default)]
pub(super) struct Secrets {
    pub change: GuessEffect,
    /// Whether a guess had other keys here.
    pub resized: bool,
    pub inner: BTreeMap<Atom, Secrets>,
}

impl DecisionSample {
    /// A value that this many guesses have all left alone is known, and not merely likely.
    pub const THOROUGH: usize = 40;

    pub fn new(seat: Seat, raw_observation: Arc<RawObservation>, before: Option<Arc<RawObservation>>) -> Self {
        let secrets_of_moves = raw_observation.moves.iter().map(|_| Secrets::default()).collect();
        Self { seat, raw_observation, before, secrets: Secrets::default(), secrets_of_moves, guesses: 0 }
    }

    pub fn compare(&mut self, guess: &RawObservation) {
        self.guesses += 1;
        self.secrets.note(Some(&self.raw_observation.position), Some(&guess.position), GuessEffect::Replaced);
        for (index, secrets) in self.secrets_of_moves.iter_mut().enumerate() {
            secrets.note(self.raw_observation.moves.get(index), guess.moves.get(index), GuessEffect::Replaced);
        }
    }

    pub(super) fn is_thorough(&self) -> bool {
        self.guesses >= Self::THOROUGH
    }
}

impl Secrets {
    fn note(&mut self, truth: Option<&Datum>, guess: Option<&Datum>, change: GuessEffect) {
        let (Some(truth @ Datum::Table(_)), Some(guess @ Datum::Table(_))) = (truth, guess) else {
            self.change = self.change.max(if truth == guess { GuessEffect::None } else { change });
            return;
        };
        let is_shuffle = is_permutation(truth, guess);
        for (key, _) in truth.entries().iter().chain(guess.entries()) {
            let real = truth.get(key);
            let guessed = guess.get(key);
            if real != guessed {
                self.resized |= real.is_none() || guessed.is_none();
                let change = if is_shuffle && key.as_number().is_some() { GuessEffect::Moved } else { change };
                self.inner.entry(key.clone()).or_default().note(real, guessed, change);
            }
        }
    }
}

/// Whether two lists have the same items, in any order.
pub(super) fn is_permutation(one: &Datum, other: &Datum) -> bool {
    one.numbered().len() == other.numbered().len() && sorted_items(one) == sorted_items(other)
}

pub(super) fn sorted_items(list: &Datum) -> Vec<&Datum> {
    let mut items: Vec<&Datum> = list.numbered().iter().map(|(_, item)| item).collect();
    items.sort_unstable();
    items
}
