//! A slice of the stored games, in words.

mod finding;
mod names;
mod notes;
mod terminal;
mod view;

pub(crate) use finding::finding;
pub(crate) use notes::{association, warnings};
pub(crate) use terminal::lines;
pub(crate) use view::SliceView;
