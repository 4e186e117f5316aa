//! How the games of a match are dealt out and scored.

use lab_engine::SeatSet;
use lab_sim::{Episode, WHOLE_WIN};

/// The same seed gives other figures in another format.
#[derive(Clone, Copy)]
pub struct MatchFormat {
    pub(crate) rotation: Rotation,
    pub(crate) scoring: Scoring,
    /// A task's games are of one variant, and are played on one thread by the same agents.
    pub(crate) games_per_task: u64,
    /// A game is cut short here, unless such games are found to end.
    pub(crate) max_moves: u32,
}

impl MatchFormat {
    /// For agents alone, whose games are seated, capped and counted as an experiment's are. They may be slow, so
    /// the tasks are small.
    pub const LIKE_EXPERIMENT: Self =
        Self { rotation: Rotation::Backwards, scoring: Scoring::Tally, games_per_task: 4, max_moves: u32::MAX };

    /// For a trained player, whose games are capped and scored as in its training.
    pub fn like_training(max_moves: u32) -> Self {
        Self { rotation: Rotation::Forwards, scoring: Scoring::Reward, games_per_task: 12, max_moves }
    }
}

/// The order in which the sides take turns at being favoured, from the first.
#[derive(Clone, Copy)]
pub(crate) enum Rotation {
    Forwards,
    /// As an experiment's rotation moves its first agent.
    Backwards,
}

impl Rotation {
    pub fn favoured(self, sides: &[SeatSet], game: u64) -> SeatSet {
        let turn = (game % sides.len() as u64) as usize;
        match self {
            Self::Forwards => sides[turn],
            Self::Backwards => sides[(sides.len() - turn) % sides.len()],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Scoring {
    /// Shares of the win are in single precision, and nobody wins a game that never ends.
    Reward,
    /// Shares are whole units of [`WHOLE_WIN`], and a game that was cut short is left out.
    Tally,
}

impl Scoring {
    /// What an outright win scores.
    pub fn whole_win(self) -> f64 {
        match self {
            Self::Reward => 1.0,
            Self::Tally => WHOLE_WIN as f64,
        }
    }

    pub fn counts(self, episode: &Episode) -> bool {
        matches!(self, Self::Reward) || episode.victory.is_some()
    }

    /// The mean over the side's seats, since seats that start together may end on different teams.
    pub fn score(self, episode: &Episode, side: SeatSet) -> f64 {
        match self {
            Self::Reward => {
                side.iter().map(|seat| f64::from(episode.seats[seat.index()].share)).sum::<f64>() / side.len() as f64
            }
            Self::Tally => {
                let wins = episode.victory.map_or(0, |victory| side.iter().map(|seat| victory.wins_of(seat)).sum());
                (wins / side.len() as u64) as f64
            }
        }
    }
}
