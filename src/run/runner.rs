//! Plays blocks of games on all threads. Resuming, adding games, racing and merging shards are all one
//! operation: play what the ledger lacks.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::block::Block;
use super::ledger::Stretch;
use super::{Cluster, Evidence, Ledger, Observed};
use crate::engine::Fault;
use crate::experiment::{Plan, Stage, Trial};
use crate::output::OutputError;
use crate::sim::{GameFault, GameRow, Series, Tally};

/// Hears how a run is going.
pub(crate) trait Progress: Sync {
    fn begin(&self, _games: u64) {}
    fn stage(&self, _stage: Stage) {}
    fn played(&self, _games: u64) {}
    /// Games played on another machine, which will later be reused from the ledger.
    fn played_elsewhere(&self, _games: u64) {}
    fn reused(&self, _games: u64) {}
}

#[cfg(test)]
impl Progress for () {}

/// Takes a row for every game, in an order that does not depend on the threads.
pub(crate) trait RowSink: Sync {
    fn take(&self, trial: Trial, line_up: usize, series: &Series, rows: Vec<GameRow>) -> Result<(), OutputError>;
}

/// Why a run ended early.
#[derive(Debug)]
pub(crate) enum Stopped {
    Interrupted,
    Fault {
        trial: Trial,
        line_up: usize,
        fault: GameFault,
    },
    /// A fault on the ladder of luck against skill, whose games have no replay.
    Skill(Fault),
    Output(OutputError),
    Cluster(String),
}

pub(crate) struct Runner<'a> {
    pub plan: &'a Plan,
    pub progress: &'a dyn Progress,
    pub interrupt: &'a AtomicBool,
    pub ledger: Option<&'a Ledger>,
    /// Plays what the ledger lacks, in place of this machine.
    pub cluster: Option<&'a dyn Cluster>,
    /// The ledger holds no rows, so with this every game is played.
    pub rows: Option<&'a dyn RowSink>,
    pub evidence: Evidence,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, progress: &'a dyn Progress, interrupt: &'a AtomicBool) -> Self {
        Self { plan, progress, interrupt, ledger: None, cluster: None, rows: None, evidence: Evidence::default() }
    }

    /// Brings each trial up to its number of games on every line-up.
    pub(super) fn play_up_to(&mut self, wanted: impl IntoIterator<Item = (Trial, u64)>) -> Result<(), Stopped> {
        let wanted: Vec<_> = wanted.into_iter().filter(|(_, games)| *games > 0).collect();
        self.delegate(&wanted)?;
        let evidence = Mutex::new(std::mem::take(&mut self.evidence));
        let lock = || evidence.lock().unwrap_or_else(PoisonError::into_inner);
        let blocks = wanted.into_iter().flat_map(|(trial, games)| {
            self.progress.stage(trial.stage);
            let series = self.plan.series(trial).unwrap_or_else(|reason| {
                lock().inapplicable.extend(trial.robustness.map(|table| ((trial.variant, table), reason.to_string())));
                Vec::new()
            });
            let start = series.first().map_or(games, |first| lock().claim(trial, first, games));
            Block::whole(self.plan, trial, series, &(start..games)).into_iter().flat_map(Block::cells)
        });
        let count = |block: &Block, tally: &Tally| {
            lock().observed.entry(block.trial).and_modify(|observed| observed.tally.merge(tally));
        };
        let outcome = match self.rows {
            Some(sink) => self.play_with_rows(blocks, sink, count),
            None => blocks.par_bridge().try_for_each(|block| self.complete(&block, |tally| count(&block, tally))),
        };
        self.evidence = evidence.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome
    }

    /// Hands a block's games to `count`, from the ledger where it has them.
    pub(super) fn complete(&self, block: &Block, count: impl Fn(&Tally)) -> Result<(), Stopped> {
        let mut games = block.games.clone();
        while !games.is_empty() {
            let tally = match self.first_stretch(block, &games) {
                Stretch::Stored(stored) => {
                    self.progress.reused(stored.games);
                    *stored
                }
                Stretch::MissingUntil(end) => self.play(block, games.start..end, None)?,
            };
            games.start += tally.games;
            count(&tally);
        }
        Ok(())
    }

    pub(super) fn first_stretch(&self, block: &Block, games: &Range<u64>) -> Stretch {
        let stored = self.ledger.map(|ledger| ledger.first_stretch(block.fingerprint, games, &block.series.setup));
        stored.unwrap_or(Stretch::MissingUntil(games.end))
    }

    /// A few blocks at a time, so that the rows in memory stay few.
    fn play_with_rows(
        &self,
        mut blocks: impl Iterator<Item = Block>,
        sink: &dyn RowSink,
        count: impl Fn(&Block, &Tally),
    ) -> Result<(), Stopped> {
        loop {
            let batch: Vec<Block> = blocks.by_ref().take(2 * rayon::current_num_threads()).collect();
            let play = |block: &Block| {
                let mut rows = Vec::new();
                self.play(block, block.games.clone(), Some(&mut rows)).map(|tally| (tally, rows))
            };
            for (block, played) in batch.iter().zip(batch.par_iter().map(play).collect::<Vec<_>>()) {
                let (tally, rows) = played?;
                count(block, &tally);
                sink.take(block.trial, block.line_up, &block.series, rows).map_err(Stopped::Output)?;
            }
            self.ensure_not_interrupted()?;
            if batch.is_empty() {
                return Ok(());
            }
        }
    }

    fn ensure_not_interrupted(&self) -> Result<(), Stopped> {
        if self.interrupt.load(Ordering::Relaxed) { Err(Stopped::Interrupted) } else { Ok(()) }
    }

    fn play(&self, block: &Block, games: Range<u64>, rows: Option<&mut Vec<GameRow>>) -> Result<Tally, Stopped> {
        self.ensure_not_interrupted()?;
        let failed = |fault| Stopped::Fault { trial: block.trial, line_up: block.line_up, fault };
        let tally =
            self.plan.game.play_with_rows(&block.series, games.clone(), self.interrupt, rows).map_err(failed)?;
        if let Some(ledger) = self.ledger.filter(|_| tally.games > 0) {
            let unwritten = |cause| Stopped::Output(OutputError { path: ledger.path().into(), cause });
            ledger.append(block.fingerprint, games.start, &tally).map_err(unwritten)?;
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
