//! Infers what a player should read of a game, from some of its decisions.

mod agreements;
mod column;
mod data_path;
mod grid_builder;
mod layout_builder;
mod list_reading;
mod lists;
mod pointers;
mod prices;
mod sample;

pub use sample::{DecisionSample, SampleSet};
