//! A deck from a spreadsheet, and an account of how it was read.

use std::collections::BTreeSet;

use encoding_rs::{Encoding, SHIFT_JIS};
use lab_engine::{Invalid, Param, Value};
use lab_sheet::{Cell, ReadOptions, Sheet, quoted};
use lab_text::language::tr;
use lab_text::words::printable;

use super::columns::{CardColumns, ColumnHeading, HeadingMatch};
use super::mapping::{COPIES, CardListMapping};
use super::rows::{ParsedCards, RowReader, copies};
use crate::input::files::Files;
use crate::input::source::InputError;

/// A note lists this many columns or rows.
const MOST_LISTED: usize = 8;

pub struct CardList {
    /// The setting that it fills, such as `rules.cards`.
    pub setting: String,
    /// The file, and the sheet if it is a workbook.
    pub source: String,
    pub guessed_encoding: Option<&'static Encoding>,
    /// The names' first.
    pub columns: Vec<UsedColumn>,
    /// All that was skipped, assumed or left at its default.
    pub notes: Vec<ImportNote>,
    pub deck: Value,
}

pub struct UsedColumn {
    pub heading: String,
    pub field: String,
}

pub struct ImportNote {
    pub text: String,
    /// Whether it could be news to the designer, and so is worth a note in every run.
    is_notable: bool,
}

impl CardList {
    pub(crate) fn read(
        setting: String,
        mapping: &CardListMapping,
        fields: &[Param],
        files: &mut Files,
    ) -> Result<Self, InputError> {
        let sheet = find_table(mapping, fields, files)?;
        let columns = CardColumns::new(&sheet, mapping, fields).map_err(|invalid| sheet.refuse(invalid))?;
        let cards =
            RowReader::new(&sheet, &columns, fields, &mapping.skip).cards().map_err(|invalid| sheet.refuse(invalid))?;
        let used = |heading: &ColumnHeading, field: &str| UsedColumn {
            heading: heading.text.clone(),
            field: field.to_owned(),
        };
        let of_names = columns.name.iter().chain(&columns.rest_of_name).map(|heading| used(heading, "name"));
        let of_fields = columns.fields.iter().map(|column| used(&column.heading, &column.field.name));
        Ok(Self {
            setting,
            source: sheet.name.clone(),
            guessed_encoding: sheet.guessed,
            columns: of_names.chain(of_fields).collect(),
            notes: notes(&sheet, &columns, &cards),
            deck: Value::table(cards.by_name),
        })
    }

    /// How many cards the deck has, counting every copy.
    pub fn copies(&self) -> u64 {
        self.deck.entries().map(|(_, card)| copies(card).unsigned_abs()).sum()
    }

    /// One line for a run, unless there is nothing to tell.
    pub fn note(&self) -> Option<String> {
        let guess = self.guessed_encoding.filter(|encoding| *encoding != SHIFT_JIS);
        let guess = guess.map(|encoding| {
            tr!(
                "read as {} (if its letters look wrong, give its `encoding`, such as \"shift_jis\")",
                "{} として読みました（文字化けするなら `encoding` を指定してください）",
                encoding.name()
            )
        });
        let notable = self.notes.iter().filter(|note| note.is_notable).map(|note| note.text.clone());
        let parts: Vec<String> = guess.into_iter().chain(notable).collect();
        (!parts.is_empty())
            .then(|| printable(&tr!("note: {}: {}.", "メモ: {}: {}。", self.source, parts.join(&tr!("; ", "。")))))
    }
}

/// The sheet, with its headings in the row that the surest match points to.
fn find_table(mapping: &CardListMapping, fields: &[Param], files: &mut Files) -> Result<Sheet, InputError> {
    let file = files.read_sheet(&mapping.file, mapping.encoding)?;
    let reading = ReadOptions { sheet: mapping.sheet.as_deref(), encoding: file.encoding };
    let parse = |kind: HeadingMatch| -> Result<Sheet, Invalid> {
        Sheet::parse(&file.name, &file.bytes, reading, &|heading| kind.is_in(heading, mapping, fields))
    };
    let [surer @ .., last] = HeadingMatch::SUREST_FIRST;
    for kind in surer {
        let sheet = parse(kind)?;
        if sheet.headings.cells.iter().any(|cell| cell.text().is_ok_and(|text| kind.is_in(&text, mapping, fields))) {
            return Ok(sheet);
        }
    }
    Ok(parse(last)?)
}

