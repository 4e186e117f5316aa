//! An agent as an experiment describes it.

use super::kinds::{has_param, own_kind};
use super::learned::{self, Schooling};
use super::portrait::{Others, portrait};
use super::priority::Vocabulary;
use super::{avoid, mcts};
use lab_engine::{AgentKind, Auditee, Game, GameInfo, Pace, Settings, Value};

/// An agent's checked settings: its `kind`, then that kind's parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSpec {
    pub name: String,
    pub settings: Settings,
}

impl AgentSpec {
    pub fn kind(&self) -> &str {
        self.settings.text("kind")
    }

    /// The lines of a priority agent; none for any other.
    pub fn lines(&self) -> Vec<&str> {
        if self.kind() == "priority" { self.settings.texts("list").collect() } else { Vec::new() }
    }

    /// The program and arguments of an outside bot.
    pub fn command(&self) -> Option<Vec<String>> {
        (self.kind() == "process").then(|| self.settings.texts("command").map(str::to_owned).collect())
    }

    /// The agent that a parameter of [`Kind::Agent`] names.
    pub(crate) fn helper(&self, param: &str) -> Self {
        Self::within(self.settings.value(param))
    }

    /// One whose settings lie within another's.
    fn within(settings: &Value) -> Self {
        let settings = Settings(settings.clone());
        Self { name: settings.text("name").to_owned(), settings }
    }

    /// `None` unless it is the lab's `learned` agent.
    pub fn schooling(&self, info: &GameInfo) -> Option<Schooling> {
        let given = |param| self.settings.0.get(param);
        (self.kind() == learned::KIND && own_kind(info, learned::KIND).is_none()).then(|| Schooling {
            games: given("games").and_then(Value::as_int).map(|games| games as u64),
            against: given("against").map_or(&[][..], Value::items).iter().map(Self::within).collect(),
            file: given("file").and_then(Value::as_text).map(str::to_owned),
        })
    }

    /// The cards and actions that it must do without.
    pub fn avoided(&self, info: &GameInfo) -> Vec<&str> {
        let is_the_games = own_kind(info, self.kind()).is_some_and(|kind| has_param(kind, avoid::PARAM));
        let listed = self.settings.0.get(avoid::PARAM).filter(|_| !is_the_games);
        listed.map_or(&[][..], Value::items).iter().filter_map(Value::as_text).collect()
    }

    /// This agent, and every one that it hands decisions to.
    pub fn with_helpers(&self) -> Vec<Self> {
        let helpers = (self.kind() == "priority").then(|| self.helper("fallback").with_helpers());
        std::iter::once(self.clone()).chain(helpers.into_iter().flatten()).collect()
    }

    /// Whether it, or an agent that it hands decisions to, plays on copies of the state.
    pub fn searches(&self) -> bool {
        self.with_helpers().iter().any(|agent| matches!(agent.kind(), "greedy" | "mcts"))
    }

    /// Marks for the kinds that it plays with and that have changed since [`VERSION`] did.
    pub fn revisions(&self) -> impl Iterator<Item = &'static str> {
        self.with_helpers().into_iter().filter_map(|agent| (agent.kind() == "mcts").then_some(mcts::REVISION))
    }

    /// How it takes part in the audit of a script.
    pub fn auditee<G: Game>(&self, game: &G, info: &GameInfo) -> Option<Auditee> {
        let portrait =
            Vocabulary::with(game, info, &[], |vocabulary| portrait(self, vocabulary, Others::PlayAtRandom))?;
        Some(Auditee { name: self.name.clone(), portrait, searches: self.searches() })
    }

    pub fn pace(&self, kinds: &[AgentKind]) -> Pace {
        let own = |spec: &Self| kinds.iter().find(|kind| kind.name == spec.kind()).map(|kind| kind.pace);
        self.with_helpers().iter().filter_map(own).max().unwrap_or(Pace::Fast)
    }
}
