//! Successive halving: each heat shares an equal part of the budget among the better half of the field.

use super::{Judge, Schedule};
use crate::experiment::{Question, VariantId};

/// The narrowing of one question's variants to its leaders. With no budget, it only picks the leaders.
pub(super) struct Race<'a> {
    pub question: &'a Question,
    /// The variants still in contention; in the end, the leaders.
    pub field: Vec<VariantId>,
    leaders: usize,
    /// The sizes of the heats to come, the last first.
    heats: Vec<usize>,
    budget_left: u64,
    /// Games that each of the field has played in this race.
    games: u64,
}

impl<'a> Race<'a> {
    pub fn new(question: &'a Question, schedule: &Schedule) -> Self {
        let smallest = schedule.leaders.max(2);
        let halve = |&size: &usize| (size > smallest).then(|| size.div_ceil(2).max(smallest));
        let mut heats: Vec<usize> = std::iter::successors(Some(question.variants.len()), halve).collect();
        // A run-off follows a grid, which has done the work of the first heats.
        if schedule.grid_games > 0 {
            let per_heat = schedule.race_games / heats.len() as u64;
            heats.retain(|&size| size == smallest || per_heat / size as u64 >= schedule.grid_games / 4);
        }
        heats.reverse();
        let field = question.variants.clone();
        Self { question, field, leaders: schedule.leaders, heats, budget_left: schedule.race_games, games: 0 }
    }

    /// Cuts the field for the next heat, and gives the games that each must have played by its end.
    pub fn next_heat(&mut self, judge: &Judge<'_>) -> Option<u64> {
        let heats_left = self.heats.len() as u64;
        let size = self.heats.pop().filter(|&size| self.budget_left >= size as u64);
        let keep = size.unwrap_or(self.leaders);
        if keep < self.field.len() {
            self.field = judge.shortlist(&self.field, keep);
        }
        let Some(size) = size else {
            self.heats.clear();
            return None;
        };
        let games = (self.budget_left / heats_left / size as u64).max(1);
        self.budget_left -= games * size as u64;
        self.games += games;
        Some(self.games)
    }
}
