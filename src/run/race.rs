//! Successive halving: each heat shares part of the budget among the better half of the field.

use super::{Judge, Schedule};
use crate::experiment::{Question, VariantId};

/// The size of the last heat.
const FINAL: usize = 3;
/// Shares of the budget for the first heats, the last heats (the final first), and any other. The best
/// variant is most often lost at the start, where games are few, and at the end, where rivals are close.
const OPENING_SHARES: [u64; 3] = [6, 4, 3];
const CLOSING_SHARES: [u64; 2] = [6, 4];
const USUAL_SHARE: u64 = 2;

struct Heat {
    size: usize,
    share: u64,
}

/// The narrowing of one question's variants. With no budget, it only picks the leaders.
pub(super) struct Race<'a> {
    pub question: &'a Question,
    /// The variants still in contention.
    pub field: Vec<VariantId>,
    /// The field as it was when it came down to the number of leaders.
    pub leaders: Vec<VariantId>,
    leader_count: usize,
    /// The heats to come, the last first.
    heats: Vec<Heat>,
    budget_left: u64,
    /// Games that each of the field has played in this race.
    games: u64,
}

impl<'a> Race<'a> {
    pub fn new(question: &'a Question, schedule: &Schedule) -> Self {
        let halve = |&size: &usize| {
            let floor = if size > schedule.leaders { schedule.leaders.max(FINAL) } else { FINAL };
            (size > FINAL).then(|| size.div_ceil(2).max(floor))
        };
        let mut sizes: Vec<usize> = std::iter::successors(Some(question.variants.len()), halve).collect();
        // A run-off follows a grid, which has done the work of the first heats.
        if schedule.grid_games > 0 {
            let per_heat = schedule.race_games / sizes.len() as u64;
            sizes.retain(|&size| {
                size <= schedule.leaders.max(FINAL) || per_heat / size as u64 >= schedule.grid_games / 4
            });
        }
        let heat = |(index, &size): (usize, &usize)| {
            let share = OPENING_SHARES.get(index).max(CLOSING_SHARES.get(sizes.len() - 1 - index));
            Heat { size, share: share.copied().unwrap_or(USUAL_SHARE) }
        };
        Self {
            question,
            field: question.variants.clone(),
            leaders: Vec::new(),
            leader_count: schedule.leaders,
            heats: sizes.iter().enumerate().rev().map(heat).collect(),
            budget_left: schedule.race_games,
            games: 0,
        }
    }

    /// Cuts the field for the next heat, and gives the games that each must have played by its end.
    pub fn next_heat(&mut self, judge: &Judge<'_>) -> Option<u64> {
        let shares_left: u64 = self.heats.iter().map(|heat| heat.share).sum();
        let heat = self.heats.pop().filter(|heat| self.budget_left >= heat.size as u64);
        if self.leaders.is_empty() && heat.as_ref().is_none_or(|heat| heat.size <= self.leader_count) {
            self.leaders = judge.shortlist(&self.field, self.leader_count);
        }
        let Some(Heat { size, share }) = heat else {
            self.heats.clear();
            return None;
        };
        if size < self.field.len() {
            self.field = judge.shortlist(&self.field, size);
        }
        let games = (self.budget_left * share / shares_left / size as u64).max(1);
        self.budget_left -= games * size as u64;
        self.games += games;
        Some(self.games)
    }
}
