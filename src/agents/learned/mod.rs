//! A trained player, and the `learned` agent that plays with it. `lab-learn` trains one, and `docs/learned.md` gives
//! the method.
//!
//! At each decision, an [`Encoder`] reads an observation as the [`InputLayout`] says. That becomes an [`Input`],
//! from which the [`Network`] computes a policy and a value. The layout is inferred from a [`SampleSet`].

mod agent;
mod column;
mod conditioning;
mod encoder;
mod file;
mod input;
mod layout;
mod layout_builder;
mod lists;
mod network;
mod numeric;
mod player;
mod record;
mod rows;
mod rule_input;
mod sample;
mod training_config;
mod vector;

pub(crate) use agent::{KIND, build};
pub use conditioning::Conditioning;
pub use encoder::{Encoder, raw_observation};
pub use file::{PlayerFileError, pack, unpack};
pub use input::Input;
pub use layout::{InputLayout, ItemId, ItemKind, SlotId};
pub use layout_builder::SampleSet;
pub use network::{Activations, Gradient, Network};
pub use player::{Origin, TrainedPlayer};
pub use record::{EvaluationScore, FailedComparison, Habit, Habits, Opponent, TrainingRecord, Trend};
pub use sample::DecisionSample;
pub use training_config::{TrainedPlayers, TrainingConfig};
pub use vector::{Vector, WIDTH};
