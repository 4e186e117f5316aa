//! How a number becomes inputs: its standardised value, and a two-hot encoding over evenly spaced knots.

use serde::{Deserialize, Serialize};

use super::rows::WeightedRow;

/// Whole numbers get a knot each if this many will do.
const MOST_EXACT: f32 = 40.0;
/// Otherwise there are this many knots, and a number is shared between the two nearest.
const KNOTS: f32 = 16.0;
/// Room beyond the values that were seen, as a share of their range, since better players reach further.
const HEADROOM: f32 = 0.25;
/// The least such room for whole numbers.
const LEAST_HEADROOM: f32 = 4.0;
const MOST_DEVIATIONS: f32 = 5.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NumericEncoding {
    centre: f32,
    deviation: f32,
    first_knot: f32,
    spacing: f32,
    knots: u32,
    /// The size of the table, if the number may be a seat. It is then also read as so many seats on from the decider's.
    seats: u32,
    /// Whether 0 is read as nothing at all, which is quicker where it is common.
    #[serde(default)]
    omits_zero: bool,
}

impl NumericEncoding {
    /// `values` must not be empty.
    pub fn of(mut values: Vec<f32>, players: usize) -> Self {
        values.sort_unstable_by(f32::total_cmp);
        let outliers = values.len() / 200;
        let usual = &values[outliers..values.len() - outliers];
        let low = usual[0];
        let high = usual[usual.len() - 1];
        let count = usual.len() as f64;
        let centre = usual.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
        let variance =
            usual.iter().map(|&value| (f64::from(value) - centre) * (f64::from(value) - centre)).sum::<f64>() / count;

        let are_whole = values.iter().all(|value| value.fract() == 0.0);
        let room = HEADROOM * (high - low);
        let room = if are_whole { room.ceil().max(LEAST_HEADROOM) } else { room.max(1e-6) };
        let first_knot = if low >= 0.0 { (low - room).max(0.0) } else { low - room };
        let span = high + room - first_knot;
        let spacing = if are_whole && span < MOST_EXACT { 1.0 } else { span / (KNOTS - 1.0) };
        let may_be_seat = are_whole && players > 1 && values[0] >= 0.0 && values[values.len() - 1] == players as f32;
        let zeros = values.iter().filter(|&&value| value == 0.0).count();
        let encoding = Self {
            omits_zero: 3 * zeros > values.len(),
            centre: centre as f32,
            deviation: (variance.sqrt() as f32).max(spacing),
            first_knot,
            spacing,
            knots: (span / spacing).round().clamp(0.0, MOST_EXACT) as u32 + 1,
            seats: if may_be_seat { players as u32 } else { 0 },
        };
        if encoding.omits_zero { Self { seats: encoding.seats, ..encoding.uncentred() } } else { encoding }
    }

    /// For a count, which is absent when it is 0.
    pub fn uncentred(self) -> Self {
        Self { deviation: self.deviation.max(self.centre), centre: 0.0, seats: 0, ..self }
    }

    pub fn rows(&self) -> u32 {
        1u32.saturating_add(self.knots).saturating_add(self.seats)
    }

    pub fn deviation(&self) -> f32 {
        self.deviation
    }

    pub fn is_sound(&self) -> bool {
        self.knots > 0 && self.spacing > 0.0 && self.deviation > 0.0
    }

    #[inline(always)]
    pub fn standardised(&self, value: f32) -> f32 {
        ((value - self.centre) / self.deviation).clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS)
    }

    /// `seat` is the decider's, from 0.
    #[inline(always)]
    pub fn encode(&self, value: f32, first_row: u32, seat: u32, weight: f32, rows: &mut Vec<WeightedRow>) {
        if !value.is_finite() || self.omits_zero && value == 0.0 {
            return;
        }
        rows.push(WeightedRow { row: first_row, value: weight * self.standardised(value) });
        let place = ((value - self.first_knot) / self.spacing).clamp(0.0, (self.knots - 1) as f32);
        let knot = place as u32;
        let beyond = place - knot as f32;
        rows.push(WeightedRow { row: first_row + 1 + knot, value: weight * (1.0 - beyond) });
        if beyond > 0.0 {
            rows.push(WeightedRow { row: first_row + 2 + knot, value: weight * beyond });
        }
        if self.seats > 0 && value >= 1.0 && value <= self.seats as f32 {
            let steps = (value as u32 - 1 + self.seats - seat % self.seats) % self.seats;
            rows.push(WeightedRow { row: first_row + 1 + self.knots + steps, value: weight });
        }
    }
}
