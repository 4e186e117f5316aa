//! One game watched move by move, for the design report.

use indexmap::{IndexMap, IndexSet};

use super::driver::{MAX_MOVES, Observer, Via, legal_moves};
use super::simulator::Simulator;
use super::{GameResult, Series};
use lab_engine::{ActionId, Fault, GameInfo, Host, Outcome, Playable, Scores, Seat, SeatSet, Sides, Stream};

/// A seat about to move, or to be given a card.
#[derive(Clone, Copy)]
pub struct Moment {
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
    pub open: u32,
    pub chosen: u32,
}

pub struct Trace {
    /// At the end.
    pub sides: Sides,
    /// Every seat of the winning sides.
    pub winners: SeatSet,
    pub rounds: u32,
    /// At the start and after each round; in a game without rounds, after each move.
    pub scores: Vec<Scores>,
    pub moments: Vec<Moment>,
    pub cards: IndexSet<String>,
    pub actions: Vec<ActionUse>,
    /// The most of each component in use at once.
    pub peaks: IndexMap<String, u32>,
}

/// A game that has been watched.
pub struct Traced {
    /// Its moves, where a move that uses several cards counts once for each.
    pub moves: usize,
    /// `None` when it was capped or forfeited.
    pub trace: Option<Trace>,
}

/// A move that has been chosen, and whose effects have yet to be seen.
struct Decision {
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
    last_decision: Option<Decision>,
    /// The cards used since the last of those.
    used: Vec<CardUse>,
    round: u32,
    scores_by_move: Vec<Scores>,
    scores_by_round: Vec<Scores>,
    moments: Vec<Moment>,
    cards: IndexSet<String>,
    actions: Vec<ActionUse>,
    peaks: IndexMap<String, u32>,
}

impl Host for Tracer {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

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
        self.look(game, state);
        // Even rules that always end are cut short here, since a trace grows with every move.
        if self.steps == MAX_MOVES {
            return Ok(None);
        }
        let chosen = ask()?;
        self.last_decision = Some(Decision { seat, action: self.count_actions(game, state, chosen) });
        Ok(Some(chosen))
    }
}

impl Tracer {
    fn new(info: &GameInfo, players: usize, chance: Stream) -> Self {
        Self {
            chance,
            players,
            steps: 0,
            last_decision: None,
            used: Vec::new(),
            round: 0,
            scores_by_move: Vec::new(),
            scores_by_round: Vec::new(),
            moments: Vec::new(),
            cards: IndexSet::new(),
            actions: vec![ActionUse::default(); info.actions.len()],
            peaks: IndexMap::new(),
        }
    }

    /// Notes a position: the first, or the one that the last decision led to.
    fn look<G: Playable>(&mut self, game: &G, state: &G::State) {
        let scores = Scores::of(game, state, self.players);
        let round = game.rounds(state);
        if let Some(decision) = self.last_decision.take() {
            self.add_moments(&decision);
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

    /// A moment for each card that a decision used, and one for the decider if they used none.
    fn add_moments(&mut self, decision: &Decision) {
        let step = self.steps;
        // The lead has to wait for the final sides.
        let moment = |seat| Moment { step, seat, lead: 0.0, lead_after: 0.0, card: None, action: None };
        if self.used.iter().all(|used| used.seat != decision.seat) {
            self.moments.push(Moment { action: decision.action, ..moment(decision.seat) });
        }
        for used in self.used.drain(..).filter(|used| used.seat.index() < self.players) {
            self.moments.push(Moment { card: Some(used.card), ..moment(used.seat) });
        }
        self.steps += 1;
    }

    /// Counts the actions that were open and the one that was chosen. Gives that one, if there were others.
    fn count_actions<G: Playable>(&mut self, game: &G, state: &G::State, chosen: G::Move) -> Option<u16> {
        let mut open: Vec<usize> =
            legal_moves(game, state).into_iter().map(|legal| game.action(state, legal).0).collect();
        open.sort_unstable();
        open.dedup();
        let ActionId(taken) = game.action(state, chosen);
        for &action in &open {
            if let Some(uses) = self.actions.get_mut(action) {
                uses.open += 1;
                uses.chosen += u32::from(action == taken);
            }
        }
        (open.len() > 1).then_some(taken as u16)
    }

    fn finish(mut self, result: GameResult, rounds: u32) -> Trace {
        for moment in &mut self.moments {
            let lead_at =
                |step: u32| self.scores_by_move[step as usize].clone().by_side(&result.sides).lead(moment.seat);
            moment.lead = lead_at(moment.step) as f32;
            moment.lead_after = lead_at(moment.step + 1) as f32;
        }
        let has_rounds = self.scores_by_round.len() > 2;
        let scores = if has_rounds { self.scores_by_round } else { self.scores_by_move };
        Trace {
            sides: result.sides,
            winners: result.victory.seats,
            rounds,
            scores,
            moments: self.moments,
            cards: self.cards,
            actions: self.actions,
            peaks: self.peaks,
        }
    }
}

impl<G: Playable> Simulator<G> {
    /// The very game that a replay shows.
    pub fn trace(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<Traced, Fault> {
        let mut tracer = Tracer::new(info, series.setup.players, series.key.child(index).chance());
        let mut state = self.game.start(&mut tracer);
        let winners = match self.play_out(&mut state, self.roster.seats(series, index), &mut tracer, Via::Apply) {
            Ok(Outcome::Won(winners)) => winners,
            Err(fault) if !fault.is_forfeit() => return Err(fault),
            _ => return Ok(Traced { moves: tracer.moments.len(), trace: None }),
        };
        tracer.look(&self.game, &state);
        let result = GameResult::of(&self.game, &state, info, series.setup.players, winners)?;
        let trace = tracer.finish(result, self.game.rounds(&state));
        self.game.take_fault().map_or(Ok(Traced { moves: trace.moments.len(), trace: Some(trace) }), Err)
    }
}
