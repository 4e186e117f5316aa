//! `[sweep]`: its axes, and the space of settings that they span.

pub(crate) mod axis;
mod axis_spec;
pub(crate) mod change;
pub(crate) mod combinatorics;
pub(crate) mod compile;
pub(crate) mod formula;
mod group;
mod item_axes;
pub(crate) mod item_levels;
pub(crate) mod point;
mod range;
pub(crate) mod space;
mod wildcard;
