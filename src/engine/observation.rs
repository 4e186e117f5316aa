//! A decision as plain data, for a player that knows nothing of the game.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Value;

/// A key, or a value that is no table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Atom {
    Flag(bool),
    Number(Finite),
    Text(Arc<str>),
}

/// A number that can be a key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finite(f64);

/// A part of a state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum {
    Atom(Atom),
    /// Sorted by key.
    Table(Vec<(Atom, Datum)>),
}

/// All of a decision. It is slow to make, and serves to infer what an [`Observation`] should hold.
pub struct RawObservation {
    /// A table of `features`, and for a script its `state` and `scores`.
    pub position: Datum,
    /// For each legal move, a table of the `move` and its `features`.
    pub moves: Vec<Datum>,
}

/// One entry of an observation: a number, and the slot of the network's input layout that it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlotValue {
    pub slot: u32,
    pub value: f32,
}

/// What a network is given of a decision: the position,
/// then each legal move, with [`Observation::NEXT_MOVE`] before each.
///
/// Moves that have been tried are given in the same form, with no position. See [`TriedMove`].
#[derive(Clone, Debug, Default)]
pub struct Observation(pub Vec<SlotValue>);

/// What a move has done to a guess, for the seat that made it.
pub struct TriedMove<'a> {
    /// Its side's share of the win, if the game is over.
    pub share: Option<f32>,
    pub moves_again: bool,
    /// Its side's standing, less the best of the others'.
    pub lead: f32,
    /// Empty in a Rust game, whose features are only for the seat that decides.
    pub position: &'a [SlotValue],
}

impl Observation {
    pub const NEXT_MOVE: SlotValue = SlotValue { slot: u32::MAX, value: 0.0 };
    /// In a position, the entries between a pair of these are one member of a set, such as a card in a market.
    pub const MEMBER: SlotValue = SlotValue { slot: u32::MAX - 1, value: 0.0 };
    /// A cell of a grid is given as its index times this, plus the code of what it holds.
    pub const CODES_OF_A_CELL: u32 = 16;

    #[inline]
    fn parts(&self) -> impl Iterator<Item = &[SlotValue]> + Clone {
        self.0.split(|entry| entry.slot == Self::NEXT_MOVE.slot)
    }

    #[inline]
    pub fn position(&self) -> &[SlotValue] {
        self.parts().next().unwrap_or_default()
    }

    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = &[SlotValue]> + Clone {
        self.parts().skip(1)
    }
}

impl<'a> TriedMove<'a> {
    /// What stands for the share of a game that goes on, with another seat's turn or with the same one's.
    pub const GOES_ON: f32 = -1.0;
    pub const MOVES_AGAIN: f32 = -2.0;

    /// Its part of an observation starts with its `status` and its `lead`. It is empty if the rules failed on it.
    #[inline]
    pub fn read(part: &'a [SlotValue]) -> Option<Self> {
        let [status, lead, position @ ..] = part else { return None };
        Some(Self {
            share: Some(status.value).filter(|&share| share >= 0.0),
            moves_again: status.value == Self::MOVES_AGAIN,
            lead: if lead.value.is_finite() { lead.value } else { 0.0 },
            position,
        })
    }
}

impl RawObservation {
    /// The most values that a learned player reads of one decision.
    pub const MOST_VALUES: usize = 20_000;

    pub fn size(&self) -> usize {
        self.position.size() + self.moves.iter().map(Datum::size).sum::<usize>()
    }
}

impl Atom {
    /// `None` unless it is finite.
    pub fn number(number: f64) -> Option<Self> {
        // Adding zero turns -0 into 0.
        number.is_finite().then_some(Self::Number(Finite(number + 0.0)))
    }

    /// The key of a place in a list, from 1.
    pub fn place(place: usize) -> Self {
        Self::Number(Finite(place as f64))
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(Finite(number)) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => Value::Bool(*flag),
            Self::Number(Finite(number)) => Value::Number(*number),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}

impl From<&str> for Atom {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_value().words())
    }
}

impl Datum {
    pub fn table(entries: impl IntoIterator<Item = (Atom, Self)>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self::Table(entries)
    }

    /// A list's keys count from 1, as in a script.
    pub fn of(value: &Value) -> Option<Self> {
        let entry = |key: Atom, inner| Some((key, Self::of(inner)?));
        Some(match value {
            Value::Bool(flag) => Self::Atom(Atom::Flag(*flag)),
            Value::Int(_) | Value::Number(_) => Self::Atom(Atom::number(value.as_number()?)?),
            Value::Text(text) => Self::Atom(Atom::Text(text.clone())),
            Value::List(items) => {
                Self::table((1..).zip(&**items).filter_map(|(place, it)| entry(Atom::place(place), it)))
            }
            Value::Table(_) => Self::table(value.entries().filter_map(|(key, inner)| entry(key.into(), inner))),
        })
    }

    /// None for an atom.
    pub fn entries(&self) -> &[(Atom, Self)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, key: &Atom) -> Option<&Self> {
        let entries = self.entries();
        entries.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|place| &entries[place].1)
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        if let Self::Atom(atom) = self { Some(atom) } else { None }
    }

    /// The entries whose keys are numbers, in order.
    pub fn numbered(&self) -> &[(Atom, Self)] {
        let entries = self.entries();
        let first = entries.partition_point(|(key, _)| matches!(key, Atom::Flag(_)));
        &entries[first..entries.partition_point(|(key, _)| !matches!(key, Atom::Text(_)))]
    }

    fn size(&self) -> usize {
        1 + self.entries().iter().map(|(_, inner)| inner.size()).sum::<usize>()
    }
}

impl Eq for Finite {}

impl Ord for Finite {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Finite {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Finite {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}
