use super::{Fault, Game, Luck, Seat};

/// Something that chooses moves.
///
/// One agent may hold several seats, and plays many games in a row. A choice must depend only on the
/// current game and on `luck`, or results would change with the number of threads.
pub trait Agent<G: Game> {
    /// A legal move for `seat`, whose turn it is. It must not rest on what the seat cannot see.
    ///
    /// # Errors
    /// When the agent cannot decide, as when a priority rule divides by zero.
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault>;

    /// For an agent made of rules: how often each has decided so far, then how often none did.
    fn rule_counts(&self) -> &[u64] {
        &[]
    }
}

/// The [`Game::Bot`] of a game with no agents of its own.
#[derive(Clone, Copy, Debug)]
pub enum NoBot {}

impl<G: Game> Agent<G> for NoBot {
    fn choose(&mut self, _: &G, _: &G::State, _: Seat, _: &mut Luck) -> Result<G::Move, Fault> {
        match *self {}
    }
}
