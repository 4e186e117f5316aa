//! What a search knows of positions besides their legal moves.

use lab_engine::{Fault, MAX_SEATS, Playable, Seat, Stream};

/// By seat.
pub(crate) type Rewards = [f64; MAX_SEATS];

/// The moves of a simulation in words. Only one that has met a fault is played again with a log.
pub(crate) type MoveLog<'a> = Option<&'a mut Vec<String>>;

/// A prior over moves and a value of positions. It lasts for one decision, and sees only determinisations.
pub(crate) trait Evaluator<G: Playable> {
    /// With a prior the search goes by PUCT. Without one it tries each move once, and goes on by UCB1.
    fn has_prior(&self) -> bool {
        false
    }

    /// The chance of each of `moves` being best. It is asked when a node has a move that it has not met.
    fn prior(&mut self, _game: &G, _state: &G::State, _mover: Seat, _moves: &[G::Move]) -> Result<Vec<f64>, Fault> {
        Ok(Vec::new())
    }

    /// The value of a leaf that lies `depth` moves below the root. It may play on from there.
    fn value(
        &mut self,
        game: &G,
        leaf: &mut G::State,
        depth: usize,
        stream: &mut Stream,
        log: MoveLog<'_>,
    ) -> Result<Rewards, Fault>;

    /// Hears each position on the way to a leaf, from the root at depth 0.
    fn pass(&mut self, _game: &G, _state: &G::State, _depth: usize) {}

    /// How far apart good and bad values lie. Exploration is in proportion to it.
    fn range(&self) -> f64 {
        1.0
    }
}
