//! Luck against skill: how often a searcher beats others that search half as much.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{Measure, Reading};
use crate::agents::AgentSpec;
use crate::experiment::{Plan, Stage, Trial, VariantId};
use crate::run::Stopped;
use crate::sim::{Seating, Series, Setup, WHOLE_WIN};
use crate::stats::{self, Confidence};

const FEWEST_PLAYOUTS: u32 = 8;
const BATCH: u64 = 4;

pub(super) fn readings(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Vec<Reading>, Stopped> {
    let trial = Trial { variant, robustness: None, stage: Stage::Study };
    let all = plan.series(trial).unwrap_or_default();
    let (Some(games), Some(usual)) = (plan.report.skill_games, all.first()) else { return Ok(Vec::new()) };
    let searcher = |playouts: u32| {
        let spec = plan.game.agent("mcts");
        AgentSpec { settings: spec.settings.with("playouts", i64::from(playouts)), ..spec }
    };
    let rung = |playouts: u32| {
        let list = (0..usual.setup.players).map(|seat| usize::from(seat > 0)).collect();
        let agents = vec![searcher(playouts), searcher(playouts / 2)];
        let setup = Arc::new(Setup { agents, list, seating: Seating::Rotate, ..Setup::clone(&usual.setup) });
        let series = Series {
            line_up: setup.line_ups().swap_remove(0),
            setup,
            key: usual.key.child(u64::MAX - u64::from(playouts)),
        };
        let play = |batch: u64| {
            let tally = plan.game.play(&series, batch * BATCH..games.min((batch + 1) * BATCH), stop);
            tally.map(|tally| tally.agents[0].total()).map_err(|failed| Stopped::Skill(failed.fault))
        };
        let records = (0..games.div_ceil(BATCH)).into_par_iter().map(play).collect::<Result<Vec<_>, _>>()?;
        if stop.load(Ordering::Relaxed) {
            return Err(Stopped::Interrupted);
        }
        let (played, wins) =
            records.iter().fold((0, 0), |(played, wins), record| (played + record.played, wins + record.wins));
        let rate = stats::rate(wins as f64 / WHOLE_WIN as f64, played as f64, Confidence::SINGLE);
        Ok(Reading::new(Measure::Doubling, played as usize, rate).map(|reading| reading.at(playouts.into())))
    };
    let ladder = std::iter::successors(Some(FEWEST_PLAYOUTS), |playouts| Some(playouts * 2));
    ladder
        .take_while(|&playouts| playouts <= plan.report.skill_playouts)
        .map(rung)
        .filter_map(Result::transpose)
        .collect()
}
