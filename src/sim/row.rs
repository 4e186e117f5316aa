//! Each game's own results, for `--per-game`.

use std::ops::Range;

use lab_engine::{Fault, GameInfo, Measures, Outcome, Playable, Seat};

use super::result::{GameResult, Victory};

/// Consecutive games at one table. Their figures share two lists, since allocating for each game would take as
/// long as playing a fast one.
#[derive(Default)]
pub struct GameRows {
    rows: Vec<GameRow>,
    scores: Vec<f64>,
    metrics: Vec<Measurement>,
}

pub struct GameRow {
    pub game: u64,
    pub end: GameEnd,
    pub rounds: u32,
    /// Only for a finished game with teams or tags.
    pub result: Option<Box<GameResult>>,
    scores: Range<usize>,
    /// Empty unless it finished.
    metrics: Range<usize>,
}

/// What one game gives a metric.
#[derive(Clone, Copy)]
pub struct Measurement {
    total: f64,
    pub count: u32,
}

impl Measurement {
    /// `None` with nothing to divide by.
    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.total / f64::from(self.count))
    }
}

#[derive(Clone, Copy)]
pub enum GameEnd {
    Finished(Victory),
    Capped,
    Forfeited,
}

impl Measures for GameRows {
    #[inline]
    fn ratio(&mut self, total: f64, count: u32) {
        self.metrics.push(Measurement { total, count });
    }
}

impl GameRows {
    /// `outcome` is `None` when the game was forfeited.
    #[cold]
    pub(crate) fn add<G: Playable>(
        &mut self,
        game: &G,
        state: &G::State,
        info: &GameInfo,
        players: usize,
        index: u64,
        outcome: Option<Outcome>,
    ) -> Result<(), Fault> {
        let mut result = None;
        let end = match outcome {
            Some(Outcome::Won(winners)) if GameResult::matters(info) => {
                let whole = GameResult::of(game, state, info, players, winners)?;
                GameEnd::Finished(result.insert(Box::new(whole)).victory)
            }
            Some(Outcome::Won(winners)) => GameEnd::Finished(Victory::new(winners, winners.len())),
            Some(Outcome::Capped) => GameEnd::Capped,
            None => GameEnd::Forfeited,
        };
        let scores = self.scores.len()..self.scores.len() + players;
        self.scores.extend(Seat::all(players).map(|seat| game.score(state, seat)));
        let first_metric = self.metrics.len();
        if matches!(end, GameEnd::Finished(_)) {
            game.measure(state, self);
        }
        let metrics = first_metric..self.metrics.len();
        self.rows.push(GameRow { game: index, end, rounds: game.length(state), result, scores, metrics });
        Ok(())
    }

    pub fn all(&self) -> &[GameRow] {
        &self.rows
    }

    /// `None` for a seat that is not at the table.
    pub fn score(&self, row: &GameRow, seat: Seat) -> Option<f64> {
        self.scores[row.scores.clone()].get(seat.index()).copied()
    }

    pub fn metric(&self, row: &GameRow, place: usize) -> Option<Measurement> {
        self.metrics[row.metrics.clone()].get(place).copied()
    }
}
