//! The design report's findings: a sentence on each topic, for one variant.
//!
//! An alarm needs the whole interval to be beyond a minimum effect, which its section states.

mod cards;
mod challenge;
mod finding;
mod flow;
mod options;
mod strategy;
mod studied;
mod topic;

pub(crate) use cards::{TestedCards, excess};
pub(crate) use studied::{Contestants, StudiedVariant};
pub(crate) use topic::{Topic, alarms, alarms_on, with_findings};
