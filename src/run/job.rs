//! Games shared out among machines. Each plays a slice of every series, so the shares are even in cost
//! too, whatever the variants are.

use std::ops::Range;

use lab_experiment::{Plan, Point, ProposalError, QuestionId, Replicate, Stage, Trial};
use serde::{Deserialize, Serialize};

use super::block::SeriesBlock;
use super::request::Request;

/// Some games of one series, of one replicate. It carries its point, so the machine that plays it need not know of the variant.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    question: QuestionId,
    point: Point,
    robustness: Option<usize>,
    pub(crate) stage: Stage,
    #[serde(default, skip_serializing_if = "Replicate::is_first")]
    replicate: Replicate,
    line_up: usize,
    games: Range<u64>,
}

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub index: u32,
    pub count: u32,
}

impl Share {
    pub const MOST: u32 = 100_000;

    /// Slices go round from job to job, so that the odd games do not all fall to one share.
    pub(crate) fn of(self, jobs: &[Job]) -> Vec<Job> {
        let count = u64::from(self.count);
        let mut own = Vec::new();
        for (number, job) in (0..).zip(jobs) {
            let slice = (u64::from(self.index) + number) % count;
            let edge = |slice: u64| job.games.start + job.games() * slice / count;
            let games = edge(slice)..edge(slice + 1);
            if !games.is_empty() {
                own.push(Job { games, ..job.clone() });
            }
        }
        own
    }
}

impl std::str::FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        let share = parsed.filter(|share| (1..=share.count).contains(&share.index) && share.count <= Self::MOST);
        share.ok_or_else(|| format!("write I/N, such as 1/3, with I from 1 to N and N up to {}", Self::MOST))
    }
}

impl Job {
    /// Those that play the games of a request, from the first.
    pub fn all(plan: &Plan, Request { trial, games }: Request) -> Vec<Self> {
        let blocks = SeriesBlock::of_trial(plan, trial, plan.series(trial).unwrap_or_default(), &(0..games));
        blocks.into_iter().map(|block| Self::new(plan, block.trial, block.line_up, block.games)).collect()
    }

    pub(crate) fn new(plan: &Plan, trial: Trial, line_up: usize, games: Range<u64>) -> Self {
        let variant = plan.variant(trial.variant);
        let Trial { robustness, stage, replicate, .. } = trial;
        Self { question: variant.question, point: variant.point.clone(), robustness, stage, replicate, line_up, games }
    }

    pub(crate) fn games(&self) -> u64 {
        self.games.end.saturating_sub(self.games.start)
    }

    /// The trial of each job on this machine, whose plan learns of any point that is new to it.
    pub(crate) fn trials(plan: &mut Plan, jobs: &[Self]) -> Result<Vec<Trial>, ProposalError> {
        let mut trials = Vec::with_capacity(jobs.len());
        for alike in jobs.chunk_by(|a, b| a.question == b.question && a.point == b.point) {
            let variant = plan.propose(alike[0].question, &alike[0].point)?;
            for job in alike {
                trials.push(Trial::new(variant, job.stage).at_table(job.robustness).in_replicate(job.replicate));
            }
        }
        Ok(trials)
    }

    /// `trials` has one for each job.
    pub(crate) fn blocks<'a>(
        plan: &'a Plan,
        jobs: &'a [Self],
        trials: &'a [Trial],
    ) -> impl Iterator<Item = SeriesBlock> + 'a {
        let mut rest = jobs;
        trials.chunk_by(|a, b| a == b).flat_map(move |alike| {
            let own = rest.split_off(..alike.len()).unwrap_or_default();
            let line_ups = SeriesBlock::whole(plan, alike[0], plan.series(alike[0]).unwrap_or_default(), &(0..0));
            own.iter().filter_map(move |job| Some(line_ups.get(job.line_up)?.part(job.games.clone())))
        })
    }
}

#[cfg(test)]
mod tests {
    use lab_experiment::VariantId;

    use super::*;

    #[test]
    fn a_job_carries_its_replicate_and_the_first_is_stored_as_released() {
        let mut plan = Plan::from_text("game = 'flip7'", &lab_games::built_in()).unwrap();
        let first = Trial::searched(VariantId(0));
        let trials = [first, first.in_replicate(Replicate(2))];
        let stored = trials.map(|trial| serde_json::to_string(&Job::new(&plan, trial, 0, 0..5)).unwrap());
        assert_eq!(
            stored[0],
            r#"{"question":0,"point":[],"robustness":null,"stage":"Search","line_up":0,"games":{"start":0,"end":5}}"#
        );
        let jobs = stored.map(|json| serde_json::from_str(&json).unwrap());
        assert_eq!(Job::trials(&mut plan, &jobs).unwrap(), trials);
    }
}
