//! How a player decides: its networks, and how far it looks ahead with them.

use serde::{Deserialize, Serialize};

use super::network::Network;

#[derive(Clone, Debug)]
pub struct Policy {
    pub actor: Network,
    /// Values the positions that tried moves lead to. Without it, no move is tried.
    pub critic: Option<Network>,
    pub style: PlaySettings,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlaySettings {
    /// A move is dropped if its probability is below this share of the highest.
    pub min_p: f32,
    /// Those of a tree search at each decision, if any.
    pub simulations: u32,
    pub spreads: Spreads,
}

/// What is a large number in this game, for the effects of tried moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spreads {
    /// How far a tried move usually falls short of the best of its decision, in value and in lead.
    pub of_values: f32,
    pub of_leads: f32,
    /// The mean lead at the end of a game, and its mean absolute deviation.
    pub mean_lead: f32,
    pub lead_deviation: f32,
}

impl PlaySettings {
    /// Less likely moves than this were there to explore, unless the game calls for mixing.
    pub const MIN_P: f32 = 0.25;
    pub const MIN_P_WHEN_MIXING: f32 = 0.04;
}

impl Default for PlaySettings {
    /// That of the players of format 2.
    fn default() -> Self {
        Self { min_p: Self::MIN_P, simulations: 0, spreads: Spreads::default() }
    }
}

impl Spreads {
    /// From -1 to 1.
    #[inline]
    pub fn squashed_lead(self, lead: f32) -> f32 {
        let lead = (lead - self.mean_lead) / self.lead_deviation;
        if lead.is_finite() { lead / (1.0 + lead.abs()) } else { 0.0 }
    }
}

impl Policy {
    pub fn looks_ahead(&self) -> bool {
        self.critic.is_some() || self.style.simulations > 0
    }

    #[must_use]
    pub fn searching(&self, simulations: u32) -> Self {
        Self { style: PlaySettings { simulations, ..self.style }, ..self.clone() }
    }

    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        [&self.actor].into_iter().chain(&self.critic)
    }

    pub fn networks_mut(&mut self) -> impl Iterator<Item = &mut Network> {
        [&mut self.actor].into_iter().chain(&mut self.critic)
    }
}
