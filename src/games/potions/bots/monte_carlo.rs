//! The `monte_carlo` agent: flat Monte Carlo.

use lab_engine::{Param, Stream};

use crate::potions::config::Potions;
use crate::potions::state::{Move, State};

pub struct MonteCarlo {
    playouts: usize,
    learn_turns: u32,
    scratch: Vec<Move>,
}

impl MonteCarlo {
    pub(super) fn playouts_param() -> Param {
        Param::int("playouts", 400, 1..=1_000_000, "Monte Carlo playouts for each decision, shared among the moves")
    }

    pub(super) fn params() -> Vec<Param> {
        vec![Self::playouts_param(), Param::int("learn_turns", 0, 0..=1000, "it only learns for this many turns")]
    }

    pub(super) fn new(playouts: usize, learn_turns: u32) -> Self {
        Self { playouts, learn_turns, scratch: Vec::new() }
    }

    /// The best win rate, and then the best margin.
    pub(super) fn choose(&mut self, game: &Potions, state: &State, player: usize, stream: &mut Stream) -> Move {
        let (mut candidates, learning) = (Vec::new(), state.turns < self.learn_turns && !state.tome.is_empty());
        game.each_action(state, player, |action| {
            candidates.extend((!learning || matches!(action, Move::Learn(_))).then_some(action));
        });
        // Every move meets the same run of luck.
        let (each, seed) = (self.playouts.div_ceil(candidates.len().max(1)), stream.bits());
        let support = |&candidate: &Move| {
            let mut seeds = Stream::new(seed);
            let margins =
                (0..each).map(|_| self.margin(game, state, player, candidate, &mut Stream::new(seeds.bits())));
            margins.fold((0, 0), |(wins, total), margin| (wins + margin.signum(), total + i64::from(margin)))
        };
        candidates.into_iter().max_by_key(support).unwrap_or(Move::Wait)
    }

    /// By how much `player` wins one playout that begins with `first`.
    fn margin(&mut self, game: &Potions, state: &State, player: usize, first: Move, stream: &mut Stream) -> i32 {
        let (mut state, mut first) = (state.clone(), Some(first));
        while !state.over {
            let moves = [0, 1].map(|mover| {
                first.take_if(|_| mover == player).unwrap_or_else(|| self.random_move(game, &state, mover, stream))
            });
            game.resolve(&mut state, moves, stream);
        }
        game.final_score(&state.witches[player]) - game.final_score(&state.witches[1 - player])
    }

    /// Any action, except that a potion in reach is always brewed.
    fn random_move(&mut self, game: &Potions, state: &State, player: usize, stream: &mut Stream) -> Move {
        self.scratch.clear();
        game.each_action(state, player, |action| self.scratch.push(action));
        match self.scratch.first() {
            Some(&brew @ Move::Brew(_)) => brew,
            Some(_) => stream.pick(&self.scratch),
            None => Move::Wait,
        }
    }
}
