//! A table, read from a file of any of the formats.

use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;
use lab_engine::Invalid;
use lab_text::language::{Language, tr};
use lab_text::words::{either, printable, reading_failure};

use super::cell::{Cell, CellAddress, quoted};
use super::delimited;
use super::headings::HeadingRow;
use super::layout::Layout;
use super::limits::{MOST_BYTES, too_large};
use super::row::SheetRow;
use super::text::{self, decode};
use super::workbook::{Workbook, is_workbook};

const EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];

/// What the user says of a file, where the usual reading will not do.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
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
    pub headings: SheetRow,
    pub rows: Vec<SheetRow>,
    /// The encoding, where that had to be guessed.
    pub guessed: Option<&'static Encoding>,
    /// What stands between the cells, if it is a text file.
    pub delimiter: Option<u8>,
    layout: Layout,
    /// Of a workbook whose sheet was not chosen.
    other_sheets: Vec<String>,
}

/// Whether a path is named like a spreadsheet.
pub fn has_sheet_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

impl Sheet {
    /// The headings are the first row with a cell that `is_key_heading`. If none has, they are the fullest of
    /// the first rows, so that the caller can say what is wrong with them.
    pub fn read(path: &Path, options: ReadOptions<'_>, is_key_heading: &dyn Fn(&str) -> bool) -> Result<Self, Invalid> {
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
        Self::parse(&name, &bytes, options, is_key_heading)
    }

    pub fn parse(
        file: &str,
        bytes: &[u8],
        options: ReadOptions<'_>,
        is_key_heading: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Invalid> {
        let mut name = file.to_owned();
        let mut guessed = None;
        let mut delimiter = None;
        let mut layout = Layout::default();
        let mut other_sheets = Vec::new();
        let rows = if bytes.len() as u64 > MOST_BYTES {
            Err(too_large())
        } else if is_workbook(bytes) {
            let mut workbook = Workbook::open(bytes).map_err(|invalid| within(file, invalid))?;
            let sheet = workbook.find(options.sheet).map_err(|invalid| within(file, invalid))?;
            name = tr!("{file}, sheet {}", "{file} のシート {}", quoted(&sheet));
            other_sheets.extend(workbook.shown_sheets().skip(1).filter(|_| options.sheet.is_none()));
            layout = workbook.layout(&sheet);
            workbook.rows(&sheet, &layout)
        } else if let Some(sheet) = options.sheet {
            Err(Invalid::new(tr!(
                "this is text, so it has no sheet {}",
                "テキストファイルなので、シート {} はありません",
                quoted(sheet)
            ))
            .help(tr!("name no sheet", "シートの指定を消してください")))
        } else {
            let encoding = options.encoding.unwrap_or_else(|| text::encoding_of(bytes));
            let is_unicode = encoding.output_encoding() == encoding_rs::UTF_8;
            guessed = (options.encoding.is_none() && !is_unicode).then_some(encoding);
            decode(bytes, Some(encoding))
                .and_then(unless_json)
                .and_then(|text| delimited::rows(&text, *delimiter.insert(delimited::delimiter(&text, is_key_heading))))
        };
        let mut rows = rows.map_err(|invalid| within(&name, invalid))?;
        let Some(headings) = HeadingRow::among(&rows, is_key_heading) else {
            let empty = Invalid::new(tr!("it is empty", "中身が空です")).help(tr!(
                "write a row of headings, and rows below it",
                "見出しの行を書き、その下に1行ずつ内容を書いてください"
            ));
            return Err(within(&name, with_help(empty, how_to_choose(&other_sheets))));
        };
        let below = rows.split_off(headings.position + 1);
        Ok(Self {
            name,
            headings: rows.swap_remove(headings.position),
            rows: below,
            guessed,
            delimiter,
            layout,
            other_sheets,
        })
    }

    /// The cell above a blank `address` that is merged down over it, and so shows there.
    pub fn merged_into(&self, address: CellAddress) -> Option<&Cell> {
        let (&(column, first), &last) =
            self.layout.merged.range((address.column, 0)..(address.column, address.row)).next_back()?;
        let row = self.rows.binary_search_by_key(&first, |row| row.index).ok()?;
        self.rows[row].cell(column).filter(|_| address.row <= last)
    }

    /// The numbers of the `rows` that the spreadsheet hides, or has filtered out.
    pub fn hidden_rows(&self) -> Vec<usize> {
        self.rows.iter().filter(|row| self.layout.hides(row.index)).map(SheetRow::number).collect()
    }

    /// Puts the sheet's name before a refusal of something in it.
    pub fn refuse(&self, mut invalid: Invalid) -> Invalid {
        if let Some(guessed) = self.guessed.filter(|_| may_show_misread_letters(&invalid.message)) {
            let doubt = tr!(
                "The file was read as {}. If its letters look wrong, save it as UTF-8",
                "このファイルは {} として読みました。文字化けしている場合は、UTF-8 で保存し直してください",
                guessed.name()
            );
            invalid = with_help(invalid, Some(doubt));
        }
        within(&self.name, with_help(invalid, how_to_choose(&self.other_sheets)))
    }
}

fn unless_json(text: String) -> Result<String, Invalid> {
    if !text.trim_start().starts_with(['{', '[']) || serde_json::from_str::<serde_json::Value>(&text).is_err() {
        return Ok(text);
    }
    Err(Invalid::new(tr!("this is JSON, not a table", "表ではなく JSON のファイルです"))
        .help(tr!("export it as CSV or as an Excel workbook", "CSV か Excel のブックとして書き出してください")))
}

fn how_to_choose(other_sheets: &[String]) -> Option<String> {
    let (next, all) =
        (lab_text::toml::string(other_sheets.first()?), either(other_sheets.iter().map(|sheet| quoted(sheet))));
    Some(tr!(
        "This is the first sheet. If the table is in {all}, add `sheet = {next}` beside `file`, or `--sheet {next}` for a play log",
        "これは最初のシートです。表が {all} にあるなら、`file` の隣に `sheet = {next}` を足してください。プレイ記録なら `--sheet {next}` です"
    ))
}

fn with_help(invalid: Invalid, more: Option<String>) -> Invalid {
    Invalid { help: invalid.help.into_iter().chain(more).reduce(|help, more| format!("{help}\n{more}")), ..invalid }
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
