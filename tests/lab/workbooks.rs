//! Small workbooks. A sheet is a name, and rows with commas between their cells. `=` is a formula with no value.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn part(name: &str, text: impl Into<String>) -> (String, String) {
    (name.to_owned(), text.into())
}

fn link(id: &str, kind: &str, target: &str) -> String {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
}

/// `merged` is a range such as `B2:B3`, or empty.
pub fn xlsx(sheets: &[(&str, &str)], merged: &str) -> Vec<u8> {
    let mut parts = Vec::new();
    let mut names = String::new();
    let mut links = String::new();
    for (name, rows) in sheets {
        names += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        let rows: String = rows.lines().zip(1..).map(|(cells, row)| excel_row(cells, row)).collect();
        let merged = if merged.is_empty() {
            String::new()
        } else {
            format!(r#"<mergeCells><mergeCell ref="{merged}"/></mergeCells>"#)
        };
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>");
        parts.push(part(&format!("xl/worksheets/{name}.xml"), sheet));
    }
    let root = link("w", "officeDocument", "xl/workbook.xml");
    parts.push(part("_rels/.rels", format!("<Relationships>{root}</Relationships>")));
    parts.push(part("xl/workbook.xml", format!("<workbook><sheets>{names}</sheets></workbook>")));
    parts.push(part("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")));
    zip(&parts)
}

fn excel_row(cells: &str, row: usize) -> String {
    let cell = |(text, column): (&str, char)| match text {
        "=" => format!(r#"<c r="{column}{row}"><f>A1</f></c>"#),
        _ if text.parse::<f64>().is_ok() => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!(r#"<row r="{row}">{}</row>"#, cells.split(',').zip('A'..).map(cell).collect::<String>())
}

pub fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let table = |(name, rows): &(&str, &str)| {
        format!(r#"<table:table table:name="{name}">{}</table:table>"#, rows.lines().map(open_row).collect::<String>())
    };
    zip(&[
        part("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        part("META-INF/manifest.xml", "<manifest:manifest/>"),
        part("content.xml", sheets.iter().map(table).collect::<String>()),
    ])
}

fn open_row(cells: &str) -> String {
    let cell = |text: &str| match text {
        "=" => r#"<table:table-cell table:formula="of:=A1"/>"#.to_owned(),
        _ if text.parse::<f64>().is_ok() => format!(r#"<table:table-cell office:value="{text}"/>"#),
        _ => format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#),
    };
    format!("<table:table-row>{}</table:table-row>", cells.split(',').map(cell).collect::<String>())
}
