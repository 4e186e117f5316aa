//! The rows of a card list, as cards.

use indexmap::IndexMap;
use lab_engine::{Invalid, Param, Settings, Value};
use lab_sheet::{Cell, CellAddress, Sheet, SheetRow, is_total, quoted};
use lab_text::language::tr;
use lab_text::toml;

use super::cells::FieldReader;
use super::columns::{CardColumns, plain};
use super::mapping::COPIES;
use crate::input::assign::{Ranges, assigned, missing, set};

/// A name with one of these in it is a card, unless its numbers are sums too.
const HINTS_OF_A_TOTAL: [&str; 3] = ["total", "sum", "計"];

/// The cards, and what was done that the sheet does not show.
#[derive(Default)]
pub(crate) struct ParsedCards {
    pub by_name: IndexMap<String, Value>,
    /// Numbered as a spreadsheet shows them.
    pub skipped_rows: Vec<usize>,
    /// Rows that were added to the copies of an earlier one.
    pub repeated_rows: Vec<usize>,
    /// The first cell of free text that was taken apart at its spaces.
    pub split_cell: Option<Cell>,
}

pub(crate) struct RowReader<'a> {
    sheet: &'a Sheet,
    fields: &'a [Param],
    columns: &'a CardColumns<'a>,
    name_column: Option<usize>,
    /// The names of the rows that are said to be no cards.
    skipped: Vec<String>,
    readers: Vec<FieldReader<'a>>,
}

impl<'a> RowReader<'a> {
    pub fn new(sheet: &'a Sheet, columns: &'a CardColumns<'a>, fields: &'a [Param], skip: &[String]) -> Self {
        let readers = columns.fields.iter().map(|column| FieldReader::new(sheet, column)).collect();
        Self {
            sheet,
            fields,
            columns,
            skipped: skip.iter().map(|name| plain(name)).collect(),
            name_column: columns.name.as_ref().map(|heading| heading.place.column),
            readers,
        }
    }

    pub fn cards(&self) -> Result<ParsedCards, Invalid> {
        let mut cards = ParsedCards::default();
        // For each column that is read: over the cards so far, and over those since the last row that was no card.
        let mut sums = vec![0.0; self.readers.len()];
        let mut group_sums = sums.clone();
        for row in &self.sheet.rows {
            self.ensure_headed(row)?;
            let is_sum = || cards.by_name.len() > 1 && (self.is_sum(row, &sums) || self.is_sum(row, &group_sums));
            if self.is_no_card(row) || is_sum() {
                cards.skipped_rows.push(row.number());
                group_sums.fill(0.0);
                continue;
            }
            self.add(row, &mut cards)?;
            for ((reader, sum), group_sum) in self.readers.iter().zip(&mut sums).zip(&mut group_sums) {
                let Some(cell) = row.cell(reader.column) else { continue };
                let number = cell.number(&[]).unwrap_or(0.0);
                *sum += number;
                *group_sum += number;
                if cards.split_cell.is_none() && reader.splits_words(cell) {
                    cards.split_cell = Some(cell.clone());
                }
            }
        }
        if cards.by_name.is_empty() {
            let message = tr!(
                "there are no cards below the headings in row {}",
                "{}行目の見出しの下にカードがありません",
                self.sheet.headings.number()
            );
            return Err(
                Invalid::new(message).help(tr!("add a row for each card", "カードを1行に1種類ずつ書いてください"))
            );
        }
        Ok(cards)
    }

    /// In a text file, a cell beyond the headings shows that a comma has moved the others.
    fn ensure_headed(&self, row: &SheetRow) -> Result<(), Invalid> {
        let stray = row.cells.iter().find(|cell| self.sheet.headings.cell(cell.address.column).is_none());
        let Some(stray) = stray.filter(|_| self.sheet.delimiter.is_some()) else { return Ok(()) };
        let invalid = stray.address.refuse(tr!(
            "{} is in a column with no heading",
            "{} が、見出しのない列にあります",
            quoted(&stray.text()?)
        ));
        Err(invalid.help(tr!(
            "put quotes round a cell that has a comma in it, or head the column `notes`",
            "カンマを含むセルは引用符で囲んでください。メモの列なら、見出しを `メモ` にしてください"
        )))
    }

