//! Runs that outgrow one machine: shards played by hand, and job arrays on Slurm. Both only fill ledgers,
//! which an ordinary run then reads.

mod shard;
mod slurm;
mod wave;

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::experiment::InputError;
use crate::output::OutputError;
pub(crate) use shard::Shard;
pub(crate) use slurm::Slurm;
pub(crate) use wave::{Task, Wave};

/// Writes a file whole or not at all.
fn write(path: &Path, text: &str) -> Result<(), OutputError> {
    let draft = path.with_extension("part");
    let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, path));
    written.map_err(|cause| OutputError { path: path.to_owned(), cause })
}

fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), OutputError> {
    let text =
        serde_json::to_string(value).map_err(|error| OutputError { path: path.to_owned(), cause: error.into() })?;
    write(path, &text)
}

fn read_json<T: DeserializeOwned>(path: &Path, known_version: u64) -> Result<T, InputError> {
    let read = std::fs::read(path).map_err(|error| error.to_string());
    read.and_then(|bytes| crate::output::parse_versioned(&bytes, known_version))
        .map_err(|cause| InputError::new(format!("cannot read {}: {cause}", path.display())))
}
