//! One game watched move by move, for the design report.

use indexmap::IndexMap;
use lab_engine::{ActionId, Fault, GameInfo, Host, Outcome, Playable, Scores, Seat, SeatSet, Sides, Stream};

use super::driver::{MAX_MOVES, Observer, Via, legal_moves};
use super::simulator::Simulator;
use super::{GameResult, Series};

#[derive(Clone, Copy, Default)]
pub struct ActionUse {
    /// Decisions in which it was legal.
    pub offered: u32,
    pub chosen: u32,
}

#[derive(Clone)]
pub struct Trace {
    /// At the end.
    pub sides: Sides,
    /// Every seat of the winning sides.
    pub winners: SeatSet,
    pub rounds: u32,
    /// At the start and after each round; in a game without rounds, after each move.
    pub scores: Vec<Scores>,

    pub actions: Vec<ActionUse>,
    /// The most of each component in use at once.
    pub peaks: IndexMap<String, u32>,
}

/// A game that has been watched.
pub struct TracedGame {
    pub moves: usize,
    /// `None` when it was capped or forfeited.
    pub trace: Option<Trace>,
}

/// Builds a [`Trace`].
struct Tracer {
    chance: Stream,
    players: usize,
    /// Decisions so far.
    steps: u32,
    round: u32,
    scores_by_move: Vec<Scores>,
    scores_by_round: Vec<Scores>,
    actions: Vec<ActionUse>,
    peaks: IndexMap<String, u32>,
}

impl Host for Tracer {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }
}

impl<G: Playable> Observer<G> for Tracer {
    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        _: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        self.record_position(game, state);
        // Even rules that always end are cut short here, since a trace grows with every move.
        if self.steps == MAX_MOVES {
            return Ok(None);
        }
        let chosen = ask()?;
        self.count_actions(game, state, chosen);
        self.steps += 1;
        Ok(Some(chosen))
    }
}

impl Tracer {
    fn new(info: &GameInfo, players: usize, chance: Stream) -> Self {
        Self {
            chance,
            players,
            steps: 0,

            round: 0,
            scores_by_move: Vec::new(),
            scores_by_round: Vec::new(),

            actions: vec![ActionUse::default(); info.actions.len()],
            peaks: IndexMap::new(),
        }
    }

    /// Notes a position: the first, or the one that the last decision led to.
    fn record_position<G: Playable>(&mut self, game: &G, state: &G::State) {
        let scores = Scores::of(game, state, self.players);
        let round = game.rounds(state);
        if self.steps > 0 {
            if round > self.round || game.turn(state).is_none() {
                self.round = round;
                self.scores_by_round.push(scores.clone());
            }
        } else {
            self.round = round.max(1);
            self.scores_by_round.push(scores.clone());
        }
        self.scores_by_move.push(scores);
        game.components(state, &mut |name, count| match self.peaks.get_mut(name) {
            Some(peak) => *peak = count.max(*peak),
            None => drop(self.peaks.insert(name.to_owned(), count)),
        });
    }

    /// Counts the actions that were legal and the one that was chosen.
    fn count_actions<G: Playable>(&mut self, game: &G, state: &G::State, chosen: G::Move) {
        let mut offered: Vec<usize> =
            legal_moves(game, state).into_iter().map(|legal| game.action(state, legal).0).collect();
        offered.sort_unstable();
        offered.dedup();
        let ActionId(taken) = game.action(state, chosen);
        for &action in &offered {
            if let Some(uses) = self.actions.get_mut(action) {
                uses.offered += 1;
                uses.chosen += u32::from(action == taken);
            }
        }
    }

    fn finish(self, result: GameResult, rounds: u32) -> Trace {
        let has_rounds = self.scores_by_round.len() > 2;
        let scores = if has_rounds { self.scores_by_round } else { self.scores_by_move };
        Trace {
            sides: result.sides,
            winners: result.victory.seats,
            rounds,
            scores,

            actions: self.actions,
            peaks: self.peaks,
        }
    }
}

impl<G: Playable> Simulator<G> {
    /// The very game that a replay shows.
    pub fn trace(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<TracedGame, Fault> {
        let mut tracer = Tracer::new(info, series.setup.players, series.key.child(index).chance());
        let mut state = self.game.start(&mut tracer);
        let winners = match self.play_out(&mut state, self.roster.seats(series, index), &mut tracer, Via::Apply) {
            Ok(Outcome::Won(winners)) => winners,
            Err(fault) if !fault.is_forfeit() => return Err(fault),
            _ => return Ok(TracedGame { moves: tracer.steps as usize, trace: None }),
        };
        tracer.record_position(&self.game, &state);
        let result = GameResult::of(&self.game, &state, info, series.setup.players, winners)?;
        let moves = tracer.steps as usize;
        let trace = tracer.finish(result, self.game.length(&state));
        self.game.take_fault().map_or(Ok(TracedGame { moves, trace: Some(trace) }), Err)
    }
}
