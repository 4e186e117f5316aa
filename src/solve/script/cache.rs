//! The solutions of one game that are in memory, for its agents to share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lab_engine::Settings;

use super::refusal::Unsolved;
use super::solved::SolvedGame;

type Slot = Arc<OnceLock<Result<Arc<SolvedGame>, Unsolved>>>;

/// By the table size and the rules.
#[derive(Default)]
pub struct SolvedGames(Mutex<HashMap<String, Slot>>);

impl SolvedGames {
    /// Other threads wait for the one that solves it.
    pub fn get_or_solve(
        &self,
        players: usize,
        rules: &Settings,
        solve: impl FnOnce() -> Result<SolvedGame, Unsolved>,
    ) -> Result<Arc<SolvedGame>, Unsolved> {
        let key = format!("{players} {}", rules.0);
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(|| solve().map(Arc::new)).clone()
    }
}
