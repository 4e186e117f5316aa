//! Are the table's bots any good? A player is trained to beat them, and takes the place of one side.

use std::sync::Arc;

use lab_agents::learned::{TrainedPlayer, TrainingConfig};
use lab_agents::{AgentSpec, Needs};
use lab_engine::Pace;
use lab_experiment::{Plan, TrainingJob, VariantId};
use lab_learn::{ChoiceCounts, Contender, Match, MatchFormat, MatchResult, PlayerCache, SideResult};
use lab_run::Stopped;
use lab_sim::Setup;
use lab_stats::{Confidence, Estimate};
use lab_text::language::tr;

use super::series::{StudySeries, explained, series_of};
use super::{Measure, MeasureEstimate};

const NAME: &str = "challenger";
const GAMES: u64 = 3600;
const GAMES_OF_SLOW_AGENTS: u64 = 120;
/// The matches of trained players take this share of the games that their training took.
const SHARE_OF_TRAINING: u64 = 6;

struct Challenge {
    job: TrainingJob,
    /// The table, with each training's players.
    setups: Vec<Setup>,
    /// Of each of its matches.
    games: u64,
}

impl Challenge {
    /// `None` if the variant is to have no challenger.
    fn new(plan: &Plan, variant: VariantId) -> Option<Self> {
        let setups: Vec<Setup> = StudySeries::new(plan, variant)?.setups().cloned().collect();
        let first = setups.first()?;
        let trained = first.seated_players().next().filter(|_| has_only_trained_players(first)).cloned();
        if !plan.report.challenge.unwrap_or(trained.is_some() && plan.report.games != Some(0)) {
            return None;
        }
        Some(match trained {
            Some(player) => Self::of_trained_players(plan, variant, setups, &player),
            None => Self::of_bots(plan, variant, setups),
        })
    }

    fn of_bots(plan: &Plan, variant: VariantId, setups: Vec<Setup>) -> Self {
        let setup = &setups[0];
        let is_slow = plan.game.pace(setup) == Pace::Slow;
        // Such agents could not play the games that a training takes, so the challenger learns by itself.
        let learns_alone = is_slow || setup.agents.iter().any(AgentSpec::looks_ahead);
        let training_setup = if learns_alone { setup.with_agents(Vec::new()) } else { setup.clone() };
        let games = if is_slow {
            GAMES_OF_SLOW_AGENTS
        } else if learns_alone {
            GAMES / 6
        } else {
            GAMES
        };
        Self { job: plan.training_job_for_report(NAME, variant, training_setup), setups, games }
    }

    /// It starts as one of them, and trains against them all, without the search that would make that many times as slow.
    fn of_trained_players(plan: &Plan, variant: VariantId, setups: Vec<Setup>, player: &TrainedPlayer) -> Self {
        let mut job = plan.training_job_for_report(NAME, variant, setups[0].clone());
        // However short their training was, so that a weak table still meets a fair test.
        job.config.games = None;
        job.setups = setups.iter().map(Setup::without_search).collect();
        job.start = Some(Arc::new(player.without_search())).filter(|_| player.origin.players == job.players());
        let searches = setups.iter().flat_map(Setup::seated_players).any(|player| player.policy.style.simulations > 0);
        let games = if searches {
            GAMES / 6
        } else {
            (player.record.games / SHARE_OF_TRAINING).clamp(GAMES / 6, GAMES).next_multiple_of(12)
        };
        Self { job, setups, games }
    }
}

/// Other agents, or handicaps, are there on purpose. A verdict is then about that table, however it could be beaten.
fn has_only_trained_players(setup: &Setup) -> bool {
    setup.agents.iter().all(|agent| agent.needs() == Needs::Training && !agent.is_handicapped())
}

/// About how many CPU-seconds it takes, with the training, if it finds nothing that needs a reply.
pub(crate) fn seconds(
    plan: &Plan,
    variant: VariantId,
    seconds_a_game: f64,
    cache: &PlayerCache<'_>,
) -> Result<f64, Stopped> {
    let Some(Challenge { job, games, .. }) = Challenge::new(plan, variant) else { return Ok(0.0) };
    Ok(cache.forecast(&plan.game, &job)?.seconds + 2.0 * games as f64 * seconds_a_game)
}

#[derive(Default)]
pub(crate) struct ChallengeResult {
    pub estimates: Vec<MeasureEstimate>,
    /// How far it is shown to be able to move a gap between trained players' sides, or their win rate.
    pub reach: f64,
}

