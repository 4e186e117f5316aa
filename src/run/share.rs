//! Games shared out among machines. Each plays a slice of every series, so the shares are even in cost
//! too, whatever the variants are.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::ledger::Stretch;
use super::{Runner, Schedule, Stopped, grid};
use crate::experiment::{Plan, Trial};

/// Some games of one series.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    trial: Trial,
    line_up: usize,
    games: Range<u64>,
}

/// Other machines.
pub(crate) trait Cluster: Sync {
    /// Plays the jobs, and puts their tallies in the runner's ledger.
    fn play(&self, jobs: &[Job], runner: &Runner<'_>) -> Result<(), Stopped>;
}

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Share {
    pub index: u32,
    pub count: u32,
}

impl Share {
    pub const MOST: u32 = 100_000;

    /// Slices go round from job to job, so that the odd games do not all fall to one share.
    fn of(self, games: &Range<u64>, job: usize) -> Range<u64> {
        let (count, length) = (u64::from(self.count), games.end - games.start);
        let slice = (u64::from(self.index) + job as u64) % count;
        games.start + length * slice / count..games.start + length * (slice + 1) / count
    }
}

impl std::str::FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let share = parts.filter(|&(index, count)| (1..=count).contains(&index) && count <= Self::MOST);
        let help = || format!("write I/N, such as 1/3, with I from 1 to N and N up to {}", Self::MOST);
        share.map(|(index, count)| Self { index, count }).ok_or_else(help)
    }
}

impl Job {
    /// The games of the plan's grids, which are known before any is played.
    pub fn grid(plan: &Plan) -> Vec<Self> {
        let schedules = Schedule::all(plan);
        let jobs = grid(plan, &schedules).flat_map(|(trial, games)| {
            let line_ups = plan.series(trial).map_or(0, |series| series.len());
            (0..line_ups).map(move |line_up| Self { trial, line_up, games: 0..games })
        });
        jobs.collect()
    }

    /// The same for two plans only if they ask the same question of the same games.
    pub fn identity(plan: &Plan) -> String {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        hash.update(plan.document.to_string().as_bytes());
        for block in blocks(plan, &Self::grid(plan)) {
            hash.update(format!("{} {:?}", block.fingerprint.stored_text(), block.games).as_bytes());
        }
        format!("{:032x}", hash.digest128())
    }
}

fn blocks<'a>(plan: &'a Plan, jobs: &'a [Job]) -> impl Iterator<Item = Block> + 'a {
    jobs.chunk_by(|a, b| a.trial == b.trial).flat_map(|alike| {
        let trial = alike[0].trial;
        let whole = Block::whole(plan, trial, plan.series(trial).unwrap_or_default(), &(0..0));
        alike.iter().filter_map(move |job| {
            let mut block = whole.get(job.line_up)?.clone();
            block.games = job.games.clone();
            Some(block)
        })
    })
}

impl Runner<'_> {
    /// Plays one share of the jobs into the ledger.
    pub fn play_share(&self, jobs: &[Job], share: Share) -> Result<(), Stopped> {
        let own = jobs.iter().enumerate().map(|(index, job)| Job { games: share.of(&job.games, index), ..*job });
        let own: Vec<Job> = own.filter(|job| !job.games.is_empty()).collect();
        self.progress.begin(own.iter().map(|job| job.games.end - job.games.start).sum());
        blocks(self.plan, &own).flat_map(Block::cells).par_bridge().try_for_each(|block| self.complete(&block, |_| ()))
    }

    /// Has the cluster, if there is one, play whatever the ledger lacks of these.
    pub(super) fn delegate(&self, wanted: &[(Trial, u64)]) -> Result<(), Stopped> {
        let Some(cluster) = self.cluster else { return Ok(()) };
        let mut jobs: Vec<Job> = Vec::new();
        for &(trial, games) in wanted {
            let reached = self.evidence.observed.get(&trial).map_or(0, |observed| observed.reached);
            let whole = Block::whole(self.plan, trial, self.plan.series(trial).unwrap_or_default(), &(reached..games));
            whole.into_iter().flat_map(Block::cells).for_each(|block| self.add_missing(&block, &mut jobs));
        }
        let Some(first) = jobs.first() else { return Ok(()) };
        self.progress.stage(first.trial.stage);
        cluster.play(&jobs, self)
    }

    fn add_missing(&self, block: &Block, jobs: &mut Vec<Job>) {
        let (trial, line_up, mut games) = (block.trial, block.line_up, block.games.clone());
        while !games.is_empty() {
            match self.first_stretch(block, &games) {
                Stretch::Stored(tally) => games.start += tally.games,
                Stretch::MissingUntil(end) => {
                    match jobs
                        .last_mut()
                        .filter(|job| (job.trial, job.line_up, job.games.end) == (trial, line_up, games.start))
                    {
                        Some(adjoining) => adjoining.games.end = end,
                        None => jobs.push(Job { trial, line_up, games: games.start..end }),
                    }
                    games.start = end;
                }
            }
        }
    }
}
