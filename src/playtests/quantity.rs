//! What can be compared.

use lab_engine::Seat;
use lab_results::FigureName;
use lab_text::language::{local, tr};

/// The metric that is a seat's score, in a game that has one.
pub(crate) const SCORE: &str = "score";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// A rate, under the name that the summary gives it.
    Rate(FigureName),
    Rounds,
    SeatScore(Seat),
    /// In a tie, the mean of the winners'.
    WinnerScore,
    /// The winner's score minus the best of the others'.
    Margin,
}

impl Quantity {
    pub fn is_rate(&self) -> bool {
        matches!(self, Self::Rate(_))
    }

    /// Whether it is the win rate of a seat, a team or the table.
    pub fn is_of_a_side(&self) -> bool {
        matches!(
            self,
            Self::Rate(FigureName::SeatWinRate { .. } | FigureName::TeamWinRate { .. } | FigureName::WinRate)
        )
    }

    /// Its name in the summary, which may lack it.
    pub(crate) fn figure(&self) -> Option<FigureName> {
        match self {
            Self::Rate(name) => Some(name.clone()),
            Self::Rounds => Some(FigureName::Rounds),
            Self::SeatScore(seat) => Some(FigureName::Metric { metric: SCORE.to_owned(), seat: Some(seat.number()) }),
            Self::WinnerScore | Self::Margin => None,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Rate(name) => name.words(),
            Self::Rounds => tr!("mean {}", "平均{}", local("rounds")),
            Self::SeatScore(seat) => tr!("seat {} mean score", "{}番手の平均得点", seat.number()),
            Self::WinnerScore => tr!("winner's mean score", "勝者の平均得点"),
            Self::Margin => tr!("mean winning margin", "1位と2位の平均点差"),
        }
    }
}
