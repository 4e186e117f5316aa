//! The conformance suite on a script, with the experiment's own rules.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lab_agents::registry::RANDOM;
use lab_engine::{Fault, Settings, Value};
use lab_experiment::{Plan, Trial, VariantId};
use lab_sim::{Entry, GameFault, GameRegistry, Series, Setup};
use lab_text::language::tr;
use lab_text::words::Noun;

use super::error::Error;
use super::test_support::{FEW_GAMES, LineUpCheck};

/// Checks every table size, with each kind of agent. Gives the tables that the rules make impossible, in words.
///
/// A deck may be too small for some table, or lack a card that some agent needs. So a failure at a table that the
/// experiment does not use counts only if the script's default rules can be played, and fail there alike.
pub(crate) fn conform(plan: &Plan) -> Result<Vec<String>, Error> {
    let own = plan.series(Trial::searched(VariantId(0)))?.swap_remove(0);
    let suite = ConformanceSuite { game: &plan.game, own: &own };
    let mut impossible = Vec::new();
    for check in LineUpCheck::all(plan.game.info()) {
        for players in plan.game.info().table_sizes() {
            let Err(failure) = suite.play(&check, players, &own.setup.rules) else { continue };
            let size = Noun::Player.counted(players as u64);
            let agents = check.agents.join(&tr!("` beside `", "` と `"));
            let table = tr!("{size} and the agent `{agents}`", "{players}人、エージェント `{agents}`");
            let is_used = matches!(failure, ConformanceFailure::Fault(_)) && suite.is_like_own(&check, players);
            let cause = failure.to_string();
            if is_used || suite.fails_by_default(&check, players, &cause) {
                return Err(Error::run_time(tr!(
                    "{cause}\nThat was with this experiment's rules, {table}",
                    "{cause}\nこの実験のルールで起きました（{table}）"
                )));
            }
            impossible.push(tr!("{table} ({cause})", "{table}（{cause}）"));
        }
    }
    Ok(impossible)
}

#[derive(Debug, thiserror::Error)]
enum ConformanceFailure {
    #[error("{0}")]
    Fault(Fault),
    /// With the default agent. Others need not be able to end a game.
    #[error("{}", tr!("no game ends", "どのゲームも終わりません"))]
    NeverEnds,
}

impl From<GameFault> for ConformanceFailure {
    fn from(failed: GameFault) -> Self {
        Self::Fault(failed.fault)
    }
}

struct ConformanceSuite<'a> {
    game: &'a Entry,
    /// The experiment's first.
    own: &'a Series,
}

impl ConformanceSuite<'_> {
    /// An agent keeps the settings that the experiment gives its kind.
    fn series(&self, kinds: &[&str], players: usize, rules: &Settings) -> Series {
        let seated = |kind: &str| self.own.setup.agents.iter().find(|agent| agent.kind() == kind).cloned();
        let agents = kinds.iter().map(|kind| seated(kind).unwrap_or_else(|| self.game.agent(kind))).collect();
        let setup = Arc::new(Setup { players, rules: rules.clone(), ..self.own.setup.with_agents(agents) });
        Series { line_up: setup.line_ups().swap_remove(0), setup, key: self.own.key }
    }

    fn play(&self, check: &LineUpCheck<'_>, players: usize, rules: &Settings) -> Result<(), ConformanceFailure> {
        let series = self.series(&check.agents, players, rules);
        let rest = FEW_GAMES..check.games;
        // A capped game takes seconds to check, so a few of those will do.
        if self.game.conform(&series, 0..FEW_GAMES)? > 0 {
            self.game.conform(&series, rest)?;
        } else if check.agents == [self.game.info().default_agent.as_str()]
            && self.game.play(&series, rest, &AtomicBool::new(false))?.finished() == 0
        {
            return Err(ConformanceFailure::NeverEnds);
        }
        Ok(())
    }

    /// Whether the experiment has this table size and these agents. `random` makes only legal moves, so it counts.
    fn is_like_own(&self, check: &LineUpCheck<'_>, players: usize) -> bool {
        let is_seated = |kind: &&str| self.own.setup.agents.iter().any(|agent| agent.kind() == *kind);
        players == self.own.setup.players && check.agents.iter().filter(|kind| **kind != RANDOM.name).all(is_seated)
    }

    fn fails_by_default(&self, check: &LineUpCheck<'_>, players: usize, cause: &str) -> bool {
        let Some(defaults) = self.default_rules() else { return false };
        if defaults == self.own.setup.rules {
            return true;
        }
        // The default deck may be a mere placeholder, which fails at any table.
        let kinds: Vec<&str> =
            self.game.info().agents.iter().map(|kind| kind.name.as_str()).chain([RANDOM.name]).collect();
        let can_be_played = |kind: &&str| {
            let series = self.series(&[kind], self.own.setup.players, &defaults);
            self.game.play(&series, 0..FEW_GAMES, &AtomicBool::new(false)).is_ok_and(|tally| tally.finished() > 0)
        };
        kinds.iter().all(can_be_played)
            && self.play(check, players, &defaults).is_err_and(|failure| failure.to_string() == cause)
    }

    fn default_rules(&self) -> Option<Settings> {
        let experiment = format!("game = {}", Value::from(self.game.info().name.as_str()));
        let plan = Plan::from_text(&experiment, &GameRegistry::default().with(self.game.clone())).ok()?;
        Some(plan.setup(Trial::searched(VariantId(0))).ok()?.rules)
    }
}
