//! The registry's entry for `priority`.

use lab_engine::{GameInfo, Kind, Pace, Param, Playable, Value};

use super::agent::Priority;
use crate::kind::{BuildRequest, Built};
use crate::vocabulary::Vocabulary;
use crate::{AnyAgent, GeneralKind, Needs};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "priority",
    help: "the first line of `list` that yields a legal move",
    params,
    pace: Pace::Fast,
    needs: Needs::Fallback,
    revision: 1,
};

fn params(info: &GameInfo) -> Vec<Param> {
    vec![
        Param::required("list", Kind::Text.list(1..=1000), "lines of `ACTION [if CONDITION] [by SCORE]`"),
        Param::new(
            "vars",
            Kind::Named(Box::new(Kind::Number(-1e15..=1e15))),
            Value::table::<&str>([]),
            "numbers of your own, for the lines to use",
        ),
        Param::new("fallback", Kind::Agent, info.default_agent.as_str(), "decides whatever no line covers"),
    ]
}

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    let BuildRequest { game, context, spec, avoided, fallback } = request;
    let fallback = fallback.expect("the kind needs one");
    let list = Priority::new(Vocabulary::of(game, context.info), spec, avoided, fallback)?;
    Ok(AnyAgent::Priority(Box::new(list)))
}
