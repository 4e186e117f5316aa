//! Games driven from the keyboard: `lab play` and `lab advise`. Undo, redo and saving work alike for both.

mod journal;
mod keyboard;
mod menu;
mod person;
mod undo;

pub use journal::{Journal, Opening, Proposal};
pub use keyboard::{IfSaved, LoggedGame, replay_log};
pub use lab_sim::{KeyboardGame, Refusal, normalised};
pub use undo::Undoable;
