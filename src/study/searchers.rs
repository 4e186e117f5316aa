//! Whether `greedy` and `mcts` can play this game. In one that rewards patience, they can be worse than a simple bot.

use std::sync::atomic::AtomicBool;

use super::skill::{one_against_rest, play};
use super::{Measure, Reading, series_of};
use lab_agents::AgentSpec;
use lab_agents::Needs;
use lab_engine::{GameInfo, Settings};
use lab_experiment::{Plan, VariantId};
use lab_run::Stopped;
use lab_sim::{Entry, Series, WHOLE_WIN};
use lab_stats::Confidence;
use lab_text::language::tr;

/// The searching agents that a run tries.
const MOST_TRIED: usize = 4;
/// Each match takes this share of a variant's games, within these bounds.
const SHARE: u64 = 4;
const FEWEST_GAMES: u64 = 16;
const MOST_GAMES: u64 = 200;
const GAMES_FOR_PAR: u64 = 400;

/// The agents that have been tried so far.
#[derive(Default)]
pub(crate) struct Searchers(Vec<Settings>);

struct Yardstick {
    agent: AgentSpec,
    /// For the searcher's win rate, and for what the yardstick wins in its place.
    measures: [Measure; 2],
}

impl Searchers {
    pub fn readings(&mut self, plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Vec<Reading>, Stopped> {
        let Some(series) = series_of(plan, variant).filter(|_| plan.report.games != Some(0)) else {
            return Ok(Vec::new());
        };
        let games = (plan.case_of(variant).games / SHARE).clamp(FEWEST_GAMES, MOST_GAMES);
        let mut readings = Vec::new();
        for agent in series.setup.agents.iter().filter(|agent| agent.needs() == Needs::Lookahead) {
            if self.0.len() < MOST_TRIED && !self.0.contains(&agent.settings) {
                self.0.push(agent.settings.clone());
                for yardstick in yardsticks(&plan.game) {
                    match measure(&plan.game, &series, agent, &yardstick, games, stop) {
                        Ok(found) => readings.extend(found),
                        // The experiment does not seat this bot, which need not work with its rules.
                        Err(Stopped::Aside(_)) => {}
                        Err(stopped) => return Err(stopped),
                    }
                }
            }
        }
        Ok(readings)
    }
}

/// The game's default agent if it is one of its own, or else its first. It must be quick.
pub fn own_bot(info: &GameInfo) -> Option<&str> {
    info.quick_agents().first().copied()
}

fn yardsticks(game: &Entry) -> Vec<Yardstick> {
    let random = Yardstick {
        agent: game.agent(lab_agents::registry::RANDOM.name),
        measures: [Measure::AgainstRandom, Measure::AgainstRandomPar],
    };
    let own = own_bot(game.info()).map(|kind| Yardstick {
        agent: game.agent(kind),
        measures: [Measure::AgainstOwnBot, Measure::AgainstOwnBotPar],
    });
    [random].into_iter().chain(own).collect()
}

fn measure(
    game: &Entry,
    usual: &Series,
    searcher: &AgentSpec,
    yardstick: &Yardstick,
    games: u64,
    stop: &AtomicBool,
) -> Result<Vec<Reading>, Stopped> {
    let rival = &yardstick.agent;
    let played = |agent: &AgentSpec, games| {
        let series = one_against_rest(usual, [agent.clone(), rival.clone()], 1);
        play(game, &series, games, &tr!("against a yardstick", "比較用のエージェントと対戦した"), stop)
    };
    let own = played(searcher, games)?;
    let wins = own.iter().map(|game| game.wins).sum::<u64>() as f64 / WHOLE_WIN as f64;
    let rate = lab_stats::rate(wins, own.len() as f64, Confidence::SINGLE);
    // Against rivals, par is an even share, which those same games give.
    let has_one_side = game.info().rivalry.has_one_side(usual.setup.players);
    let even = if has_one_side { played(rival, GAMES_FOR_PAR)? } else { own.clone() };
    let par = lab_stats::mean_of(even.iter().map(|game| game.even_share), Confidence::SINGLE);
    let [of_rate, of_par] = yardstick.measures;
    let found = [Reading::new(of_rate, own.len(), rate), Reading::new(of_par, even.len(), par)];
    Ok(found.into_iter().flatten().map(|reading| reading.of(&searcher.name)).collect())
}
