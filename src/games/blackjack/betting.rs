//! The bets that maximise the expected final chips, by dynamic programming over the whole match.

use super::odds::Chances;
use super::table::Payout;

/// Rules that would take more steps than this to work out are refused.
pub(super) const MOST_STEPS: u64 = 2_000_000_000;

/// The plan for one hand and streak.
#[derive(Clone, Default)]
struct Stage {
    /// By chips: the best bet and the expected gain to the end. The last entry stands for any more chips,
    /// since from there on they cannot run short.
    by_chips: Vec<(u32, f64)>,
}

impl Stage {
    fn at(&self, chips: u32) -> (u32, f64) {
        self.by_chips.get(chips as usize).or(self.by_chips.last()).copied().unwrap_or((0, 0.0))
    }
}

/// By hand from the last, then by streak.
pub(super) struct BettingPlan(Vec<Vec<Stage>>);

impl BettingPlan {
    pub fn steps(hands: u32, max_bet: u32) -> u64 {
        (1..=u64::from(hands)).map(|left| left * (u64::from(hands) - left + 1)).sum::<u64>() * u64::from(max_bet).pow(2)
    }

    /// `terms` has the payout and the chances at each streak, one for each hand of the match.
    pub fn new(terms: &[(Payout, Chances)], max_bet: u32) -> Self {
        let (hands, mut plan) = (terms.len(), Vec::new());
        let mut later = vec![Stage::default(); hands + 1];
        for left in 1..=hands {
            let stage = |(streak, &(payout, Chances { win, push })): (usize, &(Payout, Chances))| {
                let value = |chips: u32, bet: u32| {
                    let winnings = payout.on(bet) - bet;
                    win * (f64::from(winnings) + later[streak + 1].at(chips + winnings).1)
                        + push * later[streak].at(chips).1
                        + (1.0 - win - push) * (later[0].at(chips - bet).1 - f64::from(bet))
                };
                let best = |chips: u32| {
                    let bets = (0..=max_bet.min(chips)).map(|bet| (bet, value(chips, bet)));
                    let best = bets.reduce(|best, other| if other.1 > best.1 + 1e-9 { other } else { best });
                    best.filter(|_| chips > 0).unwrap_or((0, 0.0))
                };
                Stage { by_chips: (0..=left as u32 * max_bet).map(best).collect() }
            };
            later = terms.iter().enumerate().take(hands - left + 1).map(stage).collect();
            plan.push(later.clone());
        }
        Self(plan)
    }

    /// The best bet, and the expected gain in chips from here on. This hand is among those `left`.
    pub fn at(&self, left: u32, streak: u32, chips: u32) -> (u32, f64) {
        self.0[left as usize - 1][streak as usize].at(chips)
    }
}
