//! A player's earlier selves. It keeps meeting them, so that it cannot forget how to beat what it has left behind.

use serde::{Deserialize, Serialize};

use lab_agents::learned::Network;
use lab_engine::Stream;

/// Each round, earlier results count for this much.
const MEMORY: f32 = 0.9;
/// Even a member that it always beats is met now and then.
const LEAST_WEIGHT: f32 = 0.02;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Member {
    /// The games of training behind it.
    pub games: u64,
    /// The learner's recent games against it, and how many of those it won.
    met: f32,
    beaten: f32,
}

#[derive(Default)]
pub(crate) struct League {
    pub members: Vec<Member>,
    /// One for each.
    pub networks: Vec<Network>,
}

/// A game against a member.
pub(crate) struct Meeting {
    pub member: usize,
    pub share: f32,
}

impl League {
    pub fn admit(&mut self, network: Network, games: u64) {
        self.members.push(Member { games, met: 0.0, beaten: 0.0 });
        self.networks.push(network);
    }

    pub fn note(&mut self, meetings: impl Iterator<Item = Meeting>) {
        for member in &mut self.members {
            member.met *= MEMORY;
            member.beaten *= MEMORY;
        }
        for Meeting { member, share } in meetings {
            self.members[member].met += 1.0;
            self.members[member].beaten += share;
        }
    }

    /// Those that the learner does worst against come most often. `None` while there are none.
    pub fn draw(&self, luck: &mut Stream) -> Option<usize> {
        let weight = |member: &Member| {
            let losing = 1.0 - (member.beaten + 0.5) / (member.met + 2.0);
            LEAST_WEIGHT + losing * losing
        };
        let mut left = self.members.iter().map(weight).sum::<f32>() * luck.below(1 << 20) as f32 / (1 << 20) as f32;
        let drawn = self.members.iter().position(|member| {
            left -= weight(member);
            left < 0.0
        });
        drawn.or(self.members.len().checked_sub(1))
    }
}
