//! Builds an agent from its settings: one of its kind, inside what `avoid` and `blunder` add to any kind.

use lab_engine::{Invalid, Playable};

use crate::avoid::Avoided;
use crate::avoiding::Avoiding;
use crate::blunder::{self, Blundering};
use crate::definition::Adopted;
use crate::kind::{BuildRequest, Built};
use crate::{AgentContext, AgentSpec, AnyAgent, registry};

/// A refusal has its whole path, from `agents`.
pub fn build<G: Playable>(game: &G, context: &AgentContext<'_>, spec: &AgentSpec) -> Result<AnyAgent<G>, Invalid> {
    let agent = build_avoiding(game, context, spec, &Avoided::barring(context.barred))?;
    Adopted::where_possible(agent, game, context.info, spec)
}

/// `inherited` is what the agent that falls back on this one avoids.
fn build_avoiding<G: Playable>(
    game: &G,
    context: &AgentContext<'_>,
    spec: &AgentSpec,
    inherited: &Avoided,
) -> Built<G> {
    let placed = |invalid: Invalid| invalid.under(&spec.name).under("agents");
    let avoided = inherited.and(spec, game, context).map_err(placed)?;
    let fallback = spec.fallback().map(|fallback| build_avoiding(game, context, &fallback, &avoided)).transpose()?;
    let agent = registry::build(BuildRequest { game, context, spec, avoided: &avoided, fallback }).map_err(placed)?;

    let avoiding =
        |agent| if avoided.is_empty() { agent } else { AnyAgent::other(Avoiding::new(avoided.clone(), agent)) };
    let agent = avoiding(agent);
    let chance = spec.settings.number(blunder::PARAM);
    Ok(if chance > 0.0 { avoiding(AnyAgent::other(Blundering::new(chance, agent))) } else { agent })
}
