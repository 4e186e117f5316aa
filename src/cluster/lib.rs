//! Runs that outgrow one machine: shards played by hand, and job arrays on Slurm. Both only fill ledgers,
//! which an ordinary run then reads.

mod json;
mod monitor;
mod queue;
mod sbatch;
mod shard;
mod slurm;
mod wave;

pub use queue::cancel_all_jobs;
pub use shard::Shard;
pub use slurm::Slurm;
pub use wave::{Task, Wave};
