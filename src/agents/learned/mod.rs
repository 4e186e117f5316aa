//! What a learned player is made of: the [`Layout`] of what it reads, and the [`Network`] that weighs it.
//! `learn/` trains one, and `agents/learned/` seats it. `docs/learned.md` gives the method.

mod agent;
mod briefing;
mod column;
mod encoder;
mod file;
mod growth;
mod layout;
mod lists;
mod network;
mod player;
mod prompt;
mod record;
mod row;
mod sample;
mod scale;
mod training_config;

pub(crate) use agent::{KIND, build};
pub use briefing::Briefing;
pub use encoder::{Encoder, raw_observation};
pub use file::{Unreadable, pack, unpack};
pub use growth::Survey;
pub use layout::{ItemId, ItemKind, Layout, Part, SlotId};
pub use network::{Gradient, Network, Thought};
pub use player::{Origin, Player};
pub use prompt::Prompt;
pub use record::{Habit, Habits, Opponent, Record, Score, Trend};
pub use row::{Row, WIDTH};
pub use sample::Sample;
pub use training_config::{TrainedPlayers, TrainingConfig};
