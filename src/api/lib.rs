//! What the lab can be asked to do. The command line is one caller of it, and other crates are others.

mod auditing;
mod catalog;
mod comparing;
mod conforming;
mod endless;
mod error;
mod experiment;
mod findings;
mod folders;
mod forecast;
mod kept;
mod options;
mod replaying;
mod retracing;
mod running;
mod sharding;
mod solving;
mod testing;
mod training;

pub use catalog::Catalog;
pub use comparing::{compare, folder_name, redraw};
pub use error::{Error, ErrorKind};
pub use experiment::{Experiment, Loader};
pub use findings::{Conclusion, Findings};
pub use folders::{Place, Published, tidy};
pub use kept::tell_kept;
pub use options::RunOptions;
pub use options::SlurmOptions;
pub use replaying::{GameChoice, numbered};
pub use sharding::{Shards, play_task};
pub use solving::Solving;
pub use testing::TestError;
