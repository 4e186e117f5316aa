//! Single files to be written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::error::OutputError;
use super::retry::rename;

/// A file to be written. It streams itself to disk, because a table can be hundreds of megabytes.
pub trait FileContent {
    fn name(&self) -> &str;
    fn write_to(&self, out: &mut (dyn Write + Send)) -> io::Result<()>;
}

/// A file that is small enough to hold in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl FileContent for File {
    fn name(&self) -> &str {
        &self.name
    }

    fn write_to(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        out.write_all(&self.bytes)
    }
}

/// Writes a file whole or not at all.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, bytes).and_then(|()| rename(&draft, path));
    written.map_err(|cause| OutputError { path: path.to_owned(), cause })
}
