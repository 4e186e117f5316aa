//! The files that an experiment is made of: itself, its script and its card lists.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::limits;
use super::source::{InputError, Source};
use crate::engine::Invalid;
use crate::sheet;

/// Each file's text, under its path from the experiment's folder.
pub(crate) type Texts = BTreeMap<String, Arc<str>>;

/// Reads each file once, so that a whole run sees one version of it and can hand that on.
pub(super) struct Files {
    pub folder: Arc<Path>,
    pub texts: Texts,
}

impl Files {
    /// `known` stands in for the files on disk.
    pub fn new(folder: &Path, known: Texts) -> Self {
        Self { folder: folder.into(), texts: known }
    }

    pub fn read(&mut self, name: &str) -> Result<Source, InputError> {
        let path = self.folder.join(name);
        if !self.texts.contains_key(name) {
            self.texts.insert(name.to_owned(), read_text(&path)?.into());
        }
        Ok(Source::new(&path.display().to_string(), self.texts[name].clone()))
    }
}

/// A text file in any usual encoding, with its line ends made `\n`.
fn read_text(path: &Path) -> Result<String, InputError> {
    let (name, mut bytes) = (path.display(), Vec::new());
    std::fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            InputError::new(format!("cannot read {name}: {error}"))
                .help("check the path. One inside an experiment file starts from that file's folder")
        },
    )?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(InputError::new(format!("{name} is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
            .help("write long lists of values as a range: { from = 0, to = 4095 }"));
    }
    if sheet::is_workbook(&bytes) {
        return Err(InputError::new(format!("{name} is a workbook or an archive, not text"))
            .help("in the spreadsheet program, choose Save As, then CSV UTF-8"));
    }
    sheet::decode(&bytes, None).map_err(|invalid| Invalid { message: format!("{name}: {invalid}"), ..invalid }.into())
}
