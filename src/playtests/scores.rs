//! The figures that come from a game's final scores, real or stored.

use std::path::Path;

use indexmap::IndexMap;
use lab_engine::{Invalid, Scores, Seat, SeatSet, Sides};
use lab_experiment::VariantId;
use lab_results::stored_standings;
use lab_stats::{Confidence, Estimate};

use super::quantity::Quantity;

/// A simulated figure, with its single 95% interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expected {
    pub estimate: Estimate,
    pub games: f64,
}

/// The winner's score and the margin of a game in which each seat plays for itself, as the study takes them.
pub(crate) fn of_winner(scores: &Scores, sides: &Sides, winners: SeatSet) -> Vec<(Quantity, f64)> {
    let Some(first) = winners.iter().next() else { return Vec::new() };
    vec![(Quantity::WinnerScore, scores.mean(winners)), (Quantity::Margin, scores.clone().by_side(sides).lead(first))]
}

/// The means of a variant's games in `games.parquet`; none if `folder` has no such file.
pub(crate) fn stored(
    folder: &Path,
    variant: VariantId,
    sides: &Sides,
    has_margins: bool,
) -> Result<IndexMap<Quantity, Expected>, Invalid> {
    let players = sides.players();
    let mut values: IndexMap<Quantity, Vec<f64>> = IndexMap::new();
    for game in stored_standings(folder, variant, players)? {
        let of_seats = Seat::all(players).map(|seat| (Quantity::SeatScore(seat), game.scores.0[seat.index()]));
        let of_winner = if has_margins { of_winner(&game.scores, sides, game.winners) } else { Vec::new() };
        for (quantity, value) in of_seats.chain(of_winner) {
            values.entry(quantity).or_default().push(value);
        }
    }
    Ok(values.into_iter().filter_map(|(quantity, values)| Some((quantity, mean(values)?))).collect())
}

fn mean(mut values: Vec<f64>) -> Option<Expected> {
    // The file's rows are in no fixed order, and a sum of floats depends on theirs.
    values.sort_by(f64::total_cmp);
    Some(Expected { games: values.len() as f64, estimate: lab_stats::mean_of(values.into_iter(), Confidence::SINGLE)? })
}
