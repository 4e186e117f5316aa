//! What each setting of a sweep is worth, with all of them fitted together: a main-effects regression.
//!
//! The truth that is estimated is the additive model that best fits every variant the sweep could have had.
//! On a whole grid, an effect is then the plain difference between the means with and without it.

mod least_squares;
#[cfg(test)]
mod tests;

use self::least_squares::{LeastSquaresFit, LinearModel, SandwichMeat, SparseEntry};
use super::{Confidence, Estimate};

/// The work grows with the cube of the terms, so a sweep with more gets no figures.
const MOST_TERMS: usize = 1000;
/// Two settings that always differ are one setting; from three on, they are a choice of some among many.
const FEWEST_RIVALS: usize = 3;
/// A race leaves the unlucky with their luck and averages out that of the rest. Halving biases a figure by up
/// to the normal density at 0, in standard errors of the first round; small effects are bent by a like share.
const RACE_BIAS: f64 = 0.4;

/// A setting that the sweep varies.
pub struct Factor {
    /// Each variant's level, counted from 0.
    pub level_of: Vec<u32>,
    pub levels: u32,
    pub contrast: Contrast,
}

/// Which effects a factor has.
#[derive(Clone, Copy, PartialEq)]
pub enum Contrast {
    /// One for each later level, against the first.
    EachLevel,
    /// One, for the levels from this one up against those below.
    From(u32),
}

/// One variant's figure, with its 95% interval.
#[derive(Clone, Copy)]
pub struct FittedVariant {
    pub estimate: Estimate,
    pub games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// With the other settings unchanged.
    Alone(Estimate),
    /// In place of an average rival, where a fixed number of them is always on, as with 10 cards of 15.
    Swapped(Estimate),
    /// The variants played cannot tell it from other settings, or are too few to judge it.
    Unknown,
}

impl Effect {
    pub fn estimate(self) -> Option<Estimate> {
        match self {
            Self::Alone(estimate) | Self::Swapped(estimate) => Some(estimate),
            Self::Unknown => None,
        }
    }
}

/// The effects of each factor in turn, on a figure that each variant may have.
pub fn main_effects(factors: &[Factor], observations: &[Option<FittedVariant>]) -> Vec<Effect> {
    let sweep = SweepModel::new(factors, observations);
    if sweep.terms() > MOST_TERMS || sweep.rows.is_empty() {
        return vec![Effect::Unknown; sweep.effects];
    }
    let fit = LeastSquaresFit::new(&sweep, sweep.rows.len());
    if !sweep.is_whole_grid && fit.residual_degrees() == 0 {
        return vec![Effect::Unknown; sweep.effects];
    }
    let estimator = EffectEstimator::new(&sweep, fit);
    (1..=sweep.effects).map(|index| estimator.effect(index)).collect()
}

/// The term at `index` minus the mean of its rivals, if it is one of several whose sum never varies.
fn swap(fit: &LeastSquaresFit, index: usize) -> Option<Vec<SparseEntry>> {
    for dependency in fit.dependencies() {
        let group: Vec<SparseEntry> = dependency.iter().copied().filter(|term| term.index != INTERCEPT).collect();
        let is_sum = group.iter().all(|term| (term.value - group[0].value).abs() < 1e-6);
        if is_sum && group.len() >= FEWEST_RIVALS && group.iter().any(|term| term.index == index) {
            let rival = -1.0 / (group.len() - 1) as f64;
            let weighted =
                |term: SparseEntry| SparseEntry { value: if term.index == index { 1.0 } else { rival }, ..term };
            return Some(group.into_iter().map(weighted).collect());
        }
    }
    None
}

const INTERCEPT: usize = 0;

struct DesignRow {
    variant: usize,
    value: f64,
    /// The variance of `value` from the luck of its games.
    sampling_variance: f64,
    games: u64,
}

/// A sweep as a linear model. Its terms are the intercept, the effects, and then a trend for each factor
/// that is cut in two, which keeps what happens within its halves from being credited to another factor.
struct SweepModel<'a> {
    factors: &'a [Factor],
    rows: Vec<DesignRow>,
    effects: usize,
    trends: usize,
    is_whole_grid: bool,
}

impl Factor {
    fn effects(&self) -> usize {
        match self.contrast {
            Contrast::EachLevel => self.levels.saturating_sub(1) as usize,
            Contrast::From(_) => 1,
        }
    }
}

impl<'a> SweepModel<'a> {
    fn new(factors: &'a [Factor], observations: &[Option<FittedVariant>]) -> Self {
        let z = Confidence::SINGLE.z();
        let mut rows = Vec::new();
        for (variant, observation) in observations.iter().enumerate() {
            let Some(FittedVariant { estimate, games }) = *observation else { continue };
            // The longer arm, because a rate from a few games has next to none on one side.
            let error = (estimate.high - estimate.value).max(estimate.value - estimate.low) / z;
            rows.push(DesignRow { variant, value: estimate.value, sampling_variance: error * error, games });
        }
        Self {
            factors,
            effects: factors.iter().map(Factor::effects).sum(),
            trends: factors.iter().filter(|factor| factor.contrast != Contrast::EachLevel).count(),
            is_whole_grid: is_whole_grid(factors, &rows),
            rows,
        }
    }

