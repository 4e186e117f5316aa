//! One game's own results, for `--per-game`.

use super::GameResult;
use crate::engine::{Fault, Game, GameInfo, Measures, Outcome, Scores};

pub(crate) struct GameRow {
    pub game: u64,
    pub end: GameEnd,
    pub rounds: u32,
    pub scores: Scores,
    /// Empty unless it finished.
    pub metrics: Vec<Measurement>,
}

/// What one game gives a metric.
#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    total: f64,
    pub count: u32,
}

impl Measurement {
    /// `None` with nothing to divide by.
    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.total / f64::from(self.count))
    }
}

pub(crate) enum GameEnd {
    Finished(Box<GameResult>),
    Capped,
    Forfeited,
}

impl Measures for GameRow {
    fn ratio(&mut self, total: f64, count: u32) {
        self.metrics.push(Measurement { total, count });
    }
}

impl GameRow {
    /// `outcome` is `None` when the game was forfeited.
    #[cold]
    pub(super) fn new<G: Game>(
        game: &G,
        state: &G::State,
        info: &GameInfo,
        players: usize,
        index: u64,
        outcome: Option<Outcome>,
    ) -> Result<Self, Fault> {
        let end = match outcome {
            Some(Outcome::Won(winners)) => {
                GameEnd::Finished(GameResult::of(game, state, info, players, winners)?.into())
            }
            Some(Outcome::Capped) => GameEnd::Capped,
            None => GameEnd::Forfeited,
        };
        let scores = Scores::of(game, state, players);
        let mut row = Self { game: index, end, rounds: game.rounds(state), scores, metrics: Vec::new() };
        if row.result().is_some() {
            game.measure(state, &mut row);
        }
        Ok(row)
    }

    pub fn result(&self) -> Option<&GameResult> {
        if let GameEnd::Finished(result) = &self.end { Some(result) } else { None }
    }
}
