//! The loop that plays one game.

use super::{Fault, Game, Host, Outcome, Seat};

/// Any game still going after this many decisions is capped.
pub(crate) const MAX_MOVES: u32 = 100_000;

/// Plays from `state` to the end, asking `choose` for each move.
#[inline(always)]
pub(crate) fn play_out<G: Game, H: Host>(
    game: &G,
    state: &mut G::State,
    host: &mut H,
    mut choose: impl FnMut(&G::State, Seat) -> Result<G::Move, Fault>,
) -> Result<Outcome, Fault> {
    let (mut moves_left, mut fault) = (MAX_MOVES, None);
    game.play_on(
        state,
        host,
        #[inline(always)]
        |state, seat, host| {
            if !G::ALWAYS_ENDS {
                moves_left = moves_left.checked_sub(1)?;
            }
            let chosen = choose(state, seat).map_err(|failed| fault = Some(failed)).ok()?;
            if host.listens() {
                let words = game.describe(state, chosen);
                if !words.is_empty() {
                    host.hear(format!("{seat} {words}"));
                }
            }
            Some(chosen)
        },
    );
    // Rules that have failed confuse an agent, and are the true cause.
    fault.map_or_else(|| conclude(game, state), |fault| Err(game.take_fault().unwrap_or(fault)))
}

/// The result once no more moves will be played.
#[inline(always)]
pub(crate) fn conclude<G: Game>(game: &G, state: &G::State) -> Result<Outcome, Fault> {
    let outcome = if game.turn(state).is_some() { Outcome::Capped } else { game.outcome(state) };
    game.take_fault().map_or(Ok(outcome), Err)
}

/// Fails unless `chosen` is among the legal moves. `moves` is scratch space.
pub(crate) fn ensure_legal<G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    chosen: G::Move,
    moves: &mut Vec<G::Move>,
) -> Result<(), Fault> {
    moves.clear();
    game.legal_moves(state, moves);
    if moves.contains(&chosen) {
        return Ok(());
    }
    let illegal = || Fault::new(format!("{seat} chose {chosen:?}, but the legal moves are {moves:?}"));
    Err(game.take_fault().unwrap_or_else(illegal))
}
