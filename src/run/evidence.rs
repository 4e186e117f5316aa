//! The games played so far.

use std::collections::BTreeMap;

use lab_experiment::{Plan, Replicate, Stage, Trial, VariantId};
use lab_sim::{SeenNames, Setup, Tally};

use super::observed::Observed;

#[derive(Default)]
pub struct Evidence {
    pub observed: BTreeMap<Trial, Observed>,
    /// Why a robustness table cannot apply to a variant.
    pub inapplicable: BTreeMap<(VariantId, usize), String>,
    /// By case.
    seen: BTreeMap<usize, SeenNames>,
}

static NOTHING_SEEN: SeenNames = SeenNames::NOTHING;

impl Evidence {
    /// All the games of these stages for a variant at one table.
    pub fn pooled(&self, variant: VariantId, robustness: Option<usize>, stages: &[Stage]) -> Option<Observed> {
        let mut found =
            stages.iter().filter_map(|&stage| self.observed.get(&Trial::new(variant, stage).at_table(robustness)));
        let mut pooled = found.next()?.clone();
        for other in found {
            pooled.tally.merge(&other.tally);
            pooled.trainings.iter_mut().zip(&other.trainings).for_each(|(own, other)| own.tally.merge(&other.tally));
            pooled.looks *= other.looks;
        }
        Some(pooled)
    }

    /// Notes how far a challenger could move the win rates of these variants, at their own table.
    pub fn note_challenge(&mut self, variants: &[VariantId], reach: f64) {
        let challenged = self
            .observed
            .iter_mut()
            .filter(|(trial, _)| trial.robustness.is_none() && variants.binary_search(&trial.variant).is_ok());
        challenged.for_each(|(_, observed)| observed.reach_of_challenger = observed.reach_of_challenger.max(reach));
    }

    /// How far each line-up of a trial has been asked for.
    pub fn reached(&self, trial: Trial) -> u64 {
        self.observed.get(&trial).map_or(0, |observed| observed.reached)
    }

    /// Notes that a trial is being played up to `games`, and says how far it had got.
    pub(crate) fn extend_to(&mut self, plan: &Plan, trial: Trial, setup: &Setup, games: u64) -> u64 {
        let observed = self.observed.entry(trial).or_insert_with(|| Observed::new(plan, trial, setup));
        if let Some(cards) = &observed.cards {
            self.seen.entry(plan.variant(trial.variant).case).or_default().note_cards(cards);
        }
        let before = observed.reached;
        observed.reached = before.max(games);
        before.min(games)
    }

    /// Fails once a tag has too many values in the trial's case.
    pub(crate) fn add(&mut self, plan: &Plan, trial: Trial, tally: &Tally) -> Result<(), String> {
        let seen = self.seen.entry(plan.variant(trial.variant).case).or_default();
        seen.note(tally);
        seen.ensure_within_limits(plan.game.info())?;
        if let Some(observed) = self.observed.get_mut(&trial.in_replicate(Replicate::FIRST)) {
            observed.tally.merge(tally);
            observed.trainings.get_mut(trial.replicate.index()).into_iter().for_each(|own| own.tally.merge(tally));
        }
        Ok(())
    }

    /// The teams and values that have occurred in any game of a case.
    pub fn seen(&self, case: usize) -> &SeenNames {
        self.seen.get(&case).unwrap_or(&NOTHING_SEEN)
    }

    pub(crate) fn note_inapplicable(&mut self, trial: Trial, reason: String) {
        self.inapplicable.extend(trial.robustness.map(|table| ((trial.variant, table), reason)));
    }

    pub fn games_in(&self, stage: Stage) -> u64 {
        self.observed.iter().filter(|(trial, _)| trial.stage == stage).map(|(_, observed)| observed.tally.games).sum()
    }
}
