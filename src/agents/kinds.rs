//! The kinds of agent that can play a game, and their parameters.

use super::{avoid, greedy, learned, mcts, process};
use lab_engine::{AgentKind, GameInfo, Kind, Pace, Param, Value};

/// The game's own kinds of agent, then those that play any game.
///
/// Games that were written before the lab had `learned` or `avoid` may use those names, and theirs stand.
pub fn kinds(info: &GameInfo) -> Vec<AgentKind> {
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
    let learned = own_kind(info, learned::KIND).is_none().then(learned::kind);
    info.agents.iter().cloned().chain(general).chain(learned).map(with_common_params).collect()
}

pub(crate) fn own_kind<'a>(info: &'a GameInfo, name: &str) -> Option<&'a AgentKind> {
    info.agents.iter().find(|kind| kind.name == name)
}

pub(crate) fn has_param(kind: &AgentKind, name: &str) -> bool {
    kind.params.iter().any(|param| param.name == name)
}

fn with_common_params(mut kind: AgentKind) -> AgentKind {
    kind.params.push(Param::number("blunder", 0.0, 0.0..=1.0, "the chance of a random move instead"));
    if !has_param(&kind, avoid::PARAM) {
        kind.params.push(avoid::param());
    }
    kind
}
