//! Which settings move the figures behind the goal, as far as the model can tell.

use indexmap::IndexMap;

use super::model::Model;
use super::surrogate::{Site, Surrogate};
use crate::insight::{Influence, Weight};
use lab_experiment::{CoordinateScale, Dimension};

/// A setting does little if it moves no rate by this much, and no larger number by this share of itself.
const LITTLE: f64 = 0.02;
/// Standard errors by which an effect must stand out, among the many that are looked at.
const CLEARLY: f64 = 3.5;
/// And by which it must be small.
const PROBABLY: f64 = 2.0;
const MOST_PROBES: u64 = 5;
const MOST_UNORDERED_PROBES: u64 = 32;

/// The largest that a setting does to any figure.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// Of those that stand out from luck.
    clear: f64,
    possible: f64,
}

/// Each setting is moved along its whole range from each of `bases`. The strongest comes first.
pub(super) fn influences(model: &Model, dimensions: &[Dimension], bases: &[&[f64]]) -> Vec<Influence> {
    let mut effects: IndexMap<&str, Effect> = IndexMap::new();
    for (index, coordinate) in dimensions.iter().flat_map(|dimension| &dimension.coordinates).enumerate() {
        let effect = effects.entry(&coordinate.setting).or_default();
        for base in bases {
            let moved = |value: f64| [&base[..index], &[value], &base[index + 1..]].concat();
            let places: Vec<Vec<f64>> = probes(coordinate.scale).into_iter().map(moved).collect();
            let sites: Vec<Site<'_>> = places.iter().map(|place| Site { place, variant: None }).collect();
            model.surrogates.iter().for_each(|surrogate| effect.add(surrogate, &sites));
        }
    }
    effects.sort_by(|_, a, _, b| b.clear.total_cmp(&a.clear));
    effects
        .into_iter()
        .map(|(setting, effect)| Influence { setting: setting.to_owned(), weight: effect.weight() })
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

impl Effect {
    /// Takes in the difference between each pair of sites.
    fn add(&mut self, surrogate: &Surrogate, sites: &[Site<'_>]) {
        let belief = surrogate.smooth_belief(sites);
        let covariance = &belief.covariance;
        for (a, b) in (0..sites.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let error = (covariance[a][a] + covariance[b][b] - 2.0 * covariance[a][b]).max(0.0).sqrt();
            for (member, means) in belief.means.iter().enumerate() {
                let middle = means[a].midpoint(means[b]);
                let size = |apart: f64| {
                    let low = surrogate.figure(member, middle - apart / 2.0);
                    let high = surrogate.figure(member, middle + apart / 2.0);
                    (high - low) / low.abs().max(high.abs()).max(1.0)
                };
                let apart = (means[a] - means[b]).abs();
                self.possible = self.possible.max(size(apart + PROBABLY * error));
                if apart > CLEARLY * error {
                    self.clear = self.clear.max(size(apart));
                }
            }
        }
    }

    fn weight(self) -> Weight {
        if self.possible < LITTLE {
            Weight::Little
        } else if self.clear > 0.0 {
            Weight::Matters
        } else {
            Weight::Unclear
        }
    }
}
