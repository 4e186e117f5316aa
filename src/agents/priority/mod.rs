//! The `priority` agent: lines of `ACTION [CARD] [if CONDITION] [by SCORE]`, tried from the top.

mod agent;
mod kind;
mod line;
mod reading;
mod sieve;

pub(crate) use agent::Priority;
pub(crate) use kind::{KIND, build};
