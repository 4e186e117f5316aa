//! Gaussian process regression for the responses of one training set (Rasmussen and Williams, "Gaussian Processes for
//! Machine Learning", 2006, algorithm 2.1).

use lab_experiment::VariantId;
use rayon::prelude::*;

use super::kernel::{InputColumns, Kernel, TrainingFit};
use super::linear_algebra::{Cholesky, LowerTriangle, dot};
use super::observations::{ResponseId, TrainingSet, Transform};

/// The variance of the constant kernel, which stands for a response's unknown mean. In standardised units.
const CONSTANT_VARIANCE: f64 = 2.0;
/// Jitter, in the same units. It keeps the covariance positive definite for a response with no noise.
const LEAST_NOISE: f64 = 1e-6;

/// Somewhere to predict at.
#[derive(Clone, Copy)]
pub(super) struct QueryPoint<'a> {
    pub input: &'a [f64],
    /// If it has been played, it shares its nugget with that observation.
    pub variant: Option<VariantId>,
}

pub(super) struct GaussianProcess {
    pub responses: Vec<ResponseId>,
    pub kernel: Kernel,
    /// In rising order.
    variants: Vec<VariantId>,
    inputs: InputColumns,
    transform: Transform,
    /// Each response is standardised: less its offset, in units of `scale`.
    offsets: Vec<f64>,
    scale: f64,
    covariance: Cholesky,
    /// For each response, α = K⁻¹ y. The posterior mean is its dot product with the cross-covariance.
    weights: Vec<Vec<f64>>,
}

/// The joint posterior at some query points, in standardised units.
pub(super) struct Posterior {
    /// For each response, at each query point.
    pub means: Vec<Vec<f64>>,
    /// Among the query points. It is the same for every response.
    pub covariance: LowerTriangle,
}

impl GaussianProcess {
    /// `inputs` are those of the training set's variants. The kernel's hyperparameters get `updates` updates first.
    pub fn fit(training_set: TrainingSet, inputs: &[&[f64]], mut kernel: Kernel, updates: usize) -> Self {
        let TrainingSet { responses, variants, transform, mut values, noise_variances } = training_set;
        let (offsets, scale) = standardise(&mut values, &noise_variances);
        let noise_variances: Vec<f64> =
            noise_variances.iter().map(|noise| (noise / (scale * scale)).max(LEAST_NOISE)).collect();
        let least_variance = 1.0 / noise_variances.iter().map(|noise| 1.0 / noise).sum::<f64>();
        let by_column = InputColumns::of(inputs);
        let mut updates_left = updates;
        loop {
            let prior = kernel.gram_matrix(inputs, &by_column);
            let mut noisy = prior.clone();
            for (index, row) in noisy.iter_mut().enumerate() {
                row.iter_mut().for_each(|entry| *entry += CONSTANT_VARIANCE);
                row[index] += kernel.nugget + noise_variances[index];
            }
            let covariance = Cholesky::of(noisy);
            let weights: Vec<Vec<f64>> = values.iter().map(|values| covariance.solve(values.clone())).collect();
            if updates_left == 0 {
                return Self {
                    responses,
                    kernel,
                    variants,
                    inputs: by_column,
                    transform,
                    offsets,
                    scale,
                    covariance,
                    weights,
                };
            }
            let precision = covariance.inverse();
            kernel.update_hyperparameters(TrainingFit {
                inputs: &by_column,
                prior: &prior,
                precision,
                weights: &weights,
                least_variance,
            });
            updates_left -= 1;
        }
    }

    /// A query point's prior covariance with each observed variant.
    fn cross_covariance(&self, query: QueryPoint<'_>) -> Vec<f64> {
        let mut row = self.kernel.row(query.input, &self.inputs, self.variants.len());
        row.iter_mut().for_each(|entry| *entry += CONSTANT_VARIANCE);
        if let Some(own) = query.variant.and_then(|variant| self.variants.binary_search(&variant).ok()) {
            row[own] += self.kernel.nugget;
        }
        row
    }

    /// The value of its `member`th response that a standardised value stands for.
    pub fn response_value(&self, member: usize, value: f64) -> f64 {
        self.transform.invert(self.offsets[member] + self.scale * value)
    }

    /// Writes the posterior mean of each of its responses, transformed back.
    pub fn predict(&self, query: QueryPoint<'_>, values: &mut [f64]) {
        let cross_covariance = self.cross_covariance(query);
        for (member, response) in self.responses.iter().enumerate() {
            values[response.0] = self.response_value(member, dot(&cross_covariance, &self.weights[member]));
        }
    }

    /// The posterior of the smooth part alone, for comparing nearby points.
    pub fn posterior_without_nugget(&self, queries: &[QueryPoint<'_>]) -> Posterior {
        let cross_covariance: Vec<Vec<f64>> = queries.par_iter().map(|&query| self.cross_covariance(query)).collect();
        let means =
            self.weights.iter().map(|weights| cross_covariance.iter().map(|row| dot(row, weights)).collect()).collect();
        let whitened: Vec<Vec<f64>> = cross_covariance.into_par_iter().map(|row| self.covariance.whiten(row)).collect();
        let inputs: Vec<&[f64]> = queries.iter().map(|query| query.input).collect();
        let mut covariance = self.kernel.gram_matrix(&inputs, &InputColumns::of(&inputs));
        for (row, own) in covariance.iter_mut().zip(&whitened) {
            row.iter_mut().zip(&whitened).for_each(|(entry, other)| *entry += CONSTANT_VARIANCE - dot(own, other));
        }
        Posterior { means, covariance }
    }

    /// The query points must differ from each other.
    pub fn posterior(&self, queries: &[QueryPoint<'_>]) -> Posterior {
        let mut posterior = self.posterior_without_nugget(queries);
        posterior.covariance.iter_mut().enumerate().for_each(|(index, row)| row[index] += self.kernel.nugget);
        posterior
    }
}

/// Centres each response's values, and scales them all alike. It gives the offsets and that scale.
fn standardise(values: &mut [Vec<f64>], noise_variances: &[f64]) -> (Vec<f64>, f64) {
    let count = noise_variances.len() as f64;
    let offsets: Vec<f64> = values.iter().map(|values| values.iter().sum::<f64>() / count).collect();
    for (values, offset) in values.iter_mut().zip(&offsets) {
        values.iter_mut().for_each(|value| *value -= offset);
    }
    let variance = values.iter().map(|values| dot(values, values)).sum::<f64>() / (count * values.len() as f64);
    let scale = variance.max(noise_variances.iter().sum::<f64>() / count).sqrt().max(1e-12);
    values.iter_mut().flatten().for_each(|value| *value /= scale);
    (offsets, scale)
}
