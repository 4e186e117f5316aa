//! Plays the games that are requested. Resuming, adding games, racing and merging shards are all the same
//! operation: play what the ledger lacks.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lab_engine::Fault;
use lab_experiment::{Plan, Trial};
use lab_output::OutputError;
use lab_sim::{GameFault, GameRows, SeenNames, Series, Tally};
use lab_text::language::{Language, tr};
use rayon::prelude::*;

use super::block::SeriesBlock;
use super::evidence::Evidence;
use super::job::{Job, Share};
use super::ledger::{Ledger, Stretch};
use super::progress::Progress;
use super::request::Request;

/// Takes a row for every game, in an order that does not depend on the threads.
pub trait RowSink: Sync {
    fn take(
        &self,
        plan: &Plan,
        trial: Trial,
        line_up: usize,
        series: &Series,
        rows: GameRows,
    ) -> Result<(), OutputError>;
}

/// Other machines.
pub trait Cluster: Sync {
    /// Plays the jobs, and puts their tallies in the runner's ledger.
    fn play(&self, plan: &Plan, jobs: &[Job], runner: &Runner<'_>) -> Result<(), Stopped>;
}

/// Why a run ended early.
#[derive(Debug)]
pub enum Stopped {
    Interrupted,
    Fault {
        trial: Trial,
        line_up: usize,
        fault: GameFault,
    },
    /// A fault in a game of training or of the report, which has no replay. Its text says which.
    AuxiliaryFault(Fault),
    /// A tag has more values than the limit, or the game more teams.
    TooManyValues(String),
    Output(OutputError),
    Cluster(String),
}

impl Stopped {
    /// Fails once the user has asked to stop.
    pub fn check(stop: &AtomicBool) -> Result<(), Self> {
        if stop.load(Ordering::Relaxed) { Err(Self::Interrupted) } else { Ok(()) }
    }
}

/// What games are played with.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub progress: &'a dyn Progress,
    pub interrupt: &'a AtomicBool,
    pub ledger: Option<&'a Ledger>,
    /// Plays what the ledger lacks, in place of this machine.
    pub cluster: Option<&'a dyn Cluster>,
    /// The ledger holds no rows, so with this every game is played.
    pub rows: Option<&'a dyn RowSink>,
}

/// The evidence, while several threads add to it.
struct SharedEvidence<'a>(Mutex<&'a mut Evidence>);

impl<'a> SharedEvidence<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Evidence> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, plan: &Plan, block: &SeriesBlock, tally: &Tally) -> Result<(), Stopped> {
        self.lock().add(plan, block.trial, tally).map_err(Stopped::TooManyValues)
    }
}

impl<'a> Runner<'a> {
    /// One that plays on this machine, and stores nothing.
    pub fn new(progress: &'a dyn Progress, interrupt: &'a AtomicBool) -> Self {
        Self { progress, interrupt, ledger: None, cluster: None, rows: None }
    }

    /// Brings each trial up to its number of games. If it stops early, the games so far are in `evidence`.
    pub fn evaluate(&self, plan: &Plan, requests: &[Request], evidence: &mut Evidence) -> Result<(), Stopped> {
        let requests = || requests.iter().copied().filter(|request| request.games > 0);
        if let Some(cluster) = self.cluster {
            self.delegate(cluster, plan, requests(), evidence)?;
        }
        let evidence = SharedEvidence(Mutex::new(evidence));
        let blocks = requests().flat_map(|request| self.claim(plan, request, &evidence)).flat_map(SeriesBlock::cells);
        match self.rows {
            Some(sink) => self.play_with_rows(plan, blocks, sink, &evidence),
            None => blocks
                .par_bridge()
                .try_for_each(|block| self.complete(plan, &block, |tally| evidence.add(plan, &block, tally))),
        }
    }

    /// Plays one share of the jobs into the ledger, for another machine's [`Runner::evaluate`] to find.
    pub fn play_share(&self, plan: &mut Plan, jobs: &[Job], share: Share) -> Result<(), Stopped> {
        let own = share.of(jobs);
        self.progress.begin(own.iter().map(Job::games).sum());
        let trials = Job::trials(plan, &own).map_err(|refusal| {
            Stopped::Cluster(tr!("a job cannot be played: {refusal}", "プレイできないジョブがあります: {refusal}"))
        })?;
        let cells = Job::blocks(plan, &own, &trials).flat_map(SeriesBlock::cells);
        cells.par_bridge().try_for_each(|block| self.complete(plan, &block, |_| Ok(())))
    }

    /// The games that a request adds to its trial, a block for each line-up.
    fn claim(&self, plan: &Plan, Request { trial, games }: Request, evidence: &SharedEvidence<'_>) -> Vec<SeriesBlock> {
        self.progress.stage(trial.stage.name());
        // The reason why a table does not apply is stored with the results.
        match Language::stored(|| plan.series(trial)) {
            Ok(series) => {
                let reached = evidence.lock().extend_to(plan, trial, &series[0].setup, games);
                SeriesBlock::of_trial(plan, trial, series, &(reached..games))
            }
            Err(reason) => {
                evidence.lock().note_inapplicable(trial, reason.to_string());
                Vec::new()
            }
        }
    }

