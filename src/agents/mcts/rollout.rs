//! The evaluator that needs no knowledge of the game: it plays on at random.

use lab_engine::{Fault, Playable, Stream};

use super::evaluator::{Evaluator, MoveLog, Rewards};
use super::reward::RewardFunction;
use crate::lookahead_fault::told;
use crate::moves::list_moves;

pub(super) struct RandomRollout<G: Playable, R> {
    reward: R,
    /// The depth at which a rollout stops.
    horizon: usize,
    moves: Vec<G::Move>,
}

impl<G: Playable, R> RandomRollout<G, R> {
    pub fn new(reward: R, horizon: usize) -> Self {
        Self { reward, horizon, moves: Vec::new() }
    }
}

impl<G: Playable, R: RewardFunction> Evaluator<G> for RandomRollout<G, R> {
    fn value(
        &mut self,
        game: &G,
        state: &mut G::State,
        depth: usize,
        stream: &mut Stream,
        mut log: MoveLog<'_>,
    ) -> Result<Rewards, Fault> {
        if let Some(script) = game.as_script().filter(|_| !R::WATCHES && log.is_none()) {
            script.play_at_random(state, stream, self.horizon - depth);
            return Ok(self.reward.rewards(game, state));
        }
        for _ in depth..self.horizon {
            let Some(mover) = game.turn(state) else { break };
            let chosen = stream.pick(list_moves(game, state, mover, &mut self.moves)?);
            if let Some(log) = &mut log {
                log.push(told(game, state, mover, chosen));
            }
            game.apply(state, chosen, stream);
            self.reward.watch(game, state);
        }
        Ok(self.reward.rewards(game, state))
    }

    fn pass(&mut self, game: &G, state: &G::State, depth: usize) {
        if depth == 0 { self.reward.begin(game, state) } else { self.reward.watch(game, state) }
    }

    fn range(&self) -> f64 {
        self.reward.range()
    }
}
