//! Holds any agent to its `avoid`.

use lab_engine::{Agent, Fault, Luck, Playable, Seat};

use crate::avoid::Avoided;
use crate::moves::list_moves;
use crate::{AnyAgent, SeatedAgent};

/// The lab's own agents look for their best among the other moves themselves. A script's
/// is shown only those. Whatever still picks an avoided move gets another at random.
pub(crate) struct Avoiding<G: Playable> {
    avoided: Avoided,
    agent: AnyAgent<G>,
    allowed: Vec<G::Move>,
}

impl<G: Playable> Avoiding<G> {
    pub(crate) fn new(avoided: Avoided, agent: AnyAgent<G>) -> Self {
        Self { avoided, agent, allowed: Vec::new() }
    }
}

impl<G: Playable> Agent<G> for Avoiding<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let chosen = self.agent.choose(game, state, seat, luck)?;
        if !self.avoided.covers(game, state, chosen) {
            return Ok(chosen);
        }
        list_moves(game, state, seat, &mut self.allowed)?;
        self.avoided.narrow(game, state, &mut self.allowed);
        if self.allowed.contains(&chosen) {
            return Ok(chosen);
        }
        let second = match (&self.agent, game.as_script()) {
            (AnyAgent::Own(bot), Some(script)) => script.choose_among(bot, state, &self.allowed, luck.stream().bits()),
            _ => None,
        };
        Ok(second.unwrap_or_else(|| luck.stream().pick(&self.allowed)))
    }

    fn rule_counts(&self) -> &[u64] {
        self.agent.rule_counts()
    }
}

impl<G: Playable> SeatedAgent<G> for Avoiding<G> {
    fn end_game(&mut self, game: &G, state: &G::State) {
        self.agent.end_game(game, state);
    }
}
