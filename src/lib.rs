//! A balancing lab for board-game designers.
//!
//! Most people use the `lab` program and an experiment file. This library is for adding a game in
//! Rust: implement [`engine::Game`], put it in a [`Catalog`], and hand that to [`main`].
//!
//! Data flows one way:
//!
//! ```text
//! experiment -> run -> tables -> report
//!                |
//!               sim -> engine <- games, agents
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod engine;

mod agents;
mod cli;
mod cluster;
mod companion;
mod experiment;
mod expr;
mod games;
mod language;
mod output;
mod report;
mod run;
mod script;
mod sim;
mod solve;
mod stats;
mod study;
mod tables;
mod testing;
mod words;

pub use cli::main;
pub use sim::{Catalog, Entry};
pub use testing::TestError;
