//! The games played so far.

use std::collections::BTreeMap;

use lab_experiment::{Looks, Plan, Replicate, Stage, Trial, VariantId};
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
    /// All the games of these stages for a variant at one table, over every replicate.
    pub fn pooled(&self, variant: VariantId, robustness: Option<usize>, stages: &[Stage]) -> Option<Observed> {
        let replicates = |&stage: &Stage| {
            let first = Trial::new(variant, stage).at_table(robustness);
            self.observed.range(first..=first.in_replicate(Replicate::LAST))
        };
        let mut found = stages.iter().flat_map(replicates).map(|(_, observed)| observed);
        let mut pooled = found.next()?.clone();
        for other in found {
            pooled.tally.merge(&other.tally);
            pooled.has_weak_players |= other.has_weak_players;
            pooled.looks *= other.looks;
        }
        Some(pooled)
    }

    /// How far each line-up of a trial has been asked for.
    pub fn reached(&self, trial: Trial) -> u64 {
        self.observed.get(&trial).map_or(0, |observed| observed.reached)
    }

    /// Notes that a trial is being played up to `games`, and says how far it had got.
    pub(crate) fn extend_to(&mut self, plan: &Plan, trial: Trial, setup: &Setup, games: u64) -> u64 {
        let observed = self.observed.entry(trial).or_insert_with(|| Observed {
            agents: plan.agents_of(trial, setup),
            tally: Tally::default(),
            survey: plan.game.survey(setup),
            cards: setup.counts_cards.then(|| setup.cards(plan.game.info()).into()),
            mixes_seat_and_skill: setup.mixes_seat_and_skill(),
            has_weak_players: setup.seated_players().any(|player| player.record.defeat().is_some()),
            reached: 0,
            looks: plan.case_of(trial.variant).looks(trial.stage).map_or(1, Looks::count),
        });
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
        self.observed.entry(trial).and_modify(|observed| observed.tally.merge(tally));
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
