//! Estimates with their intervals. Everything here is a pure function.

mod confidence;
mod effects;
mod intervals;
mod small_samples;
#[cfg(test)]
mod tests;
mod trainings;

pub use confidence::Confidence;
pub use effects::{Contrast, Effect, Factor, FittedVariant, main_effects};
pub use intervals::{
    Moments, SideWins, amount, gap, gap_of_rates, mean, mean_of, median, quantile, rate, rate_of_ratio,
};
pub use small_samples::{RateSensitivity, deviation_behind, exact_rate, least_shown_of_mean, mean_with_spread};

/// A best guess, and the range that the truth is likely to be in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exactly(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    /// From a standard error that many games stand behind.
    pub fn with_error(value: f64, error: f64, confidence: Confidence) -> Self {
        Self::around(value, confidence.z() * error)
    }

    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The estimate of the larger of two things.
    pub fn max(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// The estimate of how far this is from `target`, in units of `scale`.
    pub fn miss(self, target: f64, scale: f64) -> Self {
        let (below, above) = ((target - self.high) / scale, (self.low - target) / scale);
        let high = (target - self.low).max(self.high - target) / scale;
        Self { value: (self.value - target).abs() / scale, low: below.max(above).max(0.0), high }
    }

    /// The estimate of how far this is outside a range. Inside, it is below zero, by the room to the nearer end.
    pub fn beyond(self, low: f64, high: f64) -> Self {
        let outside = |value: f64| (low - value).max(value - high);
        let most_central = low.midpoint(high).clamp(self.low, self.high);
        Self { value: outside(self.value), low: outside(most_central), high: outside(self.low).max(outside(self.high)) }
    }

    /// The estimate of the plain mean of several things, from independent games (MOVER, as in [`Estimate::minus`]).
    pub fn mean(parts: &[Self]) -> Option<Self> {
        let total = parts.iter().copied().reduce(|total, part| total.minus(-part))?;
        Some(total.times(1.0 / parts.len() as f64))
    }

    /// The estimate of this minus `other`, from independent games (Zou and Donner's MOVER).
    pub fn minus(self, other: Self) -> Self {
        let (value, both) = (self.value - other.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        let (below, above) = (
            both(self.value - self.low, other.high - other.value),
            both(self.high - self.value, other.value - other.low),
        );
        Self { value, low: value - below, high: value + above }
    }

    /// A single 95% interval, widened to hold at another confidence.
    pub fn at(self, confidence: Confidence) -> Self {
        self.widened(Confidence::SINGLE, confidence)
    }

    /// An interval that holds at one confidence, widened to hold at another.
    pub fn widened(self, from: Confidence, to: Confidence) -> Self {
        let times = to.z() / from.z();
        Self {
            low: self.value - times * (self.value - self.low),
            high: self.value + times * (self.high - self.value),
            ..self
        }
    }

    /// The estimate of this times a share from 0 to 1 that was estimated apart from it.
    pub fn times_share(self, share: Self) -> Self {
        let value = self.value * share.value;
        let of_share = (share.high - share.value).max(share.value - share.low);
        // Each end of this meets the share's own doubt, which is all there is where the share is 0.
        let arm = |end: f64| ((share.value * (end - self.value)).powi(2) + (of_share * end).powi(2)).sqrt();
        Self { value, low: value - arm(self.low), high: value + arm(self.high) }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, low: self.low * factor, high: self.high * factor }
    }

    pub fn verdict(self, tolerance: f64) -> Verdict {
        if self.high <= tolerance {
            Verdict::Fair
        } else if self.low > tolerance {
            Verdict::Unfair
        } else {
            Verdict::Undecided
        }
    }

    /// The verdict on a gap in win rate, which leaves out the `unfinished` share of the games.
    pub fn verdict_despite(self, unfinished: f64, tolerance: f64) -> Verdict {
        // Those games are no fair sample of the rest: the side that is behind might have won them all.
        let least_gap = self.low * (1.0 - unfinished) - unfinished;
        if unfinished > MOST_UNFINISHED && least_gap <= tolerance {
            Verdict::Undecided
        } else {
            self.verdict(tolerance)
        }
    }
}

/// A variant with more than this share of capped or forfeited games is never fair, nor recommended.
pub const MOST_UNFINISHED: f64 = 0.01;

impl std::ops::Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, low: -self.high, high: -self.low }
    }
}

/// Where a gap's whole interval lies against the tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fair,
    Undecided,
    Unfair,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Undecided => "undecided",
            Self::Unfair => "unfair",
        }
    }
}