    /// Has the cluster play whatever the ledger lacks of the requests.
    fn delegate(
        &self,
        cluster: &dyn Cluster,
        plan: &Plan,
        requests: impl Iterator<Item = Request>,
        evidence: &Evidence,
    ) -> Result<(), Stopped> {
        let mut jobs = Vec::new();
        for Request { trial, games } in requests {
            let series = plan.series(trial).unwrap_or_default();
            for line_up in SeriesBlock::of_trial(plan, trial, series, &(evidence.reached(trial)..games)) {
                jobs.extend(
                    self.missing(&line_up)
                        .into_iter()
                        .map(|games| Job::new(plan, line_up.trial, line_up.line_up, games)),
                );
            }
        }
        let Some(first) = jobs.first() else { return Ok(()) };
        self.progress.stage(first.stage.name());
        cluster.play(plan, &jobs, self)
    }

    /// The stretches of a block that the ledger lacks.
    fn missing(&self, block: &SeriesBlock) -> Vec<Range<u64>> {
        let mut missing: Vec<Range<u64>> = Vec::new();
        for cell in block.clone().cells() {
            let mut games = cell.games.clone();
            while !games.is_empty() {
                match self.first_stretch(&cell, &games) {
                    Stretch::Stored(tally) => games.start += tally.games,
                    Stretch::MissingUntil(end) => {
                        match missing.last_mut() {
                            Some(adjoining) if adjoining.end == games.start => adjoining.end = end,
                            _ => missing.push(games.start..end),
                        }
                        games.start = end;
                    }
                }
            }
        }
        missing
    }

    /// Hands a block's games to `count`, from the ledger where it has them.
    fn complete(
        &self,
        plan: &Plan,
        block: &SeriesBlock,
        count: impl Fn(&Tally) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut games = block.games.clone();
        while !games.is_empty() {
            let tally = match self.first_stretch(block, &games) {
                Stretch::Stored(stored) => {
                    self.progress.reused(stored.games);
                    *stored
                }
                Stretch::MissingUntil(end) => self.play(plan, block, games.start..end, None)?,
            };
            games.start += tally.games;
            count(&tally)?;
        }
        Ok(())
    }

    fn first_stretch(&self, block: &SeriesBlock, games: &Range<u64>) -> Stretch {
        let stored = self.ledger.map(|ledger| ledger.first_stretch(block.fingerprint, games, &block.series.setup));
        stored.unwrap_or(Stretch::MissingUntil(games.end))
    }

    /// A few blocks at a time, so that the rows in memory stay few.
    fn play_with_rows(
        &self,
        plan: &Plan,
        mut blocks: impl Iterator<Item = SeriesBlock>,
        sink: &dyn RowSink,
        evidence: &SharedEvidence<'_>,
    ) -> Result<(), Stopped> {
        loop {
            let batch: Vec<SeriesBlock> = blocks.by_ref().take(2 * rayon::current_num_threads()).collect();
            let play = |block: &SeriesBlock| {
                let mut rows = GameRows::default();
                self.play(plan, block, block.games.clone(), Some(&mut rows)).map(|tally| (tally, rows))
            };
            for (block, played) in batch.iter().zip(batch.par_iter().map(play).collect::<Vec<_>>()) {
                let (tally, rows) = played?;
                evidence.add(plan, block, &tally)?;
                sink.take(plan, block.trial, block.line_up, &block.series, rows).map_err(Stopped::Output)?;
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

    fn play(
        &self,
        plan: &Plan,
        block: &SeriesBlock,
        games: Range<u64>,
        rows: Option<&mut GameRows>,
    ) -> Result<Tally, Stopped> {
        self.ensure_not_interrupted()?;
        let failed = |fault| Stopped::Fault { trial: block.trial, line_up: block.line_up, fault };
        let tally = plan.game.play_with_rows(&block.series, games.clone(), self.interrupt, rows).map_err(failed)?;
        // Slurm, or a shutdown, stops the bots together with the lab. That is no forfeit of theirs.
        if tally.forfeits > 0 {
            self.ensure_not_interrupted()?;
        }
        // Here as well as in the evidence, which a shard does not have.
        SeenNames::of(&tally).ensure_within_limits(plan.game.info()).map_err(Stopped::TooManyValues)?;
        if let Some(ledger) = self.ledger.filter(|_| tally.games > 0) {
            let unwritten = |cause| Stopped::Output(OutputError { path: ledger.path().into(), cause });
            ledger.append(block.fingerprint, games.start, &tally).map_err(unwritten)?;
        }
        self.progress.played(tally.games);
        Ok(tally)
    }
}