    fn name_cell<'r>(&self, row: &'r SheetRow) -> Option<&'r Cell> {
        row.cell(self.name_column?)
    }

    fn has_values(&self, row: &SheetRow) -> bool {
        self.readers.iter().any(|reader| row.cell(reader.column).is_some())
    }

    /// A remark beside the table, the headings again, a row that calls itself a total, or one that `skip` lists.
    fn is_no_card(&self, row: &SheetRow) -> bool {
        let text = |cell: &Cell| cell.text().ok();
        let label = self.name_cell(row).or(row.cells.first()).and_then(text).unwrap_or_default();
        (self.name_cell(row).is_none() && !self.has_values(row))
            || row.cells.iter().map(text).eq(self.sheet.headings.cells.iter().map(text))
            || is_total(&label)
            || (plain(&label).ends_with(" total")
                && self.readers.iter().any(|reader| row.cell(reader.column).is_none()))
            || self.skipped.contains(&plain(&label))
    }

    /// Whether it adds up the rows above, and has no card's name.
    fn is_sum(&self, row: &SheetRow, sums: &[f64]) -> bool {
        let hints = |name: String| HINTS_OF_A_TOTAL.iter().any(|hint| has_word(&plain(&name), hint));
        let may_be = self.name_column.is_some() && self.name_cell(row).is_none_or(|cell| cell.text().is_ok_and(hints));
        let mut filled =
            self.readers.iter().zip(sums).filter_map(|(reader, sum)| Some((row.cell(reader.column)?, sum)));
        may_be
            && self.has_values(row)
            && filled.all(|(cell, sum)| cell.number(&[]).is_ok_and(|number| (number - sum).abs() < 1e-9))
    }

    fn add(&self, row: &SheetRow, cards: &mut ParsedCards) -> Result<(), Invalid> {
        let place = row.address(self.name_column.unwrap_or(0));
        let name = match (self.name_column, self.name_cell(row)) {
            (None, _) => format!("row{}", row.number()),
            (_, Some(cell)) => {
                let rest = self.columns.rest_of_name.iter().filter_map(|heading| row.cell(heading.place.column));
                [cell].into_iter().chain(rest).map(Cell::text).collect::<Result<Vec<_>, _>>()?.join(" ")
            }
            (_, None) => {
                let invalid = place.refuse(tr!("this row has no `name`", "この行には `name`（名前）がありません"));
                return Err(invalid.help(tr!(
                    "name the card, or write `Total` there if it is a sum",
                    "カードに名前を付けてください。合計の行なら、そこに `合計` と書いてください"
                )));
            }
        };
        let mut card = self.card(row, &name, place)?;
        if let Some(earlier) = cards.by_name.get(&name) {
            card = self.joined(earlier, card, &name).map_err(|invalid| place.locate(invalid))?;
            cards.repeated_rows.push(row.number());
        }
        cards.by_name.insert(name, card);
        Ok(())
    }

    fn card(&self, row: &SheetRow, name: &str, place: CellAddress) -> Result<Value, Invalid> {
        if !self.readers.is_empty() && !self.has_values(row) {
            let invalid = place.refuse(tr!(
                "{} has no values, so it may be a heading or a note",
                "{} には値が1つもありません。見出しかメモの行かもしれません",
                quoted(name)
            ));
            return Err(invalid.help(tr!(
                "if it is no card, add `skip = [{}]` beside `file`. If it is one, fill in one of its cells",
                "カードでなければ、`file` の隣に `skip = [{}]` を足してください。カードなら、セルを1つ以上埋めてください", toml::string(name)
            )));
        }
        let mut card = Settings::defaults(self.fields).0;
        for reader in &self.readers {
            let cell = row.cell(reader.column).or_else(|| self.sheet.merged_into(row.address(reader.column)));
            if let Some(value) = reader.read(cell)? {
                set(&mut card, &reader.field.name, value);
            }
        }
        let Some(lacking) = missing(self.fields, &card) else { return Ok(card) };
        let message = tr!("the card {} has no `{}`", "カード {} に `{}` がありません", quoted(name), lacking.name);
        Err(match self.readers.iter().find(|reader| reader.field.name == lacking.name) {
            Some(reader) => row
                .address(reader.column)
                .refuse(message)
                .help(tr!("fill in that cell", "そのセルに値を入れてください")),
            None => place.refuse(message).help(tr!(
                "add that column, or give its heading in `columns` beside `file`",
                "その列を足すか、`file` の隣の `columns` で見出しを指定してください"
            )),
        })
    }

    /// Two rows of one card, as one with the copies of both.
    fn joined(&self, earlier: &Value, mut card: Value, name: &str) -> Result<Value, Invalid> {
        if let Some((field, _)) =
            card.entries().find(|(field, value)| *field != COPIES && earlier.get(field) != Some(value))
        {
            let invalid = Invalid::new(tr!(
                "there are two cards called {}, which differ in `{field}`",
                "{} というカードが2つあり、`{field}` が違います",
                quoted(name)
            ));
            let differing =
                self.columns.fields.iter().filter(|column| column.field.name == field).map(|column| &column.heading);
            let headings = self.columns.name.iter().chain(&self.columns.rest_of_name).chain(differing);
            let headings = headings.map(|heading| toml::string(&heading.text)).collect::<Vec<_>>().join(", ");
            return Err(invalid.help(tr!(
                "give each a name of its own, or add `name = [{headings}]` beside `file` to name the cards by these together",
                "それぞれに別の名前を付けるか、`file` の隣に `name = [{headings}]` を足して、これらの列をつないだ名前にしてください"
            )));
        }
        let mut both = Value::Int(copies(earlier) + copies(&card));
        if let Some(field) = self.fields.iter().find(|field| field.name == COPIES) {
            both = assigned(&field.kind, None, COPIES, &both, Ranges::Checked).map_err(|wrong| wrong.invalid)?;
        }
        set(&mut card, COPIES, both);
        Ok(card)
    }
}

pub(crate) fn copies(card: &Value) -> i64 {
    card.get(COPIES).and_then(Value::as_int).unwrap_or(1)
}

/// Japanese has no spaces between its words.
fn has_word(text: &str, word: &str) -> bool {
    if word.is_ascii() {
        text.split(|c: char| !c.is_alphanumeric()).any(|part| part == word)
    } else {
        text.contains(word)
    }
}
