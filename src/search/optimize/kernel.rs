//! The covariance function, and the fitting of its hyperparameters.
//!
//! It is an ANOVA kernel (Stitson and others, "Support vector regression with ANOVA decomposition kernels", 1999). Each
//! coordinate has a few one-dimensional components, with a variance each. They add up, and so do their products, each
//! order of product weaker than the last by `interaction`.
//!
//! The variances maximise the marginal likelihood under a weak hyperprior, by MacKay's updates ("Bayesian
//! interpolation", 1992). That is automatic relevance determination: a setting that does nothing fades out.

use lab_engine::vectorised;
use lab_experiment::{CoordinateScale, Dimension};
use rayon::prelude::*;

use super::linear_algebra::{LowerTriangle, dot};

/// The support of the two Wendland kernels, for coordinates from -1 to 1.
const LONG_RADIUS: f64 = 1.7;
const SHORT_RADIUS: f64 = 0.45;
/// A setting with fewer values than this is too coarse for the short one.
const FEWEST_FOR_SHORT_RADIUS: u64 = 7;
/// How strongly a variance is drawn towards those with the same base kernel, as a number of observations.
const HYPERPRIOR_WEIGHT: f64 = 0.25;
/// The most that one update multiplies or divides a variance by.
const LONGEST_STEP: f64 = 4.0;
/// `interaction` times the sum of the variances: its prior value, and the most.
const PRIOR_INTERACTION: f64 = 0.3;
const MOST_INTERACTION: f64 = 4.0;
/// The degrees of freedom of a linear component whose slope is about two and a half standard errors from 0.
const SIGNIFICANT_DEGREES: f64 = 0.85;
/// In units of the response's own variance.
const MOST_VARIANCE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum BaseKernel {
    Linear,
    /// Compactly supported (Wendland, 1995), and so it needs no exponential.
    Wendland {
        radius: f64,
    },
    /// For unordered values: every two that differ are equally correlated.
    Categorical {
        values: u64,
    },
}

impl BaseKernel {
    /// From -1 to 1, between `own` and each of `others`.
    #[inline(always)]
    fn correlations(self, own: f64, others: &[f64], correlations: &mut [f64]) {
        let pairs = correlations.iter_mut().zip(others);
        match self {
            Self::Linear => pairs.for_each(|(correlation, other)| *correlation = own * other),
            Self::Wendland { radius } => pairs.for_each(|(correlation, other)| {
                let near = 1.0 - (own - other).abs() * (1.0 / radius);
                *correlation = if near > 0.0 { near * near * near * (4.0 - 3.0 * near) } else { 0.0 };
            }),
            Self::Categorical { values } => {
                let between_levels = -1.0 / (values - 1) as f64;
                pairs.for_each(|(correlation, &other)| *correlation = if own == other { 1.0 } else { between_levels });
            }
        }
    }

    fn shares_hyperprior_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Categorical { .. }, Self::Categorical { .. }))
    }
}

#[derive(Clone)]
struct KernelComponent {
    coordinate: usize,
    base: BaseKernel,
    variance: f64,
    /// The effective number of its parameters that the observations determine: MacKay's γ.
    degrees_of_freedom: f64,
}

#[derive(Clone)]
pub(super) struct Kernel {
    components: Vec<KernelComponent>,
    /// The weight of each order of product, relative to the order below.
    interaction: f64,
    /// The variance of what is a variant's own, and tells nothing of its neighbours.
    pub nugget: f64,
}

/// Many inputs, a column for each coordinate.
pub(super) struct InputColumns(Vec<Vec<f64>>);

impl InputColumns {
    pub fn of(inputs: &[&[f64]]) -> Self {
        let coordinates = inputs.first().map_or(0, |input| input.len());
        Self((0..coordinates).map(|coordinate| inputs.iter().map(|input| input[coordinate]).collect()).collect())
    }
}

/// The two terms of the derivative of the log marginal likelihood by the logarithm of one hyperparameter (Rasmussen and
/// Williams, 2006, equation 5.9). The hyperparameter should grow if `data_fit` is the larger.
#[derive(Clone, Copy, Default)]
struct LikelihoodGradient {
    /// αᵀ K′ α, where K′ is the derivative of the covariance.
    data_fit: f64,
    /// tr(K⁻¹ K′).
    complexity: f64,
}

