//! Restricted play (Jaffe and others, 2012): what a player gives up by never choosing a card or an action.
//!
//! One side does without it, and the others are free. All have the same learned player, which was trained with
//! and without such bans, and is told of its own.

use std::sync::Arc;

use lab_agents::learned::{ItemKind, TrainedPlayer, TrainedPlayers};
use lab_agents::registry::LEARNED;
use lab_experiment::{Plan, TrainingJob, VariantId};
use lab_learn::{Contender, Match, MatchFormat, PlayerCache, TrainingForecast};
use lab_run::{Stopped, seconds_a_game};
use lab_sim::{SeedKey, Series, Setup};
use lab_stats::Confidence;
use lab_text::language::tr;

use super::series::{explained, series_of};
use super::{Measure, MeasureEstimate};

/// All bans together take this share of the games that the training took.
const SHARE_OF_TRAINING: f64 = 0.2;
const FEWEST_GAMES: u64 = 400;
const MOST_GAMES: u64 = 4000;

enum PlayerSource {
    Seated(Arc<TrainedPlayer>),
    Trained(TrainingJob),
}

/// `None` if bans are not to be measured.
fn source_of_player(plan: &Plan, variant: VariantId, series: &Series) -> Option<PlayerSource> {
    let setup = &series.setup;
    let seated = setup.seated_players().next().cloned();
    let job = || plan.training_job_for_report(LEARNED.name, variant, setup.with_agents(Vec::new()));
    let is_wanted = plan.report.bans.unwrap_or(seated.is_some() && plan.report.games != Some(0));
    is_wanted.then(|| seated.map_or_else(|| PlayerSource::Trained(job()), PlayerSource::Seated))
}

fn games_of_a_ban(player: &TrainedPlayer) -> u64 {
    let games = SHARE_OF_TRAINING * player.record.games as f64 / player.layout.items.len().max(1) as f64;
    (games as u64).clamp(FEWEST_GAMES, MOST_GAMES)
}

/// About how many CPU-seconds they take, with any training of their own.
pub(crate) fn seconds(
    plan: &Plan,
    variant: VariantId,
    series: &Series,
    cache: &PlayerCache<'_>,
) -> Result<f64, Stopped> {
    let TrainingForecast { seconds, player } = match source_of_player(plan, variant, series) {
        None => return Ok(0.0),
        Some(PlayerSource::Seated(player)) => TrainingForecast { seconds: 0.0, player },
        Some(PlayerSource::Trained(job)) => cache.forecast(&plan.game, &job)?,
    };
    let games = games_of_a_ban(&player) * (player.layout.items.len() as u64 + 3);
    Ok(seconds + games as f64 * seconds_a_game(&plan.game, &series.with_setup(among_itself(plan, series, player))))
}

fn among_itself(plan: &Plan, series: &Series, player: Arc<TrainedPlayer>) -> Setup {
    let agent = plan.game.agent(LEARNED.name);
    let trained = TrainedPlayers(agent.training().into_iter().map(|config| (config, player.clone())).collect());
    Setup { trained, ..series.setup.with_agents(vec![agent]) }
}

pub(crate) fn estimates(
    plan: &Plan,
    variant: VariantId,
    cache: &PlayerCache<'_>,
) -> Result<Vec<MeasureEstimate>, Stopped> {
    let Some(series) = series_of(plan, variant) else { return Ok(Vec::new()) };
    let player = match source_of_player(plan, variant, &series) {
        None => return Ok(Vec::new()),
        Some(PlayerSource::Seated(player)) => player,
        Some(PlayerSource::Trained(job)) => cache.player(&plan.game, &job)?,
    };
    let alone = series.setup.with_agents(Vec::new());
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
    let TrainedPlayer { layout, policy, record, .. } = player;
    // A player under a ban does not search, so nor may its opponents.
    let policy = &policy.searching(0);
    let games = games_of_a_ban(player);
    let free = Match {
        game: &plan.game,
        setups: &[setup],
        layout,
        favoured: Contender::unbanned(policy),
        others: Contender::unbanned(policy),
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
        let banned = Match { favoured: Contender::Policy { policy, bans: &[id] }, ..free };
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
