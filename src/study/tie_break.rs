//! Finds a tie-break inside `score`, as in `points - cards / 1000`. It decides a tie at the end, but is no lead on the way.

use std::collections::BTreeSet;

use lab_engine::Scores;

/// The sizes that a whole point may have, the largest first. Tens are left out, since 10 for a bid and 1 for a trick are both real.
pub(crate) const POINTS: [f64; 5] = [10_000.0, 1000.0, 100.0, 1.0, 0.1];
/// Every score must lie within this share of a point of a whole number of them.
const NEAR: f64 = 0.3;
/// With fewer different scores, the large part is a prize for winning, and the small part is the real score.
const FEWEST_SCORES: usize = 4;

/// What the scores so far show of one size of point.
#[derive(Clone, Default)]
struct PointFit {
    is_ruled_out: bool,
    has_fractions: bool,
    wholes: BTreeSet<i64>,
}

/// By the place in [`POINTS`].
#[derive(Clone, Default)]
pub(crate) struct PointSizes([PointFit; POINTS.len()]);

impl PointSizes {
    pub fn of(history: &[Scores]) -> Self {
        Self(POINTS.map(|point| {
            let mut fit = PointFit::default();
            for points in history.iter().flat_map(|scores| &scores.0).map(|score| score / point) {
                let fraction = (points - points.round()).abs();
                fit.is_ruled_out |= fraction.is_nan() || fraction > NEAR;
                fit.has_fractions |= fraction > 0.0;
                fit.wholes.extend((fit.wholes.len() < FEWEST_SCORES).then_some(points.round() as i64));
            }
            fit
        }))
    }

    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.is_ruled_out |= other.is_ruled_out;
            own.has_fractions |= other.has_fractions;
            own.wholes.extend(other.wholes.iter().take(if own.wholes.len() < FEWEST_SCORES {
                FEWEST_SCORES
            } else {
                0
            }));
        }
    }

    /// The place in [`POINTS`] of a whole point, if the scores have a tie-break below it.
    pub fn whole_point(&self) -> Option<usize> {
        let largest = self.0.iter().position(|fit| !fit.is_ruled_out && fit.wholes.len() >= FEWEST_SCORES)?;
        self.0[largest].has_fractions.then_some(largest)
    }
}

pub(crate) fn in_whole_points(scores: &Scores, point: f64) -> Scores {
    Scores(scores.0.iter().map(|score| (score / point).round() * point + 0.0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole_point(scores: &[f64]) -> Option<f64> {
        let history: Vec<Scores> = scores.iter().map(|&score| Scores([score].into_iter().collect())).collect();
        PointSizes::of(&history).whole_point().map(|place| POINTS[place])
    }

    #[test]
    fn only_a_small_part_beside_whole_points_is_a_tie_break() {
        assert_eq!(whole_point(&[0.0, -0.001, 0.997, 2.99, 5.985, 14.98]), Some(1.0));
        assert_eq!(whole_point(&[3.0, 1007.0, 2012.0, 5004.0, 9020.0]), Some(1000.0));
        assert_eq!(whole_point(&[0.0, 1.0, 2.0, 5.0, 14.0, 35.0]), None);
        assert_eq!(whole_point(&[0.0, 10.0, 21.0, 32.0, 40.0]), None);
        assert_eq!(whole_point(&[0.0, 0.5, 1.5, 2.0, 3.5]), None);
        assert_eq!(whole_point(&[0.0, 4.0, 7.0, 15.0, 1000.0]), None);
    }
}
