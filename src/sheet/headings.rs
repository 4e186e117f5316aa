//! Finds the row of headings, which may have titles above it.

use super::row::SheetRow;

/// How many rows of titles may come above the headings.
pub(crate) const MOST_TITLE_ROWS: usize = 20;

/// A row that could be the headings. The greatest is the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HeadingRow {
    pub has_key: bool,
    pub width: usize,
    pub position: usize,
}

impl HeadingRow {
    pub fn among(rows: &[SheetRow], is_key_heading: &dyn Fn(&str) -> bool) -> Option<Self> {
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
