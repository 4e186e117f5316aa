//! What the simulation needs of an agent, beyond its moves.

use super::AnyAgent;
use lab_engine::{Agent, Fault, Game, Luck, Seat};

/// Whether the rules can play for an agent by themselves, with [`Game::play_unattended`].
pub enum Unattended<'a, Bot> {
    /// They can: it is one of the game's own, or has a twin among them.
    Own(&'a Bot),
    /// They can, by picking any legal move.
    Random,
    MustBeAsked,
}

/// An agent as the simulation seats it.
pub trait Player<G: Game>: Agent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot>;

    /// Its [`Agent::rule_counts`], with those of the games that the rules played for it.
    fn decisions(&self, _game: &G) -> Box<[u64]> {
        self.rule_counts().into()
    }

    /// Lets outside bots know that a game is over, or has been given up.
    fn end_game(&mut self, _game: &G, _state: &G::State) {}
}

impl<G: Game> Player<G> for AnyAgent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        match self {
            Self::Own(bot) => Unattended::Own(bot),
            Self::Adopted(adopted) => Unattended::Own(&adopted.twin),
            Self::Random(_) => Unattended::Random,
            _ => Unattended::MustBeAsked,
        }
    }

    fn decisions(&self, game: &G) -> Box<[u64]> {
        let mut counts: Box<[u64]> = self.rule_counts().into();
        if let (Self::Adopted(adopted), Some(script)) = (self, game.as_script()) {
            counts.iter_mut().zip(script.decisions(&adopted.twin)).for_each(|(count, more)| *count += more);
        }
        counts
    }

    fn end_game(&mut self, game: &G, state: &G::State) {
        match self {
            Self::Process(process) => process.end_game(game, state),
            Self::Priority(priority) => priority.fallback.end_game(game, state),
            Self::Blundering(blundering) => blundering.agent.end_game(game, state),
            Self::Avoiding(avoiding) => avoiding.agent.end_game(game, state),
            _ => {}
        }
    }
}

/// One of the game's own agents, in a line-up that has no other kind.
pub struct OwnAgent<G: Game>(pub(crate) G::Bot);

impl<G: Game> Agent<G> for OwnAgent<G> {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.0.choose(game, state, seat, luck)
    }
}

impl<G: Game> Player<G> for OwnAgent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        Unattended::Own(&self.0)
    }
}
