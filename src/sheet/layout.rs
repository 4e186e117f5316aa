//! What a workbook says of a sheet besides its values, where calamine does not tell it.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::cell::CellAddress;
use super::limits::MOST_CELLS;

/// The last row of each merged cell, by its column and its first row.
pub(crate) type MergedCells = BTreeMap<(usize, usize), usize>;

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub merged: MergedCells,
    /// In order.
    pub hidden_rows: Vec<Range<usize>>,
    /// Formulas of an `.ods` file that were saved without their values.
    pub uncomputed: Vec<CellAddress>,
}

impl Layout {
    pub fn hides(&self, row: usize) -> bool {
        let next = self.hidden_rows.partition_point(|hidden| hidden.end <= row);
        self.hidden_rows.get(next).is_some_and(|hidden| hidden.contains(&row))
    }

    pub fn of_excel(bytes: &[u8], sheet: &str, merged: MergedCells) -> Self {
        let mut layout = Self { merged, ..Self::default() };
        let Some(path) = excel_path(bytes, sheet) else { return layout };
        let mut next = 0;
        each_element(bytes, &path, |element| {
            if element.is("row") {
                let row = element.number("r").map_or(next, |number| number.saturating_sub(1));
                next = row.saturating_add(1);
                layout
                    .hidden_rows
                    .extend(element.get("hidden").filter(|flag| flag == "1" || flag == "true").map(|_| row..next));
            }
        });
        layout
    }

    pub fn of_document(bytes: &[u8], sheet: &str) -> Self {
        let mut layout = Self::default();
        let (mut is_in_sheet, mut rows, mut columns) = (false, 0..0, 0..0);
        // Where the present cell's entries start in `uncomputed`.
        let mut of_cell = 0;
        each_element(bytes, "content.xml", |element| {
            let after =
                |last: &Range<usize>, repeats| last.end..last.end.saturating_add(element.number(repeats).unwrap_or(1));
            if element.is("table") {
                is_in_sheet = element.get("name").as_deref() == Some(sheet);
            } else if is_in_sheet && element.is("table-row") {
                (rows, columns) = (after(&rows, "number-rows-repeated"), 0..0);
                layout
                    .hidden_rows
                    .extend(element.get("visibility").filter(|state| state != "visible").map(|_| rows.clone()));
            } else if is_in_sheet && (element.is("table-cell") || element.is("covered-table-cell")) {
                columns = after(&columns, "number-columns-repeated");
                if let Some(span) = element.number("number-rows-spanned").filter(|&span| span > 1) {
                    layout.merged.insert((columns.start, rows.start), rows.start.saturating_add(span - 1));
                }
                of_cell = layout.uncomputed.len();
                if element.get("formula").is_some() && !columns.is_empty() {
                    let cells =
                        rows.clone().flat_map(|row| columns.clone().map(move |column| CellAddress { row, column }));
                    layout.uncomputed.extend(cells.take((MOST_CELLS + 1).saturating_sub(of_cell)));
                }
            } else if is_in_sheet && element.is("p") {
                // A formula that gives "" has an empty paragraph and no value.
                layout.uncomputed.truncate(of_cell);
            }
        });
        layout
    }
}

fn excel_path(bytes: &[u8], sheet: &str) -> Option<String> {
    let lookup = |file, key, wanted: &str, value| {
        let mut found = None;
        each_element(bytes, file, |element| {
            if found.is_none() && element.get(key).as_deref() == Some(wanted) {
                found = element.get(value);
            }
        });
        found
    };
    let id = lookup("xl/workbook.xml", "name", sheet, "id")?;
    let target = lookup("xl/_rels/workbook.xml.rels", "Id", &id, "Target")?;
    Some(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))
}

/// Its names are taken without their prefixes.
struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    fn is(&self, name: &str) -> bool {
        self.0.local_name().as_ref() == name
    }

    fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes.with_checks(false).flatten().find(|own| own.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}

/// It stops at any damage, which calamine reports.
fn each_element(bytes: &[u8], path: &str, mut visit: impl FnMut(Element<'_>)) {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return };
    let Ok(file) = archive.by_name(path) else { return };
    let mut reader = Reader::from_reader(BufReader::new(file));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(start) | Event::Empty(start)) => visit(Element(start)),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
        buffer.clear();
    }
}
