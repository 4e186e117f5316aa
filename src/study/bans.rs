//! Restricted play (Jaffe and others, 2012): what a player gives up by never choosing a card or an action.
//!
//! One side does without it, and the others are free. All have the same learned player, which was trained with
//! and without such bans, and is told of its own.

use std::sync::Arc;

use lab_agents::AgentSpec;
use lab_agents::learned::{ItemKind, TrainedPlayer};
use lab_agents::registry::LEARNED;
use lab_experiment::{Plan, VariantId};
use lab_learn::{Contender, Match, MatchFormat, PlayerCache};
use lab_run::Stopped;
use lab_sim::{SeedKey, Setup};
use lab_stats::Confidence;
use lab_text::language::tr;

use super::series::{explained, series_of};
use super::{Measure, MeasureEstimate};

/// All bans together take this share of the games that the training took.
const SHARE_OF_TRAINING: f64 = 0.2;
const FEWEST_GAMES: u64 = 400;
const MOST_GAMES: u64 = 4000;

pub(crate) fn estimates(
    plan: &Plan,
    variant: VariantId,
    cache: &PlayerCache<'_>,
) -> Result<Vec<MeasureEstimate>, Stopped> {
    let Some(series) = series_of(plan, variant) else { return Ok(Vec::new()) };
    let setup = &series.setup;
    let agents = setup.agents.iter().flat_map(AgentSpec::with_fallbacks);
    let seated = agents.filter_map(|agent| setup.trained.player(&agent.training()?).cloned()).next();
    if !plan.report.bans.unwrap_or(seated.is_some() && plan.report.games != Some(0)) {
        return Ok(Vec::new());
    }
    let alone = setup.with_agents(Vec::new());
    let player: Arc<TrainedPlayer> = match seated {
        Some(player) => player,
        None => cache.player(&plan.game, &plan.training_job_for_report(LEARNED.name, variant, alone.clone()))?,
    };
    cache.progress.note(&tr!(
        "Trying each card and action: what does a player lose without it?",
        "カードとアクションを1つずつ禁止して、どれだけ不利になるかを調べています。"
    ));
    let purpose = tr!(
        "of a learned player under a ban, for `report.bans`",
        "`report.bans` のために、一部の手を禁止した学習プレイヤーがプレイした"
    );
    measure(plan, alone, &player, series.key.child(u64::MAX), cache).map_err(|stopped| explained(stopped, &purpose))
}

fn measure(
    plan: &Plan,
    setup: Setup,
    player: &TrainedPlayer,
    key: SeedKey,
    cache: &PlayerCache<'_>,
) -> Result<Vec<MeasureEstimate>, Stopped> {
    let TrainedPlayer { layout, network, record, .. } = player;
    let games = (SHARE_OF_TRAINING * record.games as f64 / layout.items.len().max(1) as f64) as u64;
    let games = games.clamp(FEWEST_GAMES, MOST_GAMES);
    let free = Match {
        game: &plan.game,
        setups: &[setup],
        layout,
        favoured: Contender::unbanned(network),
        others: Contender::unbanned(network),
        format: MatchFormat::like_training(record.most_moves),
        counts_choices: false,
        stop: cache.stop,
    };
    let unbanned = Match { counts_choices: true, ..free }.play(key, 3 * games)?;
    let par = |confidence| unbanned.par(record.has_one_side, confidence);
    let mut estimates = Vec::from_iter(MeasureEstimate::new(
        Measure::UnbannedWinRate,
        unbanned.games as usize,
        par(Confidence::SINGLE),
    ));
    let confidence = Confidence::SINGLE.across(unbanned.choices.items.len());
    for (&id, used) in &unbanned.choices.items {
        let item = &layout.items[id.0];
        let banned = Match { favoured: Contender::Network { network, bans: &[id] }, ..free };
        let banned = banned.play(key.child(u64::MAX / 2 + id.0 as u64), games)?;
        let cost = par(confidence).zip(banned.rate(confidence)).map(|(free, banned)| free.minus(banned));
        let taken = lab_stats::rate(used.taken as f64, used.offered as f64, confidence);
        let measure = if item.kind == ItemKind::Card { Measure::CardTaken } else { Measure::ActionTaken };
        let found = [
            MeasureEstimate::new(Measure::BanCost, games as usize, cost),
            MeasureEstimate::new(measure, used.offered as usize, taken),
        ];
        estimates.extend(found.into_iter().flatten().map(|estimate| estimate.of(&item.name)));
    }
    Ok(estimates)
}