pub(crate) fn play(plan: &Plan, variant: VariantId, cache: &PlayerCache<'_>) -> Result<ChallengeResult, Stopped> {
    let Some((series, Challenge { job, setups, games })) = series_of(plan, variant).zip(Challenge::new(plan, variant))
    else {
        return Ok(ChallengeResult::default());
    };
    let player = cache.player(&plan.game, &job)?;
    let among_themselves = Match {
        game: &plan.game,
        setups: &setups,
        layout: &player.layout,
        favoured: Contender::Agents,
        others: Contender::Agents,
        format: MatchFormat::like_training(player.record.most_moves),
        counts_choices: true,
        stop: cache.stop,
    };
    let challenged = Match { favoured: Contender::Policy(&player.policy), ..among_themselves };
    // One key gives both matches the same trainings' players, game for game.
    let play = |contest: Match<'_>| {
        let purpose = tr!("with a challenger, for `report.challenge`", "`report.challenge` のために挑戦者がプレイした");
        contest.play(series.key.child(u64::MAX / 4), games).map_err(|stopped| explained(stopped, &purpose))
    };
    let (challenger, bots) = (play(challenged)?, play(among_themselves)?);
    let gain = differences(&challenger, &bots).max_by(|a, b| a.low.total_cmp(&b.low));
    let mut estimates = compare(&challenger, &bots, player.record.has_one_side);
    estimates.extend(MeasureEstimate::new(Measure::ChallengerGain, challenger.games as usize, gain));
    // What one side gains, the others lose between them.
    let sides = bots.by_side.len() as f64;
    let gain = gain.map_or(0.0, |gain| gain.low);
    if gain <= 0.0 || !has_only_trained_players(&setups[0]) {
        return Ok(ChallengeResult { estimates, reach: 0.0 });
    }
    // It may only have found a blind spot, which says nothing of the game. So every seat learns its play, and the answer to it.
    let reply = cache.player(&plan.game, &reply_to(job, &player))?;
    let best = Contender::Policy(&reply.policy);
    let better_table =
        play(Match { layout: &reply.layout, favoured: best, others: best, counts_choices: false, ..among_themselves })?;
    let shift =
        differences(&better_table, &bots).map(|shift| shift.miss(0.0, 1.0)).max_by(|a, b| a.value.total_cmp(&b.value));
    estimates.extend(MeasureEstimate::new(Measure::ChallengerShift, better_table.games as usize, shift));
    let reach = shift.map_or(gain, |shift| gain.min(shift.value));
    Ok(ChallengeResult { estimates, reach: reach * sides / (sides - 1.0).max(1.0) })
}

/// The challenger's training, gone on with in self-play for as long again.
fn reply_to(challenge: TrainingJob, challenger: &TrainedPlayer) -> TrainingJob {
    let config = TrainingConfig { games: Some(challenger.record.games), against: Vec::new(), ..challenge.config };
    let setups = vec![challenge.setups[0].with_agents(Vec::new())];
    TrainingJob { config, setups, start: Some(Arc::new(challenger.without_search())), ..challenge }
}

/// How much more each side wins in one match than in the other.
fn differences<'a>(own: &'a MatchResult, bots: &'a MatchResult) -> impl Iterator<Item = Estimate> + 'a {
    let rate = |side: &SideResult| {
        lab_stats::rate(side.wins, side.games as f64, Confidence::SINGLE.across(bots.by_side.len()))
    };
    own.by_side.iter().zip(&bots.by_side).filter_map(move |(own, theirs)| Some(rate(own)?.minus(rate(theirs)?)))
}

fn compare(challenger: &MatchResult, bots: &MatchResult, has_one_side: bool) -> Vec<MeasureEstimate> {
    let games = challenger.games as usize;
    let par = bots.par(has_one_side, Confidence::SINGLE);
    let rates = [(Measure::ChallengerWinRate, challenger.rate(Confidence::SINGLE)), (Measure::ChallengerPar, par)];
    let mut estimates: Vec<_> =
        rates.into_iter().filter_map(|(measure, rate)| MeasureEstimate::new(measure, games, rate)).collect();
    for (measure, choices) in
        [(Measure::ChallengerMoves, &challenger.choices), (Measure::ChallengedMoves, &bots.choices)]
    {
        let times =
            |words: &String| Some(MeasureEstimate::new(measure, games, times_a_game(choices, words))?.of(words));
        estimates.extend(choices.moves.keys().filter_map(times));
    }
    estimates
}

fn times_a_game(choices: &ChoiceCounts, words: &str) -> Option<Estimate> {
    let counts = choices.moves.get(words).filter(|counts| counts.times > 0)?;
    let games = choices.games as f64;
    let mean = counts.times as f64 / games;
    let variance = (counts.squares as f64 / games - mean * mean).max(0.0);
    Some(Estimate::with_error(mean, (variance / games).sqrt(), Confidence::SINGLE))
}
