//! What one learned player is trained on.

use std::sync::Arc;

use lab_agents::AgentSpec;
use lab_agents::learned::{TrainedPlayer, TrainedPlayers, TrainingConfig};
use lab_engine::{GameInfo, Settings, Value};
use lab_sim::Setup;

use crate::trial::Replicate;

#[derive(Clone)]
pub struct TrainingJob {
    /// The agents that play with it.
    pub agents: Vec<String>,
    pub case: usize,
    pub replicate: Replicate,
    /// How many jobs there are like this one, each of another replicate.
    pub trainings: u32,
    pub config: TrainingConfig,
    /// One for each set of rules that it must know, the baseline's first. Their agents are its opponents, if it has any.
    pub setups: Vec<Setup>,
    /// It differs from one replicate to another.
    pub seed: u64,
    /// The player of its `from`.
    pub start: Option<Arc<TrainedPlayer>>,
    /// `None` until it is trained.
    pub player: Option<Arc<TrainedPlayer>>,
}

impl TrainingJob {
    pub fn players(&self) -> usize {
        self.setups[0].players
    }

    pub fn rules(&self) -> Vec<&Settings> {
        self.setups.iter().map(|setup| &setup.rules).collect()
    }

    pub fn is_self_play(&self) -> bool {
        self.config.against.is_empty()
    }

    /// A player with fewer trainings than others at its table takes its own in turn.
    pub(crate) fn plays_in(&self, replicate: Replicate) -> bool {
        replicate.0 % self.trainings == self.replicate.0
    }

    /// Whether it is trained against the player of `other`.
    pub fn faces(&self, other: &Self) -> bool {
        let mut opponents = self.config.against.iter().flat_map(AgentSpec::with_fallbacks);
        self.case == other.case
            && other.plays_in(self.replicate)
            && self.players() == other.players()
            && opponents.any(|opponent| opponent.training().as_ref() == Some(&other.config))
    }

    /// The players that its learned opponents use.
    pub(crate) fn set_opponents(&mut self, trained: &TrainedPlayers) {
        self.setups.iter_mut().for_each(|setup| setup.trained = trained.clone());
    }

    /// A hash of all that its training depends on, but for the lab's version. Saved logs and shards hold their
    /// players under it, so its form must not change.
    pub fn identity(&self, info: &GameInfo) -> u64 {
        let first = &self.setups[0];
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        let mut add = |text: String| hash.update(format!("{text}\n").as_bytes());
        add(format!("{} {} {} {} {}", info.name, info.version, first.players, self.seed, self.config.text()));
        add(format!("{} {}", first.seating.name(), Value::list(first.list.iter().map(|&agent| agent as i64))));
        self.setups.iter().for_each(|setup| add(setup.rules.0.to_string()));
        for opponent in first.agents.iter().flat_map(AgentSpec::with_fallbacks) {
            let player = opponent.training().and_then(|config| first.trained.player(&config));
            player.into_iter().for_each(|player| add(player.digest.to_string()));
        }
        self.start.iter().for_each(|start| add(start.digest.to_string()));
        hash.digest()
    }
}
