//! Every kind of general agent. Outside this file, code asks what a kind [`Needs`] rather than what it is called.

use lab_engine::{AgentKind, GameInfo, Invalid, Pace, Playable, StateAccess};
use lab_text::language::tr;

use crate::kind::{BuildRequest, Built};
use crate::learned::TrainingConfig;
use crate::{AgentSpec, GeneralKind, Needs, avoid, blunder, perfect};

/// `build` is generic over the game, so it cannot be a field of [`GeneralKind`].
macro_rules! register {
    ($($constant:ident => $module:ident,)+) => {
        $(pub const $constant: &GeneralKind = &crate::$module::KIND;)+

        /// In the order that users see.
        const GENERAL: &[&GeneralKind] = &[$($constant),+];

        /// Any kind that is not registered is one of the game's own.
        pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
            $(if request.spec.is($constant) {
                return crate::$module::build(request);
            })+
            request.game.bot(request.spec.kind(), &request.spec.settings).map(crate::AnyAgent::Own)
        }
    };
}

register! {
    RANDOM => random,
    PRIORITY => priority,
    GREEDY => greedy,
    MCTS => mcts,
    PROCESS => process,
    LEARNED => learned,
    PERFECT => perfect,
}

/// The parameters that the lab gives every agent.
const RESERVED_PARAMS: [&str; 4] = ["kind", "name", blunder::PARAM, avoid::PARAM];

pub fn find(name: &str) -> Option<&'static GeneralKind> {
    GENERAL.iter().copied().find(|kind| kind.name == name)
}

/// Whether the game has an agent of its own under a name that it may take from the lab's.
fn has_own(info: &GameInfo, kind: &GeneralKind) -> bool {
    kind.needs == Needs::Solution && info.agents.iter().any(|own| own.name == kind.name)
}

/// The game's own kinds of agent, then the general ones.
pub fn kinds(info: &GameInfo) -> Vec<AgentKind> {
    let general = GENERAL.iter().filter(|kind| !has_own(info, kind));
    let general = general.map(|kind| AgentKind::new(kind.name, kind.help, (kind.params)(info)).paced(kind.pace));
    let mut kinds: Vec<AgentKind> = info.agents.iter().cloned().chain(general).collect();
    for kind in &mut kinds {
        kind.params.extend([blunder::param(), avoid::param()]);
    }
    kinds
}

/// Refuses a game whose own agents, or their parameters, have names that the lab uses. The path is from `agents`.
pub fn check_names(info: &GameInfo) -> Result<(), Invalid> {
    for AgentKind { name, params, .. } in &info.agents {
        let refuse = |message: String, taken: &str| {
            Invalid::new(message).help(tr!(
                "choose another, such as `my_{taken}`, and use it in your experiment files too",
                "`my_{taken}` など別の名前にして、実験ファイルでもその名前を使ってください"
            ))
        };
        if find(name).is_some_and(|kind| !has_own(info, kind)) {
            let message = tr!(
                "the lab has an agent named `{name}` already",
                "`{name}` という名前のエージェントは lab にすでにあります"
            );
            return Err(refuse(message, name).under(name).under("agents"));
        }
        if let Some(param) = params.iter().map(|param| param.name.as_str()).find(|name| RESERVED_PARAMS.contains(name))
        {
            let message = tr!(
                "the lab gives every agent a setting named `{param}` already",
                "`{param}` という設定は、lab がすべてのエージェントにすでに用意しています"
            );
            return Err(refuse(message, param).under(param).under("params").under(name).under("agents"));
        }
    }
    Ok(())
}

impl AgentSpec {
    /// `None` for one of the game's own.
    pub(crate) fn general_kind(&self) -> Option<&'static GeneralKind> {
        let is_the_labs = || self.settings.0.get(perfect::AMONG_EQUALS).is_some();
        find(self.kind()).filter(|kind| kind.needs != Needs::Solution || is_the_labs())
    }

    pub fn is(&self, kind: &GeneralKind) -> bool {
        self.general_kind().is_some_and(|own| own.name == kind.name)
    }

    pub fn needs(&self) -> Needs {
        self.general_kind().map_or(Needs::Nothing, |kind| kind.needs)
    }

    /// Whether `blunder` or `avoid` keeps it from its best play.
    pub fn is_handicapped(&self) -> bool {
        self.settings.number(blunder::PARAM) > 0.0 || avoid::names(self).next().is_some()
    }

    /// The lines of a priority agent; none for any other.
    pub fn lines(&self) -> Vec<&str> {
        if self.is(PRIORITY) { self.settings.texts("list").collect() } else { Vec::new() }
    }

    /// The program and arguments of an outside bot.
    pub fn command(&self) -> Option<Vec<String>> {
        (self.needs() == Needs::Program).then(|| self.settings.texts("command").map(str::to_owned).collect())
    }

    /// How it comes by its player, if it needs one.
    pub fn training(&self) -> Option<TrainingConfig> {
        (self.needs() == Needs::Training).then(|| TrainingConfig::of(self))
    }

    pub(crate) fn fallback(&self) -> Option<Self> {
        (self.needs() == Needs::Fallback).then(|| Self::within(self.settings.value("fallback")))
    }

    /// This agent, and every one that it hands decisions to.
    pub fn with_fallbacks(&self) -> Vec<Self> {
        std::iter::successors(Some(self.clone()), Self::fallback).collect()
    }

    /// Whether it, or an agent that it hands decisions to, tries moves on copies of the state.
    pub fn looks_ahead(&self) -> bool {
        self.state_access() == StateAccess::Copies
    }

    /// The most that it, or an agent that it hands decisions to, is given of the state.
    pub fn state_access(&self) -> StateAccess {
        let own = match self.needs() {
            Needs::Nothing | Needs::Fallback => StateAccess::AsWritten,
            Needs::Program => StateAccess::View,
            Needs::Training => StateAccess::Reads,
            Needs::Lookahead | Needs::Solution => StateAccess::Copies,
        };
        self.fallback().map_or(own, |fallback| own.max(fallback.state_access()))
    }

    /// For the key of its stored games: a mark for each kind that it plays with and that has been revised.
    pub fn revisions(&self, info: &GameInfo) -> String {
        let mut marks = String::new();
        for kind in self.with_fallbacks().iter().filter_map(Self::general_kind) {
            if kind.revision > 1 {
                marks += &format!(" {} {}", kind.name, kind.revision);
            }
            if info.reading_version > 1 && kind.needs != Needs::Nothing {
                marks += &format!(" reading {}", info.reading_version);
            }
        }
        marks
    }

    /// `kinds` are those of its game.
    pub fn pace(&self, kinds: &[AgentKind]) -> Pace {
        let own = |spec: &Self| kinds.iter().find(|kind| kind.name == spec.kind()).map(|kind| kind.pace);
        self.with_fallbacks().iter().filter_map(own).max().unwrap_or(Pace::Fast)
    }
}
