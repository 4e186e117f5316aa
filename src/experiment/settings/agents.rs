//! The agents of an experiment: from what its layers say of them to their checked settings.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use lab_agents::AgentSpec;
use lab_engine::{AgentKind, Invalid, Kind, Param, Settings, Value, suggest};
use lab_sim::{Entry, Seating};
use lab_text::language::tr;

use super::patch::{AgentPatch, Patch, STYLES};
use crate::input::assign::{Edit, Ranges, empty_table, missing, set};
use crate::input::expect::{KeyKind, SettingError};
use crate::limits;

/// `[agents]` and `[table]` so far. They cannot be checked until the last layer has had its say on each kind.
#[derive(Clone)]
pub(crate) struct AgentsBuilder {
    declared: IndexMap<String, DeclaredAgent>,
    seated: Option<Vec<String>>,
    seating: Seating,
}

#[derive(Clone, Default)]
struct DeclaredAgent {
    kind: Option<String>,
    /// The agent that it is a style of, whose settings lie under its own.
    style_of: Option<String>,
    settings: IndexMap<String, DeclaredSetting>,
}

#[derive(Clone, Default)]
struct DeclaredSetting {
    edits: Vec<Edit>,
    /// Written before the kind was last set. The new kind leaves behind what only the old one understood.
    inherited: bool,
}

/// Who plays, and where they sit.
#[derive(Debug)]
pub(crate) struct ResolvedAgents {
    /// The settings of every agent that is seated, declared or fallen back on, by name.
    pub settings: Value,
    /// The distinct agents at the table, in order of first mention.
    pub seated: Vec<AgentSpec>,
    pub names: Arc<[String]>,
    /// `table.agents`, as positions in `seated`.
    pub list: Vec<usize>,
    pub seating: Seating,
    /// The agents that are seated as their styles.
    styled: Vec<String>,
    /// All that have styles, and so need not be whole by themselves.
    bases: Vec<String>,
}

impl ResolvedAgents {
    pub fn everyone(&self) -> impl Iterator<Item = AgentSpec> {
        self.settings
            .entries()
            .filter(|(name, _)| self.bases.iter().all(|base| base != name))
            .map(|(name, settings)| AgentSpec { name: name.into(), settings: Settings(settings.clone()) })
    }

    /// The commands of its outside bots.
    pub fn programs(&self) -> impl Iterator<Item = Vec<String>> {
        self.everyone().filter_map(|spec| spec.command())
    }

    /// Whether the agent of this name takes any decision.
    pub fn involves(&self, agent: &str) -> bool {
        self.styled.iter().any(|name| name == agent)
            || self.seated.iter().flat_map(AgentSpec::with_fallbacks).any(|spec| spec.name == agent)
    }

    pub fn has_learned(&self) -> bool {
        self.seated.iter().flat_map(AgentSpec::with_fallbacks).any(|spec| spec.training().is_some())
    }

    /// `[table]` with its defaults.
    pub fn table(&self) -> Value {
        let names = self.list.iter().map(|&agent| self.names[agent].as_str());
        Value::table([("agents", Value::list(names)), ("seating", self.seating.name().into())])
    }
}

impl DeclaredAgent {
    fn apply(&mut self, patch: &AgentPatch) {
        self.style_of = patch.style_of.clone().or(self.style_of.take());
        if patch.kind.is_some() {
            self.kind.clone_from(&patch.kind);
            self.settings.values_mut().for_each(|setting| setting.inherited = true);
        }
        for (name, edit) in &patch.settings {
            let setting = self.settings.entry(name.clone()).or_default();
            if edit.replaces_all() {
                setting.edits.clear();
            }
            setting.edits.push(edit.clone());
            setting.inherited = false;
        }
    }
}

impl AgentsBuilder {
    pub fn new() -> Self {
        Self { declared: IndexMap::new(), seated: None, seating: Seating::Rotate }
    }

