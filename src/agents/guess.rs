//! A view of the game without its secrets.

use lab_engine::{Playable, Seat, Stream};

/// A copy of the state with all that `seat` cannot see replaced by a guess.
///
/// Scores and teams may be secret too, so an agent reads them only from a guess, or from what follows one.
pub(crate) fn guess<G: Playable>(game: &G, state: &G::State, seat: Seat, stream: &mut Stream) -> G::State {
    let mut copy = state.clone();
    game.resample_hidden(&mut copy, seat, stream);
    copy
}
