//! What a kind of general agent tells the registry, and what it is given to build an agent from.

use lab_engine::{GameInfo, Invalid, Pace, Param, Playable};

use crate::avoid::Avoided;
use crate::{AgentContext, AgentSpec, AnyAgent};

/// A kind of agent that plays any game.
pub struct GeneralKind {
    /// What experiment files write as `kind`.
    pub name: &'static str,
    pub help: &'static str,
    pub params: fn(&GameInfo) -> Vec<Param>,
    pub pace: Pace,
    pub needs: Needs,
    /// From 1. Raise it whenever the kind plays differently, so that its stored games are played again.
    pub revision: u32,
}

/// What a kind of agent cannot play without, beyond the legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// Another agent, its `fallback`, to hand decisions to.
    Fallback,
    /// Copies of the state, to try moves on.
    Lookahead,
    /// A player that has been trained before the games begin.
    Training,
    /// The exact solution of the game.
    Solution,
    /// Leave to run its `command`.
    Program,
}

pub(crate) struct BuildRequest<'a, G: Playable> {
    pub game: &'a G,
    pub context: &'a AgentContext<'a>,
    pub spec: &'a AgentSpec,
    /// The builder holds every agent to this. One that can should look for its best among the other moves itself.
    pub avoided: &'a Avoided,
    /// Only for a kind that [needs one](Needs::Fallback).
    pub fallback: Option<AnyAgent<G>>,
}

/// A refusal's path starts at the agent's own settings.
pub(crate) type Built<G> = Result<AnyAgent<G>, Invalid>;
