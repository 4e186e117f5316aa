//! A few real games against what a simulation expects of them.

use statrs::function::beta::checked_beta_reg;

use super::{Confidence, Estimate, rate};

/// Standard errors by which a difference must pass the bar to be seen four times in five.
const LIKELY: f64 = 0.841_62;
/// With this many hits and misses, Wilson's interval is as good as the exact one.
const MANY: f64 = 1000.0;
/// No estimate of the games needed goes beyond this many times those played.
const MOST_TIMES: f64 = 1e7;

/// The least value up to `most` that `is_enough`, to one part in 2³⁶. It is `most` if none is.
fn least(most: f64, is_enough: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0f64;
    let mut high = most;
    for _ in 0..36 {
        let middle = low.midpoint(high);
        if is_enough(middle) { high = middle } else { low = middle }
    }
    high
}

/// Clopper and Pearson's interval, which holds for any number of trials. Hits may be fractions.
pub fn exact_rate(hits: f64, trials: f64, confidence: Confidence) -> Option<Estimate> {
    let rough = rate(hits, trials, confidence)?;
    let hits = rough.value * trials;
    let misses = trials - hits;
    if hits.min(misses) > MANY {
        return Some(rough);
    }
    let lower_bound = |hits: f64, misses: f64| {
        let is_believable = |p| checked_beta_reg(hits, misses + 1.0, p).is_ok_and(|tail| tail >= confidence.tail());
        if hits > 0.0 { least(1.0, is_believable) } else { 0.0 }
    };
    let low = lower_bound(hits, misses).min(rough.value);
    let high = (1.0 - lower_bound(misses, hits)).max(rough.value);
    Some(Estimate { low, high, ..rough })
}

/// Student's interval for a mean of games whose spread is about `deviation`.
pub fn mean_with_spread(mean: f64, deviation: f64, games: u64, confidence: Confidence) -> Estimate {
    Estimate::around(mean, confidence.t(games.saturating_sub(1)) * deviation / (games as f64).sqrt())
}

/// The standard deviation of the games behind a mean and its single 95% interval.
pub fn deviation_behind(mean: Estimate, games: f64) -> f64 {
    (mean.high - mean.value) / Confidence::SINGLE.t((games as u64).saturating_sub(1)) * games.sqrt()
}

/// How large a difference from a simulated rate real trials would show four times in five, by the normal
/// approximation with a continuity correction.
#[derive(Clone, Copy, Debug)]
pub struct RateSensitivity {
    /// With its interval at `confidence`.
    pub simulated: Estimate,
    pub trials: f64,
    pub confidence: Confidence,
}

impl RateSensitivity {
    /// The simulated rate's distance from the nearer of 0 and 1. A change away from there is the harder to see.
    fn start(self) -> f64 {
        self.simulated.value.min(1.0 - self.simulated.value).max(0.0)
    }

    fn shows(self, difference: f64, trials: f64) -> bool {
        let error = |rate: f64| (rate * (1.0 - rate) / trials).max(0.0).sqrt();
        let by_chance = self.confidence.z() * error(self.start()) + 0.5 / trials;
        let Estimate { value, low, high } = self.simulated;
        let own = (high - value).max(value - low);
        difference >= (by_chance * by_chance + own * own).sqrt() + LIKELY * error(self.start() + difference)
    }

    /// A smaller difference could well be missed.
    pub fn least_shown(self) -> f64 {
        least(1.0 - self.start(), |difference| self.shows(difference, self.trials))
    }

    /// How many times as many trials would show this difference; `None` if the simulation is itself too rough.
    pub fn times_needed(self, difference: f64) -> Option<f64> {
        let is_enough = |times: f64| self.shows(difference, self.trials * times);
        is_enough(MOST_TIMES).then(|| least(MOST_TIMES, is_enough))
    }
}

/// The same for a mean, from the two intervals and the real games' standard error.
pub fn least_shown_of_mean(real: Estimate, simulated: Estimate, error: f64) -> f64 {
    let difference = real.minus(simulated);
    difference.high - difference.value + LIKELY * error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_interval_has_its_known_values() {
        let bounds = |hits, trials| exact_rate(hits, trials, Confidence::SINGLE).map(|rate| [rate.low, rate.high]);
        let of_none = 1.0 - 0.025f64.powf(0.1);
        for (found, known) in [
            (bounds(0.0, 10.0), [0.0, of_none]),
            (bounds(10.0, 10.0), [1.0 - of_none, 1.0]),
            (bounds(5.0, 20.0), [0.08657, 0.49105]),
            (bounds(3.0, 1e6), [0.6187e-6, 8.767e-6]),
        ] {
            let [low, high] = found.unwrap();
            assert!(
                (low - known[0]).abs() <= 1e-3 * known[0] && (high - known[1]).abs() <= 1e-3 * known[1],
                "{found:?}"
            );
        }
        assert_eq!(bounds(0.0, 0.0), None);
    }

    #[test]
    fn five_points_from_a_half_take_the_textbook_number_of_games_unless_the_simulation_is_too_rough() {
        let exact = RateSensitivity { simulated: Estimate::exactly(0.5), trials: 30.0, confidence: Confidence::SINGLE };
        // 783 by the usual formula, and 1 / 0.05 more for continuity.
        assert!((exact.times_needed(0.05).unwrap() * 30.0 - 803.0).abs() < 1.0);
        assert!((RateSensitivity { trials: 803.0, ..exact }.least_shown() - 0.05).abs() < 1e-4);
        assert_eq!(RateSensitivity { simulated: Estimate::around(0.5, 0.06), ..exact }.times_needed(0.05), None);
    }
}
