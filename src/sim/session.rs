//! A game and its agents, built and ready to play a series.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};



use super::tally::Recorder;
use super::{SeedKey, Series, Setup, Tally, WHOLE_WIN};
use crate::agents::AnyAgent;
use crate::engine::play::{ensure_legal, play_out};
use crate::engine::{Agent, Fault, Game, GameInfo, Host, Invalid, Luck, MAX_SEATS, Outcome, Seat, Stream};

/// Games longer than this many rounds are counted in a map instead of an array.
const USUAL_LENGTHS: usize = 256;

/// A fault, and the game that shows it.
#[derive(Clone, Debug)]
pub(crate) struct GameFault {
    pub game: u64,
    pub fault: Fault,
}

/// One game, told in its own words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transcript {
    pub lines: Vec<String>,
    /// Why it stops short, if it does.
    pub fault: Option<String>,
}

/// A host that writes down the story.
#[derive(Clone)]
pub(super) struct Scribe {
    pub chance: Stream,
    pub lines: Vec<String>,
}

impl Host for Scribe {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.lines.push(line);
    }
}

/// The results of the games that share one seat order.
struct SeatOrder {
    agents: Vec<usize>,
    finished: u64,
    wins: [u64; MAX_SEATS],
}

pub(super) struct Session<G: Game> {
    pub game: G,
    pub agents: Vec<AnyAgent<G>>,
}

/// Who sits in each seat of one game, and the seat's own luck.
///
/// The arrays have a power-of-two length, so that finding a seat needs no bounds check.
pub(super) struct Chairs {
    agents: [usize; CHAIRS],
    luck: [Luck; CHAIRS],
}

const CHAIRS: usize = MAX_SEATS.next_power_of_two();

impl Chairs {
    pub fn new(agents: &[usize], key: SeedKey) -> Self {
        let mut chairs = Self { agents: [0; CHAIRS], luck: std::array::from_fn(|_| Luck::new(0)) };
        chairs.seat(agents, key);
        chairs
    }

    #[inline(always)]
    fn seat(&mut self, agents: &[usize], key: SeedKey) {
        for (seat, &agent) in Seat::all(agents.len()).zip(agents) {
            (self.agents[seat.index()], self.luck[seat.index()]) = (agent, key.luck(seat));
        }
    }

    #[inline(always)]
    pub fn ask<G: Game, A: Agent<G>>(&mut self, agents: &mut [A], game: &G, state: &G::State, seat: Seat) -> Result<G::Move, Fault> {
        let chair = seat.index() % CHAIRS;
        let agent = if let [only] = agents { only } else { &mut agents[self.agents[chair]] };
        agent.choose(game, state, seat, &mut self.luck[chair])
    }
}

impl<G: Game> Session<G> {
    pub fn new(game: G, info: &GameInfo, setup: &Setup) -> Result<Self, Invalid> {
        let agents = setup.agents.iter().map(|spec| AnyAgent::new(&game, info, spec)).collect::<Result<_, _>>()?;
        Ok(Self { game, agents })
    }

    /// Plays `games` in order. When `stop` is raised, the tally holds those played so far.
    pub fn play(self,
        info: &GameInfo,
        series: &Series,
        games: Range<u64>,
        stop: &AtomicBool,
    ) -> Result<Tally, GameFault> {
        if !self.agents.iter().all(|agent| matches!(agent, AnyAgent::Own(_))) {
            return play_block(&self.game, self.agents, info, series, games, stop);
        }
        // With only the game's own agents, the loop compiles to one function with no dispatch.
        let own = |agent| if let AnyAgent::Own(bot) = agent { Some(bot) } else { None };
        match <[G::Bot; 1]>::try_from(self.agents.into_iter().filter_map(own).collect::<Vec<_>>()) {
Ok(only) => play_block(&self.game, only, info, series, games, stop),
Err(several) => play_block(&self.game, several, info, series, games, stop),
}
    }

