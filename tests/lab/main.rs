//! Tests of the `lab` program as people use it. They are one binary, because each must link polars.

mod agents;
mod bad_input;
mod commands;
mod conformance;
mod experiments;
mod flip7;
mod outputs;
mod priority;
mod resuming;
mod scripts;
mod second_best;
mod support;
mod tavern;
mod tutorial;
