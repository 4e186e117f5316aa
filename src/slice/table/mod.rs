//! The table of `lab slice`: the games of `games.parquet`, chosen by a condition and grouped by any of their fields.
//!
//! A [`Query`] becomes a `SlicePlan`. The file is summed by it a batch at a time, the sums are held against the run's
//! summary, and only then do they become estimates.

mod audit;
mod batch;
mod condition;
mod fields;
mod figures;
mod file;
mod grouping;
mod groups;
mod plan;
mod slice;
mod sums;

pub use condition::AbsentText;
pub use fields::{FieldKind, FieldSubject};
pub use figures::{SliceFigure, Statistic};
pub use file::SliceError;
pub use plan::{GroupKey, Query};
pub use slice::Slice;
