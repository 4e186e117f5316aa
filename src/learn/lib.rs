//! Trains players by PPO with league self-play and a critic of tried moves, caches them, and plays the matches that show how good a player or an
//! agent is.
//!
//! Every result depends on the training job alone: work is cut into tasks by the games, never by the threads, and the
//! tasks are joined in order.

mod cache;
mod context;
mod evaluation;
mod experience;
mod forecast;
mod habits;
mod league;
mod match_format;
mod matches;
mod minibatch;
mod move_cap;
mod ppo;
mod rmsprop;
mod rollout;
mod sampling;
mod schedule;
mod trainer;

pub use cache::PlayerCache;
pub use forecast::TrainingForecast;
pub use habits::ChoiceCounts;
pub use match_format::MatchFormat;
pub use matches::{Contender, Match, MatchResult, SideResult};
