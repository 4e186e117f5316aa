//! A deck from a spreadsheet, as the table that its TOML would be.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::document::{Data, Entry, Node};
use super::files::Files;
use super::source::{InputError, Span};
use crate::engine::{Kind, Param, Value, suggest};

const NAME: &str = "name";
/// Columns for people only, besides those whose heading starts with `#`.
const NOTES: [&str; 8] = ["note", "notes", "comment", "comments", "remarks", "memo", "メモ", "備考"];
/// A row with such a name is far more likely a sum than a card.
const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "合計", "小計", "総計", "計"];
/// How many rows of titles may come above the header.
const MOST_TITLE_ROWS: usize = 20;

struct Line {
    cells: Vec<String>,
    bytes: Range<usize>,
}

fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let (mut record, start) = (csv::StringRecord::new(), reader.position().byte() as usize);
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let whole = text.get(start..reader.position().byte() as usize)?;
        let start = start + whole.len() - whole.trim_start().len();
        Some(Line {
            cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
            bytes: start..start + whole.trim().len(),
        })
    });
    all.filter(|line| line.cells.iter().any(|cell| !cell.is_empty()))
}

/// Half-width and in lower case, with `_` between words.
fn folded(text: &str) -> String {
    text.nfkc()
        .collect::<String>()
        .to_lowercase()
        .split([' ', '-'])
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

fn is_name(heading: &str) -> bool {
    [NAME, "名前", "カード名"].contains(&folded(heading).as_str())
}

/// The card list that a deck's setting names, if it names one.
pub(super) fn file_of(setting: &Node) -> Option<&str> {
    setting.scalar()?.as_text()
}

/// Reads the file that `named` names. Its cards have these `fields`.
pub(super) fn read(named: &Node, file: &str, fields: &[Param], files: &mut Files) -> Result<Node, InputError> {
    let source = files.read(file).map_err(|error| error.or_at(&named.span))?;
    let header_at = |delimiter| {
        lines(source.text(), delimiter)
            .take(MOST_TITLE_ROWS)
            .position(|line| line.cells.iter().any(|cell| is_name(cell)))
    };
    let found = [b',', b';', b'\t']
        .into_iter()
        .filter_map(|delimiter| Some((header_at(delimiter)?, delimiter)))
        .min_by_key(|(at, _)| *at);
    let (header_at, delimiter) = found.ok_or_else(|| {
        let columns: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        named
            .span
            .error(format!("{file} has no header row with a `name` column"))
            .help(format!("its columns are: name, {}", columns.join(", ")))
    })?;
    let mut rows = lines(source.text(), delimiter).skip(header_at);
    let header = rows.next().unwrap_or(Line { cells: Vec::new(), bytes: 0..0 });
    let columns = columns(&header, fields).map_err(|error| error.or_at(&source.span(header.bytes.clone())))?;

    let is_field = |column: &Column<'_>| matches!(column, Column::Field(_));
    let has_fields = columns.iter().any(is_field);
    let (mut cards, mut names) = (Vec::new(), std::collections::HashSet::new());
    for Line { cells, bytes } in rows {
        let (span, mut name, mut entries) = (source.span(bytes), None, Vec::new());
        let has_no_values =
            has_fields && columns.iter().zip(&cells).all(|(column, cell)| !is_field(column) || cell.is_empty());
        for (index, cell) in cells.into_iter().enumerate() {
            match columns.get(index).unwrap_or(&Column::Unheaded) {
                Column::Field(field)
                    if !cell.is_empty()
                        || (field.default.is_none() && matches!(field.kind, Kind::List(..) | Kind::Text)) =>
                {
                    let node = Cell { text: &cell, decimal_comma: delimiter != b',', span: &span }.node(&field.kind)?;
                    entries.push(Entry { key: field.name.clone(), key_span: span.clone(), node });
                }
                Column::Name if !cell.is_empty() => name = Some(cell),
                Column::Unheaded if !cell.is_empty() => {
                    let error = span.error(format!("`{cell}` is in a column with no heading"));
                    return Err(
                        error.help("put quotes round a cell that has a comma in it, or head the column `notes`")
                    );
                }
                _ => {}
            }
        }
        let name = name.ok_or_else(|| {
            span.error("this row has no `name`").help("name the card, or remove the row if it is a total")
        })?;
        if TOTALS.contains(&folded(&name).as_str()) {
            return Err(span
                .error(format!("`{name}` looks like a total, not a card"))
                .help("remove the row, or rename the card"));
        } else if has_no_values {
            return Err(span
                .error(format!("`{name}` has no values, so it may be a heading or a note"))
                .help("remove the row, or fill in one of the card's cells"));
        } else if !names.insert(name.clone()) {
            return Err(span.error(format!("there are two cards called `{name}`")).help("list it once, with `copies`"));
        }
        if let Some(lacking) =
            fields.iter().find(|field| field.default.is_none() && entries.iter().all(|entry| entry.key != field.name))
        {
            return Err(span
                .error(format!("the card `{name}` has no `{}`", lacking.name))
                .help(format!("fill in that column: {}", lacking.help)));
        }
        cards.push(Entry { key: name, key_span: span.clone(), node: Node { data: Data::Table(entries), span } });
    }
    if cards.is_empty() {
        return Err(source
            .span(header.bytes)
            .error("there are no cards below this header")
            .help("add a row for each card"));
    }
    Ok(Node { data: Data::Table(cards), span: named.span.clone() })
}

enum Column<'a> {
    Name,
    Field(&'a Param),
    Notes,
    Unheaded,
}

fn columns<'a>(header: &Line, fields: &'a [Param]) -> Result<Vec<Column<'a>>, InputError> {
    let headings: Vec<String> =
        header.cells.iter().map(|heading| if is_name(heading) { NAME.to_owned() } else { folded(heading) }).collect();
    let column = |(index, heading): (usize, &String)| match fields.iter().find(|field| folded(&field.name) == *heading)
    {
        None if heading.is_empty() => Ok(Column::Unheaded),
        None if heading.starts_with('#') || NOTES.contains(&heading.as_str()) => Ok(Column::Notes),
        _ if headings[..index].contains(heading) => {
            Err(InputError::new(format!("there are two `{heading}` columns")).help("remove one"))
        }
        Some(field) => Ok(Column::Field(field)),
        None if heading == NAME => Ok(Column::Name),
        None => {
            let known = suggest(heading, fields.iter().map(|field| &field.name));
            Err(InputError::new(format!("unknown column `{}`", header.cells[index]))
                .help(format!("{known}. A heading that starts with # is skipped")))
        }
    };
    headings.iter().enumerate().map(column).collect()
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    /// Whether the file is of the kind that writes 0,5.
    decimal_comma: bool,
    span: &'a Span,
}

