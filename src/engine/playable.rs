//! What the simulation asks of a game beyond its rules.

use super::{Contest, Fault, Game, Host, Scripted, Seat, Stream};

/// Fast paths and outside protocols. None of them changes how a game goes, and each has a default.
///
/// A game that wants none of them need not implement this: `Entry::new` takes any [`Game`].
pub trait Playable: Game + 'static {
    /// How many of the features, from the first, cost next to nothing in any state. Priority rules work out
    /// up to five of them without waiting to see if they are needed, which is faster.
    const QUICK_FEATURES: usize = 0;

    /// Whether [`Playable::play_unattended`] is implemented.
    const PLAYS_UNATTENDED: bool = false;

    /// Whether the rules have rounds, and the seats always play in their order. If so, the lab need not play a few
    /// games to find out, and never counts wins from whoever starts.
    const PLAYS_ROUNDS_IN_SEAT_ORDER: bool = false;

    /// Plays to the end, or until `choose` gives no move.
    ///
    /// It must play the very game that [`Game::apply`] would. Rules that are written as one pass, asking as
    /// they go, run faster: they implement this, and `apply` as a call of it with a single move.
    #[inline(always)]
    fn play_on<H: Host>(&self, state: &mut Self::State, host: &mut H, choose: impl Choose<Self, H>) {
        apply_each(self, state, host, choose);
    }

    /// The cards that a move can choose, which an agent can then be told to `avoid`.
    fn choosable_cards(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Which of those a legal move chooses, if any.
    fn chosen_card(&self, _state: &Self::State, _chosen: Self::Move) -> Option<&str> {
        None
    }

    /// The protocol that outside bots speak, if it is not the lab's own.
    fn contest(&self) -> Option<&dyn Contest<Self>> {
        None
    }

    /// For rules that are costly to call, such as a script's: plays up to `most_moves` in one go. Each seat
    /// has one of the game's own agents, or `None` for the `random` agent, and its own stream.
    ///
    /// It must play the very game that [`Game::apply`] and those agents would, move by move.
    fn play_unattended(
        &self,
        _state: &mut Self::State,
        _seats: &[(Option<&Self::Bot>, Stream)],
        _chance: &Stream,
        _most_moves: u32,
    ) {
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_script(&self) -> Option<&dyn Scripted<Self>> {
        None
    }

    /// False for a script that counts no rounds.
    #[doc(hidden)]
    #[inline(always)]
    fn has_rounds(&self, _state: &Self::State) -> bool {
        true
    }

    /// The rounds so far, or the decisions if it has no rounds.
    #[doc(hidden)]
    #[inline(always)]
    fn length(&self, state: &Self::State) -> u32 {
        self.rounds(state)
    }

    /// Takes the fault, if rules that can fail (a script's) have. They end the game when they do.
    fn take_fault(&self) -> Option<Fault> {
        None
    }
}

/// Plays on with [`Game::apply`], a move at a time.
#[inline(always)]
pub fn apply_each<G: Game, H: Host>(game: &G, state: &mut G::State, host: &mut H, mut choose: impl Choose<G, H>) {
    while let Some(chosen) = game.turn(state).and_then(
        #[inline(always)]
        |seat| choose(state, seat, host),
    ) {
        game.apply(state, chosen, host);
    }
}

/// Gives a seat's move, or `None` to pause the game there. Any such closure is one.
pub trait Choose<G: Game, H>: FnMut(&G::State, Seat, &mut H) -> Option<G::Move> {}

impl<G: Game, H, F: FnMut(&G::State, Seat, &mut H) -> Option<G::Move>> Choose<G, H> for F {}
