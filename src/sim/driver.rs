//! The one loop that plays a game, whoever is watching.

use arrayvec::ArrayVec;
use lab_agents::{SeatedAgent, Unattended};
use lab_engine::{Agent, Fault, Host, MAX_SEATS, Outcome, Playable, Seat, Stream, apply_each};
use lab_text::language::tr;

use super::SeedKey;
use super::seats::Seats;

/// Any game still going after this many decisions is capped.
pub const MAX_MOVES: u32 = 100_000;

/// A fault, and the game that shows it.
#[derive(Clone, Debug)]
pub struct GameFault {
    pub game: u64,
    pub fault: Fault,
}

/// Hosts a game, and has a say in each of its decisions.
pub(crate) trait Observer<G: Playable>: Host {
    /// Whether the agents' moves are checked against the legal ones. Test builds always check them.
    const CHECKS_MOVES: bool = false;

    /// The move of `seat`, or `None` to pause the game before it. `ask` gets the move of the seat's agent.
    #[inline(always)]
    fn decide(
        &mut self,
        _game: &G,
        _state: &G::State,
        _seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        ask().map(Some)
    }
}

/// Bare chance watches nothing, and costs nothing.
impl<G: Playable> Observer<G> for Stream {}

/// How the rules are called. The conformance suite shows that both give the same game.
#[derive(Clone, Copy)]
pub(crate) enum Via {
    /// [`Game::apply`](lab_engine::Game::apply), a move at a time.
    Apply,
    /// [`Playable::play_on`], which some rules do faster.
    PlayOn,
}

/// Plays from `state` to the end, or until the observer pauses, which gives [`Outcome::Capped`].
#[inline(always)]
pub(crate) fn drive<G: Playable, A: Agent<G>, O: Observer<G>>(
    game: &G,
    state: &mut G::State,
    agents: &mut [A],
    seats: &mut Seats,
    observer: &mut O,
    via: Via,
) -> Result<Outcome, Fault> {
    let mut moves_left = MAX_MOVES;
    let mut fault = None;
    let mut legal = Vec::new();
    call_rules(
        game,
        state,
        observer,
        via,
        #[inline(always)]
        |state, seat, observer| {
            if !G::ALWAYS_ENDS {
                moves_left = moves_left.checked_sub(1)?;
            }
            let decided = observer.decide(
                game,
                state,
                seat,
                #[inline(always)]
                || {
                    let chosen = seats.ask(agents, game, state, seat)?;
                    if O::CHECKS_MOVES || cfg!(debug_assertions) {
                        ensure_legal(game, state, seat, chosen, &mut legal)?;
                    }
                    Ok(chosen)
                },
            );
            decided.map_err(|failed| fault = Some(failed)).ok()?
        },
    );
    match fault {
        // Rules that have failed confuse an agent, and are the true cause.
        Some(fault) => Err(game.take_fault().unwrap_or(fault)),
        None => conclude(game, state),
    }
}

#[inline(always)]
fn call_rules<G: Playable, H: Host>(
    game: &G,
    state: &mut G::State,
    host: &mut H,
    via: Via,
    choose: impl FnMut(&G::State, Seat, &mut H) -> Option<G::Move>,
) {
    match via {
        Via::Apply => apply_each(game, state, host, choose),
        Via::PlayOn => game.play_on(state, host, choose),
    }
}

/// Whether the rules can play for all of these agents, with [`drive_unattended`].
pub(crate) fn can_go_unattended<G: Playable>(agents: &[impl SeatedAgent<G>]) -> bool {
    G::PLAYS_UNATTENDED && agents.iter().all(|agent| !matches!(agent.unattended(), Unattended::MustBeAsked))
}

/// Leaves a game that has just started to the rules, which is faster for a script. Nobody can watch it.
/// The conformance suite shows that it is the game that [`drive`] plays.
#[inline(always)]
pub(crate) fn drive_unattended<G: Playable>(
    game: &G,
    state: &mut G::State,
    agents: &[impl SeatedAgent<G>],
    slots: &[usize],
    key: SeedKey,
    chance: &Stream,
) -> Result<Outcome, Fault> {
    let mut seats = ArrayVec::<_, MAX_SEATS>::new();
    for (seat, &slot) in Seat::all(slots.len()).zip(slots) {
        let bot = match agents[slot].unattended() {
            Unattended::Own(bot) => Some(bot),
            Unattended::Random => None,
            Unattended::MustBeAsked => {
                return Err(Fault::new(tr!(
                    "the rules cannot play for {seat}",
                    "ルール側では{seat}の手を選べません",
                    seat = seat.words()
                )));
            }
        };
        seats.push((bot, key.luck(seat).stream().clone()));
    }
    game.play_unattended(state, &seats, chance, MAX_MOVES);
    conclude(game, state)
}

/// The result once no more moves will be played.
#[inline(always)]
fn conclude<G: Playable>(game: &G, state: &G::State) -> Result<Outcome, Fault> {
    let outcome = if game.turn(state).is_some() { Outcome::Capped } else { game.outcome(state) };
    game.take_fault().map_or(Ok(outcome), Err)
}

/// Fails unless `chosen` is among the legal moves. `moves` is scratch space.
fn ensure_legal<G: Playable>(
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
    Err(Fault::new(tr!(
        "{seat} chose {chosen:?}, but the legal moves are {moves:?}",
        "{seat}は {chosen:?} を選びましたが、選べる手は {moves:?} です",
        seat = seat.words()
    )))
}

pub(crate) fn legal_moves<G: Playable>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.legal_moves(state, &mut moves);
    moves
}
