//! Where a run's files go, and how they get there whole.

mod destination;
mod error;
mod file;
mod file_list;
mod folder;
mod kept;
mod lock;
mod names;
mod previous;
mod retry;
mod versioned;

pub use destination::{Destination, flags_for, plots_for};
pub use error::OutputError;
pub use file::{File, FileContent, write_whole};
pub use file_list::FileHash;
pub use folder::Folder;
pub use kept::{Kept, KeptReason};
pub use lock::{try_lock, wait_for_lock};
pub use names::{MANIFEST, PER_GAME, PREVIOUS, folder_name_fault};
pub use retry::rename;
pub use versioned::parse_versioned;
