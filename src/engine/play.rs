//! The loop that plays one game.

use super::{Agent, Fault, Game, Host, Luck, Outcome, Seat};

/// Any game still going after this many decisions is capped.
pub(crate) const MAX_MOVES: u32 = 100_000;

/// Who sits in a seat for one game.
#[derive(Clone, Debug)]
pub(crate) struct Chair {
    /// A position in the list of agents.
    pub agent: usize,
    pub luck: Luck,
}

/// Plays from `state` to the end. `watch` sees each move before it is applied.
#[inline(always)]
pub(crate) fn play_out<G: Game, A: Agent<G>, H: Host>(
    game: &G,
    state: &mut G::State,
    agents: &mut [A],
    chairs: &mut [Chair],
    host: &mut H,
    mut watch: impl FnMut(&G::State, Seat, G::Move) -> Result<(), Fault>,
) -> Result<Outcome, Fault> {
    let mut moves_left = MAX_MOVES;
    let outcome = loop {
        let Some(seat) = game.turn(state) else { break game.outcome(state) };
        if moves_left == 0 {
            break Outcome::Capped;
        }
        moves_left -= 1;
        let chair = &mut chairs[seat.index()];
        let chosen = agents[chair.agent].choose(game, state, seat, &mut chair.luck)?;
        watch(state, seat, chosen)?;
        if host.listens() {
            let words = game.describe(state, chosen);
            if !words.is_empty() {
                host.hear(format!("{seat} {words}"));
            }
        }
        game.apply(state, chosen, host);
    };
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
