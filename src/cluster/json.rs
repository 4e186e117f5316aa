//! The JSON files that machines hand to each other.

use std::path::Path;

use lab_experiment::InputError;
use lab_output::{OutputError, write_whole};
use lab_text::language::tr;
use serde::de::DeserializeOwned;

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), OutputError> {
    let text =
        serde_json::to_string(value).map_err(|error| OutputError { path: path.to_owned(), cause: error.into() })?;
    write_whole(path, text)
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, known_version: u64) -> Result<T, InputError> {
    let read = std::fs::read(path).map_err(|error| error.to_string());
    read.and_then(|bytes| lab_output::parse_versioned(&bytes, known_version))
        .map_err(|cause| InputError::new(tr!("cannot read {}: {cause}", "{} を読めません: {cause}", path.display())))
}
