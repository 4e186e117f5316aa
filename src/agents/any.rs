//! An agent of any kind, as one type.

use lab_engine::{Agent, Fault, Luck, Playable, Seat};

use crate::priority::Priority;
use crate::{SeatedAgent, Unattended};

/// The two kinds that play millions of games are called directly, and the rest through a pointer.
pub enum AnyAgent<G: Playable> {
    Own(G::Bot),
    Priority(Box<Priority<G, Self>>),
    Other(Box<dyn SeatedAgent<G>>),
}

impl<G: Playable> AnyAgent<G> {
    pub(crate) fn other(agent: impl SeatedAgent<G> + 'static) -> Self {
        Self::Other(Box::new(agent))
    }

    #[inline(never)]
    fn dispatch(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        match self {
            Self::Own(bot) => bot.choose(game, state, seat, luck),
            Self::Priority(priority) => priority.choose(game, state, seat, luck),
            Self::Other(other) => other.choose(game, state, seat, luck),
        }
    }

    /// `None` unless it is one of the game's own.
    pub fn into_own(self) -> Option<OwnAgent<G>> {
        if let Self::Own(bot) = self { Some(OwnAgent(bot)) } else { None }
    }
}

impl<G: Playable> Agent<G> for AnyAgent<G> {
    /// Only priority lists are worth inlining at every place where the rules ask.
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        match self {
            Self::Priority(priority) => priority.choose(game, state, seat, luck),
            _ => self.dispatch(game, state, seat, luck),
        }
    }

    fn rule_counts(&self) -> &[u64] {
        match self {
            Self::Own(_) => &[],
            Self::Priority(priority) => priority.rule_counts(),
            Self::Other(other) => other.rule_counts(),
        }
    }
}

impl<G: Playable> SeatedAgent<G> for AnyAgent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        match self {
            Self::Own(bot) => Unattended::Own(bot),
            Self::Priority(_) => Unattended::MustBeAsked,
            Self::Other(other) => other.unattended(),
        }
    }

    fn decisions(&self, game: &G) -> Box<[u64]> {
        if let Self::Other(other) = self { other.decisions(game) } else { self.rule_counts().into() }
    }

    fn end_game(&mut self, game: &G, state: &G::State) {
        match self {
            Self::Own(_) => {}
            Self::Priority(priority) => priority.fallback.end_game(game, state),
            Self::Other(other) => other.end_game(game, state),
        }
    }
}

/// One of the game's own agents, in a line-up that has no other kind.
pub struct OwnAgent<G: Playable>(G::Bot);

impl<G: Playable> Agent<G> for OwnAgent<G> {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.0.choose(game, state, seat, luck)
    }
}

impl<G: Playable> SeatedAgent<G> for OwnAgent<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        Unattended::Own(&self.0)
    }
}
