//! The sums behind a slice, which grow with its groups and not with the games.
//!
//! A standing can be any float, so these sums are floats. They repeat because a batch is summed in the order of
//! its rows, and the batches are merged in the order of the file, whichever threads summed them.

use std::collections::{BTreeMap, BTreeSet};

use lab_experiment::VariantId;
use lab_stats::Moments;

use super::batch::Texts;

/// The bits of a group's cell under each key.
pub(super) type KeyCells = Vec<u64>;

pub(super) type TrainingNumber = u32;

/// Some games, by how they ended.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub games: u64,
    pub capped: u64,
    pub forfeited: u64,
}

impl Counts {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.capped += other.capped;
        self.forfeited += other.forfeited;
    }
}

#[derive(Default)]
pub(super) struct GroupSums {
    pub counts: Counts,
    /// In each of its games, its own places against all that met the condition.
    pub places: Moments,
    /// For each of the cut's measures.
    pub measures: Vec<Moments>,
    /// The same for each training's games.
    pub trainings: BTreeMap<TrainingNumber, GroupSums>,
}

impl GroupSums {
    fn merge(&mut self, other: Self) {
        self.counts.merge(other.counts);
        self.places.merge(&other.places);
        merge_each(&mut self.measures, &other.measures);
        other
            .trainings
            .into_iter()
            .for_each(|(training, part)| self.trainings.entry(training).or_default().merge(part));
    }
}

/// The games of a variant, in one stage and at one table.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TrialKey {
    pub variant: VariantId,
    pub is_search: bool,
    pub players: usize,
    /// Under the cut's fixed keys.
    pub fixed: KeyCells,
    pub training: Option<TrainingNumber>,
}

/// The whole that groups are shares of.
#[derive(Clone, Default)]
pub(super) struct TrialSums {
    pub considered: u64,
    pub undecided: u64,
    pub met: Counts,
    /// The places that met the condition, in each game that had any.
    pub places: Moments,
    /// For each of the cut's audited measures, over all its games.
    pub audited: Vec<Moments>,
}

impl TrialSums {
    pub fn merge(&mut self, other: &Self) {
        self.considered += other.considered;
        self.undecided += other.undecided;
        self.met.merge(other.met);
        self.places.merge(&other.places);
        merge_each(&mut self.audited, &other.audited);
    }
}

fn merge_each(sums: &mut Vec<Moments>, others: &[Moments]) {
    sums.resize(others.len(), Moments::default());
    sums.iter_mut().zip(others).for_each(|(sum, other)| sum.merge(other));
}

#[derive(Default)]
pub(super) struct Sums {
    pub groups: BTreeMap<KeyCells, GroupSums>,
    pub trials: BTreeMap<TrialKey, TrialSums>,
    pub texts: Texts,
}

impl Sums {
    pub fn all_trials(&self) -> TrialSums {
        let mut all = TrialSums::default();
        self.trials.values().for_each(|trial| all.merge(trial));
        all
    }

    pub fn variants(&self) -> Vec<VariantId> {
        self.trials_that_met().map(|trial| trial.variant).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn table_sizes(&self) -> Vec<usize> {
        self.trials_that_met().map(|trial| trial.players).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn trials_that_met(&self) -> impl Iterator<Item = &TrialKey> {
        self.trials.iter().filter(|(_, sums)| sums.met.games > 0).map(|(trial, _)| trial)
    }

    pub fn merge(&mut self, other: Self) {
        for (key, part) in other.groups {
            self.groups.entry(key).or_default().merge(part);
        }
        for (key, part) in other.trials {
            self.trials.entry(key).or_default().merge(&part);
        }
        self.texts.merge(other.texts);
    }
}
