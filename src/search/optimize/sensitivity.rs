//! One-at-a-time sensitivity analysis on the posterior: which settings move the responses behind the goal.

use indexmap::IndexMap;
use lab_experiment::{CoordinateScale, Dimension};

use super::gaussian_process::{GaussianProcess, QueryPoint};
use super::surrogate::Surrogate;
use crate::diagnostics::{Importance, Influence};

/// A setting does little if it moves no rate by this much, and no larger number by this share of itself.
const LITTLE: f64 = 0.02;
/// Standard errors by which an effect must stand out, among the many that are looked at.
const SIGNIFICANT_Z: f64 = 3.5;
/// And by which it must be small.
const UPPER_BOUND_Z: f64 = 2.0;
const MOST_PROBES: u64 = 5;
const MOST_UNORDERED_PROBES: u64 = 32;

/// A setting's largest effect on any response.
#[derive(Clone, Copy, Default)]
struct EffectSize {
    /// Of those that stand out from the noise.
    significant: f64,
    upper_bound: f64,
}

/// Each setting is moved along its whole range from each of `bases`. The strongest comes first. Only the
/// first `responses` count, which are the goal's.
pub(super) fn influences(
    surrogate: &Surrogate,
    responses: usize,
    dimensions: &[Dimension],
    bases: &[&[f64]],
) -> Vec<Influence> {
    let mut effects: IndexMap<&str, EffectSize> = IndexMap::new();
    for (index, coordinate) in dimensions.iter().flat_map(|dimension| &dimension.coordinates).enumerate() {
        let effect = effects.entry(&coordinate.setting).or_default();
        for base in bases {
            let moved = |value: f64| [&base[..index], &[value], &base[index + 1..]].concat();
            let inputs: Vec<Vec<f64>> = probes(coordinate.scale).into_iter().map(moved).collect();
            let queries: Vec<QueryPoint<'_>> = inputs.iter().map(|input| QueryPoint { input, variant: None }).collect();
            surrogate.processes.iter().for_each(|process| effect.add(process, responses, &queries));
        }
    }
    effects.sort_by(|_, a, _, b| b.significant.total_cmp(&a.significant));
    effects
        .into_iter()
        .map(|(setting, effect)| Influence { setting: setting.to_owned(), importance: effect.importance() })
        .collect()
}

fn probes(scale: CoordinateScale) -> Vec<f64> {
    match scale {
        CoordinateScale::Unordered(values) => {
            (0..values.min(MOST_UNORDERED_PROBES)).map(|value| value as f64).collect()
        }
        CoordinateScale::Ordered(values) => {
            let last = values.min(MOST_PROBES) - 1;
            (0..=last).map(|step| 2.0 * step as f64 / last.max(1) as f64 - 1.0).collect()
        }
    }
}

impl EffectSize {
    /// Takes in the difference between each pair of query points.
    fn add(&mut self, process: &GaussianProcess, responses: usize, queries: &[QueryPoint<'_>]) {
        let posterior = process.posterior_without_nugget(queries);
        let covariance = &posterior.covariance;
        for (a, b) in (0..queries.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let error = (covariance[a][a] + covariance[b][b] - 2.0 * covariance[a][b]).max(0.0).sqrt();
            for (member, means) in
                posterior.means.iter().enumerate().filter(|(at, _)| process.responses[*at].0 < responses)
            {
                let middle = means[a].midpoint(means[b]);
                let size = |difference: f64| {
                    let low = process.response_value(member, middle - difference / 2.0);
                    let high = process.response_value(member, middle + difference / 2.0);
                    (high - low) / low.abs().max(high.abs()).max(1.0)
                };
                let difference = (means[a] - means[b]).abs();
                self.upper_bound = self.upper_bound.max(size(difference + UPPER_BOUND_Z * error));
                if difference > SIGNIFICANT_Z * error {
                    self.significant = self.significant.max(size(difference));
                }
            }
        }
    }

    fn importance(self) -> Importance {
        if self.upper_bound < LITTLE {
            Importance::Little
        } else if self.significant > 0.0 {
            Importance::Matters
        } else {
            Importance::Unclear
        }
    }
}
