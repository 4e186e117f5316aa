//! How alike the model expects two variants' figures to be.
//!
//! Each setting has a few factors, such as a trend and a bend, with a variance each. They add up, and so do their
//! products, each order of product weaker than the last by `interaction`. The variances are learned, so a setting
//! that does nothing fades out. It is the ANOVA kernel of Stitson and others (1999), fitted by MacKay's updates (1992).

use rayon::prelude::*;

use super::algebra::{Triangle, dot};
use lab_engine::vectorised;
use lab_experiment::{CoordinateScale, Dimension};

/// How far a bend and a ripple reach, on a scale from -1 to 1.
const BEND: f64 = 1.7;
const RIPPLE: f64 = 0.45;
/// A setting with fewer values than this has no room for a ripple.
const FEWEST_FOR_RIPPLES: u64 = 7;
/// The pull of a variance towards those of its kind, as a number of observations.
const PULL: f64 = 0.25;
/// The most that one update multiplies or divides a variance by.
const LONGEST_STEP: f64 = 4.0;
/// `interaction` times the sum of the variances: what is usual, and the most.
const USUAL_INTERACTION: f64 = 0.3;
const MOST_INTERACTION: f64 = 4.0;
/// The freedom of a trend that is about two and a half standard errors from none.
const CLEAR: f64 = 0.85;
/// In units of the figure's own variance.
const MOST_VARIANCE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Trend,
    /// Wendland's function, which needs no exponential.
    Bump {
        reach: f64,
    },
    /// Unordered values are alike only when they are the same.
    Same {
        values: u64,
    },
}

impl Shape {
    /// From -1 to 1, between `own` and each of `others`.
    #[inline(always)]
    fn likeness(self, own: f64, others: &[f64], likeness: &mut [f64]) {
        let pairs = likeness.iter_mut().zip(others);
        match self {
            Self::Trend => pairs.for_each(|(alike, other)| *alike = own * other),
            Self::Bump { reach } => pairs.for_each(|(alike, other)| {
                let near = 1.0 - (own - other).abs() * (1.0 / reach);
                *alike = if near > 0.0 { near * near * near * (4.0 - 3.0 * near) } else { 0.0 };
            }),
            Self::Same { values } => {
                let unlike = -1.0 / (values - 1) as f64;
                pairs.for_each(|(alike, &other)| *alike = if own == other { 1.0 } else { unlike });
            }
        }
    }

    fn is_of_a_kind_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Same { .. }, Self::Same { .. }))
    }
}

#[derive(Clone)]
struct Factor {
    coordinate: usize,
    shape: Shape,
    variance: f64,
    /// How many numbers about it the games have pinned down.
    freedom: f64,
}

#[derive(Clone)]
pub(super) struct Kernel {
    factors: Vec<Factor>,
    interaction: f64,
    /// The variance of what is a variant's own, and tells nothing of its neighbours.
    pub roughness: f64,
}

/// Many places, a column for each coordinate.
pub(super) struct Places(Vec<Vec<f64>>);

impl Places {
    pub fn of(places: &[&[f64]]) -> Self {
        let coordinates = places.first().map_or(0, |place| place.len());
        Self((0..coordinates).map(|coordinate| places.iter().map(|place| place[coordinate]).collect()).collect())
    }
}

/// What the games say of one variance: it should grow if it explains more than it costs.
#[derive(Clone, Copy, Default)]
struct Balance {
    explained: f64,
    cost: f64,
}

impl Balance {
    fn updated(self, variance: f64, usual: f64) -> f64 {
        let ratio = (self.explained.max(0.0) + PULL * usual / variance) / (self.cost.max(0.0) + PULL);
        variance * ratio.clamp(1.0 / LONGEST_STEP, LONGEST_STEP)
    }
}

/// A fit of the kernel as it stands, to some figures at the same places.
pub(super) struct Fit<'a> {
    pub places: &'a Places,
    /// The kernel's own part of the covariance.
    pub prior: &'a Triangle,
    /// The inverse of the whole covariance.
    pub precision: Triangle,
    /// For each figure, that inverse times its values.
    pub weights: &'a [Vec<f64>],
    /// The least variance that all the games together could detect. None falls below it, or it could never recover.
    pub faintest: f64,
}

impl Kernel {
    /// For figures whose variance is about 1.
    pub fn new(dimensions: &[Dimension]) -> Self {
        let mut factors = Vec::new();
        let coordinates: Vec<_> = dimensions.iter().flat_map(|dimension| &dimension.coordinates).collect();
        for (coordinate, described) in coordinates.iter().enumerate() {
            let mut add = |shape, share: f64| {
                factors.push(Factor { coordinate, shape, variance: share / coordinates.len() as f64, freedom: 0.0 });
            };
            match described.scale {
                CoordinateScale::Unordered(values) => add(Shape::Same { values: values.max(2) }, 1.0),
                CoordinateScale::Ordered(values) => {
                    add(Shape::Trend, 1.0);
                    if values > 2 {
                        add(Shape::Bump { reach: BEND }, 0.3);
                    }
                    if values >= FEWEST_FOR_RIPPLES {
                        add(Shape::Bump { reach: RIPPLE }, 0.03);
                    }
                }
            }
        }
        Self { factors, interaction: USUAL_INTERACTION, roughness: 0.02 }
    }

