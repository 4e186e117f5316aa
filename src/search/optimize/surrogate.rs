//! A Gaussian process for the gauges of one panel (Rasmussen and Williams, 2006, chapter 2).

use rayon::prelude::*;

use super::algebra::{Cholesky, Triangle, dot};
use super::kernel::{Fit, Kernel, Places};
use super::readings::{GaugeId, Panel, Warp};
use lab_experiment::VariantId;

/// The doubt about a figure's overall level, in units of its variance.
const LEVEL_VARIANCE: f64 = 2.0;
/// In the same units. It keeps the algebra sound for a figure with no luck in it.
const LEAST_NOISE: f64 = 1e-6;

/// Somewhere to predict at.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub place: &'a [f64],
    /// If it has been played, its own games tell more of it than its neighbours' do.
    pub variant: Option<VariantId>,
}

pub(super) struct Surrogate {
    pub gauges: Vec<GaugeId>,
    pub kernel: Kernel,
    /// In rising order.
    variants: Vec<VariantId>,
    places: Places,
    warp: Warp,
    /// The model works on each gauge less its centre, in units of `spread`.
    centres: Vec<f64>,
    spread: f64,
    covariance: Cholesky,
    /// For each gauge, what each variant's likeness to a site adds to the prediction there.
    weights: Vec<Vec<f64>>,
}

/// What the model believes of some sites together, in its own units.
pub(super) struct Belief {
    /// For each of its gauges, at each site.
    pub means: Vec<Vec<f64>>,
    /// Among the sites. It is the same for every gauge.
    pub covariance: Triangle,
}

impl Surrogate {
    /// `places` are those of the panel's variants. The kernel is improved by `updates` steps first.
    pub fn fit(panel: Panel, places: &[&[f64]], mut kernel: Kernel, updates: usize) -> Self {
        let Panel { gauges, variants, warp, mut values, noise } = panel;
        let (centres, spread) = standardise(&mut values, &noise);
        let noise: Vec<f64> = noise.iter().map(|noise| (noise / (spread * spread)).max(LEAST_NOISE)).collect();
        let faintest = 1.0 / noise.iter().map(|noise| 1.0 / noise).sum::<f64>();
        let by_column = Places::of(places);
        let mut updates_left = updates;
        loop {
            let prior = kernel.among(places, &by_column);
            let mut whole = prior.clone();
            for (index, row) in whole.iter_mut().enumerate() {
                row.iter_mut().for_each(|entry| *entry += LEVEL_VARIANCE);
                row[index] += kernel.roughness + noise[index];
            }
            let covariance = Cholesky::of(whole);
            let weights: Vec<Vec<f64>> = values.iter().map(|values| covariance.solve(values.clone())).collect();
            if updates_left == 0 {
                return Self {
                    gauges,
                    kernel,
                    variants,
                    places: by_column,
                    warp,
                    centres,
                    spread,
                    covariance,
                    weights,
                };
            }
            let precision = covariance.inverse();
            kernel.learn(Fit { places: &by_column, prior: &prior, precision, weights: &weights, faintest });
            updates_left -= 1;
        }
    }

    /// A site's covariance with each variant.
    fn likeness(&self, site: Site<'_>) -> Vec<f64> {
        let mut row = self.kernel.row(site.place, &self.places, self.variants.len());
        row.iter_mut().for_each(|entry| *entry += LEVEL_VARIANCE);
        if let Some(own) = site.variant.and_then(|variant| self.variants.binary_search(&variant).ok()) {
            row[own] += self.kernel.roughness;
        }
        row
    }

    /// The figure of its `member`th gauge that a value in the model's units stands for.
    pub fn figure(&self, member: usize, value: f64) -> f64 {
        self.warp.undo(self.centres[member] + self.spread * value)
    }

    /// Writes the likeliest figure of each of its gauges.
    pub fn predict(&self, site: Site<'_>, figures: &mut [f64]) {
        let likeness = self.likeness(site);
        for (member, gauge) in self.gauges.iter().enumerate() {
            figures[gauge.0] = self.figure(member, dot(&likeness, &self.weights[member]));
        }
    }

    /// It leaves out the roughness of each site, which [`Surrogate::belief`] has.
    pub fn smooth_belief(&self, sites: &[Site<'_>]) -> Belief {
        let likeness: Vec<Vec<f64>> = sites.par_iter().map(|&site| self.likeness(site)).collect();
        let means = self.weights.iter().map(|weights| likeness.iter().map(|row| dot(row, weights)).collect()).collect();
        let known: Vec<Vec<f64>> = likeness.into_par_iter().map(|row| self.covariance.whiten(row)).collect();
        let places: Vec<&[f64]> = sites.iter().map(|site| site.place).collect();
        let mut covariance = self.kernel.among(&places, &Places::of(&places));
        for (row, own) in covariance.iter_mut().zip(&known) {
            row.iter_mut().zip(&known).for_each(|(entry, other)| *entry += LEVEL_VARIANCE - dot(own, other));
        }
        Belief { means, covariance }
    }

    /// The sites must differ from each other.
    pub fn belief(&self, sites: &[Site<'_>]) -> Belief {
        let mut belief = self.smooth_belief(sites);
        belief.covariance.iter_mut().enumerate().for_each(|(index, row)| row[index] += self.kernel.roughness);
        belief
    }
}

/// Centres each gauge's values, and scales them all alike. It gives the centres and that scale.
fn standardise(values: &mut [Vec<f64>], noise: &[f64]) -> (Vec<f64>, f64) {
    let count = noise.len() as f64;
    let centres: Vec<f64> = values.iter().map(|values| values.iter().sum::<f64>() / count).collect();
    for (values, centre) in values.iter_mut().zip(&centres) {
        values.iter_mut().for_each(|value| *value -= centre);
    }
    let variance = values.iter().map(|values| dot(values, values)).sum::<f64>() / (count * values.len() as f64);
    let spread = variance.max(noise.iter().sum::<f64>() / count).sqrt().max(1e-12);
    values.iter_mut().flatten().for_each(|value| *value /= spread);
    (centres, spread)
}
