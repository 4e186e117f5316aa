//! What the searching agents share: a view of the game without its secrets, and how well a seat stands.

use crate::engine::{Game, Seat, Stream};

/// A copy of the state with all that `seat` cannot see replaced by a guess.
pub(super) fn guess<G: Game>(game: &G, state: &G::State, seat: Seat, stream: &mut Stream) -> G::State {
    let mut copy = state.clone();
    game.resample_hidden(&mut copy, seat, stream);
    copy
}

/// Each seat's score minus the best of the others'; in a solo game, the score.
pub(super) fn leads<G: Game>(game: &G, state: &G::State, players: usize) -> impl Fn(Seat) -> f64 + use<G> {
    let scores: arrayvec::ArrayVec<f64, { crate::engine::MAX_SEATS }> =
        Seat::all(players).map(|seat| game.score(state, seat)).collect();
    move |seat| {
        let others = Seat::all(players).filter(|&other| other != seat).map(|other| scores[other.index()]);
        scores[seat.index()] - others.reduce(f64::max).unwrap_or(0.0)
    }
}
