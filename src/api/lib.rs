//! What the lab can be asked to do. The command line is one caller of it, and other crates are others.
//!
//! The `lab` crate re-exports some of these types. Their members that serve only the workspace are `#[doc(hidden)]`.

mod audit;
mod catalog;
mod check;
mod compare;
mod conformance;
mod endless;
mod error;
mod experiment;
mod findings;
mod folders;
mod forecast;
mod kept_files;
mod options;
mod per_game_rows;
mod price;
mod proposed_variant;
mod replay;
mod run;
mod shards;
mod solve;
mod solve_script;
mod solver;
mod test_support;
mod train;

pub use catalog::Catalog;
pub use compare::{compare, folder_name, redraw};
pub use error::{Error, ErrorKind};
pub use experiment::{Experiment, Loader};
pub use findings::{Conclusion, Findings};
pub use folders::{RunLocation, SavedReport, display_path};
pub use kept_files::warn_of_kept_files;
pub use options::{RunOptions, SlurmOptions};
pub use replay::{GameChoice, numbered};
pub use shards::{Shards, play_task};
pub use solve::SolveCommand;
pub use test_support::TestError;
pub use train::Trainings;
