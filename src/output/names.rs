//! The names of files and folders.

use std::path::Path;

pub(crate) const PARTIAL: &str = "partial";
pub const PREVIOUS: &str = "previous";
pub(crate) const LEDGER: &str = "ledger";
pub const MANIFEST: &str = "manifest.json";
pub const PER_GAME: &str = "games.parquet";

/// Whether `name` is one file or folder name, which cannot lead anywhere else.
pub fn is_plain_name(name: &str) -> bool {
    !name.contains(['/', '\\']) && Path::new(name).file_name().is_some_and(|only| only == name)
}
