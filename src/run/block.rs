//! Series of games, cut into blocks on a fixed grid.

use std::ops::Range;
use std::sync::Arc;

use lab_engine::{GameInfo, Pace};
use lab_experiment::{Plan, Replicate, Trial};
use lab_sim::Series;

use super::ledger::Fingerprint;

/// Consecutive games of one series.
#[derive(Clone)]
pub(crate) struct SeriesBlock {
    pub trial: Trial,
    pub line_up: usize,
    pub series: Arc<Series>,
    pub fingerprint: Fingerprint,
    pub games: Range<u64>,
    cell: u64,
}

/// Sized so that a block takes some milliseconds: long enough to dwarf its record, short enough to lose.
fn cell_size(pace: Pace, info: &GameInfo) -> u64 {
    match pace {
        Pace::Fast => 8192,
        // Matchups make a record long.
        Pace::Moderate if info.tags.iter().any(|tag| tag.per_seat) => 1024,
        Pace::Moderate => 256,
        Pace::Slow => 4,
    }
}

impl SeriesBlock {
    /// These games of a trial, shared out among its replicates. `series` are the first's.
    pub fn of_trial(plan: &Plan, trial: Trial, mut series: Vec<Series>, games: &Range<u64>) -> Vec<Self> {
        let trainings = series.first().map_or(1, |first| first.setup.trainings());
        let of_replicate = |replicate: Replicate| {
            let own = trial.in_replicate(replicate);
            let series =
                if replicate.is_first() { std::mem::take(&mut series) } else { plan.series(own).unwrap_or_default() };
            Self::whole(plan, own, series, &replicate.share_of(games, trainings))
        };
        Replicate::all(trainings).flat_map(of_replicate).collect()
    }

    /// These games of each of one replicate's series.
    pub fn whole(plan: &Plan, trial: Trial, series: Vec<Series>, games: &Range<u64>) -> Vec<Self> {
        let cell = series.first().map_or(1, |first| cell_size(plan.game.pace(&first.setup), plan.game.info()));
        let fingerprints = Fingerprint::all(&plan.game, &series);
        let block = |(line_up, (series, fingerprint))| Self {
            trial,
            line_up,
            series: Arc::new(series),
            fingerprint,
            games: games.clone(),
            cell,
        };
        series.into_iter().zip(fingerprints).enumerate().map(block).collect()
    }

    /// Other games of the same series.
    pub fn part(&self, games: Range<u64>) -> Self {
        Self { games, ..self.clone() }
    }

    /// Its parts, each within one cell of the grid.
    pub fn cells(self) -> impl Iterator<Item = Self> {
        let Range { start, end } = self.games;
        let cells = start / self.cell..if start < end { end.div_ceil(self.cell) } else { 0 };
        cells.map(move |cell| self.part((cell * self.cell).max(start)..((cell + 1) * self.cell).min(end)))
    }
}

#[cfg(test)]
mod tests;
