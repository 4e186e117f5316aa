//! A cell of a card list, as the value of its field.

use lab_engine::{Invalid, Kind, Param, Value};
use lab_sheet::{Cell, Sheet, folded};

use super::columns::{FieldColumn, plain};
use super::mapping::COPIES;
use crate::input::assign::{Ranges, assigned};

const DASHES: [&str; 6] = ["-", "‐", "–", "—", "―", "ー"];
const YES: [&str; 11] = ["✔", "✅", "☑", "true", "yes", "y", "1", "はい", "○", "〇", "✓"];
const NO: [&str; 6] = ["false", "no", "n", "0", "いいえ", "×"];

/// Reads the cells of one column.
pub(crate) struct FieldReader<'a> {
    pub field: &'a Param,
    pub column: usize,
    /// Whether the file is of the kind that writes 0,5.
    decimal_comma: bool,
    /// Whether the column shows that an item can be several words, as `Old Harbour; North Cape` does.
    has_phrases: bool,
    /// What an X means, if the column shows that: it is a tick, unless another mark is.
    cross: Option<bool>,
}

impl<'a> FieldReader<'a> {
    pub fn new(sheet: &Sheet, column: &FieldColumn<'a>) -> Self {
        let field = column.field;
        let column = column.heading.place.column;
        let is_phrase = |item: &str| item.trim().contains(char::is_whitespace);
        let texts = || sheet.rows.iter().filter_map(|row| row.cell(column)?.text().ok());
        let has_phrases = is_list_of_text(&field.kind)
            && texts().any(|text| text.contains(is_mark) && text.split(is_mark).any(is_phrase));
        let has_any = |words: &[&str]| texts().any(|text| words.contains(&plain(&text).as_str()));
        let is_ticked = || has_any(&NO) || field.default != Some(true.into());
        let cross = matches!(field.kind, Kind::Flag)
            .then(|| if has_any(&YES) { Some(false).filter(|_| !has_any(&NO)) } else { is_ticked().then_some(true) })
            .flatten();
        Self { field, column, decimal_comma: sheet.delimiter.is_some_and(|mark| mark != b','), has_phrases, cross }
    }

    /// The checked value. `None` leaves the field's default.
    pub fn read(&self, cell: Option<&Cell>) -> Result<Option<Value>, Invalid> {
        let Param { name, kind, default, .. } = self.field;
        let Some(cell) = cell else {
            let empty = match kind {
                Kind::Text => Some("".into()),
                Kind::List(_, lengths) if lengths.contains(&0) => Some(Value::list::<Value>([])),
                _ => None,
            };
            return Ok(empty.filter(|_| default.is_none()));
        };
        let is_dash = DASHES.contains(&folded(&cell.text()?).as_str());
        let value = match nothing(kind).filter(|_| is_dash) {
            Some(nothing) => nothing,
            None => self.value(cell, kind)?,
        };
        if is_dash && matches!(kind, Kind::Choice(names) if !names.iter().any(|name| value.as_text() == Some(name))) {
            return Ok(None);
        }
        assigned(kind, None, name, &value, Ranges::Checked)
            .map(Some)
            .map_err(|wrong| cell.address.locate(wrong.invalid))
    }

    /// Whether the cell is free text that was taken apart at its spaces, which may not be meant.
    pub fn splits_words(&self, cell: &Cell) -> bool {
        let has_only_spaces = |text: String| text.contains(char::is_whitespace) && !text.contains(is_mark);
        is_list_of_text(&self.field.kind) && !self.has_phrases && cell.text().is_ok_and(has_only_spaces)
    }

    /// What is no flag or choice stays text, for the usual check to refuse.
    fn value(&self, cell: &Cell, kind: &Kind) -> Result<Value, Invalid> {
        let text = cell.text()?;
        Ok(match kind {
            Kind::List(item, _) => {
                let items = self.items(&text, item).into_iter().map(|text| self.value(&cell.part(text), item));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Kind::Int(_) | Kind::Number(_) | Kind::Packed(_) => self.number(cell)?,
            Kind::Flag if YES.contains(&plain(&text).as_str()) => true.into(),
            Kind::Flag if NO.contains(&plain(&text).as_str()) => false.into(),
            Kind::Flag if let Some(meaning) = self.cross.filter(|_| plain(&text) == "x") => meaning.into(),
            Kind::Choice(names) => choice(names, &text).unwrap_or(&text).into(),
            _ => text.as_str().into(),
        })
    }

    fn items<'t>(&self, text: &'t str, item: &Kind) -> Vec<&'t str> {
        let inner = text.trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        let keeps_comma = self.decimal_comma && matches!(item, Kind::Number(_));
        let separates = |c: char| is_mark(c) && !(c == ',' && keeps_comma);
        let spaces_separate = match item {
            Kind::Int(_) | Kind::Number(_) => true,
            _ if inner.contains(separates) => false,
            Kind::Choice(names) => {
                choice(names, inner).is_none() || inner.split_whitespace().all(|word| choice(names, word).is_some())
            }
            _ => !self.has_phrases,
        };
        let items = inner.split(|c: char| separates(c) || (c.is_whitespace() && spaces_separate));
        items.map(|item| item.trim().trim_matches(['"', '\''])).filter(|item| !item.is_empty()).collect()
    }

    fn number(&self, cell: &Cell) -> Result<Value, Invalid> {
        let units: &[&str] = if self.field.name == COPIES { &["枚", "x", "×"] } else { &[] };
        let number = if self.decimal_comma { cell.number(units)? } else { cell.number_with_point(units)? };
        Ok(if number.fract() == 0.0 && number.abs() < 1e15 { Value::Int(number as i64) } else { number.into() })
    }
}

/// What a dash means. It is not the default: a dash under `copies` is no copies. In free text it is a dash.
fn nothing(kind: &Kind) -> Option<Value> {
    match kind {
        Kind::Int(_) | Kind::Number(_) | Kind::Packed(_) => Some(Value::Int(0)),
        Kind::Flag => Some(false.into()),
        Kind::List(..) => Some(Value::list::<Value>([])),
        _ => None,
    }
}

fn is_list_of_text(kind: &Kind) -> bool {
    matches!(kind, Kind::List(item, _) if matches!(**item, Kind::Text))
}

/// What stands between the items of a list.
fn is_mark(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '、' | '，' | '；')
}

fn choice<'n>(names: &'n [String], text: &str) -> Option<&'n str> {
    let exact = names.iter().find(|name| *name == text);
    exact.or_else(|| names.iter().find(|name| plain(name) == plain(text))).map(String::as_str)
}
