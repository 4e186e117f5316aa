//! Designers' spreadsheets, as they save them: CSV, TSV, `.xlsx` and `.ods`, read into rows of typed cells.

mod cell;
mod delimited;
mod package;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

use cell::Content;
pub use cell::{Cell, Place, folded, quoted};
use lab_engine::Invalid;
use lab_text::language::{Language, tr};
use lab_text::words::{grouped, printable, reading_failure};
pub use text::{decode, encoding_named};

/// Of the file, and again of what it unpacks to. `docs/playtests.md` lists the limits.
pub const MOST_BYTES: u64 = 32 << 20;
const MOST_CELLS: usize = 1_000_000;
/// How many rows of titles may come above the headings.
const MOST_TITLE_ROWS: usize = 20;
const EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];

/// What the user says of a file, where the usual reading will not do.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// Of a workbook. Without it, the first that is not hidden.
    pub sheet: Option<&'a str>,
    /// Of a text file.
    pub encoding: Option<&'static Encoding>,
}

/// A table: a row of headings, and the rows below it that have anything in them.
#[derive(Debug)]
pub struct Sheet {
    /// The file, and the sheet if it is a workbook.
    pub name: String,
    pub headings: Row,
    pub rows: Vec<Row>,
    /// The encoding, where that had to be guessed.
    pub guessed: Option<&'static Encoding>,
    /// What stands between the cells, if it is a text file.
    pub delimiter: Option<u8>,
    merged: Merged,
}

/// The last row of each merged cell, by its column and its first row.
type Merged = BTreeMap<(usize, usize), usize>;

#[derive(Debug)]
pub struct Row {
    /// From 0.
    index: usize,
    /// Only those that are not blank, so a stray cell far away costs nothing.
    pub cells: Vec<Cell>,
}

impl Row {
    /// As a spreadsheet shows it.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// `None` for a blank.
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.place.column).ok().map(|index| &self.cells[index])
    }

    pub fn place(&self, column: usize) -> Place {
        Place { row: self.index, column }
    }
}

/// Whether a path is named like a spreadsheet.
pub fn has_sheet_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether the bytes are those of a workbook or some other archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(package::ZIP) || bytes.starts_with(package::OFFICE_97)
}

impl Sheet {
    /// The headings are the first row with a cell that `is_key_heading`. If none has, they are the fullest of
    /// the first rows, so that the caller can say what is wrong with them.
    pub fn read(path: &Path, reading: Reading<'_>, is_key_heading: &dyn Fn(&str) -> bool) -> Result<Self, Invalid> {
        let name = printable(&path.display().to_string());
        let mut bytes = Vec::new();
        std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(
            |error| {
                Invalid::new(tr!(
                    "cannot read {name}: {error}",
                    "{name} を読み込めません: {error}",
                    error = reading_failure(&error)
                ))
                .help(tr!("check the path", "パスを確認してください"))
            },
        )?;
        Self::parse(&name, &bytes, reading, is_key_heading)
    }

