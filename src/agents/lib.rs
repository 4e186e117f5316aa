//! Agents that play any game, and the building of a table's agents from their settings.
//!
//! Each kind has a module with a `KIND` and a `build`, and a line in [`registry`].

mod any;
mod avoid;
mod avoiding;
mod barred;
mod blunder;
mod builder;
mod context;
mod definition;
mod greedy;
mod guess;
mod kind;
pub mod learned;
mod lookahead_fault;
mod mcts;
mod moves;
mod perfect;
mod priority;
mod process;
mod random;
pub mod registry;
mod seated;
mod spec;
mod vocabulary;

pub use any::{AnyAgent, OwnAgent};
pub use barred::BarredMoves;
pub use builder::build;
pub use context::AgentContext;
pub use kind::{GeneralKind, Needs};
pub use process::{BotSession, exit_with_bots};
pub use seated::{SeatedAgent, Unattended};
pub use spec::AgentSpec;

/// Changes whenever these agents all play differently, so that stored games are not reused. One kind that changes
/// raises its [`GeneralKind::revision`] instead.
pub const VERSION: u32 = 1;
