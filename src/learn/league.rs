//! Snapshots of the learner. It keeps playing them, so that it cannot forget how to beat what it has left behind.
//!
//! Opponents are drawn by prioritised fictitious self-play (Vinyals and others, 2019).

use lab_agents::learned::Policy;
use lab_engine::Stream;
use serde::{Deserialize, Serialize};

const MOST_MEMBERS: usize = 8;
/// After each iteration, earlier results count for this much.
const DECAY: f32 = 0.9;
/// Even a member that it always beats is met now and then.
const LEAST_WEIGHT: f32 = 0.02;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LeagueMember {
    /// The games of training behind it.
    pub games: u64,
    /// The learner's recent games against it, and how many of those it won.
    recent_games: f32,
    recent_wins: f32,
}

#[derive(Default)]
pub(crate) struct League {
    pub members: Vec<LeagueMember>,
    /// One for each.
    pub policies: Vec<Policy>,
}

/// A game against a member.
pub(crate) struct LeagueGame {
    pub member: usize,
    /// The learner's share of the win.
    pub share: f32,
}

impl League {
    pub fn add_snapshot(&mut self, policy: Policy, games: u64) {
        if self.members.len() == MOST_MEMBERS {
            self.members.remove(0);
            self.policies.remove(0);
        }
        self.members.push(LeagueMember { games, recent_games: 0.0, recent_wins: 0.0 });
        self.policies.push(policy);
    }

    pub fn record_games(&mut self, league_games: impl Iterator<Item = LeagueGame>) {
        for member in &mut self.members {
            member.recent_games *= DECAY;
            member.recent_wins *= DECAY;
        }
        for LeagueGame { member, share } in league_games {
            self.members[member].recent_games += 1.0;
            self.members[member].recent_wins += share;
        }
    }

    /// Those that the learner does worst against come most often. `None` while there are none.
    pub fn sample_opponent(&self, luck: &mut Stream) -> Option<usize> {
        let weight = |member: &LeagueMember| {
            let loss_rate = 1.0 - (member.recent_wins + 0.5) / (member.recent_games + 2.0);
            LEAST_WEIGHT + loss_rate * loss_rate
        };
        let mut left = self.members.iter().map(weight).sum::<f32>() * luck.below(1 << 20) as f32 / (1 << 20) as f32;
        let drawn = self.members.iter().position(|member| {
            left -= weight(member);
            left < 0.0
        });
        drawn.or(self.members.len().checked_sub(1))
    }
}
