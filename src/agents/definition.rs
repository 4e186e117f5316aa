//! Agents as data, from which a script's VM builds copies of its own. Those play without a call to Rust at each move.

use lab_engine::{Agent, AuditedAgent, Fault, GameInfo, Luck, Playable, Seat, Value};

use crate::kind::Built;
use crate::registry::{PRIORITY, RANDOM};
use crate::vocabulary::Vocabulary;
use crate::{AgentSpec, AnyAgent, SeatedAgent, Unattended, avoid, blunder};

/// What to do about an agent that only the lab can play, such as `mcts`.
#[derive(Clone, Copy, PartialEq)]
enum Others {
    GiveUp,
    PlayAtRandom,
}

/// A table with `blunder`, and with `lines` and a `fallback`, or the settings of the game's `own` agent, or neither
/// for a random player.
fn definition(spec: &AgentSpec, vocabulary: Vocabulary<'_>, others: Others) -> Option<Value> {
    if others == Others::GiveUp && avoid::names(spec).next().is_some() {
        return None;
    }
    let mut entries = vec![("blunder", spec.settings.number(blunder::PARAM).into())];
    if spec.is(PRIORITY) {
        entries.push(("lines", vocabulary.definitions(spec)?));
        entries.push(("fallback", definition(&spec.fallback()?, vocabulary, others)?));
    } else if spec.general_kind().is_none() {
        entries.push(("own", spec.settings.0.clone()));
    } else if !spec.is(RANDOM) && others == Others::GiveUp {
        return None;
    }
    Some(Value::table(entries))
}

impl AgentSpec {
    /// How it takes part in the audit of a script.
    pub fn for_audit<G: Playable>(&self, game: &G, info: &GameInfo) -> Option<AuditedAgent> {
        let definition = definition(self, Vocabulary::of(game, info), Others::PlayAtRandom)?;
        Some(AuditedAgent { name: self.name.clone(), definition, access: self.state_access() })
    }
}

/// An agent that a script's VM has a copy of. The copy plays whenever nobody is watching.
pub(crate) struct Adopted<G: Playable> {
    agent: AnyAgent<G>,
    in_vm: G::Bot,
}

impl<G: Playable> Adopted<G> {
    /// Leaves `agent` as it is if the rules can play for it already, or never could.
    pub fn where_possible(agent: AnyAgent<G>, game: &G, info: &GameInfo, spec: &AgentSpec) -> Built<G> {
        let Some(script) = game.as_script().filter(|_| matches!(agent.unattended(), Unattended::MustBeAsked)) else {
            return Ok(agent);
        };
        Ok(match definition(spec, Vocabulary::of(game, info), Others::GiveUp) {
            Some(definition) => AnyAgent::other(Self { agent, in_vm: script.adopt(&definition)? }),
            None => agent,
        })
    }
}

impl<G: Playable> Agent<G> for Adopted<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.agent.choose(game, state, seat, luck)
    }

    fn rule_counts(&self) -> &[u64] {
        self.agent.rule_counts()
    }
}

impl<G: Playable> SeatedAgent<G> for Adopted<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        Unattended::Own(&self.in_vm)
    }

    fn decisions(&self, game: &G) -> Box<[u64]> {
        let mut counts: Box<[u64]> = self.rule_counts().into();
        let in_vm = game.as_script().map(|script| script.decisions(&self.in_vm)).unwrap_or_default();
        counts.iter_mut().zip(in_vm).for_each(|(count, more)| *count += more);
        counts
    }
}
