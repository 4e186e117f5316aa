//! The seeds of a study's games, and their faults.

use lab_engine::Fault;
use lab_experiment::{Plan, Replicate, Stage, Trial, VariantId};
use lab_run::Stopped;
use lab_sim::Series;
use lab_text::language::tr;

/// The first series of a variant's study.
pub(crate) fn series_of(plan: &Plan, variant: VariantId) -> Option<Series> {
    plan.series(Trial::new(variant, Stage::Study)).ok()?.into_iter().next()
}

/// The first series of each training's share of it.
pub(crate) fn series_of_trainings(plan: &Plan, variant: VariantId) -> Vec<Series> {
    let trial = Trial::new(variant, Stage::Study);
    let first = |replicate| plan.series(trial.in_replicate(replicate)).ok()?.into_iter().next();
    Replicate::all(plan.trainings(trial)).filter_map(first).collect()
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
