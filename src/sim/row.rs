//! One game's own results, for `--per-game`.

use crate::engine::{Game, Measures, Outcome, Scores};

pub(crate) struct GameRow {
    pub game: u64,
    /// `None` when it was forfeited.
    pub outcome: Option<Outcome>,
    pub rounds: u32,
    pub scores: Scores,
    /// Empty unless it finished. A ratio with nothing to divide by has no value.
    pub metrics: Vec<Option<f64>>,
}

impl Measures for GameRow {
    fn ratio(&mut self, total: f64, count: u32) {
        self.metrics.push((count > 0).then(|| total / f64::from(count)));
    }
}

impl GameRow {
    #[cold]
    pub(super) fn new<G: Game>(
        game: &G,
        state: &G::State,
        players: usize,
        index: u64,
        outcome: Option<Outcome>,
    ) -> Self {
        let scores = Scores::of(game, state, players);
        let mut row = Self { game: index, outcome, rounds: game.rounds(state), scores, metrics: Vec::new() };
        if matches!(outcome, Some(Outcome::Won(_))) {
            game.measure(state, &mut row);
        }
        row
    }
}
