//! One game watched move by move, for the design report.

use indexmap::{IndexMap, IndexSet};

use super::Series;
use super::chairs::Chairs;
use super::session::Session;
use crate::engine::play::{MAX_MOVES, conclude};
use crate::engine::{ActionId, Fault, Game, GameInfo, Host, Outcome, Scores, Seat, SeatSet, Stream};

/// A seat about to move, or to be given a card.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// Decisions so far in the game.
    pub step: u32,
    pub seat: Seat,
    pub lead: f32,
    /// The card that it used, by its place in [`Trace::cards`].
    pub card: Option<u16>,
    /// The action that it took, if it had a choice of actions.
    pub action: Option<u16>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ActionUse {
    /// Decisions in which it was legal.
    pub open: u32,
    pub chosen: u32,
}

pub(crate) struct Trace {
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

struct Watcher {
    chance: Stream,
    cards: IndexSet<String>,
    used: Vec<(Seat, u16)>,
}

impl Host for Watcher {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn counts_cards(&self) -> bool {
        true
    }

    fn count_card(&mut self, seat: Seat, card: &str) {
        let index = self.cards.get_index_of(card).unwrap_or_else(|| self.cards.insert_full(card.to_owned()).0);
        self.used.extend(u16::try_from(index).map(|index| (seat, index)));
    }
}

impl<G: Game> Session<G> {
    /// The very game that a replay shows. `None` when it is capped or forfeited.
    pub fn trace(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<Option<Trace>, Fault> {
        let (game, key, players) = (&self.game, series.key.child(index), series.setup.players);
        let mut watcher = Watcher { chance: key.chance(), cards: IndexSet::new(), used: Vec::new() };
        let (mut state, mut chairs) = (game.start(&mut watcher), Chairs::new(&series.line_up.seats(index), key));
        let scores = |state: &G::State| Scores::of(game, state, players);
        let (mut by_move, mut by_round, mut round) =
            (vec![scores(&state)], vec![scores(&state)], game.rounds(&state).max(1));
        let (mut moments, mut peaks, mut moves) = (Vec::new(), IndexMap::<String, u32>::new(), Vec::new());
        let mut actions = vec![ActionUse::default(); info.actions.len()];
        let mut failure = None;
        for step in 0..MAX_MOVES {
            game.components(&state, &mut |name, count| match peaks.get_mut(name) {
                Some(peak) => *peak = count.max(*peak),
                None => drop(peaks.insert(name.to_owned(), count)),
            });
            let Some(seat) = game.turn(&state) else { break };
            let chosen = match chairs.ask(&mut self.agents, game, &state, seat) {
                Ok(chosen) => chosen,
                Err(fault) => {
                    failure = Some(fault);
                    break;
                }
            };
            moves.clear();
            game.legal_moves(&state, &mut moves);
            let mut open: Vec<usize> = moves.iter().map(|&listed| game.action(&state, listed).0).collect();
            open.sort_unstable();
            open.dedup();
            let ActionId(action) = game.action(&state, chosen);
            for (id, tally) in actions.iter_mut().enumerate().filter(|(id, _)| open.contains(id)) {
                (tally.open, tally.chosen) = (tally.open + 1, tally.chosen + u32::from(id == action));
            }

            game.apply(&mut state, chosen, &mut watcher);
            let before = &by_move[step as usize];
            let moment = |seat, card| Moment { step, seat, lead: before.lead(seat) as f32, card, action: None };
            if watcher.used.iter().all(|(user, _)| *user != seat) {
                moments.push(Moment { action: (open.len() > 1).then_some(action as u16), ..moment(seat, None) });
            }
            let used = watcher.used.drain(..).filter(|(user, _)| user.index() < players);
            moments.extend(used.map(|(user, card)| moment(user, Some(card))));
            by_move.push(scores(&state));
            if game.rounds(&state) > round || game.turn(&state).is_none() {
                round = game.rounds(&state);
                by_round.extend(by_move.last().cloned());
            }
        }
        self.agents.iter_mut().for_each(|agent| agent.end_game(game, &state));
        match (conclude(game, &state)?, failure) {
            (_, Some(fault)) if !fault.is_forfeit() => Err(fault),
            (Outcome::Won(winners), _) => {
                let scores = if by_round.len() > 2 { by_round } else { by_move };
                Ok(Some(Trace {
                    winners,
                    rounds: game.rounds(&state),
                    scores,
                    moments,
                    cards: watcher.cards,
                    actions,
                    peaks,
                }))
            }
            _ => Ok(None),
        }
    }
}
