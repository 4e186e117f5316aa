//! The `mcts` agent: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! Every playout starts from a fresh guess at the hidden cards and rolls its own dice. A node is a
//! sequence of moves, whatever chance did between them, and a move competes only on the visits in
//! which it was legal.

use super::guess::{guess, leads};
use super::random::list_moves;
use crate::engine::{Agent, Fault, Game, Luck, MAX_SEATS, Param, Seat, Settings, Stream};

const ROOT: usize = 0;

pub(super) fn params() -> Vec<Param> {
    vec![
        Param::int("playouts", 200, 1..=1_000_000, "playouts for each decision"),
        Param::int("horizon", 60, 1..=100_000, "moves after which a playout is judged by the scores"),
        Param::number("exploration", 0.7, 0.0..=100.0, "how much it tries moves that look worse"),
    ]
}

#[derive(Default)]
struct Node {
    /// The move that leads here, and who makes it.
    key: u64,
    mover: Seat,
    visits: f64,
    legal_visits: f64,
    reward: f64,
    first_child: Option<usize>,
    next_sibling: Option<usize>,
}

pub(crate) struct Mcts<G: Game> {
    players: usize,
    playouts: u32,
    horizon: usize,
    exploration: f64,
    nodes: Vec<Node>,
    path: Vec<usize>,
    moves: Vec<G::Move>,
}

/// Turns the end of a playout into rewards from 0 to 1.
struct Referee {
    leads_before: [f64; MAX_SEATS],
    rounds_before: u32,
    /// The sum and count of the changes in lead so far, which say what a large change is in this game.
    swings: (f64, f64),
}

impl Referee {
    fn rewards<G: Game>(&mut self, game: &G, end: &G::State, players: usize) -> [f64; MAX_SEATS] {
        let (outcome, lead) = (game.turn(end).is_none().then(|| game.outcome(end)), leads(game, end, players));
        let mut rewards = [0.0; MAX_SEATS];
        for seat in Seat::all(players) {
            let change = lead(seat) - self.leads_before[seat.index()];
            self.swings = (self.swings.0 + change.abs(), self.swings.1 + 1.0);
            let progress = 0.5 + 0.5 * change / (change.abs() + self.swings.0 / self.swings.1).max(f64::MIN_POSITIVE);
            rewards[seat.index()] = match outcome {
                // Alone, nearly every game is a win, so its score and its speed count too.
                Some(outcome) if players == 1 => {
                    let speed = 1.0 / (1.0 + f64::from(game.rounds(end).saturating_sub(self.rounds_before)) / 4.0);
                    (outcome.share(seat) + progress + outcome.share(seat) * speed) / 2.5
                }
                Some(outcome) => outcome.share(seat),
                None => progress,
            };
        }
        rewards
    }
}

impl<G: Game> Mcts<G> {
    pub fn new(players: usize, settings: &Settings) -> Self {
        Self {
            players,
            playouts: settings.int("playouts"),
            horizon: settings.int("horizon"),
            exploration: settings.number("exploration"),
            nodes: Vec::new(),
            path: Vec::new(),
            moves: Vec::new(),
        }
    }

    fn child(&self, parent: usize, mover: Seat, key: u64) -> Option<usize> {
        let mut children =
            std::iter::successors(self.nodes[parent].first_child, |&child| self.nodes[child].next_sibling);
        children.find(|&child| self.nodes[child].key == key && self.nodes[child].mover == mover)
    }

    /// Among `self.moves`, an untried one at random, or else the best by UCB1. It gives the move and its node.
    fn select(
        &mut self,
        game: &G,
        state: &G::State,
        parent: usize,
        mover: Seat,
        stream: &mut Stream,
    ) -> (G::Move, usize) {
        let (mut best, mut best_bound, mut untried, mut fresh) = ((self.moves[0], ROOT), f64::MIN, 0, None);
        for &candidate in &self.moves {
            let key = game.move_key(state, candidate);
            if let Some(child) = self.child(parent, mover, key) {
                let node = &mut self.nodes[child];
                node.legal_visits += 1.0;
                let bound =
                    node.reward / node.visits + self.exploration * (libm::log(node.legal_visits) / node.visits).sqrt();
                if bound > best_bound {
                    (best, best_bound) = ((candidate, child), bound);
                }
            } else {
                untried += 1;
                fresh = if stream.below(untried) == 0 { Some((candidate, key)) } else { fresh };
            }
        }
        let Some((chosen, key)) = fresh else { return best };
        let child = self.nodes.len();
        let next_sibling = self.nodes[parent].first_child.replace(child);
        self.nodes.push(Node { key, mover, legal_visits: 1.0, next_sibling, ..Node::default() });
        (chosen, child)
    }

    fn play_out(
        &mut self,
        game: &G,
        mut state: G::State,
        referee: &mut Referee,
        stream: &mut Stream,
    ) -> Result<(), Fault> {
        self.path.clear();
        let mut in_tree = Some(ROOT);
        for _ in 0..self.horizon {
            let Some(mover) = game.turn(&state) else { break };
            let mut chosen = stream.pick(list_moves(game, &state, mover, &mut self.moves)?);
            if let Some(parent) = in_tree {
                let child;
                (chosen, child) = self.select(game, &state, parent, mover, stream);
                self.path.push(child);
                in_tree = Some(child).filter(|&child| self.nodes[child].visits > 0.0);
            }
            game.apply(&mut state, chosen, stream);
        }
        let rewards = referee.rewards(game, &state, self.players);
        for &visited in &self.path {
            let node = &mut self.nodes[visited];
            node.visits += 1.0;
            node.reward += rewards[node.mover.index()];
        }
        Ok(())
    }
}

impl<G: Game> Agent<G> for Mcts<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        if let [only] = list_moves(game, state, seat, &mut self.moves)? {
            return Ok(*only);
        }
        self.nodes.clear();
        self.nodes.push(Node::default());
        let stream = luck.stream();
        // Even the scores may be secret, so they too are read from a guess.
        let (lead, mut leads_before) = (leads(game, &guess(game, state, seat, stream), self.players), [0.0; MAX_SEATS]);
        Seat::all(self.players).for_each(|seat| leads_before[seat.index()] = lead(seat));
        let mut referee = Referee { leads_before, rounds_before: game.rounds(state), swings: (0.0, 0.0) };
        for _ in 0..self.playouts {
            self.play_out(game, guess(game, state, seat, stream), &mut referee, stream)?;
        }
        list_moves(game, state, seat, &mut self.moves)?;
        let support = |candidate| {
            let child = self.child(ROOT, seat, game.move_key(state, candidate));
            child.map_or((0.0, 0.0), |child| (self.nodes[child].visits, self.nodes[child].reward))
        };
        Ok(self
            .moves
            .iter()
            .copied()
            .fold(self.moves[0], |best, other| if support(other) > support(best) { other } else { best }))
    }
}
