//! The `mcts` agent: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! Every simulation starts from a determinisation: a fresh guess at the hidden cards and teams. It rolls its own dice,
//! and each move in it is rewarded by what the evaluator makes of the leaf, for the mover's side.

mod agent;
mod cooperative;
mod evaluator;
mod reward;
mod rollout;
mod search;
mod sure_win;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use agent::{KIND, build};
pub(crate) use evaluator::{Evaluator, MoveLog, Rewards};
pub(crate) use search::{SearchSettings, TreeSearch};
