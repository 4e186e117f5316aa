//! A short trial of an experiment, to see whether its games work.

use std::sync::atomic::AtomicBool;

use lab_engine::Pace;
use lab_experiment::{Plan, Trial, VariantId};
use lab_run::Progress;
use lab_sim::AgentId;
use lab_text::language::tr;

use super::audit::{audit, audit_for_search};
use super::conformance::conform;
use super::error::Error;
use super::experiment::Experiment;
use super::forecast::sampled_variants;
use super::options::RunOptions;
use super::replay::game_failure;
use super::solver::Solver;

const CONFORMANCE_GAMES: u64 = 5;

pub struct Checked {
    /// Whether the game is a script, which has passed the whole conformance suite.
    pub script_conforms: bool,
    /// The tables that the suite left out, because the experiment's rules make them impossible.
    pub impossible_tables: Vec<String>,
}

impl Experiment {
    #[doc(hidden)]
    pub fn check(&self, progress: &dyn Progress) -> Result<Checked, Error> {
        let plan = &self.plan.with_untrained_players();
        audit(plan, progress)?;
        audit_for_search(plan)?;
        Solver { plan, location: None, options: &RunOptions::default().progress(progress) }.ready_for_a_run()?;
        let mut any_ended = false;
        for variant in sampled_variants(plan) {
            any_ended |= try_out(plan, variant, progress)?;
        }
        if !any_ended {
            return Err(Error::run_time(tr!(
                "none of the trial games ended. Check that the rules end the game, and that these agents can",
                "試しのゲームが1つも終わりませんでした。ルールにゲームの終わりがあることと、このエージェントがそこまで進められることを確認してください"
            )));
        }
        let script_conforms = plan.is_of_a_script();
        Ok(Checked { script_conforms, impossible_tables: if script_conforms { conform(plan)? } else { Vec::new() } })
    }
}

/// Says whether any of a few games ended.
fn try_out(plan: &Plan, variant: VariantId, progress: &dyn Progress) -> Result<bool, Error> {
    let trial = Trial::searched(variant);
    let all = plan.series(trial)?;
    let line_up = all.len() / 2;
    let series = &all[line_up];
    let failed = |fault| game_failure(plan, trial, line_up, &fault);
    let games = if plan.game.pace(&series.setup) == Pace::Slow { 1 } else { CONFORMANCE_GAMES };
    let tally = plan.game.play(series, 0..games, &AtomicBool::new(false)).map_err(failed)?;
    let forfeits = AgentId::all(series.setup.agents.len()).filter_map(|agent| tally.forfeits_of(agent));
    forfeits.for_each(|forfeit| progress.warn(forfeit.reason()));
    // An outside bot need not repeat its games, as the checks demand. A game that never ends takes minutes to check.
    if plan.programs.is_empty() && tally.finished() > 0 {
        plan.game.conform(series, 0..games).map_err(failed)?;
    }
    Ok(tally.finished() > 0)
}