    pub fn parse(
        file: &str,
        bytes: &[u8],
        reading: Reading<'_>,
        is_key_heading: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Invalid> {
        let mut name = file.to_owned();
        let mut guessed = None;
        let mut delimiter = None;
        let mut merged = Merged::new();
        let rows = if bytes.len() as u64 > MOST_BYTES {
            Err(too_large())
        } else if is_workbook(bytes) {
            let mut workbook = workbook::Workbook::open(bytes).map_err(|invalid| within(file, invalid))?;
            let sheet = workbook.find(reading.sheet).map_err(|invalid| within(file, invalid))?;
            name = tr!("{file}, sheet {}", "{file} のシート {}", quoted(&sheet));
            workbook.rows(&sheet).inspect(|_| merged = workbook.merged(&sheet))
        } else if let Some(sheet) = reading.sheet {
            Err(Invalid::new(tr!(
                "this is text, so it has no sheet {}",
                "テキストファイルなので、シート {} はありません",
                quoted(sheet)
            ))
            .help(tr!("name no sheet", "シートの指定を消してください")))
        } else {
            let encoding = reading.encoding.unwrap_or_else(|| text::encoding_of(bytes));
            let is_unicode = encoding.output_encoding() == encoding_rs::UTF_8;
            guessed = (reading.encoding.is_none() && !is_unicode).then_some(encoding);
            decode(bytes, Some(encoding))
                .and_then(|text| delimited::rows(&text, *delimiter.insert(delimited::delimiter(&text, is_key_heading))))
        };
        let mut rows = rows.map_err(|invalid| within(&name, invalid))?;
        let Some(headings) = Headings::among(&rows, is_key_heading) else {
            return Err(within(
                &name,
                Invalid::new(tr!("it is empty", "中身が空です")).help(tr!(
                    "write a row of headings, and rows below it",
                    "見出しの行を書き、その下に1行ずつ内容を書いてください"
                )),
            ));
        };
        let below = rows.split_off(headings.position + 1);
        Ok(Self { name, headings: rows.swap_remove(headings.position), rows: below, guessed, delimiter, merged })
    }

    /// The cell above a blank `place` that is merged down over it, and so shows there.
    pub fn merged_into(&self, place: Place) -> Option<&Cell> {
        let (&(column, first), &last) = self.merged.range((place.column, 0)..(place.column, place.row)).next_back()?;
        let row = self.rows.binary_search_by_key(&first, |row| row.index).ok()?;
        self.rows[row].cell(column).filter(|_| place.row <= last)
    }

    /// Puts the sheet's name before a refusal of something in it.
    pub fn refuse(&self, mut invalid: Invalid) -> Invalid {
        if let Some(guessed) = self.guessed.filter(|_| may_show_misread_letters(&invalid.message)) {
            let doubt = tr!(
                "The file was read as {}. If its letters look wrong, save it as UTF-8",
                "このファイルは {} として読みました。文字化けしている場合は、UTF-8 で保存し直してください",
                guessed.name()
            );
            invalid.help = Some(invalid.help.into_iter().chain([doubt]).collect::<Vec<_>>().join("\n"));
        }
        within(&self.name, invalid)
    }
}

/// Only letters outside ASCII can be misread. A Japanese message has such letters of its own, so only its quotes count.
fn may_show_misread_letters(message: &str) -> bool {
    match Language::current() {
        Language::English => !message.is_ascii(),
        Language::Japanese => message.split(['`', '"']).skip(1).step_by(2).any(|quote| !quote.is_ascii()),
    }
}

fn within(name: &str, invalid: Invalid) -> Invalid {
    Invalid { message: format!("{name}: {}", invalid.message), ..invalid }
}

fn too_large() -> Invalid {
    let limits = tr!("{} MiB or {} cells", "{} MiB または {} セル", MOST_BYTES >> 20, grouped(MOST_CELLS as u64));
    Invalid::new(tr!("it holds more than the limit of {limits}", "大きさが上限（{limits}）を超えています"))
        .help(tr!("copy only the table to a new file", "表の部分だけを新しいファイルにコピーしてください"))
}

/// A row that could be the headings. The greatest is the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Headings {
    has_key: bool,
    width: usize,
    position: usize,
}

impl Headings {
    fn among(rows: &[Row], is_key_heading: &dyn Fn(&str) -> bool) -> Option<Self> {
        let mut fullest: Option<Self> = None;
        for (position, row) in rows.iter().enumerate().take(MOST_TITLE_ROWS + 1) {
            let has_key = row.cells.iter().any(|cell| cell.text().is_ok_and(|text| is_key_heading(&text)));
            let candidate = Self { has_key, width: row.cells.len(), position };
            if has_key {
                return Some(candidate);
            }
            if fullest.is_none_or(|fullest| candidate.width > fullest.width) {
                fullest = Some(candidate);
            }
        }
        fullest
    }
}

/// Gathers cells into rows, up to the limits.
#[derive(Default)]
struct Grid {
    rows: Vec<Row>,
    cells: usize,
    /// A workbook keeps a repeated text once, so its cells can hold far more than its file.
    text_bytes: u64,
}

impl Grid {
    /// Cells come row by row.
    fn add(&mut self, place: Place, content: Content) -> Result<(), Invalid> {
        let Some(cell) = Cell::new(place, content) else { return Ok(()) };
        self.cells += 1;
        self.text_bytes += cell.text_bytes() as u64;
        if self.cells > MOST_CELLS || self.text_bytes > MOST_BYTES {
            return Err(place.locate(too_large()));
        }
        match self.rows.last_mut().filter(|row| row.index == place.row) {
            Some(row) => row.cells.push(cell),
            None => self.rows.push(Row { index: place.row, cells: vec![cell] }),
        }
        Ok(())
    }
}