impl LikelihoodGradient {
    /// MacKay's fixed-point update, drawn towards `prior_variance`.
    fn updated(self, variance: f64, prior_variance: f64) -> f64 {
        let ratio = (self.data_fit.max(0.0) + HYPERPRIOR_WEIGHT * prior_variance / variance)
            / (self.complexity.max(0.0) + HYPERPRIOR_WEIGHT);
        variance * ratio.clamp(1.0 / LONGEST_STEP, LONGEST_STEP)
    }
}

/// A fit to a training set, with the present hyperparameters.
pub(super) struct TrainingFit<'a> {
    pub inputs: &'a InputColumns,
    /// The kernel's own part of the covariance.
    pub prior: &'a LowerTriangle,
    /// The inverse of the whole covariance.
    pub precision: LowerTriangle,
    /// For each response, α: that inverse times its values.
    pub weights: &'a [Vec<f64>],
    /// The least variance that all the games together could detect. None falls below it, or it could never recover.
    pub least_variance: f64,
}

impl Kernel {
    /// For responses whose variance is about 1.
    pub fn new(dimensions: &[Dimension]) -> Self {
        let mut components = Vec::new();
        let coordinates: Vec<_> = dimensions.iter().flat_map(|dimension| &dimension.coordinates).collect();
        for (coordinate, described) in coordinates.iter().enumerate() {
            let mut add = |base, share: f64| {
                components.push(KernelComponent {
                    coordinate,
                    base,
                    variance: share / coordinates.len() as f64,
                    degrees_of_freedom: 0.0,
                });
            };
            match described.scale {
                CoordinateScale::Unordered(values) => add(BaseKernel::Categorical { values: values.max(2) }, 1.0),
                CoordinateScale::Ordered(values) => {
                    add(BaseKernel::Linear, 1.0);
                    if values > 2 {
                        add(BaseKernel::Wendland { radius: LONG_RADIUS }, 0.3);
                    }
                    if values >= FEWEST_FOR_SHORT_RADIUS {
                        add(BaseKernel::Wendland { radius: SHORT_RADIUS }, 0.03);
                    }
                }
            }
        }
        Self { components, interaction: PRIOR_INTERACTION, nugget: 0.02 }
    }

    /// The covariance of `input` with each of the first `count` of `others`, without the nugget.
    pub fn row(&self, input: &[f64], others: &InputColumns, count: usize) -> Vec<f64> {
        let mut row = vec![0.0; count];
        let mut correlations = vec![0.0; count];
        vectorised(
            #[inline(always)]
            || {
                for &KernelComponent { coordinate, base, variance, .. } in &self.components {
                    base.correlations(input[coordinate], &others.0[coordinate], &mut correlations);
                    for (sum, correlation) in row.iter_mut().zip(&correlations) {
                        *sum += variance * correlation * (1.0 + self.interaction * *sum);
                    }
                }
            },
        );
        row
    }

    pub fn gram_matrix(&self, inputs: &[&[f64]], by_column: &InputColumns) -> LowerTriangle {
        inputs.par_iter().enumerate().map(|(index, input)| self.row(input, by_column, index + 1)).collect()
    }

    /// Adds how much each coordinate moves the responses, as a variance.
    pub fn add_relevance(&self, relevance: &mut [f64]) {
        self.components.iter().for_each(|component| relevance[component.coordinate] += component.variance);
    }

    /// Marks the coordinates whose effect stands out from the noise.
    pub fn mark_significant(&self, is_significant: &mut [bool]) {
        for own in self.components.chunk_by(|a, b| a.coordinate == b.coordinate) {
            is_significant[own[0].coordinate] |=
                own.iter().any(|component| component.degrees_of_freedom > SIGNIFICANT_DEGREES);
        }
    }

