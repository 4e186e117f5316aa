//! A trained player, and the `learned` agent that plays with it. `lab-learn` trains one, and `docs/learned.md` gives
//! the method.
//!
//! At each decision, an [`Encoder`] reads an observation as the [`InputLayout`] says. That becomes an [`Input`] to
//! the [`Network`]s of a [`Policy`], by which a [`Decider`] chooses. The layout is inferred from a [`SampleSet`].

mod agent;
mod conditioning;
mod decider;
mod encoder;
mod file;
mod game_decision;
mod gradient;
mod grid;
mod inference;
mod input;
mod input_builder;
mod layout;
mod layout_node;
mod network;
mod numeric;
mod player;
mod policy;
mod record;
mod relations;
mod rows;
mod rule_input;
mod slot;
mod softmax;
mod soundness;
mod training_config;
mod vector;

pub(crate) use agent::{KIND, build};
pub use conditioning::Conditioning;
pub use decider::{Decider, Decision, Purpose};
pub use encoder::{Encoder, raw_observation};
pub use file::{PlayerFileError, Unpacked, pack, unpack};
pub use game_decision::GameDecision;
pub use gradient::Gradient;
pub use inference::{DecisionSample, SampleSet};
pub use input::Input;
pub use input_builder::Viewpoint;
pub use layout::{InputLayout, ItemKind};
pub use network::{Activations, Candidate, Network, OutputGradients};
pub use player::{Origin, TrainedPlayer};
pub use policy::{PlaySettings, Policy, Spreads};
pub use record::{EvaluationScore, FailedComparison, Habit, Habits, Opponent, TrainingRecord, Trend};
pub use slot::{ItemId, SlotId};
pub use training_config::{MOST_TRAININGS, TrainedPlayers, TrainingConfig};
pub use vector::{Vector, WIDTH};