    pub fn is_changed_by(patch: &Patch) -> bool {
        !patch.agents.is_empty() || patch.seated.is_some() || patch.seating.is_some()
    }

    pub fn apply(&mut self, patch: &Patch) {
        for (name, agent) in &patch.agents {
            self.declared.entry(name.clone()).or_default().apply(agent);
        }
        if patch.seated.is_some() {
            self.seated.clone_from(&patch.seated);
        }
        self.seating = patch.seating.unwrap_or(self.seating);
    }

    pub fn finish(&self, game: &Entry, ranges: Ranges) -> Result<ResolvedAgents, SettingError> {
        let listed = self.seated.as_deref().unwrap_or(std::slice::from_ref(&game.info().default_agent));
        for (index, name) in listed.iter().enumerate() {
            self.ensure_known(game, name).map_err(|unknown| unknown.under(index).under("agents").under("table"))?;
        }
        let styled: Vec<String> = listed.iter().filter(|name| self.styles_of(name).next().is_some()).cloned().collect();
        let as_seated = |name| self.styles_of(name).chain((!styled.contains(name)).then_some(name));
        let listed: Vec<&String> = listed.iter().flat_map(as_seated).collect();
        let names: IndexSet<&String> = listed.iter().copied().collect();
        let bases: Vec<String> = self.declared.values().filter_map(|agent| agent.style_of.clone()).collect();
        let is_partial = |name: &String| bases.contains(name) && self.settings(game, name, ranges, 0).is_err();
        let unseated = self.declared.keys().filter(|name| !names.contains(name) && !is_partial(name));
        let mut specs = Vec::new();
        for name in names.iter().copied().chain(unseated) {
            specs.push(AgentSpec { name: name.clone(), settings: Settings(self.settings(game, name, ranges, 0)?) });
        }

        let mut agents = empty_table();
        let fallbacks = specs.iter().flat_map(|spec| spec.with_fallbacks().into_iter().skip(1));
        for spec in specs.iter().cloned().chain(fallbacks) {
            if agents.get(&spec.name).is_none() {
                set(&mut agents, &spec.name, spec.settings.0);
            }
        }
        // So that a path can name a style's setting where it was written.
        for name in &styled {
            let styles =
                Value::table(self.styles_of(name).filter_map(|style| Some((style, agents.get(style)?.clone()))));
            let mut whole = agents.get(name).cloned().unwrap_or_else(empty_table);
            set(&mut whole, STYLES, styles);
            set(&mut agents, name, whole);
        }
        specs.truncate(names.len());
        Ok(ResolvedAgents {
            settings: agents,
            seated: specs,
            list: listed.iter().filter_map(|name| names.get_index_of(name)).collect(),
            names: names.into_iter().cloned().collect(),
            seating: self.seating,
            styled,
            bases,
        })
    }

    fn styles_of<'a>(&'a self, name: &'a String) -> impl Iterator<Item = &'a String> {
        self.declared.iter().filter(move |(_, agent)| agent.style_of.as_ref() == Some(name)).map(|(style, _)| style)
    }

    /// The agent that it is a style of, if any.
    fn base_of(&self, name: &str) -> Option<&str> {
        self.declared.get(name)?.style_of.as_deref()
    }

    /// A name must be that of a declared agent or of a kind.
    fn ensure_known(&self, game: &Entry, name: &str) -> Result<(), Invalid> {
        let known = || self.declared.keys().chain(game.kinds().iter().map(|kind| &kind.name));
        if known().any(|other| other == name) {
            return Ok(());
        }
        let choices: IndexSet<&String> = known().collect();
        Err(Invalid::new(tr!("unknown agent `{name}`", "`{name}` というエージェントはありません"))
            .help(suggest(name, choices)))
    }

