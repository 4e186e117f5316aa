//! Are the table's bots any good? A player is trained to beat them, and takes the place of one side.

use lab_agents::AgentSpec;
use lab_engine::Pace;
use lab_experiment::{Plan, TrainingJob, VariantId};
use lab_learn::{ChoiceCounts, Contender, Match, MatchFormat, MatchResult, PlayerCache};
use lab_run::Stopped;
use lab_sim::{Series, Setup};
use lab_stats::{Confidence, Estimate};
use lab_text::language::tr;

use super::series::{explained, series_of};
use super::{Measure, MeasureEstimate};

const GAMES: u64 = 3600;
const GAMES_OF_SLOW_AGENTS: u64 = 120;

struct Challenge {
    job: TrainingJob,
    /// Of each of its two matches.
    games: u64,
}

impl Challenge {
    fn new(plan: &Plan, variant: VariantId, setup: &Setup) -> Self {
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
        Self { job: plan.training_job_for_report("challenger", variant, training_setup), games }
    }
}

/// About how many CPU-seconds it takes, with the training.
pub(crate) fn seconds(
    plan: &Plan,
    variant: VariantId,
    series: &Series,
    seconds_a_game: f64,
    cache: &PlayerCache<'_>,
) -> Result<f64, Stopped> {
    if !plan.report.challenge {
        return Ok(0.0);
    }
    let Challenge { job, games } = Challenge::new(plan, variant, &series.setup);
    Ok(cache.forecast(&plan.game, &job)?.seconds + 2.0 * games as f64 * seconds_a_game)
}

pub(crate) fn estimates(
    plan: &Plan,
    variant: VariantId,
    cache: &PlayerCache<'_>,
) -> Result<Vec<MeasureEstimate>, Stopped> {
    let Some(series) = series_of(plan, variant).filter(|_| plan.report.challenge) else { return Ok(Vec::new()) };
    let setup = Setup::clone(&series.setup);
    let Challenge { job, games } = Challenge::new(plan, variant, &setup);
    let player = cache.player(&plan.game, &job)?;

    let among_themselves = Match {
        game: &plan.game,
        setups: &[setup],
        layout: &player.layout,
        favoured: Contender::Agents,
        others: Contender::Agents,
        format: MatchFormat::like_training(player.record.most_moves),
        counts_choices: true,
        stop: cache.stop,
    };
    let challenged = Match { favoured: Contender::unbanned(&player.policy), ..among_themselves };
    let play = |contest: Match<'_>, purpose: u64| {
        let played = contest.play(series.key.child(u64::MAX / 4 + purpose), games);
        played.map_err(|stopped| {
            explained(
                stopped,
                &tr!("with a challenger, for `report.challenge`", "`report.challenge` のために挑戦者がプレイした"),
            )
        })
    };
    Ok(compare(&play(challenged, 0)?, &play(among_themselves, 1)?, player.record.has_one_side))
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
