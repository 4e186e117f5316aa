//! Which trained player a `learned` agent plays with.

use std::sync::Arc;

use lab_engine::Value;

use super::TrainedPlayer;
use crate::AgentSpec;

pub(crate) const TRAININGS: &str = "trainings";
pub const MOST_TRAININGS: u32 = 30;
/// Two that agree may do so by luck, and give next to no measure of their spread.
const USUAL_TRAININGS: u32 = 3;

impl AgentSpec {
    /// How many players, trained apart, take turns at being this agent or one that it hands decisions to.
    pub fn trainings(&self) -> u32 {
        let own = self.training().map_or(1, |config| {
            let given = self.settings.0.get(TRAININGS).and_then(Value::as_int).map(|given| given as u32);
            given.unwrap_or(if config.file.is_some() { 1 } else { USUAL_TRAININGS })
        });
        self.fallback().map_or(own, |fallback| own.max(fallback.trainings()))
    }
}

/// How a `learned` agent comes by its player. Agents that differ in nothing of this share one.
#[derive(Clone, Debug, PartialEq)]
pub struct TrainingConfig {
    pub games: Option<u64>,
    pub against: Vec<AgentSpec>,
    pub file: Option<String>,
    /// The saved player that its training goes on from.
    pub from: Option<String>,
}

/// The players that the learned agents of a table play with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrainedPlayers(pub Vec<(TrainingConfig, Arc<TrainedPlayer>)>);

impl TrainingConfig {
    pub(crate) fn of(spec: &AgentSpec) -> Self {
        let given = |param| spec.settings.0.get(param);
        Self {
            games: given("games").and_then(Value::as_int).map(|games| games as u64),
            against: given("against").map_or(&[][..], Value::items).iter().map(AgentSpec::within).collect(),
            file: given("file").and_then(Value::as_text).map(str::to_owned),
            from: given("from").and_then(Value::as_text).map(str::to_owned),
        }
    }

    /// As inline TOML.
    pub fn text(&self) -> String {
        let games = Value::list(self.games.map(|games| games as i64));
        let against = Value::list(self.against.iter().map(|agent| agent.settings.0.clone()));
        let parts = [games, against, Value::list(self.file.as_deref())];
        Value::list(parts.into_iter().chain(self.from.as_deref().map(Value::from))).to_string()
    }
}

impl TrainedPlayers {
    pub fn player(&self, config: &TrainingConfig) -> Option<&Arc<TrainedPlayer>> {
        self.0.iter().find(|(known, _)| known == config).map(|(_, player)| player)
    }
}
