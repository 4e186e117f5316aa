//! The `race` method: successive halving (Karnin, Koren and Somekh, "Almost optimal exploration in multi-armed
//! bandits", 2013). Each round shares part of the budget among the better half of the last round's variants.

use lab_experiment::{Question, Stage, VariantId};

use super::schedule::Schedule;
use super::strategy::{Allocation, SearchContext, Strategy, StrategyStep};

/// The variants in the last round.
const LAST_ROUND_SIZE: usize = 3;
/// Shares of the budget for the first rounds, the last rounds (from the end), and any other. They are unequal because
/// the best variant is most often lost at the start, where games are few, and at the end, where rivals are close.
const FIRST_SHARES: [u64; 3] = [6, 4, 3];
const LAST_SHARES: [u64; 2] = [6, 4];
const USUAL_SHARE: u64 = 2;

struct HalvingRound {
    size: usize,
    /// Its weight when the budget is shared out.
    share: u64,
}

/// Eliminates one question's variants. With no budget, it only picks the leaders.
pub(crate) struct SuccessiveHalving {
    stage: Stage,
    /// The variants still in contention.
    survivors: Vec<VariantId>,
    /// The survivors when they came down to the number of leaders.
    leaders: Vec<VariantId>,
    leader_count: usize,
    /// The rounds to come, the last first.
    rounds: Vec<HalvingRound>,
    budget_left: u64,
    /// Games that each survivor has played in this stage.
    games: u64,
}

impl SuccessiveHalving {
    pub fn new(question: &Question, schedule: &Schedule, stage: Stage) -> Self {
        let sizes = round_sizes(question.variants.len(), schedule);
        let planned = |(index, &size): (usize, &usize)| {
            let share = FIRST_SHARES.get(index).max(LAST_SHARES.get(sizes.len() - 1 - index));
            HalvingRound { size, share: share.copied().unwrap_or(USUAL_SHARE) }
        };
        Self {
            stage,
            survivors: question.variants.clone(),
            leaders: Vec::new(),
            leader_count: schedule.leaders,
            rounds: sizes.iter().enumerate().rev().map(planned).collect(),
            budget_left: schedule.race_games,
            games: 0,
        }
    }
}

/// Halves the variants down to the last round, stopping on the way at the number of leaders.
fn round_sizes(variants: usize, schedule: &Schedule) -> Vec<usize> {
    let leading = schedule.leaders.max(LAST_ROUND_SIZE);
    let halve = |&size: &usize| {
        let floor = if size > schedule.leaders { leading } else { LAST_ROUND_SIZE };
        (size > LAST_ROUND_SIZE).then(|| size.div_ceil(2).max(floor))
    };
    let mut sizes: Vec<usize> = std::iter::successors(Some(variants), halve).collect();
    // A run-off follows a grid, which has done the work of the first rounds.
    if schedule.grid_games > 0 {
        let per_round = schedule.race_games / sizes.len() as u64;
        sizes.retain(|&size| size <= leading || per_round / size as u64 >= schedule.grid_games / 4);
    }
    sizes
}

impl Strategy for SuccessiveHalving {
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep {
        let assessor = search.assessor();
        let shares_left: u64 = self.rounds.iter().map(|round| round.share).sum();
        let next = self.rounds.pop().filter(|round| self.budget_left >= round.size as u64);
        if self.leaders.is_empty() && next.as_ref().is_none_or(|round| round.size <= self.leader_count) {
            self.leaders = assessor.shortlist(&self.survivors, self.leader_count);
        }
        let Some(HalvingRound { size, share }) = next else {
            return StrategyStep::Done { leaders: std::mem::take(&mut self.leaders) };
        };
        if size < self.survivors.len() {
            self.survivors = assessor.shortlist(&self.survivors, size);
        }
        let more_games = (self.budget_left * share / shares_left / size as u64).max(1);
        self.budget_left -= more_games * size as u64;
        self.games += more_games;
        StrategyStep::Play(vec![Allocation { variants: self.survivors.clone(), stage: self.stage, games: self.games }])
    }
}
