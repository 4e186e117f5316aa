//! Opens a manifest of any format version.

use serde::Deserialize;

use super::run::{FORMAT_VERSION, Manifest};
use super::version1;
use crate::{Frame, TableName};

/// A manifest as it was found.
pub(crate) enum StoredManifest {
    Version1(Box<version1::Manifest>),
    Current(Box<Manifest>),
}

impl StoredManifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format_version: u64,
        }
        let header: Header = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        let parsed = match header.format_version {
            0..=1 => serde_json::from_slice(bytes).map(Self::Version1),
            FORMAT_VERSION => serde_json::from_slice(bytes).map(Self::Current),
            newer => return Err(format!("it has format version {newer}, from a newer lab; upgrade to read it")),
        };
        parsed.map_err(|error| error.to_string())
    }

    pub fn tables(&self) -> &[TableName] {
        match self {
            Self::Version1(manifest) => &manifest.tables,
            Self::Current(manifest) => &manifest.tables,
        }
    }

    pub fn into_current(self, summary: &Frame) -> Result<Manifest, String> {
        let manifest = match self {
            Self::Version1(manifest) => manifest.migrate(summary),
            Self::Current(manifest) => *manifest,
        };
        let is_whole = manifest.answers.iter().all(|answer| answer.case < manifest.cases.len());
        if is_whole { Ok(manifest) } else { Err("an answer belongs to no case".to_owned()) }
    }
}
