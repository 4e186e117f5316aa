//! The learned players that an experiment needs.

pub(crate) mod job;
mod on_demand;
mod player_files;
mod players;
mod required;
