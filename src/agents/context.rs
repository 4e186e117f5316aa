//! The table that an agent is built for.

use std::path::Path;
use std::sync::Arc;

use lab_engine::{GameInfo, Settings};
use lab_solve::script::SolvedGames;

use crate::BarredMoves;
use crate::learned::TrainedPlayers;

pub struct AgentContext<'a> {
    pub info: &'a GameInfo,
    pub players: usize,
    pub rules: &'a Settings,
    /// Where outside bots run.
    pub folder: &'a Path,
    pub trained: &'a TrainedPlayers,
    pub solved_games: &'a Arc<SolvedGames>,
    /// `None` unless the games bar moves as they go.
    pub barred: Option<&'a BarredMoves>,
}
