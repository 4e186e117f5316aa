//! `.xlsx` and `.ods` files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xlsx};
use lab_engine::{Invalid, suggest};
use lab_text::language::tr;
use lab_text::words::printable;
use zip::ZipArchive;

use super::cell::{CellAddress, CellValue, as_shown, folded, quoted};
use super::layout::Layout;
use super::limits::{MOST_BYTES, MOST_CELLS, too_large};
use super::row::{RowCollector, SheetRow};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or any workbook with a password.
pub(crate) const OFFICE_97_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether the bytes are those of a workbook or some other archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(OFFICE_97_SIGNATURE)
}

pub(crate) struct Workbook<'a> {
    bytes: &'a [u8],
    format: Format<'a>,
}

enum Format<'a> {
    Excel(Box<Xlsx<Cursor<&'a [u8]>>>),
    OpenDocument(Box<Ods<Cursor<&'a [u8]>>>),
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Invalid> {
        if bytes.starts_with(OFFICE_97_SIGNATURE) {
            return Err(Invalid::new(tr!(
                "this is an old .xls workbook, or one with a password",
                "古い .xls 形式のブックか、パスワード付きのブックです"
            ))
            .help(tr!(
                "in the spreadsheet program, choose Save As, then .xlsx with no password",
                "表計算ソフトの「名前を付けて保存」で、パスワードなしの .xlsx として保存してください"
            )));
        }
        // calamine says what is wrong with an archive that cannot be opened.
        let archive = ZipArchive::new(Cursor::new(bytes)).ok();
        if archive.as_ref().is_some_and(|archive| growth_on_unpacking(archive, bytes.len() as u64) > MOST_BYTES) {
            return Err(too_large());
        }
        let is_open_document = archive.is_some_and(|archive| archive.index_for_name("content.xml").is_some());
        if !is_open_document {
            return Xlsx::new(Cursor::new(bytes))
                .map(|excel| Self { bytes, format: Format::Excel(excel.into()) })
                .map_err(damaged);
        }
        match Ods::new(Cursor::new(bytes)) {
            Ok(document) => Ok(Self { bytes, format: Format::OpenDocument(document.into()) }),
            Err(OdsError::CellLimitExceeded { .. }) => Err(too_large().help(
                tr!(
                    "a sheet has cells far from its table. Ctrl+End finds the last; or copy the table to a new file",
                    "表から遠く離れた所にセルがあるシートがあります。Ctrl+End で最後のセルを探すか、表を新しいファイルにコピーしてください"
                ),
            )),
            Err(cause) => Err(damaged(cause)),
        }
    }

    fn sheets(&self) -> impl Iterator<Item = &calamine::Sheet> {
        let all = match &self.format {
            Format::Excel(excel) => excel.sheets_metadata(),
            Format::OpenDocument(document) => document.sheets_metadata(),
        };
        all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    }

    /// The names of those that are not hidden.
    pub fn shown_sheets(&self) -> impl Iterator<Item = String> {
        self.sheets().filter(|sheet| sheet.visible == SheetVisible::Visible).map(|sheet| sheet.name.clone())
    }

    /// The name of the sheet to read.
    pub fn find(&self, wanted: Option<&str>) -> Result<String, Invalid> {
        let sheets = || self.sheets();
        let Some(wanted) = wanted else {
            return self
                .shown_sheets()
                .next()
                .ok_or_else(|| damaged(tr!("it shows no sheet", "表示されているシートがありません")));
        };
        let exact = sheets().find(|sheet| sheet.name == wanted);
        let found = exact.or_else(|| sheets().find(|sheet| folded(&sheet.name) == folded(wanted)));
        found.map(|sheet| sheet.name.clone()).ok_or_else(|| {
            Invalid::new(tr!("there is no sheet {}", "{} というシートはありません", quoted(wanted)))
                .help(suggest(wanted, sheets().map(|sheet| printable(&sheet.name))))
        })
    }

    pub fn layout(&mut self, sheet: &str) -> Layout {
        let Format::Excel(excel) = &mut self.format else { return Layout::of_document(self.bytes, sheet) };
        let areas = excel.merge_cells_by_sheet_name(sheet).unwrap_or_default();
        let merged = areas.iter().map(|area| ((area.start.1 as usize, area.start.0 as usize), area.end.0 as usize));
        Layout::of_excel(self.bytes, sheet, merged.collect())
    }

    pub fn rows(&mut self, sheet: &str, layout: &Layout) -> Result<Vec<SheetRow>, Invalid> {
        let mut collector = RowCollector::default();
        match &mut self.format {
            Format::Excel(excel) => fill_from_excel(&mut collector, excel, sheet)?,
            Format::OpenDocument(document) => fill_from_document(&mut collector, document, sheet, layout)?,
        }
        Ok(collector.rows)
    }
}

/// How many bytes larger the archive's files are when unpacked, by its directory. The unpacker refuses a file that
/// understates its size.
fn growth_on_unpacking(archive: &ZipArchive<Cursor<&[u8]>>, archive_size: u64) -> u64 {
    let entries = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
    let growths = entries.map(|entry| {
        // An impossible packed size must not hide the growth.
        let packed = Some(entry.compressed_size()).filter(|&size| size <= archive_size).unwrap_or(0);
        entry.size().saturating_sub(packed)
    });
    growths.fold(0, u64::saturating_add)
}

fn damaged(cause: impl Display) -> Invalid {
    Invalid::new(tr!(
        "this is not a workbook that can be read: {}",
        "ブックとして読み込めません（{}）",
        printable(&cause.to_string())
    ))
    .help(tr!(
        "open it in a spreadsheet program, and save it again as .xlsx, .ods or CSV",
        "表計算ソフトで開き、.xlsx、.ods、CSV のどれかで保存し直してください"
    ))
}

/// A cell at a time, since a range would hold every blank between the cells.
fn fill_from_excel(collector: &mut RowCollector, excel: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<(), Invalid> {
    let mut cells = excel.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let address = CellAddress { row: cell.pos.0 as usize, column: cell.pos.1 as usize };
        let uncomputed = cell.formula.map(|_| CellValue::Uncomputed);
        if let Some(value) = cell_value(cell.value.into()).or(uncomputed) {
            collector.add(address, value)?;
        }
    }
    Ok(())
}

fn fill_from_document(
    collector: &mut RowCollector,
    document: &mut Ods<Cursor<&[u8]>>,
    sheet: &str,
    layout: &Layout,
) -> Result<(), Invalid> {
    let values = document.worksheet_range(sheet).map_err(damaged)?;
    let mut cells = BTreeMap::new();
    cells.extend(layout.uncomputed.iter().map(|&address| (address, CellValue::Uncomputed)));
    cells.extend(used(&values).filter_map(|(address, value)| Some((address, cell_value(value.clone())?))));
    if layout.uncomputed.len().max(used(&values).count()) > MOST_CELLS {
        return Err(too_large());
    }
    cells.into_iter().try_for_each(|(address, value)| collector.add(address, value))
}

/// The cells that are not blank, up to one more than the limit.
fn used(range: &Range<Data>) -> impl Iterator<Item = (CellAddress, &Data)> {
    let (top, left) = range.start().unwrap_or_default();
    let cells = range.used_cells().take(MOST_CELLS + 1);
    cells.map(move |(row, column, value)| {
        (CellAddress { row: top as usize + row, column: left as usize + column }, value)
    })
}

fn cell_value(value: Data) -> Option<CellValue> {
    Some(match value {
        Data::Empty => return None,
        Data::String(text) => CellValue::Text(text),
        Data::Int(number) => CellValue::Number(number as f64),
        Data::Float(number) => CellValue::Number(as_shown(number)),
        Data::Bool(flag) => CellValue::Flag(flag),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => CellValue::Date,
        Data::Error(error) => CellValue::Error(error.to_string()),
    })
}
