//! Short ways to play a game of the catalog from its tests and benchmarks.

use std::sync::atomic::AtomicBool;

use lab_agents::registry::RANDOM;
use lab_engine::{GameInfo, Pace, Value};
use lab_experiment::{Plan, Stage, Trial, VariantId};
use lab_sim::{GameFault, Series};

use super::catalog::Catalog;

const CONFORMANCE_GAMES: u64 = 20;
pub(crate) const FEW_GAMES: u64 = 2;

/// Why a game failed its checks, or could not be played.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TestError(String);

impl Catalog {
    /// Calls `visit` with each series of the search, and the games that the experiment asks of it.
    fn each_series(
        &self,
        experiment: &str,
        mut visit: impl FnMut(&Plan, &Series, u64) -> Result<u64, GameFault>,
    ) -> Result<u64, TestError> {
        let refused = |error: lab_experiment::InputError| TestError(error.to_string());
        let (plan, mut total) = (Plan::from_text(experiment, &self.0).map_err(refused)?, 0);
        for variant in (0..plan.variants.len()).map(VariantId) {
            for series in plan.series(Trial::new(variant, Stage::Search)).map_err(refused)? {
                total += visit(&plan, &series, plan.case_of(variant).games.fewest()).map_err(
                    |GameFault { game, fault }| {
                        TestError(format!("{fault}, in game {game} of this experiment:\n{experiment}"))
                    },
                )?;
            }
        }
        Ok(total)
    }

    /// Plays the variants of an experiment, given as TOML, on this thread, and writes nothing.
    /// Returns the number of games played.
    ///
    /// ```
    /// let games = lab::Catalog::built_in().play("game = 'tavern' \n games = 100")?;
    /// assert_eq!(games, 100);
    /// # Ok::<(), lab::TestError>(())
    /// ```
    ///
    /// # Errors
    /// When the experiment is invalid, or a game fails.
    pub fn play(&self, experiment: &str) -> Result<u64, TestError> {
        self.each_series(experiment, |plan, series, games| {
            Ok(plan.game.play(series, 0..games, &AtomicBool::new(false))?.games)
        })
    }

    /// Runs the conformance suite on a game, at every table size, with each of its own agents and
    /// with `random`: only legal moves are played, [`Game::check`](lab_engine::Game::check) holds
    /// after every move, hiding what a seat cannot see leaves its moves alone, games end, a seed repeats its
    /// game, and a clone plays on identically. [`Game::apply`](lab_engine::Game::apply) move by move,
    /// [`Playable::play_on`](lab_engine::Playable::play_on) and
    /// [`Playable::play_unattended`](lab_engine::Playable::play_unattended) must all give the same game.
    ///
    /// # Errors
    /// Names the first check that fails.
    pub fn conform(&self, game: &str) -> Result<(), TestError> {
        let info = self.0.find(game).map_err(|unknown| TestError(unknown.to_string()))?.info();
        for LineUpCheck { agents, games } in LineUpCheck::all(info) {
            for players in info.table_sizes() {
                let names = Value::list(agents.iter().copied().map(Value::from));
                let experiment = format!("game = {}\nplayers = {players}\ntable.agents = {names}", Value::from(game));
                let finished = self.each_series(&experiment, |plan, series, _| plan.game.conform(series, 0..games))?;
                if finished == 0 && agents == [info.default_agent.as_str()] {
                    return Err(TestError(format!("no game ends in this experiment:\n{experiment}")));
                }
            }
        }
        Ok(())
    }
}

/// Agents that the conformance suite seats, and for how many games.
pub(crate) struct LineUpCheck<'a> {
    pub agents: Vec<&'a str>,
    pub games: u64,
}

impl<'a> LineUpCheck<'a> {
    pub fn all(info: &'a GameInfo) -> Vec<Self> {
        let mut checks = Vec::new();
        for kind in &info.agents {
            let games = if kind.pace == Pace::Slow { FEW_GAMES } else { CONFORMANCE_GAMES };
            checks.push(Self { agents: vec![&kind.name], games });
        }
        checks.push(Self { agents: vec![RANDOM.name], games: CONFORMANCE_GAMES });
        // Rules that play for their agents could mix up the seats, which only unlike agents would show.
        if let Some(own) = info.agents.iter().find(|kind| kind.pace != Pace::Slow) {
            checks.push(Self { agents: vec![&own.name, RANDOM.name], games: FEW_GAMES });
        }
        checks
    }
}
