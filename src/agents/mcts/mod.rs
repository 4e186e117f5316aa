//! The `mcts` agent: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! Every playout starts from a fresh guess at the hidden cards and teams, and rolls its own dice. Each move in
//! it is rewarded by how the mover's side did in that playout.

mod cooperative;
mod referee;
mod sure_win;
mod tree;

use super::AgentContext;
use super::avoid::Avoided;
use super::guess::guess;
use super::imagined::{in_playout, told};
use super::random::list_moves;
use cooperative::Cooperative;
use lab_engine::{Agent, Fault, Game, Luck, Param, Rivalry, Seat, Settings, Sides, Stream};
use referee::{Competitive, Referee};
use sure_win::SureWins;
use tree::{NodeId, Tree};

/// Part of the fingerprint of its games. Change it whenever it plays differently.
pub(crate) const REVISION: &str = " mcts 2";

pub(crate) fn params() -> Vec<Param> {
    vec![
        Param::int("playouts", 200, 1..=1_000_000, "playouts for each decision"),
        Param::int("horizon", 60, 1..=100_000, "moves after which a playout is judged by the scores"),
        Param::number("exploration", 0.7, 0.0..=100.0, "how much it tries moves that look worse"),
    ]
}

pub struct Mcts<G: Game> {
    rivalry: Rivalry,
    players: usize,
    playouts: u32,
    horizon: usize,
    exploration: f64,
    avoided: Avoided,
    tree: Tree,
    /// The nodes that the current playout has passed.
    path: Vec<NodeId>,
    moves: Vec<G::Move>,
    sure_wins: SureWins,
    /// Only while a search that failed is run again.
    retelling: Option<Retelling>,
}

/// A fault, and the playout that met it.
struct Failure {
    playout: u32,
    fault: Fault,
}

/// A playout that is played move by move, and its moves so far in words.
struct Retelling {
    playout: u32,
    moves: Vec<String>,
}

impl<G: Game> Mcts<G> {
    pub(crate) fn new(at: &AgentContext<'_>, settings: &Settings, avoided: Avoided) -> Self {
        Self {
            avoided,
            rivalry: at.info.rivalry,
            players: at.players,
            playouts: settings.int("playouts"),
            horizon: settings.int("horizon"),
            exploration: settings.number("exploration"),
            tree: Tree::default(),
            path: Vec::new(),
            moves: Vec::new(),
            sure_wins: SureWins::new(at),
            retelling: None,
        }
    }

    fn search(&mut self, game: &G, state: &G::State, seat: Seat, stream: &mut Stream) -> Result<(), Failure> {
        if self.rivalry == Rivalry::Cooperative {
            return self.search_with(game, state, seat, Cooperative::new(self.players, self.horizon), stream);
        }
        let guessed = guess(game, state, seat, stream);
        let sides = Sides::of(game, &guessed, self.rivalry, self.players);
        let referee = Competitive::new(game, guessed, sides, game.rounds(state));
        self.search_with(game, state, seat, referee, stream)
    }

    fn search_with(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        mut referee: impl Referee,
        stream: &mut Stream,
    ) -> Result<(), Failure> {
        self.tree.restart();
        self.sure_wins.restart();
        for playout in 0..self.playouts {
            let played = self.play_out(game, guess(game, state, seat, stream), seat, playout, &mut referee, stream);
            if let Some(fault) = game.take_fault().or(played.err()) {
                return Err(Failure { playout, fault });
            }
        }
        Ok(())
    }

    /// Follows the tree as far as a new node, and then plays at random.
    fn play_out<R: Referee>(
        &mut self,
        game: &G,
        mut state: G::State,
        seat: Seat,
        playout: u32,
        referee: &mut R,
        stream: &mut Stream,
    ) -> Result<(), Fault> {
        self.path.clear();
        referee.begin(game, &state);
        let exploration = self.exploration * referee.range();
        let mut retelling = self.retelling.as_mut().filter(|retelling| retelling.playout == playout);
        let is_watched = R::WATCHES || retelling.is_some();
        let mut in_tree = Some(Tree::ROOT);
        for played in 0..self.horizon {
            if let Some(script) = game.as_script().filter(|_| in_tree.is_none() && !is_watched) {
                script.play_at_random(&mut state, stream, self.horizon - played);
                break;
            }
            let Some(mover) = game.turn(&state) else { break };
            list_moves(game, &state, mover, &mut self.moves)?;
            if mover == seat && in_tree.is_some() {
                self.avoided.narrow(game, &state, &mut self.moves);
            }
            let moves = &self.moves;
            // Drawn inside the tree too, so that a seed keeps its game.
            let mut chosen = stream.pick(moves);
            if let Some(parent) = in_tree {
                let keys = moves.iter().map(|&listed| game.move_key(&state, listed));
                let step = self.tree.select(parent, mover, keys, exploration, stream);
                chosen = moves[step.place];
                self.path.push(step.node);
                in_tree = Some(step.node).filter(|&node| self.tree.is_visited(node));
            }
            if let Some(retelling) = &mut retelling {
                retelling.moves.push(told(game, &state, mover, chosen));
            }
            let first_key = (played == 0).then(|| game.move_key(&state, chosen));
            game.apply(&mut state, chosen, stream);
            if let Some(key) = first_key {
                self.sure_wins.note_first(game, &state, seat, key);
            }
            referee.watch(game, &state);
        }
        self.sure_wins.note_last(game, &state, seat);
        self.tree.reward(&self.path, &referee.rewards(game, &state));
        Ok(())
    }

    /// Runs a search that failed again, from the same `stream`, to learn the moves that led to its fault.
    #[cold]
    fn explain(&mut self, game: &G, state: &G::State, seat: Seat, mut stream: Stream, failure: &Failure) -> Fault {
        self.retelling = Some(Retelling { playout: failure.playout, moves: Vec::new() });
        let again = self.search(game, state, seat, &mut stream).err();
        let is_same = again.is_some_and(|again| {
            again.playout == failure.playout && again.fault.to_string() == failure.fault.to_string()
        });
        let moves = self.retelling.take().filter(|_| is_same).map(|retelling| retelling.moves);
        in_playout(&failure.fault, "mcts", seat, &moves.unwrap_or_default())
    }
}

impl<G: Game> Agent<G> for Mcts<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        list_moves(game, state, seat, &mut self.moves)?;
        self.avoided.narrow(game, state, &mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        // An earlier fault is no playout's.
        game.take_fault().map_or(Ok(()), Err)?;
        let stream = luck.stream();
        let at_first = stream.clone();
        if let Err(failure) = self.search(game, state, seat, stream) {
            return Err(self.explain(game, state, seat, at_first, &failure));
        }
        list_moves(game, state, seat, &mut self.moves)?;
        self.avoided.narrow(game, state, &mut self.moves);
        let moves = &self.moves;
        let support = |candidate| self.tree.support(seat, game.move_key(state, candidate));
        let favourite = moves
            .iter()
            .copied()
            .fold(moves[0], |best, other| if support(other) > support(best) { other } else { best });
        self.sure_wins.or_else(game, state, seat, moves, favourite, stream.clone())
    }
}
