//! Successive halving: each heat shares part of the budget among the better half of the field.

use super::schedule::Schedule;
use super::strategy::{Heat, Search, Step, Strategy};
use lab_experiment::{Question, Stage, VariantId};

/// The size of the last heat.
const FINAL: usize = 3;
/// Shares of the budget for the first heats, the last heats (the final first), and any other. The best
/// variant is most often lost at the start, where games are few, and at the end, where rivals are close.
const OPENING_SHARES: [u64; 3] = [6, 4, 3];
const CLOSING_SHARES: [u64; 2] = [6, 4];
const USUAL_SHARE: u64 = 2;

struct PlannedHeat {
    size: usize,
    /// Its weight when the budget is shared out.
    share: u64,
}

/// The narrowing of one question's variants. With no budget, it only picks the leaders.
pub(crate) struct Race {
    stage: Stage,
    /// The variants still in contention.
    field: Vec<VariantId>,
    /// The field as it was when it came down to the number of leaders.
    leaders: Vec<VariantId>,
    leader_count: usize,
    /// The heats to come, the last first.
    heats: Vec<PlannedHeat>,
    budget_left: u64,
    /// Games that each of the field has played in this race.
    games: u64,
}

impl Race {
    pub fn new(question: &Question, schedule: &Schedule, stage: Stage) -> Self {
        let sizes = heat_sizes(question.variants.len(), schedule);
        let planned = |(index, &size): (usize, &usize)| {
            let share = OPENING_SHARES.get(index).max(CLOSING_SHARES.get(sizes.len() - 1 - index));
            PlannedHeat { size, share: share.copied().unwrap_or(USUAL_SHARE) }
        };
        Self {
            stage,
            field: question.variants.clone(),
            leaders: Vec::new(),
            leader_count: schedule.leaders,
            heats: sizes.iter().enumerate().rev().map(planned).collect(),
            budget_left: schedule.race_games,
            games: 0,
        }
    }
}

/// Halves the field down to the final, stopping on the way at the number of leaders.
fn heat_sizes(field: usize, schedule: &Schedule) -> Vec<usize> {
    let leading = schedule.leaders.max(FINAL);
    let halve = |&size: &usize| {
        let floor = if size > schedule.leaders { leading } else { FINAL };
        (size > FINAL).then(|| size.div_ceil(2).max(floor))
    };
    let mut sizes: Vec<usize> = std::iter::successors(Some(field), halve).collect();
    // A run-off follows a grid, which has done the work of the first heats.
    if schedule.grid_games > 0 {
        let per_heat = schedule.race_games / sizes.len() as u64;
        sizes.retain(|&size| size <= leading || per_heat / size as u64 >= schedule.grid_games / 4);
    }
    sizes
}

impl Strategy for Race {
    fn step(&mut self, search: &mut Search<'_>) -> Step {
        let judge = search.judge();
        let shares_left: u64 = self.heats.iter().map(|heat| heat.share).sum();
        let next = self.heats.pop().filter(|heat| self.budget_left >= heat.size as u64);
        if self.leaders.is_empty() && next.as_ref().is_none_or(|heat| heat.size <= self.leader_count) {
            self.leaders = judge.shortlist(&self.field, self.leader_count);
        }
        let Some(PlannedHeat { size, share }) = next else {
            return Step::Done { leaders: std::mem::take(&mut self.leaders) };
        };
        if size < self.field.len() {
            self.field = judge.shortlist(&self.field, size);
        }
        let more_games = (self.budget_left * share / shares_left / size as u64).max(1);
        self.budget_left -= more_games * size as u64;
        self.games += more_games;
        Step::Play(vec![Heat { variants: self.field.clone(), stage: self.stage, games: self.games }])
    }
}
