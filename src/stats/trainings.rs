//! Intervals that cover the spread between players that were trained apart.
//!
//! Each training is one draw of how a player may turn out, as each study is in a random-effects meta-analysis. The
//! interval is Student's over the trainings (Hartung and Knapp's), and never narrower than the dice alone make it.

use super::intervals::gamma_quantile;
use super::{Confidence, Estimate};

/// The normal quantile beyond which a spread is taken to be more than the dice would give: 5%, on one side.
const SIGNIFICANT: f64 = 1.645;

/// Another seed's players stray as far as these do. Counting both makes it a prediction interval for that seed's figure.
const WITH_ANOTHER_SEED: f64 = 2.0;

impl Estimate {
    /// This estimate from all the games, widened by how the same figure differs among `trainings`. Their own intervals
    /// are single 95% ones.
    ///
    /// The spread is always taken at 95%, whatever the family: the same few players are behind all of its intervals.
    pub fn across_trainings(self, trainings: &[Self], confidence: Confidence) -> Self {
        let Some(spread) = Spread::of(trainings) else { return self };
        let margin = confidence.margin_of_trainings(
            trainings.len(),
            WITH_ANOTHER_SEED * spread.between_trainings(),
            spread.variance - spread.between_trainings(),
        );
        Self { low: self.low.min(self.value - margin), high: self.high.max(self.value + margin), ..self }
    }

    /// Whether they differ by more than the dice would make them.
    pub fn disagree(trainings: &[Self]) -> bool {
        Spread::of(trainings).is_some_and(|spread| spread.between_trainings() > 0.0)
    }

    /// With its interval cut to the values that the figure can have.
    pub fn clamped(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }
}

struct Spread {
    /// Of the trainings' figures.
    variance: f64,
    /// What the dice alone would give.
    by_chance: f64,
    degrees: f64,
}

impl Spread {
    fn of(trainings: &[Estimate]) -> Option<Self> {
        let count = trainings.len() as f64;
        let mean = |of: &dyn Fn(&Estimate) -> f64| trainings.iter().map(of).sum::<f64>() / count;
        let centre = mean(&|own| own.value);
        let square = |number: f64| number * number;
        (trainings.len() > 1).then(|| Self {
            variance: mean(&|own| square(own.value - centre)) * count / (count - 1.0),
            by_chance: mean(&|own| square((own.high - own.low) / (2.0 * Confidence::SINGLE.z()))),
            degrees: count - 1.0,
        })
    }

    /// The part of the variance that more games would leave. It is 0 unless Cochran's Q test shows some.
    fn between_trainings(&self) -> f64 {
        let most_by_chance = self.by_chance * gamma_quantile(self.degrees / 2.0, SIGNIFICANT) / (self.degrees / 2.0);
        if self.variance > most_by_chance { self.variance - self.by_chance } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pooled(values: [f64; 3], error: f64, confidence: Confidence) -> Estimate {
        let trainings = values.map(|value| Estimate::with_error(value, error, Confidence::SINGLE));
        let mean = values.iter().sum::<f64>() / 3.0;
        Estimate::with_error(mean, error / 3f64.sqrt(), confidence).across_trainings(&trainings, confidence)
    }

    #[test]
    fn three_trainings_get_students_interval_and_never_less_than_the_dice() {
        // The tables give 4.303 for two degrees of freedom, and the deviation is 0.1.
        let apart = pooled([0.4, 0.5, 0.6], 0.001, Confidence::SINGLE);
        assert!((apart.high - 0.5 - 4.303 * 0.1 * (2.0f64 / 3.0).sqrt()).abs() < 1e-4, "{apart:?}");
        let alike = pooled([0.5; 3], 0.01, Confidence::SINGLE);
        assert!((alike.high - 0.5 - 1.96 * 0.01 / 3f64.sqrt()).abs() < 1e-5, "{alike:?}");
    }

    #[test]
    fn more_games_narrow_only_the_dice_and_more_trainings_narrow_both() {
        let margin = |values, confidence| pooled(values, 0.01, confidence).high - 0.5;
        let endless = Confidence::SINGLE.with_games_times(1e12);
        assert!(margin([0.49, 0.5, 0.51], endless) < 1e-6);
        assert!(margin([0.4, 0.5, 0.6], endless) > 0.24);
        // 2.306 for eight degrees of freedom.
        let nine = margin([0.4, 0.5, 0.6], Confidence::SINGLE.with_trainings_times(3));
        assert!((nine - 2.306 * ((2.0 * 0.0099 + 0.0001f64) / 9.0).sqrt()).abs() < 1e-4, "{nine}");
    }
}
