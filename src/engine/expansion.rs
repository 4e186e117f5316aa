//! A game as a graph of positions, for a solver.

use std::collections::BTreeSet;

use super::SeatSet;

/// Rules whose every move, and every outcome of chance, can be listed.
pub trait Expandable {
    /// Who plays against whom.
    fn opponents(&self) -> Result<Opponents, Obstacle>;

    /// The positions of one random game. It is played by the rules as they are, with nothing left out.
    fn sample(&self, abstraction: &Abstraction, seed: u64) -> Result<Vec<Successor>, Obstacle>;

    /// All that can follow a position, or with `None` the setting up of the game.
    fn expand(&self, abstraction: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle>;

    /// The same, but slower: it also looks for piles that the abstraction lacks.
    fn inspect(&self, abstraction: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle>;

    /// The legal moves in words, in the order of the position's expansion.
    fn move_words(&self, abstraction: &Abstraction, position: &Position) -> Result<Vec<String>, Obstacle>;
}

/// What tells two positions apart. It starts with nothing, and grows with each [`Obstacle`] that it meets.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Abstraction {
    /// The fields of the state that the rules read. The rest, such as a log, are left out.
    pub read_fields: BTreeSet<String>,
    /// The paths of the lists that are drawn from at random, whose order is left out.
    pub piles: BTreeSet<String>,
    /// Whether nothing at all is left out.
    pub keeps_everything: bool,
}

/// Why a position has no expansion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The rules read this field, which the abstraction leaves out.
    ReadsField(String),
    /// The rules draw from the list at this path, which the abstraction keeps in order.
    DrawsFrom(String),
    /// A seat cannot see this part of the state.
    Hidden(String),
    TooManyOutcomes,
    /// The game is of a kind that cannot be solved. The text says why, and what to do.
    Unfit(String),
    /// The script has failed.
    Fault(String),
}

/// The two sides of a game, or its one.
#[derive(Clone, Debug)]
pub struct Opponents {
    /// The seats on seat 1's side.
    pub first: SeatSet,
    /// The names of the teams, from seat 1's. Empty in a game without teams.
    pub teams: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Seat 1's.
    First,
    Second,
}

/// Who has won a game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    First,
    Second,
    Both,
    Nobody,
}

/// Equal only for equal positions, but for one chance in about 10^19 for each pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(pub u64);

#[derive(Clone, Debug)]
pub struct Position {
    pub key: PositionKey,
    /// Any thread's rules can take it up again from these.
    pub bytes: Box<[u8]>,
}

#[derive(Clone, Debug)]
pub enum Successor {
    Finished(Finish),
    Open(Position),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub probability: f64,
    pub successor: Successor,
}

#[derive(Clone, Debug)]
pub struct ExpandedMove {
    /// The same for the same move in any position.
    pub key: u64,
    /// One for each outcome of chance.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
pub struct Expansion {
    pub mover: Side,
    /// In the middle of a move, a key for all that the mover knows. Positions that share it look alike to them.
    pub view: Option<u64>,
    pub moves: Vec<ExpandedMove>,
}

impl Side {
    /// Values are the first side's, so the second wants them low.
    #[inline]
    pub fn sign(self) -> f64 {
        if self == Self::First { 1.0 } else { -1.0 }
    }
}

impl Finish {
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Both, Self::Nobody];

    /// The first side's win less the second's.
    #[inline]
    pub fn value(self) -> f64 {
        match self {
            Self::First => 1.0,
            Self::Second => -1.0,
            Self::Both | Self::Nobody => 0.0,
        }
    }
}

impl ExpandedMove {
    #[inline]
    pub fn wins_at_once(&self, mover: Side) -> bool {
        let wins =
            |branch: &Branch| matches!(branch.successor, Successor::Finished(end) if end.value() == mover.sign());
        self.branches.iter().all(wins)
    }
}

impl Abstraction {
    /// Grows so as not to meet this obstacle again, if it can.
    pub fn overcome(&mut self, obstacle: &Obstacle) -> bool {
        match obstacle {
            Obstacle::ReadsField(field) => self.read_fields.insert(field.clone()),
            Obstacle::DrawsFrom(pile) => self.piles.insert(pile.clone()),
            // It may have failed only for the lack of what was left out.
            Obstacle::Fault(_) => !std::mem::replace(&mut self.keeps_everything, true),
            Obstacle::Hidden(_) | Obstacle::TooManyOutcomes | Obstacle::Unfit(_) => false,
        }
    }
}
