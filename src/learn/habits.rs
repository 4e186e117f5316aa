//! Counts what one side chooses, and when.

use std::collections::{BTreeMap, BTreeSet};

use lab_agents::learned::{Habit, Habits, InputLayout, ItemKind, SlotId};
use lab_engine::{Observation, SlotValue};

const MOST_HABITS: usize = 6;
/// A move is never taken if it was legal in this many games, and chosen in under this share of them.
const FEWEST_OFFERS: u64 = 50;
const NEVER: f64 = 0.01;

/// Counts of games, in which each seat's is one.
#[derive(Clone, Copy, Default)]
pub struct UseCounts {
    pub offered: u64,
    pub taken: u64,
}

#[derive(Clone, Default)]
pub struct MoveCounts {
    pub games: UseCounts,
    pub times: u64,
    /// The sum of the squares of each game's times.
    pub squares: u64,
    early: u64,
    late: u64,
}

/// The choices of some seats. Forced moves are none.
#[derive(Default)]
pub struct ChoiceCounts {
    /// Each seat's game is one.
    pub games: u64,
    /// By the move in words.
    pub moves: BTreeMap<String, MoveCounts>,
}

/// A move, by the slots of its words.
type MoveWords = Vec<SlotId>;

/// One seat's choices in a game that is under way.
#[derive(Default)]
pub(crate) struct ChoiceLog {
    offered: BTreeSet<MoveWords>,
    chosen: Vec<MoveWords>,
}

impl ChoiceLog {
    pub fn record(&mut self, layout: &InputLayout, observation: &Observation, chosen: usize) {
        let words = |listed: &[SlotValue]| -> MoveWords {
            listed.iter().map(|entry| SlotId(entry.slot)).filter(|&slot| layout.word_of(slot).is_some()).collect()
        };
        self.offered.extend(observation.moves().map(words));
        self.chosen.extend(observation.moves().nth(chosen).map(words));
    }
}

/// "buy witch": the action, and then the rest.
fn in_words(layout: &InputLayout, words: &MoveWords) -> String {
    let mut words = words.clone();
    words.sort_by_key(|&slot| layout.item_of(slot).map(|item| layout.items[item.0].kind) != Some(ItemKind::Action));
    words.iter().filter_map(|&slot| layout.word_of(slot)).collect::<Vec<_>>().join(" ")
}

impl ChoiceCounts {
    pub(crate) fn add(&mut self, layout: &InputLayout, log: &ChoiceLog) {
        self.games += 1;

        let third = log.chosen.len().div_ceil(3);
        for words in log.offered.iter().filter(|words| !words.is_empty()) {
            let times_in = |chosen: &[MoveWords]| chosen.iter().filter(|chosen| *chosen == words).count() as u64;
            let times = times_in(&log.chosen);
            self.moves.entry(in_words(layout, words)).or_default().merge(&MoveCounts {
                games: UseCounts { offered: 1, taken: u64::from(times > 0) },
                times,
                squares: times * times,
                early: times_in(&log.chosen[..third]),
                late: times_in(&log.chosen[log.chosen.len() - third..]),
            });
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.games += other.games;
        other.moves.into_iter().for_each(|(words, counts)| self.moves.entry(words).or_default().merge(&counts));
    }

    pub(crate) fn habits(&self) -> Habits {
        let mut never: Vec<_> = self.moves.iter().collect();
        never.retain(|(_, counts)| {
            counts.games.offered >= FEWEST_OFFERS && (counts.games.taken as f64) < NEVER * counts.games.offered as f64
        });
        never.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.games.offered));
        Habits {
            early: self.commonest(|counts| counts.early),
            late: self.commonest(|counts| counts.late),
            never: never.into_iter().map(|(words, _)| words.clone()).collect(),
        }
    }

    fn commonest(&self, times: fn(&MoveCounts) -> u64) -> Vec<Habit> {
        let mut moves: Vec<_> = self.moves.iter().filter(|(_, counts)| 20 * times(counts) >= self.games).collect();
        moves.sort_by_key(|(_, counts)| std::cmp::Reverse(times(counts)));
        let habit = |(words, counts): (&String, &MoveCounts)| Habit {
            choice: words.clone(),
            times_a_game: times(counts) as f64 / self.games as f64,
        };
        moves.into_iter().take(MOST_HABITS).map(habit).collect()
    }
}

impl UseCounts {
    fn merge(&mut self, other: Self) {
        self.offered += other.offered;
        self.taken += other.taken;
    }
}

impl MoveCounts {
    fn merge(&mut self, other: &Self) {
        self.games.merge(other.games);
        self.times += other.times;
        self.squares += other.squares;
        self.early += other.early;
        self.late += other.late;
    }
}
