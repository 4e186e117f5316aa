//! Estimates with their intervals. Everything here is a pure function.

mod confidence;
mod intervals;
#[cfg(test)]
mod tests;

pub(crate) use confidence::Confidence;
pub(crate) use intervals::{Moments, contrast, gap, mean, median, rate, rate_of_ratio};

/// A best guess, and the range that the truth is likely to be in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exactly(value: f64) -> Self {
        Self::around(value, 0.0)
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

    pub fn verdict(self, tolerance: f64) -> Verdict {
        if self.high <= tolerance {
            Verdict::Fair
        } else if self.low > tolerance {
            Verdict::Unfair
        } else {
            Verdict::Undecided
        }
    }
}

impl std::ops::Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, low: -self.high, high: -self.low }
    }
}

/// Where a gap's whole interval lies against the tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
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
