//! Text with commas, semicolons or tabs between its cells.

use lab_engine::Invalid;
use lab_text::language::tr;

use super::cell::{CellAddress, CellValue};
use super::headings::{HeadingRow, MOST_TITLE_ROWS};
use super::row::{RowCollector, SheetRow};

/// The last wins a tie.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// The one that gives the likeliest headings.
pub(crate) fn delimiter(text: &str, is_key_heading: &dyn Fn(&str) -> bool) -> u8 {
    let headings = |&delimiter: &u8| {
        let mut top = RowCollector::default();
        // What is wrong below the headings is said once the delimiter is known.
        drop(fill(&mut top, text, delimiter, MOST_TITLE_ROWS + 1));
        HeadingRow::among(&top.rows, is_key_heading).map(|found| (found.has_key, found.width))
    };
    DELIMITERS.into_iter().max_by_key(headings).unwrap_or(b',')
}

/// `text` has `\n` for its line ends.
pub(crate) fn rows(text: &str, delimiter: u8) -> Result<Vec<SheetRow>, Invalid> {
    let mut collector = RowCollector::default();
    // With a last line end, an unclosed quote always swallows one.
    fill(&mut collector, &format!("{text}\n"), delimiter, usize::MAX)?;
    Ok(collector.rows)
}

fn fill(collector: &mut RowCollector, text: &str, delimiter: u8, most_rows: usize) -> Result<(), Invalid> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    while collector.rows.len() < most_rows {
        let start = reader.position().byte() as usize;
        if !reader
            .read_record(&mut record)
            .map_err(|error| Invalid::new(tr!("{error}", "CSV として読み込めません（{error}）")))?
        {
            break;
        }
        let written = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        row += written.bytes().take_while(|&byte| byte == b'\n').count();
        for (column, field) in record.iter().enumerate() {
            let address = CellAddress { row, column };
            if is_unclosed(field, written) {
                let help = tr!(
                    "add the closing \", or remove this one. A quote inside a quoted cell is written \"\"",
                    "終わりの \" を足すか、先頭の引用符を消してください。引用符で囲んだセルの中では、引用符を \"\" と書きます"
                );
                return Err(address
                    .refuse(tr!(
                        "the quote that opens this cell is not closed",
                        "このセルの先頭の引用符が閉じられていません"
                    ))
                    .help(help));
            }
            collector.add(address, CellValue::Text(field.to_owned()))?;
        }
        row += 1;
    }
    Ok(())
}

/// The reader lets a quote run on over later rows. A true cell of several lines is written whole in quotes.
fn is_unclosed(field: &str, written_row: &str) -> bool {
    field.contains('\n') && !written_row.contains(&format!("\"{}\"", field.replace('"', "\"\"")))
}
