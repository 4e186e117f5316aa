//! `.files`: what the lab wrote in a folder, with the hashes that tell it from what a user wrote.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::names::{MANIFEST, PER_GAME, is_plain_name};
use super::versioned::parse_versioned;

pub(crate) const FILE_LIST: &str = ".files";
/// Version 1 was a name a line, with no hashes.
const FORMAT_VERSION: u64 = 2;

/// The 128-bit XXH3 of a file, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileHash(pub String);

impl FileHash {
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut hashing = HashingWriter::new(io::sink());
        io::copy(&mut BufReader::with_capacity(1 << 16, fs::File::open(path)?), &mut hashing)?;
        Ok(hashing.hash())
    }
}

/// Hashes what is written through it.
pub(crate) struct HashingWriter<W> {
    out: W,
    hasher: Xxh3,
}

impl<W> HashingWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: Xxh3::new() }
    }

    pub fn hash(&self) -> FileHash {
        FileHash(format!("{:032x}", self.hasher.digest128()))
    }
}

impl<W: Write> Write for HashingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// What is known of the bytes that the lab wrote under a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum ListedHash {
    Hashed(FileHash),
    /// From a list of version 1. Times of change cannot stand in for a hash: copying a folder resets them.
    Unhashed,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileList {
    format_version: u64,
    pub files: BTreeMap<String, ListedHash>,
}

impl FileList {
    pub fn empty() -> Self {
        Self { format_version: FORMAT_VERSION, files: BTreeMap::new() }
    }

    /// A list that is missing, damaged or from a newer lab claims no file, so that all are kept.
    pub fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_LIST)).unwrap_or_default();
        let mut list = if text.starts_with('{') {
            parse_versioned(text.as_bytes(), FORMAT_VERSION).unwrap_or_else(|_| Self::empty())
        } else {
            Self::from_version_1(&text)
        };
        list.files.retain(|name, _| is_plain_name(name));
        list
    }

    fn from_version_1(text: &str) -> Self {
        let mut list = Self::empty();
        list.files.extend(text.lines().map(|name| (name.to_owned(), ListedHash::Unhashed)));
        // A run's rows for each game were never listed.
        if list.files.contains_key(MANIFEST) {
            list.files.insert(PER_GAME.to_owned(), ListedHash::Unhashed);
        }
        list
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let mut file = fs::File::create(folder.join(FILE_LIST))?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        file.sync_all()
    }

    pub fn has(&self, name: &str, hash: &FileHash) -> bool {
        matches!(self.files.get(name), Some(ListedHash::Hashed(listed)) if listed == hash)
    }
}