    /// The covariance of `place` with each of the first `count` of `others`, without the roughness.
    pub fn row(&self, place: &[f64], others: &Places, count: usize) -> Vec<f64> {
        let mut row = vec![0.0; count];
        let mut likeness = vec![0.0; count];
        vectorised(
            #[inline(always)]
            || {
                for &Factor { coordinate, shape, variance, .. } in &self.factors {
                    shape.likeness(place[coordinate], &others.0[coordinate], &mut likeness);
                    for (sum, alike) in row.iter_mut().zip(&likeness) {
                        *sum += variance * alike * (1.0 + self.interaction * *sum);
                    }
                }
            },
        );
        row
    }

    pub fn among(&self, places: &[&[f64]], by_column: &Places) -> Triangle {
        places.par_iter().enumerate().map(|(index, place)| self.row(place, by_column, index + 1)).collect()
    }

    /// How much each coordinate moves the figures, as a variance.
    pub fn add_relevance(&self, relevance: &mut [f64]) {
        self.factors.iter().for_each(|factor| relevance[factor.coordinate] += factor.variance);
    }

    /// Marks the coordinates whose effect stands out from luck.
    pub fn mark_clear(&self, is_clear: &mut [bool]) {
        for own in self.factors.chunk_by(|a, b| a.coordinate == b.coordinate) {
            is_clear[own[0].coordinate] |= own.iter().any(|factor| factor.freedom > CLEAR);
        }
    }

    /// One step towards the variances under which the games are likeliest.
    pub fn learn(&mut self, fit: Fit<'_>) {
        let Fit { places, prior, precision, weights, faintest } = fit;
        let mut explained = outer_mean(weights);
        let mut cost = precision;
        let trace = |matrix: &Triangle| matrix.iter().enumerate().map(|(index, row)| row[index]).sum::<f64>();
        let of_roughness =
            Balance { explained: self.roughness * trace(&explained), cost: self.roughness * trace(&cost) };
        let of_whole = Balance { explained: self.fold_in(prior, &mut explained), cost: self.fold_in(prior, &mut cost) };
        let balance = |factor: &Factor| self.balance(factor, places, &explained, &cost);
        let balances: Vec<Balance> = self.factors.par_iter().map(balance).collect();
        // A product of n factors is in n of their balances, and has n - 1 powers of `interaction`.
        let of_interaction = Balance {
            explained: balances.iter().map(|balance| balance.explained).sum::<f64>() - of_whole.explained,
            cost: balances.iter().map(|balance| balance.cost).sum::<f64>() - of_whole.cost,
        };

        let usual: Vec<f64> = self.usual_variances();
        for ((factor, balance), usual) in self.factors.iter_mut().zip(balances).zip(usual) {
            factor.freedom = balance.cost;
            factor.variance = balance.updated(factor.variance, usual).max(faintest).min(MOST_VARIANCE);
        }
        let total: f64 = self.factors.iter().map(|factor| factor.variance).sum();
        let largest = self.factors.iter().map(|factor| factor.variance).fold(0.0, f64::max);
        // No factor may turn the sign of the others.
        let most = (MOST_INTERACTION / total).min(0.9 / largest);
        self.interaction = of_interaction.updated(self.interaction, USUAL_INTERACTION / total).min(most);
        self.roughness = of_roughness.updated(self.roughness, self.roughness).max(8.0 * faintest).min(MOST_VARIANCE);
    }

    /// Readies the half of a symmetric matrix for [`Kernel::balance`], and gives its sum of products with `prior`.
    fn fold_in(&self, prior: &Triangle, matrix: &mut Triangle) -> f64 {
        let mut sum = 0.0;
        for (index, (row, prior)) in matrix.iter_mut().zip(prior).enumerate() {
            row[..index].iter_mut().for_each(|entry| *entry *= 2.0);
            sum += dot(row, prior);
            row.iter_mut().zip(prior).for_each(|(entry, prior)| *entry *= 1.0 + self.interaction * prior);
        }
        sum
    }

    fn balance(&self, factor: &Factor, places: &Places, explained: &Triangle, cost: &Triangle) -> Balance {
        let column = &places.0[factor.coordinate];
        let mut parts = vec![0.0; column.len()];
        let mut balance = Balance::default();
        vectorised(
            #[inline(always)]
            || {
                for (index, &own) in column.iter().enumerate() {
                    let parts = &mut parts[..=index];
                    factor.shape.likeness(own, column, parts);
                    for part in parts.iter_mut() {
                        *part = factor.variance * *part / (1.0 + self.interaction * factor.variance * *part);
                    }
                    balance.explained += dot(parts, &explained[index]);
                    balance.cost += dot(parts, &cost[index]);
                }
            },
        );
        balance
    }

    /// For each factor, the geometric mean of the variances of its kind.
    fn usual_variances(&self) -> Vec<f64> {
        let logs: Vec<f64> = self.factors.iter().map(|factor| libm::log(factor.variance)).collect();
        let usual = |own: &Factor| {
            let kin = || self.factors.iter().zip(&logs).filter(|(other, _)| other.shape.is_of_a_kind_with(own.shape));
            libm::exp(kin().map(|(_, log)| log).sum::<f64>() / kin().count() as f64)
        };
        self.factors.iter().map(usual).collect()
    }
}

/// The mean of v vᵀ over the vectors.
fn outer_mean(vectors: &[Vec<f64>]) -> Triangle {
    let mut mean: Triangle = (1..=vectors[0].len()).map(|length| vec![0.0; length]).collect();
    for vector in vectors {
        for (row, own) in mean.iter_mut().zip(vector) {
            let share = own / vectors.len() as f64;
            row.iter_mut().zip(vector).for_each(|(entry, other)| *entry += share * other);
        }
    }
    mean
}
