//! Lays the layers of an experiment over each other, to give the value of every setting.

pub(crate) mod agents;
pub(crate) mod builder;
pub(crate) mod patch;
pub(crate) mod resolved;
