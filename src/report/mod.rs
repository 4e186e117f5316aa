//! What people read. It works from the tables and the manifest alone, and knows no game by name.

mod charts;
mod numbers;
mod terminal;
mod view;
mod warnings;

pub(crate) use charts::Charts;
pub(crate) use terminal::answer;
pub(crate) use warnings::warnings;
