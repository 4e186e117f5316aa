use std::fmt;

/// The truth about a position, for the side to move. Distances are in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    Win(u16),
    Loss(u16),
    /// Neither side can force an end.
    Draw,
}

impl Exact {
    /// What a move into this position is worth to the side that makes it.
    pub fn for_the_mover(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
        }
    }

    pub fn plies(self) -> Option<u16> {
        if let Self::Win(plies) | Self::Loss(plies) = self { Some(plies) } else { None }
    }

    /// Higher is better: the fastest win, slower wins, a draw, the slowest loss, faster losses.
    pub fn rank_key(self) -> i32 {
        match self {
            Self::Win(plies) => (1 << 16) - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::from(plies) - (1 << 16),
        }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "W{plies}"),
            Self::Loss(plies) => write!(f, "L{plies}"),
            Self::Draw => f.write_str("D"),
        }
    }
}
