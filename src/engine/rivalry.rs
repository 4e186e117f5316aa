use serde::{Deserialize, Serialize};

/// Who plays against whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rivalry {
    /// Each seat for itself.
    #[default]
    Seats,
    /// The seats that [`Game::team`](super::Game::team) gives one name win or lose together.
    Teams,
    /// All win or all lose.
    Cooperative,
}

impl Rivalry {
    /// Whether a table of this size plays against the game alone, as in a solo game.
    pub fn has_one_side(self, players: usize) -> bool {
        self == Self::Cooperative || players == 1
    }
}
