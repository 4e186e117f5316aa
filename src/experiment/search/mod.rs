//! `[search]`: its options, and the points that a search starts from.

pub(crate) mod dimension;
pub(crate) mod grid;
pub(crate) mod initial_design;
mod numeric_levels;
pub(crate) mod options;
