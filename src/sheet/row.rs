//! Rows of cells.

use lab_engine::Invalid;

use super::cell::{Cell, CellAddress, CellValue, folded};
use super::limits::{MOST_BYTES, MOST_CELLS, too_large};

const TOTALS: [&str; 10] =
    ["総枚数", "合計枚数", "total", "totals", "grandtotal", "grandtotals", "average", "総計", "計", "平均"];

/// Whether a row with this label is far more likely a sum than a card or a game.
pub fn is_total(label: &str) -> bool {
    let label = folded(label).replace([' ', '-', ':'], "");
    TOTALS.contains(&label.as_str())
        || ["subtotal", "小計"].iter().any(|word| label.contains(word))
        || label.ends_with("合計")
}

#[derive(Debug)]
pub struct SheetRow {
    /// From 0.
    pub(crate) index: usize,
    /// Only those that are not blank, so a stray cell far away costs nothing.
    pub cells: Vec<Cell>,
}

impl SheetRow {
    /// As a spreadsheet shows it.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// `None` for a blank.
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.address.column).ok().map(|index| &self.cells[index])
    }

    pub fn address(&self, column: usize) -> CellAddress {
        CellAddress { row: self.index, column }
    }
}

/// Gathers cells into rows, up to the limits.
#[derive(Default)]
pub(crate) struct RowCollector {
    pub rows: Vec<SheetRow>,
    cells: usize,
    /// A workbook keeps a repeated text once, so its cells can hold far more than its file.
    text_bytes: u64,
}

impl RowCollector {
    /// Cells come row by row.
    pub fn add(&mut self, address: CellAddress, value: CellValue) -> Result<(), Invalid> {
        let Some(cell) = Cell::new(address, value) else { return Ok(()) };
        self.cells += 1;
        self.text_bytes += cell.text_bytes() as u64;
        if self.cells > MOST_CELLS || self.text_bytes > MOST_BYTES {
            return Err(address.locate(too_large()));
        }
        match self.rows.last_mut().filter(|row| row.index == address.row) {
            Some(row) => row.cells.push(cell),
            None => self.rows.push(SheetRow { index: address.row, cells: vec![cell] }),
        }
        Ok(())
    }
}