impl Cell<'_> {
    /// What cannot be read as its kind stays text, for the usual check to refuse.
    fn node(self, kind: &Kind) -> Result<Node, InputError> {
        let plain = folded(self.text);
        let value = match kind {
            Kind::List(item, _) => {
                let items = self.items(item).into_iter().map(|text| Self { text, ..self }.node(item));
                return Ok(Node { data: Data::List(items.collect::<Result<_, _>>()?), span: self.span.clone() });
            }
            Kind::Int(_) | Kind::Number(_) | Kind::Packed(_) => self.number()?,
            Kind::Flag if ["true", "yes", "1", "はい", "○", "〇"].contains(&plain.as_str()) => Some(true.into()),
            Kind::Flag if ["false", "no", "0", "いいえ", "×"].contains(&plain.as_str()) => Some(false.into()),
            Kind::Choice(names) if !names.iter().any(|name| name == self.text) => {
                names.iter().find(|name| folded(name) == plain).map(|name| name.as_str().into())
            }
            _ => None,
        };
        Ok(Node { data: Data::Scalar(value.unwrap_or_else(|| self.text.into())), span: self.span.clone() })
    }
}

impl<'a> Cell<'a> {
    fn items(self, item: &Kind) -> Vec<&'a str> {
        let inner = self.text.trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        let comma_separates = !(self.decimal_comma && matches!(item, Kind::Number(_)));
        let is_mark = |c: char| matches!(c, ';' | '|' | '、' | '，' | '；') || (c == ',' && comma_separates);
        // Only free text may have a space inside an item.
        let spaces_separate = !inner.contains(is_mark) || matches!(item, Kind::Int(_) | Kind::Number(_));
        let items = inner.split(|c: char| is_mark(c) || (c.is_whitespace() && spaces_separate));
        items.map(|item| item.trim().trim_matches(['"', '\''])).filter(|item| !item.is_empty()).collect()
    }

    fn number(self) -> Result<Option<Value>, InputError> {
        let text = self.text.nfkc().collect::<String>().replace('−', "-");
        let marks: &[char] = if self.decimal_comma { &[',', '.'] } else { &[','] };
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let could_be_thousands = text.trim_start_matches(['-', '+']).split_once(marks).is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && is_digits(whole)
                && rest.len() == 3
                && is_digits(rest)
        });
        if could_be_thousands {
            let error = self.span.error(format!("`{}` could be thousands or a decimal", self.text));
            return Err(
                error.help("write thousands with no separator, as 40000, or give a decimal one more digit, as 1,2500")
            );
        }
        let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
        Ok(number.map(|number| {
            if number.fract() == 0.0 && number.abs() < 1e15 { Value::Int(number as i64) } else { number.into() }
        }))
    }
}