    /// The typical standard error of the variants that a race dropped first; 0 if all had the same games.
    fn first_round_error(&self) -> f64 {
        let fewest = self.rows.iter().map(|row| row.games).min();
        let dropped: Vec<f64> =
            self.rows.iter().filter(|row| Some(row.games) == fewest).map(|row| row.sampling_variance).collect();
        if dropped.len() == self.rows.len() { 0.0 } else { (dropped.iter().sum::<f64>() / dropped.len() as f64).sqrt() }
    }
}

/// Whether every combination of levels has a row.
fn is_whole_grid(factors: &[Factor], rows: &[DesignRow]) -> bool {
    let cells = factors.iter().try_fold(1usize, |cells, factor| cells.checked_mul(factor.levels as usize));
    let Some(cells) = cells.filter(|&cells| cells <= rows.len()) else { return false };
    let mut seen = vec![false; cells];
    for row in rows {
        let within = |cell, factor: &Factor| cell * factor.levels as usize + factor.level_of[row.variant] as usize;
        seen[factors.iter().fold(0, within)] = true;
    }
    seen.into_iter().all(|seen| seen)
}

impl LinearModel for SweepModel<'_> {
    fn terms(&self) -> usize {
        1 + self.effects + self.trends
    }

    fn value(&self, row: usize) -> f64 {
        self.rows[row].value
    }

    fn fill(&self, row: usize, terms: &mut Vec<SparseEntry>) {
        terms.push(SparseEntry { index: INTERCEPT, value: 1.0 });
        let mut first_effect = 1;
        let mut trend = 1 + self.effects;
        for factor in self.factors {
            let level = factor.level_of[self.rows[row].variant];
            match factor.contrast {
                Contrast::EachLevel if level == 0 => {}
                Contrast::EachLevel => terms.push(SparseEntry { index: first_effect + level as usize - 1, value: 1.0 }),
                Contrast::From(cut) => {
                    let half = if level < cut { 0..cut } else { cut..factor.levels };
                    let from_middle = f64::from(level) - f64::from(half.start + half.end - 1) / 2.0;
                    terms.push(SparseEntry { index: first_effect, value: f64::from(level >= cut) });
                    terms.push(SparseEntry { index: trend, value: from_middle / f64::from(factor.levels) });
                    trend += 1;
                }
            }
            first_effect += factor.effects();
        }
    }
}

/// A fit, and the ways in which it may be off.
struct EffectEstimator {
    fit: LeastSquaresFit,
    sampling_meat: SandwichMeat,
    /// Empty for a whole grid, whose interactions cancel.
    residual_meats: Vec<SandwichMeat>,
    first_round_error: f64,
}

impl EffectEstimator {
    fn new(sweep: &SweepModel<'_>, fit: LeastSquaresFit) -> Self {
        let sampling_meat = fit.meat(sweep, |row| sweep.rows[row].sampling_variance);
        let mut residual_meats = Vec::new();
        if !sweep.is_whole_grid {
            // Residuals hold both luck and interactions. Each row's own (HC2: MacKinnon and White, 1985) is right
            // when they vary in size; the pooled one when a level has too few rows to show its own.
            residual_meats.push(fit.meat(sweep, |_| fit.pooled_variance()));
            let own = fit.hc2_variances(sweep);
            residual_meats.push(fit.meat(sweep, |row| own[row]));
        }
        Self { fit, sampling_meat, residual_meats, first_round_error: sweep.first_round_error() }
    }

    fn effect(&self, index: usize) -> Effect {
        if let Some(alone) = self.estimate(&[SparseEntry { index, value: 1.0 }]) {
            return Effect::Alone(alone);
        }
        let swapped = swap(&self.fit, index).and_then(|contrast| self.estimate(&contrast));
        swapped.map_or(Effect::Unknown, Effect::Swapped)
    }

    fn estimate(&self, contrast: &[SparseEntry]) -> Option<Estimate> {
        let value = self.fit.value(contrast)?;
        let mut margin = Confidence::SINGLE.z() * self.fit.error(contrast, &self.sampling_meat);
        for meat in &self.residual_meats {
            let t = Confidence::SINGLE.t(self.fit.residual_degrees() as u64);
            margin = margin.max(t * self.fit.error(contrast, meat));
        }
        let race_bias = RACE_BIAS * self.first_round_error.min(value.abs());
        Some(Estimate::around(value, margin + race_bias))
    }
}
