//! The legal moves, for an agent to choose among.

use lab_engine::{Fault, Playable, Seat};
use lab_text::language::tr;
use lab_text::words::seat_words;

/// Fills `moves` with the legal ones, of which there must be at least one.
#[inline]
pub(crate) fn list_moves<'a, G: Playable>(
    game: &G,
    state: &G::State,
    seat: Seat,
    moves: &'a mut Vec<G::Move>,
) -> Result<&'a [G::Move], Fault> {
    moves.clear();
    game.legal_moves(state, moves);
    if moves.is_empty() {
        Err(Fault::new(tr!(
            "it is the turn of {seat}, which has no legal move",
            "{seat}の手番ですが、選べる手がありません",
            seat = seat_words(seat.number())
        )))
    } else {
        Ok(moves)
    }
}
