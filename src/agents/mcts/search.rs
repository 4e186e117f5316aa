//! The search for one decision, with any evaluator.

use lab_engine::{Fault, Playable, Seat, Stream, WinCondition};

use super::evaluator::{Evaluator, MoveLog};
use super::sure_win::SureWins;
use super::tree::{NodeId, Tree};
use crate::avoid::Avoided;
use crate::guess::guess;
use crate::lookahead_fault::{in_playout, told};
use crate::moves::list_moves;

#[derive(Clone, Copy)]
pub(crate) struct SearchSettings {
    /// The agent's kind, for messages.
    pub kind: &'static str,
    pub simulations: u32,
    pub max_depth: usize,
    pub exploration: f64,
}

pub(crate) struct TreeSearch<G: Playable> {
    settings: SearchSettings,
    avoided: Avoided,
    tree: Tree,
    /// The nodes that the current simulation has passed.
    path: Vec<NodeId>,
    moves: Vec<G::Move>,
    sure_wins: SureWins,
}

/// The decision that is being searched.
struct Root<'a, G: Playable> {
    game: &'a G,
    state: &'a G::State,
    seat: Seat,
}

/// A fault, and the simulation that met it.
struct Failure {
    simulation: u32,
    fault: Fault,
}

/// One simulation's moves, in words.
struct LoggedSimulation {
    simulation: u32,
    moves: Vec<String>,
}

impl<G: Playable> TreeSearch<G> {
    pub fn new(settings: SearchSettings, condition: WinCondition, players: usize, avoided: Avoided) -> Self {
        let sure_wins = SureWins::new(settings.kind, condition, players);
        Self { settings, avoided, tree: Tree::default(), path: Vec::new(), moves: Vec::new(), sure_wins }
    }

    /// The most visited move, unless another wins at once. `new_evaluator` is called only if there is a choice.
    pub fn best_move<E: Evaluator<G>>(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        stream: &mut Stream,
        new_evaluator: impl Fn(&mut Stream) -> E,
    ) -> Result<G::Move, Fault> {
        list_moves(game, state, seat, &mut self.moves)?;
        self.avoided.narrow(game, state, &mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        // An earlier fault is no simulation's.
        game.take_fault().map_or(Ok(()), Err)?;
        let root = Root { game, state, seat };
        let at_first = stream.clone();
        if let Err(failure) = self.grow_tree(&root, new_evaluator(stream), stream, None) {
            return Err(self.explain(&root, new_evaluator, at_first, &failure));
        }
        list_moves(game, state, seat, &mut self.moves)?;
        self.avoided.narrow(game, state, &mut self.moves);
        let support = |candidate: &G::Move| self.tree.support(seat, game.move_key(state, *candidate));
        let mut ranked: Vec<_> = self.moves.iter().map(|candidate| (support(candidate), *candidate)).collect();
        ranked.sort_by(|(one, _), (other, _)| other.compare(one));
        let ranked: Vec<G::Move> = ranked.into_iter().map(|(_, candidate)| candidate).collect();
        self.sure_wins.or_else(game, state, seat, &ranked, stream.clone())
    }

    fn grow_tree(
        &mut self,
        root: &Root<'_, G>,
        mut evaluator: impl Evaluator<G>,
        stream: &mut Stream,
        mut logged: Option<&mut LoggedSimulation>,
    ) -> Result<(), Failure> {
        self.tree.restart(stream.bits());
        self.sure_wins.restart();
        for simulation in 0..self.settings.simulations {
            let log = logged.as_mut().filter(|logged| logged.simulation == simulation).map(|logged| &mut logged.moves);
            let played = self.simulate(root, &mut evaluator, stream, log);
            if let Some(fault) = root.game.take_fault().or(played.err()) {
                return Err(Failure { simulation, fault });
            }
        }
        Ok(())
    }

    /// Selects moves as far as a new node, has that evaluated, and backs its value up.
    fn simulate(
        &mut self,
        &Root { game, state, seat }: &Root<'_, G>,
        evaluator: &mut impl Evaluator<G>,
        stream: &mut Stream,
        mut log: MoveLog<'_>,
    ) -> Result<(), Fault> {
        let mut state = guess(game, state, seat, stream);
        self.path.clear();
        evaluator.pass(game, &state, 0);
        let exploration = self.settings.exploration * evaluator.range();
        let mut parent = Tree::ROOT;
        while self.path.len() < self.settings.max_depth {
            let Some(mover) = game.turn(&state) else { break };
            list_moves(game, &state, mover, &mut self.moves)?;
            if mover == seat {
                self.avoided.narrow(game, &state, &mut self.moves);
            }
            let keys = self.moves.iter().map(|&listed| game.move_key(&state, listed));
            let selected = if evaluator.has_prior() {
                let prior = || evaluator.prior(game, &state, mover, &self.moves);
                self.tree.select_by_puct(parent, mover, keys, prior, exploration)?
            } else {
                self.tree.select_by_ucb1(parent, mover, keys, exploration)
            };
            let chosen = self.moves[selected.place];
            if let Some(log) = &mut log {
                log.push(told(game, &state, mover, chosen));
            }
            let first_key = self.path.is_empty().then(|| game.move_key(&state, chosen));
            game.apply(&mut state, chosen, stream);
            if let Some(key) = first_key {
                self.sure_wins.note_first(game, &state, seat, key);
            }
            self.path.push(selected.node);
            evaluator.pass(game, &state, self.path.len());
            if !self.tree.is_visited(selected.node) {
                break;
            }
            parent = selected.node;
        }
        let rewards = evaluator.value(game, &mut state, self.path.len(), stream, log)?;
        self.sure_wins.note_last(game, &state, seat);
        self.tree.back_up(&self.path, &rewards);
        Ok(())
    }

    /// Runs a search that failed again, from the same `stream`, to learn the moves that led to its fault.
    #[cold]
    fn explain<E: Evaluator<G>>(
        &mut self,
        root: &Root<'_, G>,
        new_evaluator: impl Fn(&mut Stream) -> E,
        mut stream: Stream,
        failure: &Failure,
    ) -> Fault {
        let mut logged = LoggedSimulation { simulation: failure.simulation, moves: Vec::new() };
        let again = self.grow_tree(root, new_evaluator(&mut stream), &mut stream, Some(&mut logged)).err();
        let is_same = again.is_some_and(|again| {
            again.simulation == failure.simulation && again.fault.to_string() == failure.fault.to_string()
        });
        in_playout(&failure.fault, self.settings.kind, root.seat, if is_same { &logged.moves } else { &[] })
    }
}
