//! The games played so far.

use std::collections::BTreeMap;

use super::Observed;
use crate::experiment::{Stage, Trial, VariantId};

#[derive(Default)]
pub(crate) struct Evidence {
    pub observed: BTreeMap<Trial, Observed>,
    /// Why a robustness table cannot apply to a variant.
    pub inapplicable: BTreeMap<(VariantId, usize), String>,
}

impl Evidence {
    /// All the games of these stages for a variant at one table.
    pub fn pooled(&self, variant: VariantId, robustness: Option<usize>, stages: &[Stage]) -> Option<Observed> {
        let mut found = stages.iter().filter_map(|&stage| self.observed.get(&Trial { variant, robustness, stage }));
        let mut pooled = found.next()?.clone();
        found.for_each(|other| pooled.tally.merge(&other.tally));
        Some(pooled)
    }

    pub fn games_in(&self, stage: Stage) -> u64 {
        self.observed.iter().filter(|(trial, _)| trial.stage == stage).map(|(_, observed)| observed.tally.games).sum()
    }
}
