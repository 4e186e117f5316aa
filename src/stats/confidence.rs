use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The chance that any interval of a family misses.
const MISS: f64 = 0.05;
/// Above this many degrees of freedom, a series gives Student's t to four decimals.
const MANY_DEGREES: u64 = 200;

/// How wide intervals must be for a whole family of them to hold at once, 95% of the time.
#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    family: usize,
    /// The times that the games may be looked at, to decide whether to stop.
    looks: usize,
    narrowing: f64,
    /// The same for the part of an interval that comes from how trained players differ.
    narrowing_of_spread: f64,
    trainings_times: usize,
}

impl Confidence {
    pub const SINGLE: Self = Self { family: 1, looks: 1, narrowing: 1.0, narrowing_of_spread: 1.0, trainings_times: 1 };

    /// For `count` times as many intervals (Bonferroni).
    pub fn across(self, count: usize) -> Self {
        Self { family: self.family * count.max(1), ..self }
    }

    /// For intervals that hold at each of this many planned looks, and so wherever the games stop. These are repeated
    /// confidence intervals (Jennison and Turnbull, 1989), with an equal share of the error spent at each look.
    pub fn over_looks(self, looks: usize) -> Self {
        Self { looks: self.looks.max(looks), ..self }
    }

    /// As narrow as `times` as many games would make them.
    pub fn with_games_times(self, times: f64) -> Self {
        Self { narrowing: self.narrowing * times.sqrt(), ..self }
    }

    /// As narrow as `times` as many trainings would make them, each with as many games as now.
    pub fn with_trainings_times(self, times: usize) -> Self {
        Self { trainings_times: self.trainings_times * times, ..self.with_games_times(times as f64) }
    }

    /// With every variance divided by this, whatever it comes from.
    pub fn with_precision_times(self, times: f64) -> Self {
        Self { narrowing_of_spread: self.narrowing_of_spread * times.sqrt(), ..self.with_games_times(times) }
    }

    /// The half-width for the mean of `count` trainings, whose variance has a `real` part and one `by_chance`.
    pub(crate) fn margin_of_trainings(self, count: usize, real: f64, by_chance: f64) -> f64 {
        let count = count * self.trainings_times;
        let games_each = self.games_times() / self.trainings_times as f64;
        let variance = real / (self.narrowing_of_spread * self.narrowing_of_spread) + by_chance / games_each;
        Self::SINGLE.t(count as u64 - 1) * (variance / count as f64).sqrt()
    }

    /// How many times the real games it pretends to have.
    pub fn games_times(self) -> f64 {
        self.narrowing * self.narrowing
    }

    /// The chance that one interval lies wholly above the truth, and again below it.
    pub(crate) fn tail(self) -> f64 {
        MISS / (2.0 * (self.family * self.looks) as f64)
    }

    /// The half-width in standard errors.
    pub(crate) fn z(self) -> f64 {
        self.quantile(None) / self.narrowing
    }

    /// The same when the standard error is itself estimated, with these degrees of freedom.
    pub(crate) fn t(self, degrees: u64) -> f64 {
        if degrees <= MANY_DEGREES {
            return self.quantile(Some(degrees.max(1))) / self.narrowing;
        }
        let z = self.quantile(None);
        z * (1.0 + (z * z + 1.0) / (4.0 * degrees as f64)) / self.narrowing
    }

    fn quantile(self, degrees: Option<u64>) -> f64 {
        thread_local!(static KNOWN: RefCell<HashMap<(usize, Option<u64>), f64>> = RefCell::default());
        let compute = || {
            let p = 1.0 - self.tail();
            let student = degrees.and_then(|degrees| StudentsT::new(0.0, 1.0, degrees as f64).ok());
            let exact = student.map_or_else(|| Normal::standard().inverse_cdf(p), |student| student.inverse_cdf(p));
            // Rounded, because the last bits of a logarithm differ between platforms.
            (exact * 1e5).round() / 1e5
        };
        KNOWN.with_borrow_mut(|known| *known.entry((self.family * self.looks, degrees)).or_insert_with(compute))
    }
}
