//! Where games are cut short. Some never end, and to play each of those for as long as an experiment does would take
//! hours. So there is a lower cap, which is raised whenever a game that it cut short turns out to end.

use lab_run::Stopped;
use lab_sim::{Episode, MAX_MOVES};

const LOWEST_CAP: u32 = 1000;
/// The cap is this many times the longest game that is known to end.
const ROOM: u32 = 4;
/// The games that are played on, to see whether they end.
const MOST_PLAYED_ON: usize = 3;

/// The lengths of some games that were played one after another.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameLengths {
    games: u64,
    /// The moves of the longest that ended.
    pub longest: Option<u32>,
    /// The number of games up to and including the first that was cut short.
    pub until_cut: Option<u64>,
}

impl GameLengths {
    pub fn add(&mut self, episode: &Episode) {
        self.games += 1;
        if episode.victory.is_some() {
            self.longest = self.longest.max(Some(episode.moves));
        } else {
            self.until_cut.get_or_insert(self.games);
        }
    }
}

pub(crate) fn cap_for(longest: u32) -> u32 {
    (ROOM * longest).clamp(LOWEST_CAP, MAX_MOVES)
}

/// A higher cap, if `cap` cut short a game of these tasks that would have ended. `replay` is given a task's index, and
/// plays so many of its games again with [`MAX_MOVES`].
pub(crate) fn raised_cap(
    cap: u32,
    tasks: impl Iterator<Item = GameLengths>,
    replay: impl Fn(u64, u64) -> Result<GameLengths, Stopped>,
) -> Result<Option<u32>, Stopped> {
    let cut = (0..).zip(tasks).filter_map(|(task, lengths)| Some((task, lengths.until_cut?)));
    for (task, games) in cut.take(if cap < MAX_MOVES { MOST_PLAYED_ON } else { 0 }) {
        if let Some(longest) = replay(task, games)?.longest.filter(|&longest| longest > cap) {
            return Ok(Some(cap_for(longest)));
        }
    }
    Ok(None)
}
