//! The `perfect` agent: it wins as fast as it can, loses as slowly, and draws lots among equal moves.

use std::sync::Arc;

use lab_engine::{Agent, Fault, Luck, Seat};

use super::config::SecondBest;
use super::solved::Solved;
use super::state::{Move, Phase, State};

/// The game is solved at its first move, so that checking an experiment stays quick.
#[derive(Default)]
pub struct Perfect(Option<Arc<Solved>>);

impl Agent<SecondBest> for Perfect {
    fn choose(&mut self, game: &SecondBest, state: &State, _: Seat, luck: &mut Luck) -> Result<Move, Fault> {
        let solved = self.0.get_or_insert_with(|| Solved::shared(game.rules));
        let mut steps = solved.ranked_steps(state.board, state.mover());
        match state.phase {
            Phase::Proposed(step) => return Ok(if step == steps[0].0 { Move::Veto } else { Move::Accept }),
            Phase::Vetoed(banned) => steps.retain(|(step, _)| *step != banned),
            Phase::Open | Phase::Over(_) => {}
        }
        let equals = steps.iter().take_while(|(_, value)| *value == steps[0].1).count();
        Ok(Move::Step(steps[luck.stream().below(equals)].0))
    }
}
