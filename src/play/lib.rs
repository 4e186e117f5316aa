//! Games driven from the keyboard: `lab play` and `lab advise`. Undo, redo and saving work alike for both.

mod log;
mod logged_game;
mod menu;
mod person;
mod undo;

pub use log::{GameSpec, ProposedVariant};
pub use logged_game::{IfSaved, LoggedGame, replay_log};
pub use undo::Undoable;