    pub fn replay(&mut self, series: &Series, index: u64) -> Transcript {
        let (game, key, seats) = (&self.game, series.key.child(index), series.line_up.seats(index));
        let who = |(seat, &agent): (Seat, &usize)| format!("{seat} is {}", series.setup.agents[agent].name);
        let mut scribe = Scribe { chance: key.chance(), lines: Seat::all(seats.len()).zip(&seats).map(who).collect() };
        let mut state = game.start(&mut scribe);
        let (mut moves, mut chairs) = (Vec::new(), Chairs::new(&seats, key));
        let outcome = play_out(game, &mut state, &mut scribe, |state, seat| {
            let chosen = chairs.ask(&mut self.agents, game, state, seat)?;
            ensure_legal(game, state, seat, chosen, &mut moves).map(|()| chosen)
        });
        let mut lines = scribe.lines;
        if let Ok(outcome) = outcome {
            let scores: Vec<_> = Seat::all(seats.len()).map(|s| format!("{s}: {}", game.score(&state, s))).collect();
            lines.push(format!("\nFinal scores after {} rounds: {}", game.rounds(&state), scores.join(", ")));
            lines.push(outcome_words(outcome));
        }
        Transcript { lines, fault: outcome.err().map(|fault| fault.to_string()) }
    }
}

fn outcome_words(outcome: Outcome) -> String {
    let Outcome::Won(winners) = outcome else { return "The game is capped, and has no winner".to_owned() };
    let names: Vec<String> = winners.iter().map(|seat| seat.to_string()).collect();
    match names.len() {
        0 => "No seat wins".to_owned(),
        1 => format!("Winner: {}", names[0]),
        _ => format!("Shared win: {}", names.join(", ")),
    }
}

#[inline(never)]
fn play_block<G: Game, A: Agent<G>>(
    game: &G,
    mut agents: impl AsMut<[A]>, info: &GameInfo,
    series: &Series,
    games: Range<u64>,
    stop: &AtomicBool,
) -> Result<Tally, GameFault> {
    let (setup, agents) = (&series.setup, agents.as_mut());
    let mut tally = Tally::new(setup.players, agents.len(), setup.metric_count(info));
    let order_of = |index| SeatOrder { agents: series.line_up.seats(index), finished: 0, wins: [0; MAX_SEATS] };
    let period = series.line_up.period().try_into().unwrap_or(usize::MAX);
    let mut orders: Vec<SeatOrder> = games.clone().take(period).map(order_of).collect();
    let (mut lengths, mut moves, mut chairs) = ([0; USUAL_LENGTHS], Vec::new(), Chairs::new(&[], series.key));

    for (index, order) in games.zip((0..orders.len()).cycle()) {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        let (order, key) = (&mut orders[order], series.key.child(index));
        let mut chance = key.chance();
        let mut state = game.start(&mut chance);
        chairs.seat(&order.agents, key);
        let outcome = play_out(game, &mut state, &mut chance, #[inline(always)] |state, seat| {
            let chosen = chairs.ask(agents, game, state, seat)?;
            if cfg!(debug_assertions) {
                ensure_legal(game, state, seat, chosen, &mut moves)?;
            }
            Ok(chosen)
        });
        let outcome = outcome.map_err(|fault| GameFault { game: index, fault })?;

        tally.games += 1;
        let Outcome::Won(winners) = outcome else {
            tally.capped += 1;
            continue;
        };
        order.finished += 1;
        let share = WHOLE_WIN / winners.len().max(1) as u64;
        tally.ties += u64::from(share < WHOLE_WIN);
        winners.iter().for_each(|seat| order.wins[seat.index()] += share);
        let rounds = game.rounds(&state);
        *lengths.get_mut(rounds as usize).unwrap_or_else(|| tally.lengths.entry(rounds).or_default()) += 1;
        game.measure(&state, &mut Recorder(tally.metrics.iter_mut()));
    }

    orders.iter().for_each(|order| tally.add_wins(&order.agents, order.finished, &order.wins));
    tally.lengths.extend((0..).zip(lengths).filter(|(_, games)| *games > 0));
    for (tally, agent) in tally.agents.iter_mut().zip(agents) {
        tally.rule_counts = agent.rule_counts().to_vec();
    }
    Ok(tally)
}
