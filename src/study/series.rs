//! The seeds of a study's games, and their faults.

use std::ops::Range;
use std::sync::Arc;

use lab_engine::Fault;
use lab_experiment::{Plan, Replicate, Stage, Trial, VariantId};
use lab_run::Stopped;
use lab_sim::{Series, Setup};
use lab_text::language::tr;

/// The first series of a variant's study.
pub(crate) fn series_of(plan: &Plan, variant: VariantId) -> Option<Series> {
    plan.series(Trial::new(variant, Stage::Study)).ok()?.into_iter().next()
}

/// Every series of a variant's study: for each training, one for each line-up.
pub(crate) struct StudySeries(Vec<Vec<Series>>);

/// Games of one series, played on one thread.
pub(crate) struct Batch {
    pub replicate: Replicate,
    pub line_up: usize,
    pub games: Range<u64>,
}

impl StudySeries {
    pub fn new(plan: &Plan, variant: VariantId) -> Option<Self> {
        let trial = Trial::new(variant, Stage::Study);
        let of_training = |replicate| plan.series(trial.in_replicate(replicate)).ok();
        Replicate::all(plan.trainings(trial)).map(of_training).collect::<Option<_>>().map(Self)
    }

    pub fn first(&self) -> &Series {
        &self.0[0][0]
    }

    pub fn trainings(&self) -> u32 {
        self.0.len() as u32
    }

    /// One for each training.
    pub fn setups(&self) -> impl Iterator<Item = &Setup> {
        self.0.iter().map(|own| &*own[0].setup)
    }

    pub fn of(&self, batch: &Batch) -> &Series {
        &self.0[batch.replicate.index()][batch.line_up]
    }

    /// The same seeds and seats. `change` must leave the agents as they are.
    pub fn with_setups(&self, change: impl Fn(&Setup) -> Setup) -> Self {
        let of_training = |own: &Vec<Series>| {
            let setup = Arc::new(change(&own[0].setup));
            own.iter().map(|series| Series { setup: setup.clone(), ..series.clone() }).collect()
        };
        Self(self.0.iter().map(of_training).collect())
    }

    pub fn with_other_seeds(mut self) -> Self {
        self.0.iter_mut().flatten().for_each(|series| series.key = series.key.child(u64::MAX));
        self
    }

    /// Trainings and line-ups take turns, a batch each, until there are `wanted` games.
    pub fn batches(&self, wanted: u64, size: u64) -> Vec<Batch> {
        let line_ups = self.0[0].len() as u64;
        let size = size.min(wanted.div_ceil(u64::from(self.trainings()) * line_ups)).max(1);
        let batch = |index: u64| {
            let (replicate, own) = Replicate::of_game(index, self.trainings());
            let first = own / line_ups * size;
            Batch {
                replicate,
                line_up: (own % line_ups) as usize,
                games: first..first + size.min(wanted - index * size),
            }
        };
        (0..wanted.div_ceil(size)).map(batch).collect()
    }
}

/// Says where a fault came from, since its game has no replay.
pub(crate) fn explained(stopped: Stopped, purpose: &str) -> Stopped {
    match stopped {
        Stopped::AuxiliaryFault(fault) => Stopped::AuxiliaryFault(Fault::new(tr!(
            "{fault}\nThat was a game {purpose}",
            "{fault}\nこれは、{purpose}ゲームで起きました"
        ))),
        other => other,
    }
}
