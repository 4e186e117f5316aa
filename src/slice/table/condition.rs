//! `--where`: the expression language, over cells that may be text or empty.
//!
//! An empty cell could be any value, so a comparison with it is neither true nor false, and `not` does not make it
//! true. Only what is surely true is kept.

use indexmap::IndexSet;
use lab_engine::{Invalid, Name, Value, suggest};
use lab_expr::{Binary, Bounds, Expr, Meaning, text_code};
use lab_results::CellType;
use lab_text::language::{tr, untranslated};

use super::batch::{EMPTY, FieldCells, GameBatch, SeatInGame, Texts};
use super::fields::{FieldSource, GameField, GameFields};

/// How one mention of a field takes its cells, which follows from what it is compared with.
#[derive(Clone, Copy)]
enum Coercion {
    /// Text that spells a number is that number, and other text is empty: `dice < 3`.
    Number,
    /// The same, but other text stays itself, and so differs from every number: `dice != 3`.
    NumberOrText,
    /// `ending == 'draw'`.
    Text,
    /// An empty cell is the empty text: `ending == ''`.
    TextOrEmpty,
}

struct Mention {
    field: GameField,
    coercion: Coercion,
    /// The text that it is compared with.
    sought: Option<String>,
}

pub(super) struct Condition {
    /// Its variables are places in `mentions`.
    expr: Expr<usize>,
    mentions: Vec<Mention>,
}

/// A text that the condition looks for in a column which never has it.
pub struct AbsentText {
    pub name: String,
    pub text: String,
    pub present: Vec<Name>,
}

impl AbsentText {
    pub(super) fn suggestion(&self) -> String {
        suggest(&self.text, self.present.iter().map(|name| name.as_str()))
    }
}

impl Condition {
    pub fn parse(text: &str, fields: &GameFields) -> Result<Self, Invalid> {
        let in_own_words = |text: String, typed: &str| {
            text.replace(&format!("'{typed}'"), &format!("'{}'", untranslated(&fields.japanese, typed)))
        };
        let text = &lab_expr::quoted_texts(text).into_iter().fold(text.to_owned(), in_own_words);
        let mut mentions = Vec::new();
        let expr = Expr::parse(text, &mut |name| {
            let field = fields.named(name).map_err(with_word_on_quotes)?.clone();
            mentions.push(Mention { field, coercion: Coercion::Number, sought: None });
            Ok(Meaning::Variable(mentions.len() - 1))
        })?;
        Readings { mentions: &mut mentions, quoted: lab_expr::quoted_texts(text) }.choose(&expr)?;
        let rate = Bounds { low: 0.0, high: 1.0 };
        expr.check_rates(&|&mention| fields.is_rate(&mentions[mention].field).then_some(rate))?;
        mentions.iter().try_for_each(Mention::ensure_setting_has_text)?;
        Ok(Self { expr, mentions })
    }

    pub fn fields(&self) -> impl Iterator<Item = &GameField> {
        self.mentions.iter().map(|mention| &mention.field)
    }

    pub fn on(&self, batch: &GameBatch) -> BatchCondition<'_> {
        BatchCondition { expr: &self.expr, cells: self.mentions.iter().map(|mention| mention.cells(batch)).collect() }
    }

    pub fn absent_texts(&self, texts: &Texts) -> Vec<AbsentText> {
        let mut absent = Vec::new();
        for mention in &self.mentions {
            let Some(text) = &mention.sought else { continue };
            let mut present: Vec<Name> = texts.of(&mention.field).into_values().collect();
            present.sort_by(Name::natural_order);
            if !present.iter().any(|name| name.as_str() == text) {
                absent.push(AbsentText { name: mention.field.name.clone(), text: text.clone(), present });
            }
        }
        absent
    }
}

fn with_word_on_quotes(unknown: Invalid) -> Invalid {
    let choices = unknown.help.clone().unwrap_or_default();
    unknown.help(tr!(
        "{choices}. Text goes in single quotes: --where \"outcome == 'finished'\". A name with spaces goes in backticks",
        "{choices}\n文字列は ' で囲みます: --where \"outcome == 'finished'\"。空白を含む名前は ` で囲みます"
    ))
}

impl Mention {
    /// A setting's values are known. A text that play never gave, such as a rare ending, may still be meant.
    fn ensure_setting_has_text(&self) -> Result<(), Invalid> {
        let (FieldSource::Setting(values), Some(text)) = (&self.field.source, &self.sought) else { return Ok(()) };
        let values: IndexSet<String> = values.iter().flatten().map(Value::words).collect();
        lab_expr::Texts { name: self.field.name.clone(), values: values.into_iter().collect() }.ensure_has(text)
    }

