//! Each figure of the real games beside the simulation's, and whether they disagree.

use lab_results::{Frame, FrameBuilder, Results, schema};
use lab_stats::{Confidence, Estimate, RateSensitivity};
use lab_study::Measure;
use lab_text::language::Language;

use super::figures::{PairedValue, paired_values};
use super::games::Playtests;
use super::quantity::Quantity;
use super::simulation::Simulation;

/// A tally keeps a metric to about this part of a unit, so a smaller difference is none.
const ROUNDING: f64 = 1e-6;

/// All the intervals of one comparison hold at once.
pub struct FigureComparison {
    pub quantity: Quantity,
    /// The real games that have this figure.
    pub games: u64,
    pub real: Estimate,
    /// For the same mix of player counts and seats.
    pub simulated: Estimate,
    /// Real minus simulated.
    pub difference: Estimate,
    /// The least true difference that this many games would show four times in five.
    pub could_miss: f64,
    sensitivity: Option<RateSensitivity>,
}

pub fn compare(playtests: &Playtests, simulation: &Simulation<'_>) -> Vec<FigureComparison> {
    let mut figures = paired_values(playtests, simulation);
    figures.retain(|quantity, pairs| !quantity.is_rate() || quantity.is_of_a_side() || !tells_nothing(pairs));
    let confidence = Confidence::SINGLE.across(figures.len());
    let compared = figures.into_iter().filter_map(|(quantity, pairs)| {
        if quantity.is_rate() {
            of_rate(quantity, &pairs, confidence)
        } else {
            Some(of_mean(quantity, &pairs, confidence))
        }
    });
    compared.collect()
}

/// Such as ties in a game that has none.
fn tells_nothing(pairs: &[PairedValue]) -> bool {
    let is_always = |value: f64| pairs.iter().all(|pair| pair.value == value && pair.expected.estimate.value == value);
    is_always(0.0) || is_always(1.0)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// The errors of its parts are taken to go the same way, which is the most that they can add up to.
fn expected(pairs: &[PairedValue], confidence: Confidence) -> Estimate {
    let mean_of = |part: fn(Estimate) -> f64| mean(pairs.iter().map(|pair| part(pair.expected.estimate)));
    Estimate { value: mean_of(|e| e.value), low: mean_of(|e| e.low), high: mean_of(|e| e.high) }.at(confidence)
}

/// Treating unlike chances as one only overstates the spread (Hoeffding, 1956).
fn of_rate(quantity: Quantity, pairs: &[PairedValue], confidence: Confidence) -> Option<FigureComparison> {
    let games = || pairs.chunk_by(|a, b| a.game == b.game);
    // Kish's effective number, as if the values of one game always went the same way.
    let independent = (pairs.len() as f64).powi(2) / games().map(|game| (game.len() as f64).powi(2)).sum::<f64>();
    let rate = mean(pairs.iter().map(|pair| pair.value));
    let real = Estimate { value: rate, ..lab_stats::exact_rate(rate * independent, independent, confidence)? };
    let wide = expected(pairs, confidence);
    let simulated = Estimate { low: wide.low.max(0.0), high: wide.high.min(1.0), ..wide };
    let sensitivity = RateSensitivity { simulated, trials: independent, confidence };
    Some(FigureComparison {
        quantity,
        games: games().count() as u64,
        real,
        simulated,
        difference: real.minus(simulated),
        could_miss: sensitivity.least_shown(),
        sensitivity: Some(sensitivity),
    })
}

/// The spread is the larger of the real games' and the simulation's. With a long tail, the first is too small
/// in a sample that lacks the tail, and the second in one that has it.
fn of_mean(quantity: Quantity, pairs: &[PairedValue], confidence: Confidence) -> FigureComparison {
    let games = pairs.len() as f64;
    let excess = |pair: &PairedValue| pair.value - pair.expected.estimate.value;
    let mean_excess = mean(pairs.iter().map(excess));
    let squares: f64 = pairs.iter().map(|pair| (excess(pair) - mean_excess).powi(2)).sum();
    let simulated_variance =
        mean(pairs.iter().map(|pair| lab_stats::deviation_behind(pair.expected.estimate, pair.expected.games).powi(2)));
    let deviation = (squares / (games - 1.0).max(1.0)).max(simulated_variance).sqrt();

    let value = mean(pairs.iter().map(|pair| pair.value));
    let mut real = lab_stats::mean_with_spread(value, deviation, pairs.len() as u64, confidence);
    let simulated = expected(pairs, confidence);
    let could_miss = lab_stats::least_shown_of_mean(real, simulated, deviation / games.sqrt());
    if quantity == Quantity::Rounds {
        real.low = real.low.max(0.0);
    }
    let difference = real.minus(simulated);
    FigureComparison { quantity, games: pairs.len() as u64, real, simulated, difference, could_miss, sensitivity: None }
}

impl FigureComparison {
    pub fn disagrees(&self) -> bool {
        self.difference.low > ROUNDING || self.difference.high < -ROUNDING
    }

    /// For a rate, about how many real games would show this difference four times in five. `None` if the
    /// simulation has too few games of its own.
    pub fn games_to_show(&self, difference: f64) -> Option<u64> {
        Some((self.sensitivity?.times_needed(difference)? * self.games as f64).ceil() as u64)
    }

    /// As the summary or the design table calls it.
    fn column(&self, results: &Results) -> String {
        let in_summary = self.quantity.figure().and_then(|name| results.manifest.column_of(&name));
        match self.quantity {
            Quantity::SeatScore(seat) => format!("seat{}_score", seat.number()),
            Quantity::WinnerScore => Measure::WinnerScore.name().to_owned(),
            Quantity::Margin => Measure::Margin.name().to_owned(),
            // The first release had no such column for a solo game.
            Quantity::Rate(_) | Quantity::Rounds => in_summary.unwrap_or(schema::WIN_RATE).to_string(),
        }
    }
}

pub(crate) fn table(figures: &[FigureComparison], results: &Results) -> Frame {
    let mut columns = FrameBuilder::new(figures);
    columns.add(schema::FIGURE, |figure| figure.column(results));
    Language::stored(|| columns.add(schema::LABEL, |figure| figure.quantity.words()));
    columns.add(schema::GAMES, |figure| figure.games);
    columns.add(schema::REAL, |figure| Some(figure.real));
    columns.add(schema::SIMULATED, |figure| Some(figure.simulated));
    columns.add(schema::DIFFERENCE, |figure| Some(figure.difference));
    columns.add(schema::DISAGREES, |figure| figure.disagrees());
    columns.add(schema::COULD_MISS, |figure| Some(figure.could_miss));
    columns.finish()
}
