//! What the searching agents share: a view of the game without its secrets, and how well a seat stands.

use crate::engine::{Game, Scores, Seat, Stream};

/// A copy of the state with all that `seat` cannot see replaced by a guess.
pub(super) fn guess<G: Game>(game: &G, state: &G::State, seat: Seat, stream: &mut Stream) -> G::State {
    let mut copy = state.clone();
    game.resample_hidden(&mut copy, seat, stream);
    copy
}

/// Each seat's lead.
pub(super) fn leads<G: Game>(game: &G, state: &G::State, players: usize) -> impl Fn(Seat) -> f64 + use<G> {
    let scores = Scores::of(game, state, players);
    move |seat| scores.lead(seat)
}
