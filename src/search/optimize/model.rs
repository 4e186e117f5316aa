//! How the settings move every figure behind a goal, as far as the games so far tell.

use std::collections::HashMap;

use super::algebra::Cholesky;
use super::kernel::Kernel;
use super::readings::{Gauge, Panel};
use super::surrogate::{Belief, Site, Surrogate};
use crate::strategy::Search;
use lab_engine::Stream;
use lab_experiment::{Dimension, Point};

/// Steps of learning for a new kernel, and for one that is carried over from the last round.
const FIRST_UPDATES: usize = 8;
const LATER_UPDATES: usize = 2;

/// Each panel's kernel so far, under its first gauge.
pub(super) type Kernels = HashMap<Gauge, Kernel>;

/// A value for each gauge. One that no variant has had is NaN.
pub(super) type Figures = Vec<f64>;

pub(super) struct Model {
    pub surrogates: Vec<Surrogate>,
    gauges: usize,
}

/// The coordinates of a point.
pub(super) fn place_of(point: &Point, dimensions: &[Dimension]) -> Vec<f64> {
    let mut place = Vec::new();
    dimensions.iter().for_each(|dimension| dimension.locate(point.positions()[dimension.axis], &mut place));
    place
}

impl Model {
    pub fn fit(gauges: &[Gauge], search: &Search<'_>, dimensions: &[Dimension], kernels: &mut Kernels) -> Self {
        let mut surrogates = Vec::new();
        for panel in Panel::all(gauges, search) {
            let places: Vec<Vec<f64>> =
                panel.variants.iter().map(|&id| place_of(search.point(id), dimensions)).collect();
            let places: Vec<&[f64]> = places.iter().map(Vec::as_slice).collect();
            let key = &gauges[panel.gauges[0].0];
            let surrogate = match kernels.remove(key) {
                Some(kernel) => Surrogate::fit(panel, &places, kernel, LATER_UPDATES),
                None => Surrogate::fit(panel, &places, Kernel::new(dimensions), FIRST_UPDATES),
            };
            kernels.insert(key.clone(), surrogate.kernel.clone());
            surrogates.push(surrogate);
        }
        Self { surrogates, gauges: gauges.len() }
    }

    pub fn predict(&self, site: Site<'_>) -> Figures {
        let mut figures = vec![f64::NAN; self.gauges];
        self.surrogates.iter().for_each(|surrogate| surrogate.predict(site, &mut figures));
        figures
    }

    /// For each dimension, how much it seems to move the figures.
    pub fn relevance(&self, dimensions: &[Dimension]) -> Vec<f64> {
        let mut variances = vec![0.0; dimensions.iter().map(|dimension| dimension.coordinates.len()).sum()];
        self.surrogates.iter().for_each(|surrogate| surrogate.kernel.add_relevance(&mut variances));
        let mut variances = variances.into_iter();
        let of = |dimension: &Dimension| variances.by_ref().take(dimension.coordinates.len()).map(f64::sqrt).sum();
        dimensions.iter().map(of).collect()
    }

    /// For each of this many coordinates, whether it clearly moves any figure.
    pub fn clear_coordinates(&self, coordinates: usize) -> Vec<bool> {
        let mut is_clear = vec![false; coordinates];
        self.surrogates.iter().for_each(|surrogate| surrogate.kernel.mark_clear(&mut is_clear));
        is_clear
    }

    pub fn worlds(&self, sites: &[Site<'_>]) -> Worlds<'_> {
        let part = |surrogate| {
            let Belief { means, covariance } = Surrogate::belief(surrogate, sites);
            Part { surrogate, means, covariance: Cholesky::of(covariance) }
        };
        Worlds { parts: self.surrogates.iter().map(part).collect(), sites: sites.len(), gauges: self.gauges }
    }
}

/// The ways that the figures at some sites could be, for all that the games show.
pub(super) struct Worlds<'a> {
    parts: Vec<Part<'a>>,
    sites: usize,
    gauges: usize,
}

struct Part<'a> {
    surrogate: &'a Surrogate,
    means: Vec<Vec<f64>>,
    covariance: Cholesky,
}

impl Worlds<'_> {
    /// One of them, as the figures at each site.
    pub fn draw(&self, stream: &mut Stream) -> Vec<Figures> {
        let mut world = vec![vec![f64::NAN; self.gauges]; self.sites];
        for Part { surrogate, means, covariance } in &self.parts {
            for (member, gauge) in surrogate.gauges.iter().enumerate() {
                let luck: Vec<f64> = (0..self.sites).map(|_| nearly_normal(stream)).collect();
                for ((figures, mean), error) in world.iter_mut().zip(&means[member]).zip(covariance.colour(&luck)) {
                    figures[gauge.0] = surrogate.figure(member, mean + error);
                }
            }
        }
        world
    }
}

/// The sum of eight bytes, scaled to a mean of 0 and a variance of 1.
fn nearly_normal(stream: &mut Stream) -> f64 {
    let sum: u32 = stream.bits().to_le_bytes().into_iter().map(u32::from).sum();
    (f64::from(sum) - 8.0 * 127.5) / (8.0 * 65_535.0 / 12.0f64).sqrt()
}
