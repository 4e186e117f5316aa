//! The `mcts` agent: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! Every playout starts from a fresh guess at the hidden cards and teams, and rolls its own dice. Each move in
//! it is rewarded by how the mover's side did in that playout.

mod cooperative;
mod referee;
mod tree;

use super::AgentContext;
use super::guess::guess;
use super::random::list_moves;
use crate::engine::{Agent, Fault, Game, Luck, Param, Rivalry, Seat, Settings, Sides, Stream};
use cooperative::Cooperative;
use referee::{Competitive, Referee};
use tree::{NodeId, Tree};

pub(super) fn params() -> Vec<Param> {
    vec![
        Param::int("playouts", 200, 1..=1_000_000, "playouts for each decision"),
        Param::int("horizon", 60, 1..=100_000, "moves after which a playout is judged by the scores"),
        Param::number("exploration", 0.7, 0.0..=100.0, "how much it tries moves that look worse"),
    ]
}

pub(crate) struct Mcts<G: Game> {
    rivalry: Rivalry,
    players: usize,
    playouts: u32,
    horizon: usize,
    exploration: f64,
    tree: Tree,
    /// The nodes that the current playout has passed.
    path: Vec<NodeId>,
    moves: Vec<G::Move>,
}

impl<G: Game> Mcts<G> {
    pub fn new(at: &AgentContext<'_>, settings: &Settings) -> Self {
        Self {
            rivalry: at.info.rivalry,
            players: at.players,
            playouts: settings.int("playouts"),
            horizon: settings.int("horizon"),
            exploration: settings.number("exploration"),
            tree: Tree::default(),
            path: Vec::new(),
            moves: Vec::new(),
        }
    }

    fn search(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        mut referee: impl Referee,
        stream: &mut Stream,
    ) -> Result<(), Fault> {
        self.tree.restart();
        for _ in 0..self.playouts {
            self.play_out(game, guess(game, state, seat, stream), &mut referee, stream)?;
        }
        Ok(())
    }

    /// Follows the tree as far as a new node, and then plays at random.
    fn play_out<R: Referee>(
        &mut self,
        game: &G,
        mut state: G::State,
        referee: &mut R,
        stream: &mut Stream,
    ) -> Result<(), Fault> {
        self.path.clear();
        referee.begin(game, &state);
        let exploration = self.exploration * referee.range();
        let mut in_tree = Some(Tree::ROOT);
        for played in 0..self.horizon {
            if let Some(script) = game.as_script().filter(|_| in_tree.is_none() && !R::WATCHES) {
                script.play_at_random(&mut state, stream, self.horizon - played);
                break;
            }
            let Some(mover) = game.turn(&state) else { break };
            let moves = list_moves(game, &state, mover, &mut self.moves)?;
            // Drawn inside the tree too, so that a seed keeps its game.
            let mut chosen = stream.pick(moves);
            if let Some(parent) = in_tree {
                let keys = moves.iter().map(|&listed| game.move_key(&state, listed));
                let step = self.tree.select(parent, mover, keys, exploration, stream);
                chosen = moves[step.place];
                self.path.push(step.node);
                in_tree = Some(step.node).filter(|&node| self.tree.is_visited(node));
            }
            game.apply(&mut state, chosen, stream);
            referee.watch(game, &state);
        }
        self.tree.reward(&self.path, &referee.rewards(game, &state));
        Ok(())
    }
}

impl<G: Game> Agent<G> for Mcts<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        if let [only] = list_moves(game, state, seat, &mut self.moves)? {
            return Ok(*only);
        }
        let stream = luck.stream();
        if self.rivalry == Rivalry::Cooperative {
            self.search(game, state, seat, Cooperative::new(self.players, self.horizon), stream)?;
        } else {
            let guessed = guess(game, state, seat, stream);
            let sides = Sides::of(game, &guessed, self.rivalry, self.players);
            let referee = Competitive::new(game, guessed, sides, game.rounds(state));
            self.search(game, state, seat, referee, stream)?;
        }
        let moves = list_moves(game, state, seat, &mut self.moves)?;
        let support = |candidate| self.tree.support(seat, game.move_key(state, candidate));
        Ok(moves
            .iter()
            .copied()
            .fold(moves[0], |best, other| if support(other) > support(best) { other } else { best }))
    }
}
