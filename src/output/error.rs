//! A failure to write.

use std::path::PathBuf;

use lab_text::language::tr;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("cannot write to {}: {}", "{} に書き込めません: {}", path.display(), cause))]
pub struct OutputError {
    pub path: PathBuf,
    pub cause: std::io::Error,
}
