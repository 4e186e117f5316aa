//! The chance of winning from the totals at the end of a round.
//!
//! A lead is worth more the fewer rounds are left: the lead changes like a random walk, so the chance
//! is a sigmoid of the lead over the square root of the rounds to come.

use super::forecast::ScoreDistribution;

const POINTS_A_ROUND: f32 = 20.0;
/// The logistic curve of this times z is close to the normal distribution's.
const NORMAL_TO_LOGISTIC: f32 = 1.7;

pub(super) struct Race {
    swing: f32,
}

/// e^x for x ≥ 0, near enough, and the same on every platform.
fn growth(x: f32) -> f32 {
    let square = |y: f32| y * y;
    square(square(square(square(1.0 + x.min(40.0) / 16.0))))
}

impl Race {
    pub fn new(swing: f64) -> Self {
        Self { swing: swing as f32 }
    }

    fn head_to_head(&self, target: i32, mine: i32, theirs: i32) -> f32 {
        let (top, lead) = (mine.max(theirs), (mine - theirs).abs() as f32);
        let leader_wins = if top >= target && lead > 0.0 {
            1.0
        } else {
            let rounds = (0.55 + (target - top) as f32 / POINTS_A_ROUND).max(1.0);
            1.0 - 1.0 / (1.0 + growth(NORMAL_TO_LOGISTIC * lead / (self.swing * rounds.sqrt())))
        };
        if mine > theirs { leader_wins } else { 1.0 - leader_wins }
    }

    /// The value of ending the round on `total`: the chance to beat every opponent, or when playing
    /// alone, minus the rounds still needed.
    pub fn value(&self, target: i32, total: i32, opponents: &[ScoreDistribution]) -> f32 {
        if opponents.is_empty() {
            return if total >= target { 0.0 } else { -(0.65 + (target - total) as f32 / POINTS_A_ROUND).max(1.0) };
        }
        let odds_against =
            |opponent: &ScoreDistribution| 1.0 / opponent.mean(|theirs| self.head_to_head(target, total, theirs)) - 1.0;
        1.0 / (1.0 + opponents.iter().map(odds_against).sum::<f32>())
    }
}
