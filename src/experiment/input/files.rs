//! The files that an experiment is made of: itself, its script and its card lists.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use lab_engine::Invalid;
use lab_text::language::tr;
use lab_text::words::{printable, reading_failure};
use serde::{Deserialize, Serialize};

use super::source::{InputError, SourceFile};
use crate::limits;

/// Each file's text, under its path from the experiment's folder.
pub type Texts = BTreeMap<String, Arc<str>>;
/// Likewise for the files that no one text stands for: workbooks, players, and lists that are given an encoding.
pub type Binaries = BTreeMap<String, Bytes>;

/// It is stored in hexadecimal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Bytes(pub Arc<[u8]>);

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        hex::encode(bytes.0)
    }
}

impl TryFrom<String> for Bytes {
    type Error = String;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let bytes =
            hex::decode(digits).map_err(|_| tr!("a stored file is damaged", "保存されたファイルが壊れています"))?;
        Ok(Self(bytes.into()))
    }
}

/// Reads each file once, so that a whole run sees one version of it and can hand that on.
pub(crate) struct Files {
    pub folder: Arc<Path>,
    pub texts: Texts,
    pub binaries: Binaries,
    /// The card lists as they were on disk, since two mappings may read one file differently.
    sheets: Binaries,
}

/// A card list, ready for the sheet reader.
pub(crate) struct SheetFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub encoding: Option<&'static Encoding>,
}

impl Files {
    /// `texts` and `binaries` stand in for the files on disk.
    pub fn new(folder: &Path, texts: Texts, binaries: Binaries) -> Self {
        Self { folder: folder.into(), texts, sheets: binaries.clone(), binaries }
    }

    pub fn read(&mut self, name: &str) -> Result<SourceFile, InputError> {
        let path = self.folder.join(name);
        if !self.texts.contains_key(name) {
            self.texts.insert(name.to_owned(), read_text(&path)?.into());
        }
        Ok(SourceFile::new(&path.display().to_string(), self.texts[name].clone()))
    }

    /// A file of more than `limit` bytes is cut short.
    pub fn read_binary(&mut self, name: &str, limit: u64) -> Result<Arc<[u8]>, InputError> {
        if !self.binaries.contains_key(name) {
            self.binaries.insert(name.to_owned(), Bytes(read_bytes(&self.folder.join(name), limit)?.into()));
        }
        Ok(self.binaries[name].0.clone())
    }

    pub fn read_sheet(&mut self, name: &str, encoding: Option<&'static Encoding>) -> Result<SheetFile, InputError> {
        let path = self.folder.join(name);
        let shown = printable(&path.display().to_string());
        let bytes = match (self.sheets.get(name), self.texts.get(name)) {
            (Some(known), _) => known.clone(),
            (None, Some(text)) => {
                return Ok(SheetFile { name: shown, bytes: text.as_bytes().into(), encoding: Some(UTF_8) });
            }
            (None, None) => Bytes(read_bytes(&path, lab_sheet::MOST_BYTES)?.into()),
        };
        self.sheets.insert(name.to_owned(), bytes.clone());
        if encoding.is_some() || lab_sheet::is_workbook(&bytes.0) {
            self.binaries.insert(name.to_owned(), bytes.clone());
        } else if let Ok(text) = lab_sheet::decode(&bytes.0, None) {
            self.texts.insert(name.to_owned(), text.into());
        }
        Ok(SheetFile { name: shown, bytes: bytes.0, encoding })
    }
}

/// Up to one byte over `limit`, to show that there are more.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|error| {
        InputError::new(tr!(
            "cannot read {}: {error}",
            "{} を読み込めません: {error}",
            path.display(),
            error = reading_failure(&error)
        ))
        .help(tr!(
            "check the path. One inside an experiment file starts from that file's folder",
            "パスを確認してください。実験ファイルの中のパスは、そのファイルのあるフォルダーが起点です"
        ))
    })?;
    Ok(bytes)
}

/// A text file in any usual encoding, with its line ends made `\n`.
fn read_text(path: &Path) -> Result<String, InputError> {
    let name = path.display();
    let bytes = read_bytes(path, limits::FILE_BYTES)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(InputError::new(tr!(
            "{name} is larger than the limit of {} MiB",
            "{name} は上限の {} MiB を超えています",
            limits::FILE_BYTES >> 20
        ))
        .help(tr!(
            "write long lists of values as a range: {{ from = 0, to = 4095 }}",
            "値の長いリストは、{{ from = 0, to = 4095 }} のように範囲で書いてください"
        )));
    }
    if lab_sheet::is_workbook(&bytes) {
        return Err(InputError::new(tr!(
            "{name} is a workbook or an archive, not text",
            "{name} はブックか圧縮ファイルで、テキストではありません"
        ))
        .help(tr!(
            "a card list is named in an experiment file, as `cards = \"cards.xlsx\"` under [rules]",
            "カードリストは、実験ファイルの [rules] の下に `cards = \"cards.xlsx\"` のように指定してください"
        )));
    }
    lab_sheet::decode(&bytes, None)
        .map_err(|invalid| Invalid { message: format!("{name}: {invalid}"), ..invalid }.into())
}
