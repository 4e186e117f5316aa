//! Tests of the `lab` program as people use it. They are one binary, because each must link polars.

mod agents;
mod answers;
mod asking;
mod audit;
mod bad_input;
mod blackjack;
mod card_lists;
mod commands;
mod companion;
mod conformance;
mod crosstabs;
mod experiments;
mod flip7;
mod kept_files;
mod layers;
mod library;
mod named_lines;
mod names;
mod outputs;
#[cfg(unix)]
mod outside_bots;
mod playtests;
mod potions;
mod priority;
mod report;
mod resuming;
mod script_messages;
mod scripts;
mod seating;
mod second_best;
mod shards;
mod sides;
#[cfg(unix)]
mod signals;
mod slicing;
mod slurm;
mod support;
mod sweeps;
mod tags;
mod tavern;
mod teams;
mod tutorial;
mod workbooks;
