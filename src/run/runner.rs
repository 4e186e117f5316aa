//! Plays blocks of games on all threads. Resuming, adding games and racing are all one operation:
//! play what the ledger lacks.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::ledger::{Fingerprint, Stretch};
use super::{Evidence, Ledger, Observed};
use crate::engine::Pace;
use crate::experiment::{Plan, Stage, Trial};
use crate::sim::{GameFault, Series, Tally};

/// Hears how a run is going.
pub(crate) trait Progress: Sync {
    fn begin(&self, games: u64);
    fn stage(&self, stage: Stage);
    fn played(&self, games: u64);
    fn reused(&self, games: u64);
}

/// Why a run ended early.
#[derive(Debug)]
pub(crate) enum Stopped {
    Interrupted,
    Fault { trial: Trial, line_up: usize, fault: GameFault },
    Ledger(std::io::Error),
}

pub(crate) struct Runner<'a> {
    pub plan: &'a Plan,
    pub ledger: Option<&'a Ledger>,
    pub progress: &'a dyn Progress,
    pub interrupt: &'a AtomicBool,
    pub evidence: Evidence,
}

/// Consecutive games of one series, within one cell of its fixed grid.
struct Block {
    trial: Trial,
    line_up: usize,
    series: Arc<Series>,
    fingerprint: Fingerprint,
    games: Range<u64>,
}

/// Sized so that a block takes some milliseconds: long enough to dwarf its record, short enough to lose.
fn block_size(pace: Pace) -> u64 {
    match pace {
        Pace::Fast => 8192,
        Pace::Moderate => 256,
        Pace::Slow => 4,
    }
}

fn cells(games: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let cells = (games.start / size..games.end.div_ceil(size)).map(move |cell| cell * size..(cell + 1) * size);
    cells.map(move |cell| cell.start.max(games.start)..cell.end.min(games.end))
}

impl Runner<'_> {
    /// Brings each trial up to its number of games on every line-up.
    pub(super) fn play_up_to(
        &mut self,
        wanted: impl IntoIterator<Item = (Trial, u64), IntoIter: Send>,
    ) -> Result<(), Stopped> {
        let evidence = Mutex::new(std::mem::take(&mut self.evidence));
        let lock = || evidence.lock().unwrap_or_else(PoisonError::into_inner);
        let blocks = wanted.into_iter().filter(|(_, games)| *games > 0).flat_map(|(trial, games)| {
            self.progress.stage(trial.stage);
            let series = self.plan.series(trial).unwrap_or_else(|reason| {
                lock().inapplicable.extend(trial.robustness.map(|table| ((trial.variant, table), reason.to_string())));
                Vec::new()
            });
            let start = series.first().map_or(games, |first| lock().claim(trial, first, games));
            self.blocks(trial, series, start..games)
        });
        let outcome = blocks.par_bridge().try_for_each(|block| {
            let mut tally = Tally::default();
            let outcome = self.complete(&block, &mut tally);
            lock().observed.entry(block.trial).and_modify(|observed| observed.tally.merge(&tally));
            outcome
        });
        self.evidence = evidence.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome
    }

    fn blocks(&self, trial: Trial, series: Vec<Series>, games: Range<u64>) -> impl Iterator<Item = Block> + use<> {
        let info = self.plan.game.info();
        let size = series.first().map_or(1, |first| block_size(first.setup.pace(&self.plan.game)));
        let fingerprints = Fingerprint::all(info, &series);
        series.into_iter().zip(fingerprints).enumerate().flat_map(move |(line_up, (series, fingerprint))| {
            let series = Arc::new(series);
            cells(games.clone(), size).map(move |games| Block {
                trial,
                line_up,
                series: series.clone(),
                fingerprint,
                games,
            })
        })
    }

    /// Adds a block's games to `tally`, from the ledger where it has them.
    fn complete(&self, block: &Block, tally: &mut Tally) -> Result<(), Stopped> {
        let mut games = block.games.clone();
        while !games.is_empty() {
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Stopped::Interrupted);
            }
            let stored = self.ledger.map(|ledger| ledger.first_stretch(block.fingerprint, &games));
            let stretch = match stored.unwrap_or(Stretch::MissingUntil(games.end)) {
                Stretch::Stored(stored) => {
                    self.progress.reused(stored.games);
                    *stored
                }
                Stretch::MissingUntil(end) => self.play(block, games.start..end)?,
            };
            games.start += stretch.games;
            tally.merge(&stretch);
        }
        Ok(())
    }

    fn play(&self, block: &Block, games: Range<u64>) -> Result<Tally, Stopped> {
        let failed = |fault| Stopped::Fault { trial: block.trial, line_up: block.line_up, fault };
        let tally = self.plan.game.play(&block.series, games.clone(), self.interrupt).map_err(failed)?;
        if let Some(ledger) = self.ledger.filter(|_| tally.games > 0) {
            ledger.append(block.fingerprint, games.start, &tally).map_err(Stopped::Ledger)?;
        }
        self.progress.played(tally.games);
        Ok(tally)
    }
}

impl Evidence {
    /// Notes that a trial is being played up to `games`, and says how far it had got.
    fn claim(&mut self, trial: Trial, series: &Series, games: u64) -> u64 {
        let agents = || series.setup.agents.iter().map(|agent| agent.name.clone()).collect();
        let new = || Observed { agents: agents(), tally: Tally::default(), reached: 0 };
        std::mem::replace(&mut self.observed.entry(trial).or_insert_with(new).reached, games)
    }
}
