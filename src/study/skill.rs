//! Luck against skill: how often a searcher beats others that search half as much.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{Measure, Reading};
use crate::agents::AgentSpec;
use crate::experiment::{Plan, Stage, Trial, VariantId};
use crate::run::Stopped;
use crate::sim::{AgentId, Entry, Group, Seating, Series, Setup, Tally, WHOLE_WIN, Wins};
use crate::stats::{self, Confidence};

const FEWEST_PLAYOUTS: u32 = 8;
const BATCH: u64 = 4;
const STRONGER: AgentId = AgentId(0);

pub(super) fn readings(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Vec<Reading>, Stopped> {
    let trial = Trial { variant, robustness: None, stage: Stage::Study };
    let all = plan.series(trial).unwrap_or_default();
    let (Some(games), Some(usual)) = (plan.report.skill_games, all.first()) else { return Ok(Vec::new()) };
    let mut readings = Vec::new();
    let mut playouts = FEWEST_PLAYOUTS;
    while playouts <= plan.report.skill_playouts {
        let won = stronger_wins(&plan.game, &rung(&plan.game, usual, playouts), games, stop)?;
        let rate = stats::rate(won.wins as f64 / WHOLE_WIN as f64, won.seats as f64, Confidence::SINGLE);
        readings.extend(
            Reading::new(Measure::Doubling, won.seats as usize, rate).map(|reading| reading.at(playouts.into())),
        );
        playouts *= 2;
    }
    Ok(readings)
}

/// The games of one searcher with these playouts, in each seat in turn, among others with half as many.
fn rung(game: &Entry, usual: &Series, playouts: u32) -> Series {
    let setup = Arc::new(Setup {
        agents: vec![searcher(game, playouts), searcher(game, playouts / 2)],
        list: (0..usual.setup.players).map(|seat| usize::from(seat > 0)).collect(),
        seating: Seating::Rotate,
        ..Setup::clone(&usual.setup)
    });
    Series { line_up: setup.line_ups().swap_remove(0), setup, key: usual.key.child(u64::MAX - u64::from(playouts)) }
}

fn searcher(game: &Entry, playouts: u32) -> AgentSpec {
    let spec = game.agent("mcts");
    AgentSpec { settings: spec.settings.with("playouts", i64::from(playouts)), ..spec }
}

fn stronger_wins(game: &Entry, rung: &Series, games: u64, stop: &AtomicBool) -> Result<Wins, Stopped> {
    let batches = (0..games.div_ceil(BATCH)).into_par_iter();
    let played: Vec<_> = batches
        .map(|batch| game.play(rung, batch * BATCH..games.min((batch + 1) * BATCH), stop))
        .collect::<Result<_, _>>()
        .map_err(|failed| Stopped::Skill(failed.fault))?;
    if stop.load(Ordering::Relaxed) {
        return Err(Stopped::Interrupted);
    }
    let mut total = Tally::default();
    played.iter().for_each(|tally| total.merge(tally));
    Ok(total.wins_of(Group::Agent(STRONGER)))
}
