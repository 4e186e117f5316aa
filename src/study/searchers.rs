//! Whether `greedy` and `mcts` can play this game. In one that rewards patience, they can be worse than a simple bot.

use std::sync::atomic::AtomicBool;

use lab_agents::learned::{FailedComparison, Opponent};
use lab_agents::{AgentSpec, Needs};
use lab_engine::{GameInfo, Settings};
use lab_experiment::{Plan, VariantId};
use lab_run::Stopped;
use lab_sim::{Entry, Series};
use lab_stats::Confidence;

use super::duel::Duel;
use super::series::series_of;
use super::{Measure, MeasureEstimate};

/// The searching agents that a run tries.
const MOST_TRIED: usize = 4;
/// Each match takes this share of a variant's games, within these bounds.
const SHARE: u64 = 4;
const FEWEST_GAMES: u64 = 16;
const MOST_GAMES: u64 = 200;
const GAMES_FOR_PAR: u64 = 400;

/// The agents that have been tried so far.
#[derive(Default)]
pub(crate) struct TestedSearchers(Vec<Settings>);

#[derive(Default)]
pub(crate) struct SearcherResults {
    pub estimates: Vec<MeasureEstimate>,
    pub failed_duels: Vec<FailedDuel>,
}

/// A searcher that could not be measured against an agent.
pub struct FailedDuel {
    pub searcher: String,
    pub comparison: FailedComparison,
}

/// An agent that a searcher is measured against.
struct ReferenceAgent {
    agent: AgentSpec,
    /// The searcher's, against it.
    win_rate: Measure,
    /// What it wins in the searcher's place.
    par: Measure,
}

impl TestedSearchers {
    pub fn test(&mut self, plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<SearcherResults, Stopped> {
        let mut results = SearcherResults::default();
        let Some(series) = series_of(plan, variant).filter(|_| plan.report.games != Some(0)) else {
            return Ok(results);
        };
        let games = games_of_a_match(plan, variant);
        let duel = Duel { game: &plan.game, series: &series, purpose: 1, stop };
        for agent in series.setup.agents.iter().filter(|agent| agent.needs() == Needs::Lookahead) {
            if self.0.len() < MOST_TRIED && !self.0.contains(&agent.settings) {
                self.0.push(agent.settings.clone());
                for reference in reference_agents(&plan.game) {
                    let fault = match measure(&duel, agent, &reference, games) {
                        Ok(found) if found.is_empty() => None,
                        Ok(found) => {
                            results.estimates.extend(found);
                            continue;
                        }
                        // The experiment does not seat this bot, which need not work with its rules.
                        Err(Stopped::AuxiliaryFault(fault)) => Some(fault.to_string()),
                        Err(stopped) => return Err(stopped),
                    };
                    let comparison = FailedComparison { opponent: Opponent::Agent(reference.agent.name), fault };
                    results.failed_duels.push(FailedDuel { searcher: agent.name.clone(), comparison });
                }
            }
        }
        Ok(results)
    }
}

fn games_of_a_match(plan: &Plan, variant: VariantId) -> u64 {
    (plan.case_of(variant).games.most() / SHARE).clamp(FEWEST_GAMES, MOST_GAMES)
}

/// About how many games it takes to test a variant's searchers.
pub(crate) fn games(plan: &Plan, variant: VariantId, series: &Series) -> u64 {
    let searchers = series.setup.agents.iter().filter(|agent| agent.needs() == Needs::Lookahead);
    let matches = searchers.take(MOST_TRIED).count() * reference_agents(&plan.game).len();
    if plan.report.games == Some(0) { 0 } else { matches as u64 * games_of_a_match(plan, variant) }
}

/// The game's default agent if it is one of its own, or else its first. It must be quick.
pub fn own_bot(info: &GameInfo) -> Option<&str> {
    info.quick_agents().first().copied()
}

fn reference_agents(game: &Entry) -> Vec<ReferenceAgent> {
    let random = ReferenceAgent {
        agent: game.agent(lab_agents::registry::RANDOM.name),
        win_rate: Measure::AgainstRandom,
        par: Measure::AgainstRandomPar,
    };
    let own = own_bot(game.info()).map(|kind| ReferenceAgent {
        agent: game.agent(kind),
        win_rate: Measure::AgainstOwnBot,
        par: Measure::AgainstOwnBotPar,
    });
    [random].into_iter().chain(own).collect()
}

fn measure(
    duel: &Duel<'_>,
    searcher: &AgentSpec,
    reference: &ReferenceAgent,
    games: u64,
) -> Result<Vec<MeasureEstimate>, Stopped> {
    let rival = &reference.agent;
    let result = duel.play(searcher, rival, games)?;
    let rate = MeasureEstimate::new(reference.win_rate, result.games as usize, result.rate(Confidence::SINGLE));
    // Against rivals, par is an even share, which those same games give.
    let has_one_side = duel.game.info().rivalry.has_one_side(duel.series.setup.players);
    let even_shares = if has_one_side { duel.play(rival, rival, GAMES_FOR_PAR)? } else { result }.even_shares;
    let mean = lab_stats::mean_of(even_shares.iter().copied(), Confidence::SINGLE);
    let par = MeasureEstimate::new(reference.par, even_shares.len(), mean);
    Ok([rate, par].into_iter().flatten().map(|estimate| estimate.of(&searcher.name)).collect())
}