    fn cells(&self, batch: &GameBatch) -> FieldCells {
        let cells = batch.field(&self.field);
        let is_text = self.field.cell_type == CellType::Text;
        match self.coercion {
            Coercion::TextOrEmpty => {
                let nothing = text_code("");
                cells.map(|cell| if cell.is_nan() { nothing } else { cell })
            }
            Coercion::Number if is_text => self.spelt_numbers(batch, &cells, |_| EMPTY),
            Coercion::NumberOrText if is_text => self.spelt_numbers(batch, &cells, |code| code),
            _ => cells,
        }
    }

    fn spelt_numbers(&self, batch: &GameBatch, codes: &FieldCells, other_text: impl Fn(f64) -> f64) -> FieldCells {
        let texts = batch.texts.of(&self.field).into_iter();
        let numbers: rustc_hash::FxHashMap<u64, f64> =
            texts.filter_map(|(bits, text)| Some((bits, number_in(text.as_str())?))).collect();
        codes.map(|code| numbers.get(&code.to_bits()).copied().unwrap_or_else(|| other_text(code)))
    }
}

/// A script's numbers and booleans are stored as text when they are tags.
fn number_in(text: &str) -> Option<f64> {
    let flag = text.parse::<bool>().ok().map(f64::from);
    flag.or(text.parse().ok()).filter(|number| number.is_finite())
}

struct Readings<'a> {
    mentions: &'a mut [Mention],
    /// Every text of the condition. The parser leaves only their codes.
    quoted: Vec<&'a str>,
}

impl<'a> Readings<'a> {
    fn choose(&mut self, expr: &Expr<usize>) -> Result<(), Invalid> {
        match expr {
            Expr::Binary(Binary::Equal | Binary::Unequal, sides) => match &**sides {
                [Expr::Variable(mention), other] | [other, Expr::Variable(mention)] => self.equate(*mention, other),
                _ => sides.iter().try_for_each(|side| self.choose(side)),
            },
            Expr::Binary(_, sides) => sides.iter().try_for_each(|side| self.choose(side)),
            Expr::Unary(_, operand) => self.choose(operand),
            Expr::Variable(_) => Ok(()),
            Expr::Constant(_) => self.text_in(expr).map_or(Ok(()), |text| {
                Err(Invalid::new(tr!(
                    "'{text}' is text, which can only be compared with a column by == or !=",
                    "'{text}' は文字列なので、列と == か != で比べることしかできません"
                ))
                .help(tr!(
                    "write numbers without quotes, and repeat the column: `a == 'x' or a == 'y'`",
                    "数は引用符なしで書き、列名は `a == 'x' or a == 'y'` のように繰り返してください"
                )))
            }),
        }
    }

    fn equate(&mut self, index: usize, other: &Expr<usize>) -> Result<(), Invalid> {
        let is_text = |index: usize| self.mentions[index].field.cell_type == CellType::Text;
        match (self.text_in(other), other) {
            (Some(""), _) => self.mentions[index].coercion = Coercion::TextOrEmpty,
            (Some(text), _) if is_text(index) => {
                self.mentions[index].coercion = Coercion::Text;
                self.mentions[index].sought = Some(text.to_owned());
            }
            (Some(text), _) => {
                let name = &self.mentions[index].field.name;
                return Err(Invalid::new(tr!(
                    "`{name}` holds no text, so it is never '{text}'",
                    "`{name}` は文字列の列ではないため、'{text}' になることはありません"
                ))
                .help(tr!(
                    "write numbers, true and false without quotes",
                    "数、true、false は引用符なしで書いてください"
                )));
            }
            (None, &Expr::Variable(second)) => {
                let coercion = if is_text(index) && is_text(second) { Coercion::Text } else { Coercion::NumberOrText };
                self.mentions[index].coercion = coercion;
                self.mentions[second].coercion = coercion;
            }
            (None, _) => {
                self.mentions[index].coercion = Coercion::NumberOrText;
                self.choose(other)?;
            }
        }
        Ok(())
    }

    fn text_in(&self, expr: &Expr<usize>) -> Option<&'a str> {
        let Expr::Constant(code) = expr else { return None };
        self.quoted.iter().copied().find(|text| text_code(text) == *code)
    }
}

/// The condition, ready for one batch.
pub(super) struct BatchCondition<'a> {
    expr: &'a Expr<usize>,
    cells: Vec<FieldCells>,
}

impl BatchCondition<'_> {
    /// `None` if it is neither true nor false there.
    pub fn at(&self, place: SeatInGame) -> Option<bool> {
        let truth = self.expr.bounds(&|&mention| {
            let cell = self.cells[mention].at(place);
            if cell.is_nan() { Bounds::UNKNOWN } else { Bounds::exactly(cell) }
        });
        (truth.surely_true() || truth.surely_false()).then(|| truth.surely_true())
    }
}
