//! Agents that play any game, and the building of a table's agents from their settings.

mod avoid;
mod greedy;
mod guess;
mod imagined;
mod kinds;
pub mod learned;
mod mcts;
mod player;
mod portrait;
mod priority;
mod process;
mod random;
mod spec;

use avoid::{Avoided, Avoiding};
use greedy::Greedy;
pub use kinds::kinds;
use lab_engine::{Agent, Fault, Game, GameInfo, Invalid, Luck, Seat, Settings};
use learned::Learned;
pub use learned::{Eyes, KIND as LEARNED, Schooling, Trained, glimpse};
use mcts::Mcts;
pub use player::{OwnAgent, Player, Unattended};
use portrait::{Others, portrait};
use priority::{Priority, Vocabulary};
use process::Process;
pub use process::exit_with_bots;
use random::{Blundering, Random};
pub use spec::AgentSpec;

/// Changes whenever these agents all play differently, so that stored games are not reused. For one kind, see
/// [`AgentSpec::revisions`].
pub const VERSION: u32 = 1;

/// What an agent is built for.
pub struct AgentContext<'a> {
    pub info: &'a GameInfo,
    pub players: usize,
    pub rules: &'a Settings,
    /// Where outside bots run.
    pub folder: &'a std::path::Path,
    pub trained: &'a Trained,
}

/// Any agent of the game `G`.
pub enum AnyAgent<G: Game> {
    Own(G::Bot),
    Random(Random<G>),
    Priority(Box<Priority<G>>),
    Greedy(Greedy<G>),
    Mcts(Mcts<G>),
    Learned(Box<Learned<G>>),
    Blundering(Box<Blundering<G>>),
    Avoiding(Box<Avoiding<G>>),
    Process(Box<Process<G>>),
    Adopted(Box<Adopted<G>>),
}

/// An agent that a script's VM has rebuilt. Its `twin` there plays whenever nobody is watching.
pub struct Adopted<G: Game> {
    agent: AnyAgent<G>,
    twin: G::Bot,
}

impl<G: Game> AnyAgent<G> {
    /// Builds an agent. A refusal has its whole path, from `agents`.
    pub fn new(game: &G, at: &AgentContext<'_>, spec: &AgentSpec) -> Result<Self, Invalid> {
        let agent = Self::build(game, at, spec, &Avoided::default())?;
        let Some(script) = game.as_script().filter(|_| matches!(agent, Self::Priority(_) | Self::Blundering(_))) else {
            return Ok(agent);
        };
        Ok(match Vocabulary::with(game, at.info, &[], |vocabulary| portrait(spec, vocabulary, Others::GiveUp)) {
            Some(portrait) => Self::Adopted(Box::new(Adopted { agent, twin: script.adopt(&portrait)? })),
            None => agent,
        })
    }

    /// `inherited` is what the agent that falls back on it avoids.
    fn build(game: &G, at: &AgentContext<'_>, spec: &AgentSpec, inherited: &Avoided) -> Result<Self, Invalid> {
        let placed = |invalid: Invalid| invalid.under(&spec.name).under("agents");
        let names = spec.avoided(at.info);
        let cards: Vec<&str> = at.info.cards(at.rules).take(if names.is_empty() { 0 } else { usize::MAX }).collect();
        let avoided =
            Vocabulary::with(game, at.info, &cards, |vocabulary| inherited.and(&names, vocabulary)).map_err(placed)?;
        let agent = match (spec.kind(), spec.schooling(at.info)) {
            (_, Some(schooling)) => Self::Learned(Box::new(Learned::new(at, &schooling, &avoided.names))),
            ("greedy", _) => Self::Greedy(Greedy::new(at, &spec.settings, avoided.clone())),
            ("mcts", _) => Self::Mcts(Mcts::new(at, &spec.settings, avoided.clone())),
            ("random", _) => Self::Random(Random::default()),
            ("process", _) => Self::Process(Box::new(Process::new(at, spec))),
            ("priority", _) => {
                let fallback = Self::build(game, at, &spec.helper("fallback"), &avoided)?;
                let list = Vocabulary::with(game, at.info, &[], |vocabulary| {
                    Priority::new(vocabulary, spec, &avoided, fallback)
                });
                Self::Priority(Box::new(list.map_err(placed)?))
            }
            (own, _) => Self::Own(game.bot(own, &spec.settings).map_err(placed)?),
        };
        let agent = agent.avoiding(&avoided);
        let chance = spec.settings.number("blunder");
        Ok(if chance > 0.0 {
            Self::Blundering(Box::new(Blundering { chance, agent, random: Random::default() })).avoiding(&avoided)
        } else {
            agent
        })
    }

    fn avoiding(self, avoided: &Avoided) -> Self {
        if avoided.is_empty() { self } else { Self::Avoiding(Box::new(Avoiding::new(avoided.clone(), self))) }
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
            Self::Learned(learned) => learned.choose(game, state, seat, luck),
            Self::Avoiding(avoiding) => avoiding.choose(game, state, seat, luck),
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
            Self::Avoiding(avoiding) => avoiding.agent.rule_counts(),
            Self::Adopted(adopted) => adopted.agent.rule_counts(),
            _ => &[],
        }
    }
}
