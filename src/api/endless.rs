//! Stops a long run of a script whose games never end, before it has spent hours on capping them.

use std::sync::atomic::AtomicBool;

use lab_engine::{Fault, Pace};
use lab_experiment::{Plan, Trial, VariantId};
use lab_search::Schedule;
use lab_sim::{GameFault, MAX_MOVES};
use lab_text::language::tr;
use lab_text::words::grouped;
use rayon::prelude::*;

use super::error::Error;
use super::replay::game_failure;

/// Of each variant and line-up, however many there are.
const FEWEST_EACH: u64 = 2;
/// A run is long if it has over this many times the games that it takes to find out.
const LONG: u64 = 16;

/// Plays the first games of every variant and line-up, until one ends. So a sound script pays for one game.
pub(crate) fn ensure_games_end(plan: &Plan, stop: &AtomicBool) -> Result<(), Error> {
    // An outside bot need not repeat its games.
    if !plan.is_of_a_script() || !plan.programs.is_empty() {
        return Ok(());
    }
    let line_ups: u64 = plan.variants.iter().map(|variant| variant.line_ups).sum();
    let fewest: u64 = if plan.game.pace(&plan.setup(Trial::searched(VariantId(0)))?) == Pace::Slow { 4 } else { 32 };
    let each = fewest.div_ceil(line_ups).max(FEWEST_EACH);
    let planned = Schedule::all(plan).iter().map(Schedule::total).fold(0, u64::saturating_add);
    if planned <= LONG * each * line_ups {
        return Ok(());
    }
    // A fault or an interruption is left to the run.
    let are_capped = |variant, game| {
        let all = plan.series(Trial::searched(VariantId(variant))).unwrap_or_default();
        all.iter().all(|series| plan.game.play(series, game..game + 1, stop).is_ok_and(|tally| tally.capped == 1))
    };
    let rest_are_capped = || {
        let variants = || (0..plan.variants.len()).into_par_iter();
        (0..each).all(|game| variants().all(|variant| (variant, game) == (0, 0) || are_capped(variant, game)))
    };
    if !are_capped(0, 0) || !rest_are_capped() {
        return Ok(());
    }
    let fault = Fault::new(tr!(
        "none of the first {} games ended: each was capped after {} decisions, so the run stops here. Check that the rules set `state.seat` to nil (or that `turn` gives nil) when the game is over, and that these agents can get that far",
        "最初の{}ゲームが1つも終わらず、どれも{}回の選択で打ち切られたため、実行を中止します。ゲーム終了時にルールが `state.seat` を nil にしている（または `turn` が nil を返す）ことと、このエージェントがそこまで進められることを確認してください",
        grouped(each * line_ups),
        grouped(MAX_MOVES.into()),
    ));
    Err(game_failure(plan, Trial::searched(VariantId(0)), 0, &GameFault { game: 0, fault }))
}
