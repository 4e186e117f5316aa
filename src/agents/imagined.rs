//! Faults that come while an agent tries moves out. No replay shows those moves, so the message must.

use crate::engine::{Fault, Game, Seat};

/// Of a longer playout, the last moves are told.
const MOST_TOLD: usize = 60;

/// A legal move, as a replay would tell it.
pub(super) fn told<G: Game>(game: &G, state: &G::State, mover: Seat, chosen: G::Move) -> String {
    format!("{mover} {}", game.describe(state, chosen))
}

/// `moves` led from the real position to the fault.
#[cold]
pub(super) fn in_playout(fault: &Fault, kind: &str, seat: Seat, moves: &[String]) -> Fault {
    let mut text = format!("{fault}\nThat came in a playout of `{kind}` for {seat}, not in the game itself.");
    if !moves.is_empty() {
        text += " From where the game stands, it had tried:";
    }
    let left_out = moves.len().saturating_sub(MOST_TOLD);
    if left_out > 0 {
        text += &format!("\n  ({left_out} earlier moves)");
    }
    for words in &moves[left_out..] {
        text += &format!("\n  {words}");
    }
    Fault::new(text)
}

/// Fails if the rules have failed in trying this one move.
pub(super) fn ensure_sound<G: Game>(
    game: &G,
    state: &G::State,
    kind: &str,
    seat: Seat,
    tried: G::Move,
) -> Result<(), Fault> {
    let Some(fault) = game.take_fault() else { return Ok(()) };
    let words = told(game, state, seat, tried);
    let moves = if game.take_fault().is_none() { vec![words] } else { Vec::new() };
    Err(in_playout(&fault, kind, seat, &moves))
}