fn notes(sheet: &Sheet, columns: &CardColumns<'_>, cards: &ParsedCards) -> Vec<ImportNote> {
    let mut notes = Vec::new();
    let mut add = |is_notable: bool, words: String, items: Vec<String>| {
        if !items.is_empty() {
            notes.push(ImportNote { text: tr!("{words} {}", "{words}: {}", listed(&items)), is_notable });
        }
    };
    let skipped = |is_for_people: bool| -> Vec<String> {
        let headings = columns.skipped.iter().filter(|heading| heading.is_for_people() == is_for_people);
        headings.map(|heading| quoted(&heading.text)).collect()
    };
    let numbers = |rows: &[usize]| -> Vec<String> { rows.iter().map(usize::to_string).collect() };
    let has_unknown = !skipped(false).is_empty();
    let absent = columns.absent.iter().filter(|field| has_unknown || field.name != COPIES);
    add(true, tr!("skipped the columns", "読み飛ばした列"), skipped(false));
    add(false, tr!("skipped the notes in", "メモとして読み飛ばした列"), skipped(true));
    add(true, tr!("skipped what has no heading, from", "見出しがないため読み飛ばした列の最初のセル"), unheaded(sheet));
    add(
        has_unknown,
        tr!("found no column, and so kept the default, for", "列がないため既定値のままにした項目"),
        absent.map(|field| quoted(&field.name)).collect(),
    );
    let places = sheet.rows.iter().filter(|row| cards.skipped_rows.binary_search(&row.number()).is_err());
    let places = places.flat_map(|row| columns.fields.iter().map(move |column| (row, column.heading.place.column)));
    let empty = places.filter(|&(row, column)| row.cell(column).or(sheet.merged_into(row.address(column))).is_none());
    add(
        false,
        tr!("kept the default for the empty cell at", "空欄のため既定値にしたセル"),
        empty.map(|(row, column)| row.address(column).to_string()).collect(),
    );
    let as_copies = |heading: &ColumnHeading| format!("`{COPIES} = {}`", lab_text::toml::string(&heading.text));
    add(
        true,
        tr!(
            "if such a column counts the cards, put it beside `file`, as in",
            "枚数の列があるなら、`file` の隣に次のように書きます"
        ),
        columns.possible_count(sheet).map(as_copies).into_iter().collect(),
    );
    let hidden: Vec<usize> =
        sheet.hidden_rows().into_iter().filter(|row| cards.skipped_rows.binary_search(row).is_err()).collect();
    add(true, tr!("read a card that the sheet hides, in row", "非表示でもカードとして読んだ行"), numbers(&hidden));
    add(true, tr!("found no card in row", "合計などのため読み飛ばした行"), numbers(&cards.skipped_rows));
    add(
        true,
        tr!("added to an earlier card's copies: row", "先に出た同じカードの枚数に足した行"),
        numbers(&cards.repeated_rows),
    );
    if columns.name.is_none() {
        add(
            true,
            tr!("found no names, and so used the rows:", "名前の列がないため、行番号から付けた名前"),
            cards.by_name.keys().take(1).map(|name| tr!("{name} and on", "{name} など")).collect(),
        );
    }
    add(
        true,
        tr!("took words as separate items, as in", "空白で区切って別々の要素として読んだセルの例"),
        cards.split_cell.iter().map(how_to_join).collect(),
    );
    notes
}

/// The first cell of each column that has no heading.
fn unheaded(sheet: &Sheet) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let places = sheet.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.address);
    let firsts = places.filter(|place| sheet.headings.cell(place.column).is_none() && seen.insert(place.column));
    firsts.map(|place| place.to_string()).collect()
}

fn how_to_join(cell: &Cell) -> String {
    tr!(
        "{} (end it with ; if it is one item)",
        "{}（全体で1つなら、末尾に ; を付けてください）",
        quoted(&cell.text().unwrap_or_default())
    )
}

fn listed(items: &[String]) -> String {
    match items.split_at_checked(MOST_LISTED) {
        Some((first, rest)) if !rest.is_empty() => tr!("{} and {} more", "{} ほか{}件", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
