//! Holds the stored games against the summary, so that those of another run are never passed off as its own.

use std::collections::{BTreeMap, BTreeSet};

use lab_results::{Results, TableName, schema};

use super::file::SliceError;
use super::plan::SlicePlan;
use super::sums::{Sums, TrialSums};

/// The summary counts a metric in millionths.
const ROUNDING: f64 = 2e-6;

/// Gives the metrics whose means differ from the summary's, though the games are the same. They are ratios, and the
/// file does not say what each game's was divided by.
pub(super) fn check(results: &Results, plan: &SlicePlan, sums: &Sums) -> Result<Vec<String>, SliceError> {
    let mut unweighted = BTreeSet::new();
    let mut games = 0;
    let mut variants: BTreeMap<usize, TrialSums> = BTreeMap::new();
    for (trial, sums) in sums.trials.iter().filter(|(trial, _)| trial.is_search) {
        variants.entry(trial.variant.0).or_default().merge(sums);
    }
    for (variant, sums) in variants {
        let row = results.row(TableName::Summary, variant).ok_or(SliceError::OfAnotherRun)?;
        if row.get(schema::GAMES) != sums.considered {
            return Err(SliceError::OfAnotherRun);
        }
        games += sums.considered;
        for (measure, moments) in plan.audited.iter().zip(&sums.audited) {
            let Some(column) = measure.summary_column(&results.manifest) else { continue };
            match (
                agree(row.point_estimate(column), (moments.c > 0.0).then(|| moments.t / moments.c)),
                measure.is_metric(),
            ) {
                (true, _) => {}
                (false, true) if measure.counts.is_none() => drop(unweighted.insert(column.to_string())),
                (false, _) => return Err(SliceError::OfAnotherRun),
            }
        }
    }
    if games != results.table(TableName::Summary).total(schema::GAMES) {
        return Err(SliceError::OfAnotherRun);
    }
    Ok(unweighted.into_iter().collect())
}

fn agree(summary: Option<f64>, stored: Option<f64>) -> bool {
    match (summary, stored) {
        (Some(summary), Some(stored)) => (summary - stored).abs() <= ROUNDING * summary.abs().max(1.0),
        _ => summary == stored,
    }
}