    fn kind<'g>(&self, game: &'g Entry, name: &str) -> Result<&'g AgentKind, Invalid> {
        let written = |name: &str| self.declared.get(name)?.kind.as_deref();
        let base = self.base_of(name).unwrap_or(name);
        let wanted = written(name).or(written(base)).unwrap_or(base);
        game.kinds().iter().find(|kind| kind.name == wanted).ok_or_else(|| {
            let with_kind = self.declared.iter().filter(|(_, agent)| agent.kind.is_some()).map(|(other, _)| other);
            let known = with_kind.chain(game.kinds().iter().map(|kind| &kind.name));
            let help = tr!(
                "add `kind = \"...\"` for a new agent. Otherwise, {}",
                "新しいエージェントなら `kind = \"...\"` を足してください。そうでなければ、{}",
                suggest(name, known)
            );
            Invalid::new(tr!("the agent `{name}` has no `kind`", "エージェント `{name}` に `kind` がありません"))
                .help(help)
        })
    }

    /// An agent's settings, with those of the agents that it names inside them.
    fn settings(&self, game: &Entry, name: &str, ranges: Ranges, depth: usize) -> Result<Value, SettingError> {
        let placed = |error: SettingError| match self.base_of(name) {
            Some(base) => error.under(name).under(STYLES).under(base).under("agents"),
            None => error.under(name).under("agents"),
        };
        let kind = self.kind(game, name).map_err(|unknown| placed(unknown.into()))?;
        let mut settings = self.own_settings(kind, name, ranges).map_err(placed)?;
        for param in &kind.params {
            let fallback = |named: &Value| {
                let refuse = |invalid: Invalid| placed(invalid.under(&param.name).into());
                if depth == limits::FALLBACK_DEPTH {
                    let circle = Invalid::new(tr!(
                        "the `{}` of `{name}` leads round in a circle",
                        "`{name}` の `{}` をたどると、同じ所を回り続けてしまいます",
                        param.name
                    ));
                    return Err(refuse(circle.help(tr!(
                        "end the chain with one of the game's own agents",
                        "最後はゲーム付属のエージェントを指定してください"
                    ))));
                }
                let fallback_name = named.as_text().unwrap_or_default();
                self.ensure_known(game, fallback_name).map_err(refuse)?;
                let mut fallback = self.settings(game, fallback_name, ranges, depth + 1)?;
                set(&mut fallback, "name", fallback_name.into());
                Ok(fallback)
            };
            let whole = match (&param.kind, settings.get(&param.name)) {
                (Kind::Agent, Some(named)) => fallback(named)?,
                (Kind::List(item, _), Some(named)) if matches!(**item, Kind::Agent) => {
                    Value::list(named.items().iter().map(fallback).collect::<Result<Vec<_>, _>>()?)
                }
                _ => continue,
            };
            set(&mut settings, &param.name, whole);
        }
        Ok(settings)
    }

    fn own_settings(&self, kind: &AgentKind, name: &str, ranges: Ranges) -> Result<Value, SettingError> {
        let mut settings = Settings::defaults(&kind.params).with("kind", kind.name.as_str()).0;
        let what = KeyKind::SettingOf(&kind.name);
        let layers = self.base_of(name).into_iter().chain([name]).filter_map(|name| self.declared.get(name));
        for (key, setting) in layers.flat_map(|agent| &agent.settings) {
            if setting.inherited && kind.params.iter().all(|param| param.name != *key) {
                continue;
            }
            for edit in &setting.edits {
                edit.apply(key, &kind.params, &mut settings, what, ranges)?;
            }
        }
        match missing(&kind.params, &settings) {
            Some(param) => {
                let Param { name: key, help: purpose, .. } = param;
                let help = tr!(
                    "{purpose}",
                    "[agents.{name}] の下に `{key}` を足してください。書き方は `lab games ゲーム名` で見られます"
                );
                Err(Invalid::new(tr!(
                    "the agent `{name}` needs `{key}`",
                    "エージェント `{name}` には `{key}` が必要です"
                ))
                .help(help)
                .into())
            }
            None => Ok(settings),
        }
    }
}
