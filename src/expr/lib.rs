//! The expression language of priority rules, `where`, `require` and `prefer`.
//!
//! Every value is a number. A condition is 1 or 0, and any number but 0 counts as true.

mod bounds;
mod lexer;
mod parser;
mod slips;
#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use parser::Parser;
pub use slips::Texts;

use lab_engine::{Invalid, Value};

use lexer::{Token, lex};

/// What a name stands for: a variable of the caller's own type, or a known number.
pub enum Meaning<V> {
    Variable(V),
    Constant(f64),
}

/// A compiled expression over variables of type `V`.
#[derive(Clone, Debug)]
pub enum Expr<V> {
    Constant(f64),
    Variable(V),
    Unary(Unary, Box<Expr<V>>),
    Binary(Binary, Box<[Expr<V>; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Unary {
    Negate,
    Not,
    Abs,
    CountBits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DivisionByZero;

impl Unary {
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Not => f64::from(x == 0.0),
            Self::Abs => x.abs(),
            Self::CountBits => f64::from((x.abs() as u64).count_ones()),
        }
    }
}

impl Binary {
    #[inline]
    fn apply(self, a: f64, b: f64) -> Result<f64, DivisionByZero> {
        Ok(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide if b == 0.0 => return Err(DivisionByZero),
            Self::Divide => a / b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => f64::from(a < b),
            Self::AtMost => f64::from(a <= b),
            Self::Greater => f64::from(a > b),
            Self::AtLeast => f64::from(a >= b),
            Self::Equal => f64::from(a == b),
            Self::Unequal => f64::from(a != b),
            Self::And => f64::from(a != 0.0 && b != 0.0),
            Self::Or => f64::from(a != 0.0 || b != 0.0),
        })
    }
}

/// The number that stands for a piece of text, so that text can be compared for equality.
pub fn text_code(text: &str) -> f64 {
    (xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 11) as f64
}

/// Whether `name` is among the names in `text`.
pub fn mentions(text: &str, name: &str) -> bool {
    let is_name = |token: &Token<'_>| matches!(*token, Token::Word(word) | Token::Quoted(word) if word == name);
    lex(text).unwrap_or_default().iter().any(|(token, _)| is_name(token))
}

/// `text` with each name that `words` knows put into those words.
pub fn reworded(text: &str, words: impl Fn(&str) -> Option<String>) -> String {
    let mut reworded = text.to_owned();
    for (token, place) in lex(text).unwrap_or_default().into_iter().rev() {
        if let Token::Word(name) | Token::Quoted(name) = token
            && let Some(words) = words(name)
        {
            reworded.replace_range(place, &words);
        }
    }
    reworded
}

/// The texts in quotes in `text`.
pub fn quoted_texts(text: &str) -> Vec<&str> {
    let tokens = lex(text).unwrap_or_default();
    tokens.into_iter().filter_map(|(token, _)| if let Token::Text(text) = token { Some(text) } else { None }).collect()
}

impl<V> Expr<V> {
    /// Compiles a whole expression. `resolve` gives each name its meaning, or says why it has none.
    pub fn parse(text: &str, resolve: &mut dyn FnMut(&str) -> Result<Meaning<V>, Invalid>) -> Result<Self, Invalid> {
        let mut parser = Parser::new(text)?;
        let expr = parser.expression(resolve)?;
        parser.finish()?;
        Ok(expr)
    }

    /// Each variable, as often as it is named.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Variable(variable) => vec![variable],
            Self::Unary(_, operand) => operand.variables(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::variables).collect(),
        }
    }

    /// As nested lists, each with its operator's name first, for another language to compile.
    pub fn as_data(&self, variable: &impl Fn(&V) -> Value) -> Value {
        let name = |name: &'static str| Value::from(name);
        match self {
            Self::Constant(value) => Value::list([name("constant"), (*value).into()]),
            Self::Variable(own) => variable(own),
            Self::Unary(op, operand) => Value::list([name(op.into()), operand.as_data(variable)]),
            Self::Binary(op, sides) => {
                Value::list([name(op.into()), sides[0].as_data(variable), sides[1].as_data(variable)])
            }
        }
    }

    /// The value. `and` and `or` skip their right side when the left decides, so it can guard a division.
    pub fn eval(&self, read: &impl Fn(&V) -> f64) -> Result<f64, DivisionByZero> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(variable) => Ok(read(variable)),
            Self::Unary(op, operand) => Ok(op.apply(operand.eval(read)?)),
            Self::Binary(op, sides) => match (op, sides[0].eval(read)?) {
                (Binary::And, 0.0) => Ok(0.0),
                (Binary::Or, left) if left != 0.0 => Ok(1.0),
                (_, left) => op.apply(left, sides[1].eval(read)?),
            },
        }
    }
}
