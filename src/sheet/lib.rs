//! Designers' spreadsheets, as they save them: CSV, TSV, `.xlsx` and `.ods`, read into rows of typed cells.

mod cell;
mod delimited;
mod headings;
mod layout;
mod limits;
mod row;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

pub use cell::{Cell, CellAddress, folded, quoted};
pub use limits::MOST_BYTES;
pub use row::{SheetRow, is_total};
pub use sheet::{ReadOptions, Sheet, has_sheet_extension};
pub use text::{decode, encoding_named};
pub use workbook::is_workbook;
