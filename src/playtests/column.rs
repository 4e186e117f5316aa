//! What a column of a play log can hold.

use lab_engine::Seat;

/// Tags are numbered as in the manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SheetColumn {
    Winner,
    Players,
    Rounds,
    /// Whether the game was finished.
    Outcome,
    GameTag(usize),
    OfSeat(Seat, SeatFact),
    /// Who started.
    Starter,
    /// It is headed by a person's name. The number is its place in a row.
    ScoreOfPerson(usize),
    /// These are of a log with a row for each player. The first says which game the row is of.
    Play,
    SeatOfPlayer,
    OfPlayer(SeatFact),
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SeatFact {
    Person,
    Rank,
    Win,
    Score,
    /// It gives way to a `Score` where a sheet has both, as `games.parquet` may.
    Standing,
    Team,
    Tag(usize),
}

impl SheetColumn {
    pub fn tells_the_winner(self) -> bool {
        matches!(self, Self::Winner | Self::OfSeat(_, SeatFact::Win) | Self::OfPlayer(SeatFact::Rank))
    }
}
