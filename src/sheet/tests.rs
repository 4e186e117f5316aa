use std::io::{Cursor, Write};

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use lab_engine::Invalid;
use lab_text::language::Language;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::cell::CellValue;
use super::workbook::OFFICE_97_SIGNATURE;
use super::*;

fn parse_as(bytes: &[u8], options: ReadOptions<'_>) -> Result<Sheet, Invalid> {
    Sheet::parse("f", bytes, options, &|heading| heading == "key")
}

fn parse(bytes: impl AsRef<[u8]>) -> Result<Sheet, Invalid> {
    parse_as(bytes.as_ref(), ReadOptions::default())
}

/// Each cell below the headings with its address, or else its refusal.
fn cells(sheet: &Sheet) -> Vec<String> {
    let words =
        |cell: &Cell| cell.text().map_or_else(|invalid| invalid.message, |text| format!("{}={text}", cell.address));
    sheet.rows.iter().flat_map(|row| &row.cells).map(words).collect()
}

#[track_caller]
fn assert_refused(result: Result<Sheet, Invalid>, words: &str) {
    let invalid = result.unwrap_err();
    let said = format!("{} {}", invalid.message, invalid.help.unwrap());
    assert!(said.contains(words), "{said}");
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A hidden sheet, and then `Games` with the heading `key` and these rows.
fn xlsx(rows: &str) -> Vec<u8> {
    let sheet = |rows: &str| {
        let heading = r#"<row r="1"><c r="A1" t="inlineStr"><is><t>key</t></is></c></row>"#;
        format!("<worksheet><sheetData>{heading}{rows}</sheetData></worksheet>")
    };
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let links = link("a", "worksheet", "worksheets/a.xml") + &link("b", "worksheet", "worksheets/b.xml");
    let sheets = r#"<sheet name="Old" state="hidden" r:id="a"/><sheet name="Games" r:id="b"/>"#;
    zip(&[
        ("_rels/.rels", &format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", &format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>")),
        ("xl/worksheets/a.xml", &sheet(r#"<row r="2"><c r="A2"><v>9</v></c></row>"#)),
        ("xl/worksheets/b.xml", &sheet(rows)),
    ])
}

/// One sheet with the heading `key` and these rows. `<row>` and `<cell>` stand for the long names.
fn ods(rows: &str) -> Vec<u8> {
    let rows = format!(r#"<row><cell office:value-type="string"><text:p>key</text:p></cell></row>{rows}"#);
    let long = |text: String, name: &str| {
        text.replace(&format!("<{name}"), &format!("<table:table-{name}"))
            .replace(&format!("</{name}"), &format!("</table:table-{name}"))
    };
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(r#"<table:table table:name="Games">{}</table:table>"#, long(long(rows, "row"), "cell")),
        ),
    ])
}

#[test]
fn cells_have_the_places_that_a_spreadsheet_shows() {
    let text = "Title, draft 2\n\nkey|note\n1|\"two\nlines \"\"q\"\"\"\n\n|\n 2 ||5\" tall";
    let expected =
        ["row 4, column A=1", "row 4, column B=two\nlines \"q\"", "row 7, column A=2", "row 7, column C=5\" tall"];
    for delimiter in [",", ";", "\t"] {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(cells(&parse(text.replace('|', delimiter).replace('\n', line_end)).unwrap()), expected);
        }
    }
    let far = [25, 26, 701, 702, 16_383].map(|column| CellAddress { row: 0, column }.to_string());
    assert_eq!(far, ["Z", "AA", "ZZ", "AAA", "XFD"].map(|letters| format!("row 1, column {letters}")));
}

#[test]
fn an_unclosed_quote_is_refused_where_it_opens() {
    for text in ["key,b\n1,2\n3,\"x\n4,y\n", "key,b\n1,2\n3,\"x", "key;b\n1;2\n3;\"x\n4;\"y\"\n5;z"] {
        assert_refused(parse(text), "f: row 3, column B: the quote");
    }
}

#[test]
fn a_mark_or_else_the_bytes_tell_the_encoding_unless_one_is_given() {
    for word in ["勝者", "剣", "表ソース", "金貨,銀貨", "2番手", "麒麟", "○", "×", "①"] {
        let text = format!("name,cost\n{word},1\n");
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 5] = [
            text.clone().into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            SHIFT_JIS.encode(&text).0.into(),
        ];
        for bytes in saved {
            assert_eq!(Language::Japanese.speak(&Default::default(), || decode(&bytes, None)).unwrap(), text);
        }
    }
    for text in ["name\ncrème brûlée\nsoße", "name\nKäse", "name,notes\nVäktare,kortet är gratis", "name\nWizard’s hat"]
    {
        assert_eq!(decode(&WINDOWS_1252.encode(text).0, None).unwrap(), text);
    }
    assert_eq!(decode("é".as_bytes(), Some(WINDOWS_1252)).unwrap(), "Ã©");
    assert_eq!(decode(b"a\0b\0", encoding_named("UTF-16LE").ok()).unwrap(), "ab");
    assert_refused(parse(b"a\0b\0"), "UTF-16 with no byte-order mark");
    assert_refused(parse(b"\xef\xbb\xbfkey\n\xff"), "line 2 is not UTF-8");
}

