//! How long a study will take.

use lab_experiment::{Plan, VariantId};
use lab_learn::PlayerCache;
use lab_run::Stopped;

use super::series::series_of;
use super::{cards, challenge, sample, searchers, skill};

/// About how many CPU-seconds it takes to study one variant, whose games take `seconds_a_game` each. The plan's learned
/// players may be stand-ins.
pub fn seconds(plan: &Plan, variant: VariantId, seconds_a_game: f64, cache: &PlayerCache<'_>) -> Result<f64, Stopped> {
    let Some(series) = series_of(plan, variant) else { return Ok(0.0) };
    Ok(sample::seconds(plan, variant, &series)
        + cards::seconds(plan, variant)
        + challenge::seconds(plan, variant, seconds_a_game, cache)?
        + skill::seconds(plan, &series)
        + searchers::games(plan, variant, &series) as f64 * seconds_a_game)
}
