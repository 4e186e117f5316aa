//! The seeds of a study's games, and their faults.

use lab_engine::Fault;
use lab_experiment::{Plan, Stage, Trial, VariantId};
use lab_run::Stopped;
use lab_sim::Series;
use lab_text::language::tr;

/// The first series of a variant's study.
pub(crate) fn series_of(plan: &Plan, variant: VariantId) -> Option<Series> {
    plan.series(Trial::new(variant, Stage::Study)).ok()?.into_iter().next()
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
