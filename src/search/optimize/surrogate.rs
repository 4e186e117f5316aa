//! The surrogate model: independent Gaussian processes for all the responses behind a goal.

use std::collections::HashMap;

use lab_engine::Stream;
use lab_experiment::{Dimension, Point};

use super::gaussian_process::{GaussianProcess, Posterior, QueryPoint};
use super::kernel::Kernel;
use super::linear_algebra::Cholesky;
use super::observations::{Response, TrainingSet};
use crate::strategy::SearchContext;

/// Hyperparameter updates for a new kernel, and for one that is warm-started from the last round.
const FIRST_UPDATES: usize = 8;
const LATER_UPDATES: usize = 2;

/// Each training set's kernel from the last round, under its first response.
pub(super) type KernelCache = HashMap<Response, Kernel>;

/// A value for each response. One that no variant has had is NaN.
pub(super) type ResponseValues = Vec<f64>;

pub(super) struct Surrogate {
    pub processes: Vec<GaussianProcess>,
    response_count: usize,
}

/// The coordinates of a point.
pub(super) fn encode(point: &Point, dimensions: &[Dimension]) -> Vec<f64> {
    let mut input = Vec::new();
    dimensions.iter().for_each(|dimension| dimension.locate(point.positions()[dimension.axis], &mut input));
    input
}

impl Surrogate {
    pub fn fit(
        responses: &[Response],
        search: &SearchContext<'_>,
        dimensions: &[Dimension],
        kernels: &mut KernelCache,
    ) -> Self {
        let mut processes = Vec::new();
        for training_set in TrainingSet::all(responses, search) {
            let inputs: Vec<Vec<f64>> =
                training_set.variants.iter().map(|&id| encode(search.point(id), dimensions)).collect();
            let inputs: Vec<&[f64]> = inputs.iter().map(Vec::as_slice).collect();
            let key = &responses[training_set.responses[0].0];
            let process = match kernels.remove(key) {
                Some(kernel) => GaussianProcess::fit(training_set, &inputs, kernel, LATER_UPDATES),
                None => GaussianProcess::fit(training_set, &inputs, Kernel::new(dimensions), FIRST_UPDATES),
            };
            kernels.insert(key.clone(), process.kernel.clone());
            processes.push(process);
        }
        Self { processes, response_count: responses.len() }
    }

    /// The posterior mean.
    pub fn predict(&self, query: QueryPoint<'_>) -> ResponseValues {
        let mut values = vec![f64::NAN; self.response_count];
        self.processes.iter().for_each(|process| process.predict(query, &mut values));
        values
    }

    /// For each dimension, how much it seems to move the responses, by automatic relevance determination.
    pub fn relevance(&self, dimensions: &[Dimension]) -> Vec<f64> {
        let mut variances = vec![0.0; dimensions.iter().map(|dimension| dimension.coordinates.len()).sum()];
        self.processes.iter().for_each(|process| process.kernel.add_relevance(&mut variances));
        let mut variances = variances.into_iter();
        let of = |dimension: &Dimension| variances.by_ref().take(dimension.coordinates.len()).map(f64::sqrt).sum();
        dimensions.iter().map(of).collect()
    }

    /// For each of this many coordinates, whether it has a significant effect on any response.
    pub fn significant_coordinates(&self, coordinates: usize) -> Vec<bool> {
        let mut is_significant = vec![false; coordinates];
        self.processes.iter().for_each(|process| process.kernel.mark_significant(&mut is_significant));
        is_significant
    }

    pub fn sampler(&self, queries: &[QueryPoint<'_>]) -> PosteriorSampler<'_> {
        let factored = |process| {
            let Posterior { means, covariance } = GaussianProcess::posterior(process, queries);
            FactoredPosterior { process, means, covariance: Cholesky::of(covariance) }
        };
        PosteriorSampler {
            posteriors: self.processes.iter().map(factored).collect(),
            query_count: queries.len(),
            response_count: self.response_count,
        }
    }
}

/// Samples the joint posterior at some query points.
pub(super) struct PosteriorSampler<'a> {
    posteriors: Vec<FactoredPosterior<'a>>,
    query_count: usize,
    response_count: usize,
}

struct FactoredPosterior<'a> {
    process: &'a GaussianProcess,
    means: Vec<Vec<f64>>,
    covariance: Cholesky,
}

impl PosteriorSampler<'_> {
    /// The responses at each query point.
    pub fn sample(&self, stream: &mut Stream) -> Vec<ResponseValues> {
        let mut sample = vec![vec![f64::NAN; self.response_count]; self.query_count];
        for FactoredPosterior { process, means, covariance } in &self.posteriors {
            for (member, response) in process.responses.iter().enumerate() {
                let normals: Vec<f64> = (0..self.query_count).map(|_| nearly_normal(stream)).collect();
                let errors = covariance.correlate(&normals);
                for ((values, mean), error) in sample.iter_mut().zip(&means[member]).zip(errors) {
                    values[response.0] = process.response_value(member, mean + error);
                }
            }
        }
        sample
    }
}

/// The sum of eight random bytes (close to an Irwin-Hall variate), scaled to a mean of 0 and a variance of 1.
fn nearly_normal(stream: &mut Stream) -> f64 {
    let sum: u32 = stream.bits().to_le_bytes().into_iter().map(u32::from).sum();
    (f64::from(sum) - 8.0 * 127.5) / (8.0 * 65_535.0 / 12.0f64).sqrt()
}
