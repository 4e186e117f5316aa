//! How an optimiser's games are spread over its rounds.

/// The share of the games that the initial design gets.
const INITIAL_DESIGN_SHARE: f64 = 0.15;
/// Each round is a wave of jobs on a cluster, and a fit of the surrogate.
const MOST_ROUNDS: u64 = 20;
/// A batch of fewer games tells too little to be worth an observation.
const FEWEST_IN_A_BATCH: u64 = 12;
const FEWEST_BATCHES: u64 = 12;
const MOST_BATCHES: u64 = 32;
/// The last round has this many times the games of the first, since by then the rivals are close.
const GROWTH: u64 = 4;

/// Games are for each table and line-up.
pub(super) struct RoundBudget {
    left: u64,
    rounds: u64,
    rounds_played: u64,
    batches: u64,
}

/// A round's games, in equal batches. One variant may get several.
#[derive(Clone, Copy)]
pub(super) struct RoundSize {
    pub batches: u64,
    pub games_per_batch: u64,
}

impl RoundBudget {
    /// `width` is about how many things there are to decide. It gives the games of each initial variant too.
    pub fn open(games: u64, variants: u64, line_ups: u64, width: usize) -> (Self, u64) {
        let fewest = FEWEST_IN_A_BATCH.div_ceil(line_ups);
        let share = if variants > 1 { INITIAL_DESIGN_SHARE } else { 1.0 };
        let each = ((games as f64 * share) as u64 / variants).max(fewest).min(games / variants).max(1);
        let left = if variants > 1 { games.saturating_sub(each * variants) } else { 0 };
        let batches = (FEWEST_BATCHES + width as u64 / 6).min(MOST_BATCHES);
        let rounds = (left / (batches * fewest * GROWTH / 2)).clamp(1, MOST_ROUNDS);
        (Self { left, rounds, rounds_played: 0, batches }, each)
    }

    pub fn next_round(&mut self) -> Option<RoundSize> {
        if self.rounds_played == self.rounds || self.left == 0 {
            return None;
        }
        let weight = |round: u64| self.rounds + (GROWTH - 1) * round;
        let games = self.left * weight(self.rounds_played) / (self.rounds_played..self.rounds).map(weight).sum::<u64>();
        let batches = self.batches.min(games).max(1);
        let round = RoundSize { batches, games_per_batch: (games / batches).max(1) };
        self.left -= round.batches * round.games_per_batch;
        self.rounds_played += 1;
        Some(round)
    }

    pub fn is_in_last_third(&self) -> bool {
        3 * self.rounds_played > 2 * self.rounds
    }
}