#[test]
fn a_number_is_read_as_people_write_it_unless_it_could_be_two() {
    let number = |text: &str| {
        let cell = Cell::new(CellAddress { row: 0, column: 0 }, CellValue::Text(text.to_owned())).unwrap();
        cell.number(&["点"]).map_err(|invalid| invalid.message)
    };
    for (text, value) in [("１２", 12.0), ("−3", -3.0), ("0,5", 0.5), ("0.125", 0.125), ("30 点", 30.0)] {
        assert_eq!(number(text), Ok(value));
    }
    for (text, words) in [("1,250", "thousands"), ("1.250", "thousands"), ("5*", "not a"), ("NaN", "not a")] {
        assert!(number(text).unwrap_err().contains(words));
    }
}

#[test]
fn a_workbooks_cells_are_typed_and_those_with_no_value_say_why() {
    let excel = xlsx(
        r#"<row r="3"><c r="B3"><f>1+1</f><v>2</v></c><c r="C3" t="b"><v>1</v></c><c r="D3" t="e"><v>#DIV/0!</v></c>
        <c r="E3"><f>A1</f><v/></c><c r="F3" t="d"><v>2024-01-02</v></c><c r="G3" t="str"><f>""</f><v></v></c></row>"#,
    );
    let document = ods(r#"<row><cell/></row><row><cell/><cell table:formula="of:=1+1" office:value="2"/>
        <cell office:boolean-value="true"/>
        <cell office:value-type="string" calcext:value-type="error"><text:p>#DIV/0!</text:p></cell>
        <cell table:formula="of:=A1"/><cell office:date-value="2024-01-02"/>
        <cell table:formula="of:=T(1)"><text:p/></cell></row>"#);
    for bytes in [excel, document] {
        let sheet = parse(bytes).unwrap();
        assert_eq!(sheet.name, "f, sheet `Games`");
        let expected = [
            "row 3, column B=2",
            "row 3, column C=true",
            "row 3, column D: this cell shows the error `#DIV/0!`",
            "row 3, column E: this formula has no stored value",
            "row 3, column F: this cell holds a date or a time",
        ];
        assert_eq!(cells(&sheet), expected);
    }
}

#[test]
fn a_sheet_is_chosen_by_its_name() {
    let named = |bytes: &[u8], sheet| parse_as(bytes, ReadOptions { sheet: Some(sheet), encoding: None });
    assert_eq!(cells(&named(&xlsx(""), "old").unwrap()), ["row 2, column A=9"]);
    assert_refused(named(&xlsx(""), "Gmaes"), "f: there is no sheet `Gmaes` did you mean `Games`?");
    assert_refused(named(b"key\n1", "Games"), "this is text");
}

#[test]
fn a_damaged_workbook_is_refused() {
    for whole in [xlsx(""), ods("")] {
        for length in (4..whole.len() - 22).step_by(37) {
            assert_refused(parse(&whole[..length]), "not a workbook that can be read");
        }
    }
    assert_refused(parse(xlsx("<row><c><v>")), "sheet `Games`: this is not a workbook");
    assert_refused(parse(zip(&[("a.txt", "a")])), "not a workbook");
    assert_refused(parse(OFFICE_97_SIGNATURE), "old .xls");
    assert_refused(parse(" \n\n"), "empty");
}

#[test]
fn a_huge_workbook_is_refused_before_it_is_unpacked_and_a_far_cell_costs_nothing() {
    let bomb = zip(&[("a.xml", &" ".repeat(MOST_BYTES as usize + (1 << 20)))]);
    assert_refused(parse(bomb), "more than the limit");

    let far = xlsx(r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#);
    assert_eq!(cells(&parse(far).unwrap()), ["row 1048576, column XFD=1"]);
    let far = ods(r#"<row table:number-rows-repeated="1000000"><cell/></row>
        <row><cell table:number-columns-repeated="16000"/><cell office:value="1"/></row>"#);
    assert_refused(parse(far), "far from its table");
}

#[test]
fn both_kinds_of_workbook_tell_their_merged_cells_and_hidden_rows_and_show_15_digits() {
    let excel = xlsx(
        r#"<row r="2"><c r="A2"><v>7.000000000000001</v></c></row><row r="3" hidden="1"><c r="B3"><v>1</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells><sheetData>"#,
    );
    let document = ods(r#"<row><cell office:value="7.000000000000001" table:number-rows-spanned="2"/></row>
        <row table:visibility="collapse"><table:covered-table-cell/><cell office:value="1"/></row>"#);
    for bytes in [excel, document] {
        let sheet = parse(bytes).unwrap();
        assert_eq!(sheet.hidden_rows(), [3]);
        assert_eq!(sheet.merged_into(CellAddress { row: 2, column: 0 }).unwrap().text().unwrap(), "7");
    }
}

#[test]
fn a_formula_that_is_filled_down_has_its_value_in_every_row() {
    let document = ods(r#"<row table:number-rows-repeated="2"><cell/></row>
        <row table:number-rows-repeated="2"><cell table:formula="of:=2" office:value="2"/></row>"#);
    assert_eq!(cells(&parse(document).unwrap()), ["row 4, column A=2", "row 5, column A=2"]);
}

#[test]
fn json_is_refused_as_such() {
    assert_refused(parse(r#"[{"key": 1}, {"key": 2}]"#), "this is JSON");
    assert_eq!(cells(&parse("[note],key\na,[1]").unwrap()).len(), 2);
}
