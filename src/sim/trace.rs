//! One game watched move by move, for the design report.

use indexmap::{IndexMap, IndexSet};
use lab_engine::{ActionId, Fault, GameInfo, Host, Outcome, Playable, Scores, Seat, SeatSet, Sides, Stream};

use super::driver::{MAX_MOVES, Observer, Via, legal_moves};
use super::simulator::Simulator;
use super::{GameResult, Series};

/// A seat about to move, or to be given a card.
#[derive(Clone, Copy)]
pub struct TraceEvent {
    /// Decisions so far in the game.
    pub step: u32,
    pub seat: Seat,
    /// That of its side, as the sides are at the end.
    pub lead: f32,
    /// The same once the move has been made.
    pub lead_after: f32,
    /// The card that it used, by its place in [`Trace::cards`].
    pub card: Option<u16>,
    /// The action that it took, if it had a choice of actions.
    pub action: Option<u16>,
}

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
    pub events: Vec<TraceEvent>,
    pub cards: IndexSet<String>,
    pub actions: Vec<ActionUse>,
    /// The most of each component in use at once.
    pub peaks: IndexMap<String, u32>,
}

/// A game that has been watched.
pub struct TracedGame {
    /// Its moves, where a move that uses several cards counts once for each.
    pub moves: usize,
    /// `None` when it was capped or forfeited.
    pub trace: Option<Trace>,
}

/// A move that has been chosen, and whose effects have yet to be seen.
struct PendingMove {
    seat: Seat,
    /// The action, if the seat had a choice of actions.
    action: Option<u16>,
}

struct CardUse {
    seat: Seat,
    /// Its place in [`Trace::cards`].
    card: u16,
}

/// Builds a [`Trace`].
struct Tracer {
    chance: Stream,
    players: usize,
    /// Decisions whose effects have been seen.
    steps: u32,
    pending_move: Option<PendingMove>,
    /// The cards used since the last of those.
    used: Vec<CardUse>,
    round: u32,
    scores_by_move: Vec<Scores>,
    scores_by_round: Vec<Scores>,
    events: Vec<TraceEvent>,
    cards: IndexSet<String>,
    actions: Vec<ActionUse>,
    peaks: IndexMap<String, u32>,
}

impl Host for Tracer {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    #[inline]
    fn counts_cards(&self) -> bool {
        true
    }

    fn count_card(&mut self, seat: Seat, card: &str) {
        let index = self.cards.get_index_of(card).unwrap_or_else(|| self.cards.insert_full(card.to_owned()).0);
        self.used.extend(u16::try_from(index).map(|card| CardUse { seat, card }));
    }
}

impl<G: Playable> Observer<G> for Tracer {
    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        self.record_position(game, state);
        // Even rules that always end are cut short here, since a trace grows with every move.
        if self.steps == MAX_MOVES {
            return Ok(None);
        }
        let chosen = ask()?;
        self.pending_move = Some(PendingMove { seat, action: self.count_actions(game, state, chosen) });
        Ok(Some(chosen))
    }
}

impl Tracer {
    fn new(info: &GameInfo, players: usize, chance: Stream) -> Self {
        Self {
            chance,
            players,
            steps: 0,
            pending_move: None,
            used: Vec::new(),
            round: 0,
            scores_by_move: Vec::new(),
            scores_by_round: Vec::new(),
            events: Vec::new(),
            cards: IndexSet::new(),
            actions: vec![ActionUse::default(); info.actions.len()],
            peaks: IndexMap::new(),
        }
    }

    /// Notes a position: the first, or the one that the last decision led to.
    fn record_position<G: Playable>(&mut self, game: &G, state: &G::State) {
        let scores = Scores::of(game, state, self.players);
        let round = game.rounds(state);
        if let Some(decision) = self.pending_move.take() {
            self.add_events(&decision);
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

    /// An event for each card that a decision used, and one for the decider if they used none.
    fn add_events(&mut self, decision: &PendingMove) {
        let step = self.steps;
        // The lead has to wait for the final sides.
        let event = |seat| TraceEvent { step, seat, lead: 0.0, lead_after: 0.0, card: None, action: None };
        if self.used.iter().all(|used| used.seat != decision.seat) {
            self.events.push(TraceEvent { action: decision.action, ..event(decision.seat) });
        }
        for used in self.used.drain(..).filter(|used| used.seat.index() < self.players) {
            self.events.push(TraceEvent { card: Some(used.card), ..event(used.seat) });
        }
        self.steps += 1;
    }

    /// Counts the actions that were legal and the one that was chosen. Gives that one, if there were others.
    fn count_actions<G: Playable>(&mut self, game: &G, state: &G::State, chosen: G::Move) -> Option<u16> {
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
        (offered.len() > 1).then_some(taken as u16)
    }

    fn finish(mut self, result: GameResult, rounds: u32) -> Trace {
        for event in &mut self.events {
            let lead_at =
                |step: u32| self.scores_by_move[step as usize].clone().by_side(&result.sides).lead(event.seat);
            event.lead = lead_at(event.step) as f32;
            event.lead_after = lead_at(event.step + 1) as f32;
        }
        let has_rounds = self.scores_by_round.len() > 2;
        let scores = if has_rounds { self.scores_by_round } else { self.scores_by_move };
        Trace {
            sides: result.sides,
            winners: result.victory.seats,
            rounds,
            scores,
            events: self.events,
            cards: self.cards,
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
            _ => return Ok(TracedGame { moves: tracer.events.len(), trace: None }),
        };
        tracer.record_position(&self.game, &state);
        let result = GameResult::of(&self.game, &state, info, series.setup.players, winners)?;
        let trace = tracer.finish(result, self.game.length(&state));
        self.game.take_fault().map_or(Ok(TracedGame { moves: trace.events.len(), trace: Some(trace) }), Err)
    }
}
