//! Agents as data, from which a script's VM rebuilds them.

use super::AgentSpec;
use super::priority::Vocabulary;
use lab_engine::Value;

/// What to do about an agent that only the lab can play, such as `mcts`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Others {
    GiveUp,
    PlayAtRandom,
}

/// A table with `blunder`, and with `lines` and a `fallback`, or the settings of the game's `own` agent, or neither
/// for a random player.
pub(crate) fn portrait(spec: &AgentSpec, vocabulary: Vocabulary<'_>, others: Others) -> Option<Value> {
    if others == Others::GiveUp && !spec.avoided(vocabulary.info).is_empty() {
        return None;
    }
    let mut entries = vec![("blunder", spec.settings.number("blunder").into())];
    match spec.kind() {
        "random" => {}
        "priority" => {
            entries.push(("lines", vocabulary.portraits(spec)?));
            entries.push(("fallback", portrait(&spec.helper("fallback"), vocabulary, others)?));
        }
        own if vocabulary.info.agents.iter().any(|kind| kind.name == own) => {
            entries.push(("own", spec.settings.0.clone()))
        }
        _ if others == Others::PlayAtRandom => {}
        _ => return None,
    }
    Some(Value::table(entries))
}
