//! Luck against skill: how often a side of searchers beats others that search half as much. With no other side,
//! it is how often the searchers beat the game.

use std::sync::atomic::AtomicBool;

use lab_agents::AgentSpec;
use lab_engine::Rivalry;
use lab_experiment::{Plan, VariantId};
use lab_run::{Stopped, seconds_a_game};
use lab_sim::{Entry, Series};
use lab_stats::Confidence;
use lab_text::language::tr;

use super::duel::Duel;
use super::series::{explained, series_of};
use super::{Measure, MeasureEstimate};

const FEWEST_PLAYOUTS: u32 = 8;

pub(crate) fn estimates(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Vec<MeasureEstimate>, Stopped> {
    let (Some(games), Some(series)) = (plan.report.skill_games, series_of(plan, variant)) else {
        return Ok(Vec::new());
    };
    let purpose = tr!("between `mcts` agents, for `report.skill`", "`report.skill` のために `mcts` 同士で対戦した");
    let mut estimates = Vec::new();
    let mut even_shares = Vec::new();
    let mut playouts = FEWEST_PLAYOUTS;
    while playouts <= plan.report.skill_playouts {
        let duel = Duel { game: &plan.game, series: &series, purpose: playouts, stop };
        let played = duel.play(&searcher(&plan.game, playouts), &searcher(&plan.game, playouts / 2), games);
        let result = played.map_err(|stopped| explained(stopped, &purpose))?;
        let doubling = MeasureEstimate::new(Measure::Doubling, result.games as usize, result.rate(Confidence::SINGLE));
        estimates.extend(doubling.map(|estimate| estimate.at(playouts.into())));
        even_shares.extend(result.even_shares);
        playouts *= 2;
    }
    // The number and the sizes of the teams are known only from the games.
    if plan.game.info().rivalry == Rivalry::Teams {
        let even = lab_stats::mean_of(even_shares.iter().copied(), Confidence::SINGLE);
        estimates.extend(MeasureEstimate::new(Measure::DoublingEven, even_shares.len(), even));
    }
    Ok(estimates)
}

/// About how many CPU-seconds the ladder takes.
pub(crate) fn seconds(plan: &Plan, series: &Series) -> f64 {
    let Some(games) = plan.report.skill_games else { return 0.0 };
    let searchers = series.with_setup(series.setup.with_agents(vec![searcher(&plan.game, FEWEST_PLAYOUTS)]));
    // The rungs add up to twice the top one, at which the other side searches half as much.
    let playouts = 1.5 * f64::from(plan.report.skill_playouts);
    games as f64 * seconds_a_game(&plan.game, &searchers) * playouts / f64::from(FEWEST_PLAYOUTS)
}

fn searcher(game: &Entry, playouts: u32) -> AgentSpec {
    let spec = game.agent(lab_agents::registry::MCTS.name);
    AgentSpec { settings: spec.settings.with("playouts", i64::from(playouts)), ..spec }
}
