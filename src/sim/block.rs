//! The hot loop: consecutive games of one series, on one thread, with no allocation between them.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::chairs::Chairs;
use super::tally::{Forfeits, Recorder};
use super::{GameFault, GameRow, Series, Tally, WHOLE_WIN};
use crate::agents::AnyAgent;
use crate::engine::play::{MAX_MOVES, conclude, ensure_legal, play_out};
use crate::engine::{Agent, Fault, Game, GameInfo, Luck, MAX_SEATS, Outcome, Seat};

/// Games longer than this many rounds are counted in a map instead of an array.
const USUAL_LENGTHS: usize = 256;

/// The results of the games that share one seat order.
struct SeatOrder {
    agents: Vec<usize>,
    finished: u64,
    wins: [u64; MAX_SEATS],
}

/// An agent of a block, which the game may be able to play for.
pub(super) trait Seated<G: Game>: Agent<G> {
    /// The agent as [`Game::play_unattended`] takes it, if it can.
    fn unattended(&self) -> Option<Option<&G::Bot>>;

    fn end_game(&mut self, _game: &G, _state: &G::State) {}
}

impl<G: Game> Seated<G> for AnyAgent<G> {
    fn unattended(&self) -> Option<Option<&G::Bot>> {
        match self {
            Self::Own(bot) => Some(Some(bot)),
            Self::Random(_) => Some(None),
            _ => None,
        }
    }

    fn end_game(&mut self, game: &G, state: &G::State) {
        AnyAgent::end_game(self, game, state);
    }
}

/// One of the game's own agents, at a table that has no other kind.
pub(super) struct Own<G: Game>(pub G::Bot);

impl<G: Game> Agent<G> for Own<G> {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.0.choose(game, state, seat, luck)
    }
}

impl<G: Game> Seated<G> for Own<G> {
    fn unattended(&self) -> Option<Option<&G::Bot>> {
        Some(Some(&self.0))
    }
}

pub(super) struct Block<'a> {
    pub info: &'a GameInfo,
    pub series: &'a Series,
    pub games: Range<u64>,
    /// Once it is raised, the tally holds the games played so far.
    pub stop: &'a AtomicBool,
    /// Gets a row for each game.
    pub rows: Option<&'a mut Vec<GameRow>>,
}

impl Block<'_> {
    /// Plays with the newest instructions that this processor has. The results are the same either way.
    #[inline(never)]
    pub(super) fn play<G: Game, A: Seated<G>>(self, game: &G, agents: impl AsMut<[A]>) -> Result<Tally, GameFault> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            #[target_feature(enable = "avx2,bmi1,bmi2")]
            fn play_block_avx2<G: Game, A: Seated<G>>(
                block: Block<'_>,
                game: &G,
                agents: impl AsMut<[A]>,
            ) -> Result<Tally, GameFault> {
                play_block(block, game, agents)
            }
            // SAFETY: the function is safe code that needs only the three features just detected.
            #[allow(unsafe_code, reason = "measured in docs/performance.md")]
            return unsafe { play_block_avx2(self, game, agents) };
        }
        play_block(self, game, agents)
    }
}

#[inline(always)]
fn play_block<G: Game, A: Seated<G>>(
    Block { info, series, games, stop, mut rows }: Block<'_>,
    game: &G,
    mut agents: impl AsMut<[A]>,
) -> Result<Tally, GameFault> {
    let (setup, agents) = (&series.setup, agents.as_mut());
    let mut tally = Tally::new(setup.players, agents.len(), setup.metric_count(info));
    let order_of = |index| SeatOrder { agents: series.line_up.seats(index), finished: 0, wins: [0; MAX_SEATS] };
    let period = series.line_up.period().try_into().unwrap_or(usize::MAX);
    let mut orders: Vec<SeatOrder> = games.clone().take(period).map(order_of).collect();
    let (mut lengths, mut moves, mut chairs) = ([0; USUAL_LENGTHS], Vec::new(), Chairs::new(&[], series.key));

    let unattended = G::PLAYS_UNATTENDED && agents.iter().all(|agent| agent.unattended().is_some());

    for (index, order) in games.zip((0..orders.len()).cycle()) {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        let (order, key) = (&mut orders[order], series.key.child(index));
        let mut chance = key.chance();
        let mut state = game.start(&mut chance);
        let outcome = if unattended {
            let seat = |(seat, &agent): (Seat, &usize)| {
                (agents[agent].unattended().flatten(), key.luck(seat).stream().clone())
            };
            let seats: arrayvec::ArrayVec<_, MAX_SEATS> =
                Seat::all(setup.players).zip(&order.agents).map(seat).collect();
            game.play_unattended(&mut state, &seats, &chance, MAX_MOVES);
            conclude(game, &state)
        } else {
            chairs.seat(&order.agents, key);
            play_out(
                game,
                &mut state,
                &mut chance,
                #[inline(always)]
                |state, seat| {
                    let chosen = chairs.ask(agents, game, state, seat)?;
                    if cfg!(debug_assertions) {
                        ensure_legal(game, state, seat, chosen, &mut moves)?;
                    }
                    Ok(chosen)
                },
            )
        };
        agents.iter_mut().for_each(|agent| agent.end_game(game, &state));
        if let Some(rows) = &mut rows {
            rows.push(GameRow::new(game, &state, setup.players, index, outcome.as_ref().ok().copied()));
        }

        tally.games += 1;
        let winners = match outcome {
            Ok(Outcome::Won(winners)) => winners,
            Ok(Outcome::Capped) => {
                tally.capped += 1;
                continue;
            }
            Err(fault) if fault.is_forfeit() => {
                let culprit = order.agents[game.turn(&state).unwrap_or_default().index()];
                tally.agents[culprit].add_forfeits(&Forfeits { count: 1, first: (index, fault.to_string()) });
                tally.forfeits += 1;
                continue;
            }
            Err(fault) => return Err(GameFault { game: index, fault }),
        };
        order.finished += 1;
        let share = if winners.len() > 1 { WHOLE_WIN / winners.len() as u64 } else { WHOLE_WIN };
        tally.ties += u64::from(share < WHOLE_WIN);
        winners.iter().for_each(|seat| order.wins[seat.index()] += share);
        let rounds = game.rounds(&state);
        *lengths.get_mut(rounds as usize).unwrap_or_else(|| tally.lengths.entry(rounds).or_default()) += 1;
        game.measure(&state, &mut Recorder(tally.metrics.iter_mut()));
        if let Some(fault) = game.take_fault() {
            return Err(GameFault { game: index, fault });
        }
    }

    orders.iter().for_each(|order| tally.add_wins(&order.agents, order.finished, &order.wins));
    tally.lengths.extend((0..).zip(lengths).filter(|(_, games)| *games > 0));
    for (tally, agent) in tally.agents.iter_mut().zip(agents) {
        tally.rule_counts = agent.rule_counts().to_vec();
    }
    Ok(tally)
}
