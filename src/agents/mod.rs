//! Agents that play any game, and the building of a table's agents from their settings.

mod greedy;
mod guess;
mod imagined;
mod mcts;
mod player;
mod portrait;
mod priority;
mod process;
mod random;

use crate::engine::{
    Agent, AgentKind, Auditee, Fault, Game, GameInfo, Invalid, Kind, Luck, Pace, Param, Seat, Settings, Value,
};
use greedy::Greedy;
use mcts::Mcts;
pub(crate) use player::{OwnAgent, Player, Unattended};
use portrait::{Others, portrait};
use priority::{Priority, Vocabulary};
use process::Process;
pub(crate) use process::exit_with_bots;
use random::{Blundering, Random};

/// Changes whenever these agents all play differently, so that stored games are not reused. For one kind, see
/// [`AgentSpec::revisions`].
pub(crate) const VERSION: u32 = 1;

/// The game's own kinds of agent, then those that play any game.
pub(crate) fn kinds(info: &GameInfo) -> Vec<AgentKind> {
    let priority = vec![
        Param::required("list", Kind::Text.list(1..=1000), "lines of `ACTION [if CONDITION] [by SCORE]`"),
        Param::new(
            "vars",
            Kind::Named(Box::new(Kind::Number(-1e15..=1e15))),
            Value::table::<&str>([]),
            "numbers of your own, for the lines to use",
        ),
        Param::new("fallback", Kind::Agent, info.default_agent.as_str(), "decides whatever no line covers"),
    ];
    let general = [
        AgentKind::new("random", "any legal move, each as likely", Vec::new()),
        AgentKind::new("priority", "the first line of `list` that yields a legal move", priority),
        AgentKind::new("greedy", "the move that leaves it furthest ahead", greedy::params()).paced(Pace::Moderate),
        AgentKind::new("mcts", "Monte Carlo tree search over what its seat can see", mcts::params()).paced(Pace::Slow),
        AgentKind::new("process", "an outside bot, in any language", process::params()).paced(Pace::Slow),
    ];
    let fallible = |mut kind: AgentKind| {
        kind.params.push(Param::number("blunder", 0.0, 0.0..=1.0, "the chance of a random move instead"));
        kind
    };
    info.agents.iter().cloned().chain(general).map(fallible).collect()
}

/// An agent's checked settings: its `kind`, then that kind's parameters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AgentSpec {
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
    fn helper(&self, param: &str) -> Self {
        let settings = Settings(self.settings.value(param).clone());
        Self { name: settings.text("name").to_owned(), settings }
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
        let portrait = with_vocabulary(game, info, |vocabulary| portrait(self, vocabulary, Others::PlayAtRandom))?;
        Some(Auditee { name: self.name.clone(), portrait, searches: self.searches() })
    }

    pub fn pace(&self, kinds: &[AgentKind]) -> Pace {
        let own = |spec: &Self| kinds.iter().find(|kind| kind.name == spec.kind()).map(|kind| kind.pace);
        self.with_helpers().iter().filter_map(own).max().unwrap_or(Pace::Fast)
    }
}

fn with_vocabulary<G: Game, T>(game: &G, info: &GameInfo, work: impl FnOnce(Vocabulary<'_>) -> T) -> T {
    match game.as_script() {
        Some(script) => work(Vocabulary { info, knows: Some(&|word| script.knows(word)) }),
        None => work(Vocabulary { info, knows: None }),
    }
}

/// What an agent is built for.
pub(crate) struct AgentContext<'a> {
    pub info: &'a GameInfo,
    pub players: usize,
    pub rules: &'a Settings,
    /// Where outside bots run.
    pub folder: &'a std::path::Path,
}

/// Any agent of the game `G`.
pub(crate) enum AnyAgent<G: Game> {
    Own(G::Bot),
    Random(Random<G>),
    Priority(Box<Priority<G>>),
    Greedy(Greedy<G>),
    Mcts(Mcts<G>),
    Blundering(Box<Blundering<G>>),
    Process(Box<Process<G>>),
    Adopted(Box<Adopted<G>>),
}

/// An agent that a script's VM has rebuilt. Its `twin` there plays whenever nobody is watching.
pub(crate) struct Adopted<G: Game> {
    agent: AnyAgent<G>,
    twin: G::Bot,
}

impl<G: Game> AnyAgent<G> {
    /// Builds an agent. A refusal has its whole path, from `agents`.
    pub fn new(game: &G, at: &AgentContext<'_>, spec: &AgentSpec) -> Result<Self, Invalid> {
        let agent = Self::build(game, at, spec)?;
        let Some(script) = game.as_script().filter(|_| matches!(agent, Self::Priority(_) | Self::Blundering(_))) else {
            return Ok(agent);
        };
        Ok(match with_vocabulary(game, at.info, |vocabulary| portrait(spec, vocabulary, Others::GiveUp)) {
            Some(portrait) => Self::Adopted(Box::new(Adopted { agent, twin: script.adopt(&portrait)? })),
            None => agent,
        })
    }

    fn build(game: &G, at: &AgentContext<'_>, spec: &AgentSpec) -> Result<Self, Invalid> {
        let placed = |invalid: Invalid| invalid.under(&spec.name).under("agents");
        let agent = match spec.kind() {
            "greedy" => Self::Greedy(Greedy::new(at, &spec.settings)),
            "mcts" => Self::Mcts(Mcts::new(at, &spec.settings)),
            "random" => Self::Random(Random::default()),
            "process" => Self::Process(Box::new(Process::new(at, spec))),
            "priority" => {
                let fallback = Self::build(game, at, &spec.helper("fallback"))?;
                let list = with_vocabulary(game, at.info, |vocabulary| Priority::new(vocabulary, spec, fallback));
                Self::Priority(Box::new(list.map_err(placed)?))
            }
            own => Self::Own(game.bot(own, &spec.settings).map_err(placed)?),
        };
        let chance = spec.settings.number("blunder");
        Ok(if chance > 0.0 {
            Self::Blundering(Box::new(Blundering { chance, agent, random: Random::default() }))
        } else {
            agent
        })
    }

    #[inline(never)]
    fn dispatch(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        match self {
            Self::Own(bot) => bot.choose(game, state, seat, luck),
            Self::Random(random) => random.choose(game, state, seat, luck),
            Self::Priority(priority) => priority.choose(game, state, seat, luck),
            Self::Greedy(greedy) => greedy.choose(game, state, seat, luck),
            Self::Mcts(mcts) => mcts.choose(game, state, seat, luck),
            Self::Blundering(blundering) => blundering.choose(game, state, seat, luck),
            Self::Process(process) => process.choose(game, state, seat, luck),
            Self::Adopted(adopted) => adopted.agent.choose(game, state, seat, luck),
        }
    }

    /// `None` unless it is one of the game's own.
    pub fn into_own(self) -> Option<OwnAgent<G>> {
        if let Self::Own(bot) = self { Some(OwnAgent(bot)) } else { None }
    }
}

impl<G: Game> Agent<G> for AnyAgent<G> {
    /// Only priority lists are worth inlining at every place where the rules ask.
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        match self {
            Self::Priority(priority) => priority.choose(game, state, seat, luck),
            _ => self.dispatch(game, state, seat, luck),
        }
    }

    fn rule_counts(&self) -> &[u64] {
        match self {
            Self::Priority(priority) => priority.rule_counts(),
            Self::Blundering(blundering) => blundering.agent.rule_counts(),
            Self::Adopted(adopted) => adopted.agent.rule_counts(),
            _ => &[],
        }
    }
}
