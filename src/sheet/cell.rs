//! One cell: where it is, and what it says.

use std::fmt;

use lab_engine::Invalid;
use lab_text::language::tr;
use unicode_normalization::UnicodeNormalization;

/// A message shows this much of a cell.
const MOST_QUOTED: usize = 60;

/// Both count from 0. It displays as a spreadsheet has it: "row 7, column C".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    pub row: usize,
    pub column: usize,
}

impl CellAddress {
    pub fn refuse(self, message: impl Into<String>) -> Invalid {
        self.locate(Invalid::new(message))
    }

    /// Puts this address before a refusal.
    pub fn locate(self, invalid: Invalid) -> Invalid {
        Invalid { message: format!("{self}: {}", invalid.message), ..invalid }
    }
}

impl fmt::Display for CellAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("row {}, column {}", "{}行目の{}列", self.row + 1, letters(self.column)))
    }
}

/// A to Z, then AA.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CellValue {
    Text(String),
    Number(f64),
    Flag(bool),
    /// Or a time.
    Date,
    /// Such as `#DIV/0!`.
    Error(String),
    /// A formula that was saved without its value.
    Uncomputed,
}

/// A cell that is not blank. One with no usable value is refused only when it is read, so that it does no
/// harm in a column of notes.
#[derive(Clone, Debug)]
pub struct Cell {
    pub address: CellAddress,
    value: CellValue,
}

impl Cell {
    /// `None` for a blank.
    pub(crate) fn new(address: CellAddress, value: CellValue) -> Option<Self> {
        let CellValue::Text(text) = &value else { return Some(Self { address, value }) };
        let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        (!text.is_empty()).then(|| Self { address, value: CellValue::Text(text.to_owned()) })
    }

    pub(crate) fn text_bytes(&self) -> usize {
        if let CellValue::Text(text) | CellValue::Error(text) = &self.value { text.len() } else { 0 }
    }

    /// As it would be typed.
    pub fn text(&self) -> Result<String, Invalid> {
        let refuse = |message: String, help: String| Err(self.address.refuse(message).help(help));
        match &self.value {
            CellValue::Text(text) => Ok(text.clone()),
            CellValue::Number(number) => Ok(number.to_string()),
            CellValue::Flag(flag) => Ok(flag.to_string()),
            CellValue::Date => refuse(
                tr!("this cell holds a date or a time", "このセルには日付か時刻が入っています"),
                tr!(
                    "a spreadsheet makes a date of 1/2 or 1-2. Format the cell as text, and type it again",
                    "表計算ソフトは 1/2 や 1-2 を日付に変えてしまいます。セルの書式を「文字列」にして、入力し直してください"
                ),
            ),
            CellValue::Error(error) => refuse(
                tr!("this cell shows the error {}", "このセルはエラー {} になっています", quoted(error)),
                tr!("mend its formula, or type the value", "数式を直すか、値を直接入力してください"),
            ),
            CellValue::Uncomputed => refuse(
                tr!("this formula has no stored value", "この数式には計算結果が保存されていません"),
                tr!(
                    "open the workbook in a spreadsheet program and save it again, or type the value",
                    "表計算ソフトでブックを開いて保存し直すか、値を直接入力してください"
                ),
            ),
        }
    }

    /// It may be full-width, have a decimal comma, or end in one of `units`, which are in lower case.
    pub fn number(&self, units: &[&str]) -> Result<f64, Invalid> {
        self.number_doubting(&[',', '.'], units)
    }

    /// The same, where a point is known to be a decimal point, even in 1.125.
    pub fn number_with_point(&self, units: &[&str]) -> Result<f64, Invalid> {
        self.number_doubting(&[','], units)
    }

    /// A piece of its text, such as an item of a list.
    pub fn part(&self, text: &str) -> Self {
        Self { address: self.address, value: CellValue::Text(text.to_owned()) }
    }

    /// Any of `marks` could be a separator of thousands.
    fn number_doubting(&self, marks: &[char], units: &[&str]) -> Result<f64, Invalid> {
        if let CellValue::Number(number) = self.value
            && number.is_finite()
        {
            return Ok(number);
        }
        let typed = self.text()?;
        let plain = typed.nfkc().collect::<String>().to_lowercase().replace('−', "-");
        let digits = units.iter().find_map(|unit| plain.strip_suffix(unit)).unwrap_or(&plain).trim_end();
        if could_be_thousands(digits, marks) {
            let invalid = self.address.refuse(tr!(
                "{} could be thousands or a decimal",
                "{} は、桁区切りのある数か小数かを区別できません",
                quoted(&typed)
            ));
            return Err(invalid.help(tr!(
                "write thousands with no separator, as 1250, or a decimal with one more digit",
                "1250 のように桁区切りなしで書いてください。小数なら、末尾に 0 を1つ足してください"
            )));
        }
        let number = digits.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite()).map(as_shown);
        number.ok_or_else(|| {
            let invalid = self.address.refuse(tr!("{} is not a number", "{} は数として読めません", quoted(&typed)));
            invalid.help(tr!(
                "write the number alone, such as 12, or leave the cell blank",
                "12 のように数だけを書くか、セルを空にしてください"
            ))
        })
    }
}

/// A spreadsheet shows 15 digits, so its 7 may be stored as 7.000000000000001.
pub(crate) fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// 1,250 and 1.250 are each a thousand times the other, somewhere.
fn could_be_thousands(text: &str, marks: &[char]) -> bool {
    let Some((whole, rest)) = text.trim_start_matches(['-', '+']).split_once(marks) else { return false };
    let are_digits = whole.bytes().chain(rest.bytes()).all(|byte| byte.is_ascii_digit());
    are_digits && (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
}

/// What comes along with text that is pasted from a page.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// For comparing what people type: half-width and in lower case, with one space for any spaces and `_`.
pub fn folded(text: &str) -> String {
    let plain = text.nfkc().collect::<String>().to_lowercase().replace('_', " ").replace('−', "-");
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A user's text for a message: short, on one line, and in backticks.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MOST_QUOTED).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(MOST_QUOTED).is_some() { "…" } else { "" })
}
