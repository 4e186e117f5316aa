//! `blunder`: any agent, but with a chance of a random move at each decision.

use lab_engine::{Agent, Fault, Luck, Param, Playable, Seat};

use crate::moves::list_moves;
use crate::{AnyAgent, SeatedAgent};

pub(crate) const PARAM: &str = "blunder";

pub(crate) fn param() -> Param {
    Param::number(PARAM, 0.0, 0.0..=1.0, "the chance of a random move instead")
}

pub(crate) struct Blundering<G: Playable> {
    chance: f64,
    agent: AnyAgent<G>,
    moves: Vec<G::Move>,
}

impl<G: Playable> Blundering<G> {
    pub fn new(chance: f64, agent: AnyAgent<G>) -> Self {
        Self { chance, agent, moves: Vec::new() }
    }
}

impl<G: Playable> Agent<G> for Blundering<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        if luck.stream().happens(self.chance) {
            list_moves(game, state, seat, &mut self.moves).map(|moves| luck.stream().pick(moves))
        } else {
            self.agent.choose(game, state, seat, luck)
        }
    }

    fn rule_counts(&self) -> &[u64] {
        self.agent.rule_counts()
    }
}

impl<G: Playable> SeatedAgent<G> for Blundering<G> {
    fn end_game(&mut self, game: &G, state: &G::State) {
        self.agent.end_game(game, state);
    }
}
