//! Faults that come while an agent tries moves out. No replay shows those moves, so the message must.

use lab_engine::{Fault, Playable, Seat};
use lab_text::language::{Glossary, Language, tr};

/// Of a longer playout, the last moves are told.
const MOST_TOLD: usize = 60;

/// A legal move, as a replay would tell it.
pub(crate) fn told<G: Playable>(game: &G, state: &G::State, mover: Seat, chosen: G::Move) -> String {
    // An error gives names as they are typed, so it needs no glossary.
    let describe = || game.describe(state, chosen);
    match Language::current() {
        Language::English => format!("{mover} {}", describe()),
        Language::Japanese => {
            format!("{}: {}", mover.words(), Language::Japanese.speak(&Glossary::default(), describe))
        }
    }
}

/// `moves` led from the real position to the fault.
#[cold]
pub(crate) fn in_playout(fault: &Fault, kind: &str, seat: Seat, moves: &[String]) -> Fault {
    let mut text = tr!(
        "{fault}\nThat came in a playout of `{kind}` for {seat}, not in the game itself.",
        "{fault}\nこれは実際のゲームではなく、{seat}の `{kind}` が先読みをしている途中で起きました。",
        seat = seat.words()
    );
    if !moves.is_empty() {
        text += &tr!(" From where the game stands, it had tried:", "今の局面から試した手:");
    }
    let left_out = moves.len().saturating_sub(MOST_TOLD);
    if left_out > 0 {
        text += &tr!("\n  ({left_out} earlier moves)", "\n  （前の{left_out}手は省略）");
    }
    for words in &moves[left_out..] {
        text += &format!("\n  {words}");
    }
    Fault::new(text)
}

/// Fails if the rules have failed in trying this one move.
pub(crate) fn ensure_sound<G: Playable>(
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
