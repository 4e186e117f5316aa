//! Gets games played: these variants, at these tables, up to these many games. The ledger backs it, and a
//! cluster can stand in for this machine.

mod block;
mod estimate;
mod evidence;
mod job;
mod ledger;
mod observed;
mod progress;
mod request;
mod runner;
mod tag_figures;
mod timing;
mod verdict;

pub use evidence::Evidence;
pub use job::{Job, Share};
pub use ledger::Ledger;
pub use observed::Observed;
pub use progress::Progress;
pub use request::{Request, has_identity, identity, identity_of_games};
pub use runner::{Cluster, RowSink, Runner, Stopped};
pub use tag_figures::{SeatAdjusted, TagFigures};
pub use timing::{busy_threads, seconds_a_game, seconds_each};
pub use verdict::NoVerdict;
