//! What a playout is worth when all play against the game.
//!
//! No opponent plays as badly as the random players do, so nearly every playout is lost, and the win alone tells
//! the moves little. Losses are therefore ranked too: by the score, and by how long they were put off. What
//! happens soon counts most, since the rest is mainly the doing of the random moves.

use super::evaluator::Rewards;
use super::reward::{RewardFunction, Swings};
use lab_engine::{MAX_SEATS, Outcome, Playable, Scores, Seat, Sides};

/// Over the whole horizon, weights fall by a factor of about e to this power.
const FADE: f64 = 6.0;
/// The reward for not having lost. Progress in score adds from 0 to 1.
const ALIVE: f64 = 0.5;
/// The least reward of a win, which is above that of any other playout.
const WIN: f64 = 2.0;
/// Keeps the search exploring while all rewards are alike.
const LEAST_RANGE: f64 = 1e-6;

pub(super) struct Cooperative {
    sides: Sides,
    /// The weight of a move, over that of the one before.
    discount: f64,
    playout: Playout,
    swings: Swings,
    spread: Spread,
}

/// The playout so far.
#[derive(Default)]
struct Playout {
    standing: f64,
    /// The weighted sum of the changes in standing.
    gain: f64,
    /// That of the next move, from 1 down.
    weight: f64,
}

/// Sums of the rewards so far.
#[derive(Default)]
struct Spread {
    count: f64,
    total: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, reward: f64) {
        self.count += 1.0;
        self.total += reward;
        self.squares += reward * reward;
    }

    fn deviation(&self) -> f64 {
        let count = self.count.max(1.0);
        let mean = self.total / count;
        (self.squares / count - mean * mean).max(0.0).sqrt()
    }
}

impl Cooperative {
    pub fn new(sides: Sides, horizon: usize) -> Self {
        Self {
            sides,
            discount: horizon as f64 / (horizon as f64 + FADE),
            playout: Playout::default(),
            swings: Swings::default(),
            spread: Spread::default(),
        }
    }

    fn standing<G: Playable>(&self, game: &G, state: &G::State) -> f64 {
        Scores::of(game, state, self.sides.players()).by_side(&self.sides).lead(Seat::FIRST)
    }
}

impl RewardFunction for Cooperative {
    const WATCHES: bool = true;

    fn begin<G: Playable>(&mut self, game: &G, state: &G::State) {
        self.playout = Playout { standing: self.standing(game, state), gain: 0.0, weight: 1.0 };
    }

    fn watch<G: Playable>(&mut self, game: &G, state: &G::State) {
        let standing = self.standing(game, state);
        let playout = &mut self.playout;
        playout.gain += playout.weight * (standing - playout.standing);
        playout.standing = standing;
        playout.weight *= self.discount;
    }

    fn rewards<G: Playable>(&mut self, game: &G, end: &G::State) -> Rewards {
        let progress = self.swings.progress(self.playout.gain);
        let soon = self.playout.weight;
        let reward = match game.turn(end).is_none().then(|| game.outcome(end)) {
            // The score has no part in it, or players would put off a sure win to collect points.
            Some(Outcome::Won(winners)) if !winners.is_empty() => WIN + soon,
            // A loss takes the progress with it, or players would give up to keep a score from falling.
            Some(_) => (ALIVE + progress) * (1.0 - soon),
            None => ALIVE + progress,
        };
        self.spread.add(reward);
        [reward; MAX_SEATS]
    }

    /// Losses may all be much alike. Two deviations make 1 for an even game of wins and losses, as with rivals.
    fn range(&self) -> f64 {
        (2.0 * self.spread.deviation()).max(LEAST_RANGE)
    }
}
