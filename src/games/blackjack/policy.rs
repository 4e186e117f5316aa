//! Ways to play a hand.

use super::cards::{BEST, Count};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Policy {
    Threshold { limit: u8, aces_low: bool },
    Tutorial { ace_bug: bool },
    Optimal,
}

impl Policy {
    /// Whether a rule of thumb hits, given the dealer's face-up cards. `None` when it must be worked out.
    pub fn hits(self, player: Count, dealer: Count) -> Option<bool> {
        match self {
            Self::Threshold { limit, aces_low } => Some(if aces_low { player.low } else { player.total() } < limit),
            Self::Tutorial { ace_bug } => {
                let [mine, theirs] = [player, dealer].map(|count| if ace_bug { count.hasty } else { count.total() });
                Some(theirs <= BEST && mine != BEST && (mine == 11 || mine <= theirs))
            }
            Self::Optimal => None,
        }
    }
}
