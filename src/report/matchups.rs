//! Who beats whom, among the agents of one variant.

use lab_results::{Row, TableName, schema};
use lab_stats::{Confidence, Estimate};

use super::view::{AgentRate, View};

/// The `matchups` table of a variant as a matrix. An agent is known by its place in `agents`.
pub(crate) struct Matchups<'a> {
    /// Best first.
    pub agents: Vec<AgentRate<'a>>,
    /// Each agent's win rate in the games that had each other; `None` where they never met.
    pub rates: Vec<Vec<Option<Estimate>>>,
}

impl<'a> View<'a> {
    /// `variant` is a row of the summary.
    pub fn matchups(&self, variant: Row<'_>) -> Matchups<'a> {
        let agents = self.agents(variant);
        let place = |name: &str| agents.iter().position(|agent| agent.name == name);
        let mut rates = vec![vec![None; agents.len()]; agents.len()];
        for row in self.long(TableName::Matchups, variant.variant()).rows() {
            if let Some(agent) = place(row.get(schema::AGENT))
                && let Some(opponent) = place(row.get(schema::OPPONENT))
            {
                rates[agent][opponent] = row.get(schema::WIN_RATE);
            }
        }
        Matchups { agents, rates }
    }
}

impl Matchups<'_> {
    pub fn all_have_met(&self) -> bool {
        self.rates.iter().all(|against| against.iter().flatten().count() + 1 == self.agents.len())
    }

    /// How much more often `agent` wins than `other`, with intervals that hold for every pair at once.
    pub fn lead(&self, agent: usize, other: usize) -> Option<Estimate> {
        let confidence = Confidence::SINGLE.across(self.agents.len() * (self.agents.len() - 1) / 2);
        let own = self.rates[agent][other]?.at(confidence);
        let theirs = self.rates[other][agent]?.at(confidence);
        // The two rates come from the same games, so their whole intervals are set against each other.
        Some(Estimate { value: own.value - theirs.value, low: own.low - theirs.high, high: own.high - theirs.low })
    }
}
