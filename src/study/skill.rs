//! Luck against skill: how often a side of searchers beats others that search half as much. With no other side,
//! it is how often the searchers beat the game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{Measure, Reading, explained};
use lab_agents::AgentSpec;
use lab_engine::Rivalry;
use lab_experiment::{Plan, Stage, Trial, VariantId};
use lab_run::Stopped;
use lab_sim::{Entry, Favoured, Seating, Series, Setup, WHOLE_WIN};
use lab_stats::Confidence;
use lab_text::language::tr;

const FEWEST_PLAYOUTS: u32 = 8;
const BATCH: u64 = 4;

pub(crate) fn readings(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Vec<Reading>, Stopped> {
    let trial = Trial { variant, robustness: None, stage: Stage::Study };
    let all = plan.series(trial).unwrap_or_default();
    let (Some(games), Some(usual)) = (plan.report.skill_games, all.first()) else { return Ok(Vec::new()) };
    let mut readings = Vec::new();
    let mut even_shares = Vec::new();
    let mut playouts = FEWEST_PLAYOUTS;
    while playouts <= plan.report.skill_playouts {
        let played = play(
            &plan.game,
            &rung(&plan.game, usual, playouts),
            games,
            &tr!("between `mcts` agents, for `report.skill`", "`report.skill` のために `mcts` 同士で対戦した"),
            stop,
        )?;
        let wins: u64 = played.iter().map(|game| game.wins).sum();
        let rate = lab_stats::rate(wins as f64 / WHOLE_WIN as f64, played.len() as f64, Confidence::SINGLE);
        readings.extend(Reading::new(Measure::Doubling, played.len(), rate).map(|reading| reading.at(playouts.into())));
        even_shares.extend(played.iter().map(|game| game.even_share));
        playouts *= 2;
    }
    // The number and the sizes of the teams are known only from the games.
    if plan.game.info().rivalry == Rivalry::Teams {
        let even = lab_stats::mean_of(even_shares.iter().copied(), Confidence::SINGLE);
        readings.extend(Reading::new(Measure::DoublingEven, even_shares.len(), even));
    }
    Ok(readings)
}

/// The games of a searcher with these playouts, and one with half as many.
fn rung(game: &Entry, usual: &Series, playouts: u32) -> Series {
    one_against_rest(usual, [searcher(game, playouts), searcher(game, playouts / 2)], playouts)
}

/// The games of `usual` with other agents. Each `purpose` has seeds of its own.
pub(crate) fn one_against_rest(usual: &Series, agents: [AgentSpec; 2], purpose: u32) -> Series {
    let setup = Arc::new(Setup {
        agents: agents.into(),
        list: (0..usual.setup.players).map(|seat| usize::from(seat > 0)).collect(),
        seating: Seating::Rotate,
        ..Setup::clone(&usual.setup)
    });
    Series { line_up: setup.line_ups().swap_remove(0), setup, key: usual.key.child(u64::MAX - u64::from(purpose)) }
}

fn searcher(game: &Entry, playouts: u32) -> AgentSpec {
    let spec = game.agent(lab_agents::registry::MCTS.name);
    AgentSpec { settings: spec.settings.with("playouts", i64::from(playouts)), ..spec }
}

pub(crate) fn play(
    game: &Entry,
    rung: &Series,
    games: u64,
    purpose: &str,
    stop: &AtomicBool,
) -> Result<Vec<Favoured>, Stopped> {
    let batches = (0..games.div_ceil(BATCH)).into_par_iter();
    let played: Vec<_> = batches
        .map(|batch| game.play_favoured(rung, batch * BATCH..games.min((batch + 1) * BATCH), stop))
        .collect::<Result<_, _>>()
        .map_err(|fault| explained(Stopped::Aside(fault), purpose))?;
    if stop.load(Ordering::Relaxed) {
        return Err(Stopped::Interrupted);
    }
    Ok(played.concat())
}
