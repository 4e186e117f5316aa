//! Solves any game of one side or two whose positions can be listed, with chance and with positions that repeat.
//!
//! `sampling` finds what tells positions apart, and whether they are too many. `graph` then lists them all, and
//! `policy_iteration` values them. If they are many and nothing is left to chance, `proof` searches for the result.

mod cache;
mod components;
mod file;
mod graph;
mod limits;
mod method;
mod perfect_play;
mod policy_iteration;
mod proof;
mod refusal;
mod rules;
mod sampling;
mod solved;
#[cfg(test)]
mod tests;

pub use cache::SolvedGames;
pub use limits::Limits;
pub use method::solve_game;
pub use perfect_play::{Chances, Method, Opening, PerfectPlay};
pub use refusal::Unsolved;
pub use rules::{Expanding, OnAllThreads, OnThisThread, Rules, Watcher};
pub use solved::SolvedGame;