    /// One step towards the greatest marginal likelihood.
    pub fn update_hyperparameters(&mut self, fit: TrainingFit<'_>) {
        let TrainingFit { inputs, prior, precision, weights, least_variance } = fit;
        let mut data_fit = mean_outer_product(weights);
        let mut complexity = precision;
        let trace = |matrix: &LowerTriangle| matrix.iter().enumerate().map(|(index, row)| row[index]).sum::<f64>();
        let of_nugget = LikelihoodGradient {
            data_fit: self.nugget * trace(&data_fit),
            complexity: self.nugget * trace(&complexity),
        };
        let of_whole = LikelihoodGradient {
            data_fit: self.prepare_trace(prior, &mut data_fit),
            complexity: self.prepare_trace(prior, &mut complexity),
        };
        let gradient = |component: &KernelComponent| self.gradient(component, inputs, &data_fit, &complexity);
        let gradients: Vec<LikelihoodGradient> = self.components.par_iter().map(gradient).collect();
        // A product of n components is in n of their gradients, and has n - 1 powers of `interaction`.
        let of_interaction = LikelihoodGradient {
            data_fit: gradients.iter().map(|gradient| gradient.data_fit).sum::<f64>() - of_whole.data_fit,
            complexity: gradients.iter().map(|gradient| gradient.complexity).sum::<f64>() - of_whole.complexity,
        };

        let prior_variances: Vec<f64> = self.hyperprior_variances();
        for ((component, gradient), prior_variance) in self.components.iter_mut().zip(gradients).zip(prior_variances) {
            component.degrees_of_freedom = gradient.complexity;
            component.variance =
                gradient.updated(component.variance, prior_variance).max(least_variance).min(MOST_VARIANCE);
        }
        let total: f64 = self.components.iter().map(|component| component.variance).sum();
        let largest = self.components.iter().map(|component| component.variance).fold(0.0, f64::max);
        // No component may turn the sign of the others.
        let most = (MOST_INTERACTION / total).min(0.9 / largest);
        self.interaction = of_interaction.updated(self.interaction, PRIOR_INTERACTION / total).min(most);
        self.nugget = of_nugget.updated(self.nugget, self.nugget).max(8.0 * least_variance).min(MOST_VARIANCE);
    }

    /// Scales a symmetric matrix for [`Kernel::gradient`], and gives the trace of its product with `prior`.
    fn prepare_trace(&self, prior: &LowerTriangle, matrix: &mut LowerTriangle) -> f64 {
        let mut sum = 0.0;
        for (index, (row, prior)) in matrix.iter_mut().zip(prior).enumerate() {
            row[..index].iter_mut().for_each(|entry| *entry *= 2.0);
            sum += dot(row, prior);
            row.iter_mut().zip(prior).for_each(|(entry, prior)| *entry *= 1.0 + self.interaction * prior);
        }
        sum
    }

    fn gradient(
        &self,
        component: &KernelComponent,
        inputs: &InputColumns,
        data_fit: &LowerTriangle,
        complexity: &LowerTriangle,
    ) -> LikelihoodGradient {
        let column = &inputs.0[component.coordinate];
        let mut parts = vec![0.0; column.len()];
        let mut gradient = LikelihoodGradient::default();
        vectorised(
            #[inline(always)]
            || {
                for (index, &own) in column.iter().enumerate() {
                    let parts = &mut parts[..=index];
                    component.base.correlations(own, column, parts);
                    for part in parts.iter_mut() {
                        *part = component.variance * *part / (1.0 + self.interaction * component.variance * *part);
                    }
                    gradient.data_fit += dot(parts, &data_fit[index]);
                    gradient.complexity += dot(parts, &complexity[index]);
                }
            },
        );
        gradient
    }

    /// For each component, the geometric mean of the variances of those that share its hyperprior.
    fn hyperprior_variances(&self) -> Vec<f64> {
        let logs: Vec<f64> = self.components.iter().map(|component| libm::log(component.variance)).collect();
        let prior_variance = |own: &KernelComponent| {
            let peers =
                || self.components.iter().zip(&logs).filter(|(other, _)| other.base.shares_hyperprior_with(own.base));
            libm::exp(peers().map(|(_, log)| log).sum::<f64>() / peers().count() as f64)
        };
        self.components.iter().map(prior_variance).collect()
    }
}

/// The mean of v vᵀ over the vectors.
fn mean_outer_product(vectors: &[Vec<f64>]) -> LowerTriangle {
    let mut mean: LowerTriangle = (1..=vectors[0].len()).map(|length| vec![0.0; length]).collect();
    for vector in vectors {
        for (row, own) in mean.iter_mut().zip(vector) {
            let share = own / vectors.len() as f64;
            row.iter_mut().zip(vector).for_each(|(entry, other)| *entry += share * other);
        }
    }
    mean
}
