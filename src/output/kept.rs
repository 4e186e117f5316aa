//! Files that were in the lab's way, and that it moved rather than lose.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::retry::rename;

/// Why a file was not the lab's to replace or remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeptReason {
    /// The lab wrote it, and it has changed since.
    Edited,
    /// The lab has no record of writing it.
    Foreign,
    /// An earlier release wrote it, and left no way to tell whether it has changed.
    MaybeEdited,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptFile {
    pub name: String,
    /// Where it is now.
    pub folder: PathBuf,
    pub reason: KeptReason,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[must_use = "the user must be told where these files went"]
pub struct Kept {
    pub files: Vec<KeptFile>,
}

impl Kept {
    pub(crate) fn add(&mut self, more: Self) {
        self.files.extend(more.files);
    }

    /// Moves these files of `folder` into a subfolder that did not exist before.
    pub(crate) fn set_aside(folder: &Path, files: Vec<(String, KeptReason)>) -> io::Result<Self> {
        let mut kept = Self::default();
        if files.is_empty() {
            return Ok(kept);
        }
        let aside = new_subfolder(folder)?;
        for (name, reason) in files {
            // Windows cannot move a file that Excel has open. Each try should not leave an empty folder.
            rename(folder.join(&name), aside.join(&name)).inspect_err(|_| drop(fs::remove_dir(&aside)))?;
            kept.files.push(KeptFile { name, folder: aside.clone(), reason });
        }
        Ok(kept)
    }
}

fn new_subfolder(parent: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = parent.join(format!("kept-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| path),
        }
    }
}
