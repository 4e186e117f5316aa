//! The files that an experiment is made of: itself, its script and its card lists.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::limits;
use super::source::{InputError, Source};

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
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(InputError::new(format!("{name} is a workbook or an archive, not text"))
            .help("in the spreadsheet program, choose Save As, then CSV UTF-8"));
    }
    let text = decode(&bytes).ok_or_else(|| {
        InputError::new(format!("{name} is not UTF-8, UTF-16 or Shift_JIS text"))
            .help("save it again with the encoding set to UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Option<String> {
    let strictly = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        (!text.contains('\0')).then(|| text.into_owned())
    };
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return strictly(marked);
    }
    // Unmarked UTF-16 shows in its ASCII characters, whose zero byte comes first or second.
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    if bytes.contains(&0) {
        return strictly(if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE });
    }
    strictly(UTF_8).or_else(|| strictly(SHIFT_JIS).filter(|text| reads_as_japanese(text)))
}

/// A Western file can decode as Shift_JIS by accident. Its accents then become a kanji or two, or half-width
/// kana, stuck to Latin words.
fn reads_as_japanese(text: &str) -> bool {
    let is_kana = |letter: char| ('ぁ'..='ヿ').contains(&letter);
    let is_japanese = |word: &str| !word.is_ascii() && !word.contains(|letter: char| letter.is_ascii_lowercase());
    text.contains(is_kana) || text.split(|mark: char| mark.is_ascii() && !mark.is_ascii_alphabetic()).any(is_japanese)
}
