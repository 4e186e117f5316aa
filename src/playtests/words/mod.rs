//! Real games beside the simulation, in words.

mod basis;
mod findings;

pub(crate) use findings::{PlaytestFindings, scale_of};
