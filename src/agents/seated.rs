//! What the simulation needs of an agent, beyond its moves.

use lab_engine::{Agent, Playable};

/// Whether the rules can play for an agent by themselves, with [`Playable::play_unattended`].
pub enum Unattended<'a, Bot> {
    /// They can: it is one of the game's own, or a script's VM has a copy of it.
    Own(&'a Bot),
    /// They can, by picking any legal move.
    Random,
    MustBeAsked,
}

/// An agent as the simulation seats it.
pub trait SeatedAgent<G: Playable>: Agent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        Unattended::MustBeAsked
    }

    /// Its [`Agent::rule_counts`], with those of the games that the rules played for it.
    fn decisions(&self, _game: &G) -> Box<[u64]> {
        self.rule_counts().into()
    }

    /// Lets outside bots know that a game is over, or has been given up.
    fn end_game(&mut self, _game: &G, _state: &G::State) {}
}
