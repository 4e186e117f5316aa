use std::ops::Range;

use lab_engine::{Invalid, Value, suggest};
use lab_text::language::tr;

use super::lexer::{Lexeme, Token, lex};
use super::{Binary, Expr, Meaning, Unary, text_code};

const MAX_DEPTH: usize = 64;
const KEYWORDS: [&str; 5] = ["and", "or", "not", "if", "by"];
const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "count_bits"];

type Resolve<'r, V> = &'r mut dyn FnMut(&str) -> Result<Meaning<V>, Invalid>;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Anything,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

fn infix(token: Token<'_>) -> Option<(Binary, Binding)> {
    Some(match token {
        Token::Word("or") => (Binary::Or, Binding::Or),
        Token::Word("and") => (Binary::And, Binding::And),
        Token::Symbol("<") => (Binary::Less, Binding::Comparison),
        Token::Symbol("<=") => (Binary::AtMost, Binding::Comparison),
        Token::Symbol(">") => (Binary::Greater, Binding::Comparison),
        Token::Symbol(">=") => (Binary::AtLeast, Binding::Comparison),
        Token::Symbol("==") => (Binary::Equal, Binding::Comparison),
        Token::Symbol("!=") => (Binary::Unequal, Binding::Comparison),
        Token::Symbol("+") => (Binary::Add, Binding::Sum),
        Token::Symbol("-") => (Binary::Subtract, Binding::Sum),
        Token::Symbol("*") => (Binary::Multiply, Binding::Product),
        Token::Symbol("/") => (Binary::Divide, Binding::Product),
        _ => return None,
    })
}

/// Reads expressions, and the words around them, from one line of text.
pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Lexeme<'a>>,
    position: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Result<Self, Invalid> {
        Ok(Self { text, tokens: lex(text)?, position: 0, depth: 0 })
    }

    /// Takes a name, and gives its place in the text.
    pub fn name(&mut self, expected: &str) -> Result<(&'a str, Range<usize>), Invalid> {
        match self.peek() {
            Token::Word(name) | Token::Quoted(name) => Ok((name, self.advance())),
            _ => Err(self.unexpected(expected)),
        }
    }

    /// Takes a name, a text or a number if one comes next, and gives its place. A keyword is none of these.
    pub fn word(&mut self) -> Option<(Value, Range<usize>)> {
        let word = match self.peek() {
            Token::Word(word) if KEYWORDS.contains(&word) => return None,
            Token::Word(word) | Token::Quoted(word) | Token::Text(word) => word.into(),
            Token::Number(number) => number.into(),
            Token::Symbol(_) | Token::End => return None,
        };
        Some((word, self.advance()))
    }

    /// Takes `keyword` if it comes next.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.take(Token::Word(keyword))
    }

    pub fn finish(&self) -> Result<(), Invalid> {
        if self.peek() == Token::End {
            Ok(())
        } else {
            Err(self.unexpected(&tr!("an operator or the end", "演算子か式の終わり")))
        }
    }

    pub fn expression<V>(&mut self, resolve: Resolve<'_, V>) -> Result<Expr<V>, Invalid> {
        self.tighter_than(Binding::Anything, resolve)
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.position].0
    }

    fn place(&self) -> Range<usize> {
        self.tokens[self.position].1.clone()
    }

    fn advance(&mut self) -> Range<usize> {
        let place = self.place();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        place
    }

    fn take(&mut self, token: Token<'_>) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    fn unexpected(&self, expected: &str) -> Invalid {
        let message = match self.peek() {
            Token::End => tr!("expected {expected}, but the line ends", "{expected}が必要ですが、行が終わっています"),
            _ => tr!(
                "expected {expected}, found `{}`",
                "{expected}が必要なところに `{}` があります",
                &self.text[self.place()]
            ),
        };
        Invalid::new(message).within(self.place())
    }

    fn close(&mut self) -> Result<(), Invalid> {
        if self.take(Token::Symbol(")")) { Ok(()) } else { Err(self.unexpected(&tr!("`)`", "閉じかっこ「)」"))) }
    }

    fn tighter_than<V>(&mut self, floor: Binding, resolve: Resolve<'_, V>) -> Result<Expr<V>, Invalid> {
        let mut left = self.operand(resolve)?;
        let mut compared = false;
        while let Some((op, binding)) = infix(self.peek()).filter(|(_, binding)| *binding > floor) {
            let place = self.advance();
            if binding == Binding::Comparison && std::mem::replace(&mut compared, true) {
                return Err(Invalid::new(tr!("comparisons cannot be chained", "比較を続けて書くことはできません"))
                    .help(tr!("write `a < b and b < c`", "`a < b and b < c` のように分けて書いてください"))
                    .within(place));
            }
            let right = self.tighter_than(binding, resolve)?;
            left = binary(op, left, right).map_err(|error| error.within(place))?;
        }
        Ok(left)
    }

    fn nested<V>(&mut self, floor: Binding, resolve: Resolve<'_, V>) -> Result<Expr<V>, Invalid> {
        if self.depth == MAX_DEPTH {
            return Err(Invalid::new(tr!(
                "this is nested more than {MAX_DEPTH} levels deep",
                "入れ子が{MAX_DEPTH}段を超えています"
            ))
            .help(tr!("remove some brackets, or split it up", "かっこを減らすか、式を分けてください"))
            .within(self.place()));
        }
        self.depth += 1;
        let inner = self.tighter_than(floor, resolve);
        self.depth -= 1;
        inner
    }

    fn operand<V>(&mut self, resolve: Resolve<'_, V>) -> Result<Expr<V>, Invalid> {
        let token = self.peek();
        let starts_operand = match token {
            Token::Word(word) => word == "not" || !KEYWORDS.contains(&word),
            Token::Symbol(symbol) => symbol == "(" || symbol == "-",
            _ => token != Token::End,
        };
        if !starts_operand {
            return Err(self.unexpected(&tr!("a number or a name", "数か名前")));
        }
        let place = self.advance();
        match token {
            Token::Number(number) => Ok(Expr::Constant(number)),
            Token::Text(text) => Ok(Expr::Constant(text_code(text))),
            Token::Word("true") => Ok(Expr::Constant(1.0)),
            Token::Word("false") => Ok(Expr::Constant(0.0)),
            Token::Word("not") => Ok(unary(Unary::Not, self.nested(Binding::Not, resolve)?)),
            Token::Symbol("-") => Ok(unary(Unary::Negate, self.nested(Binding::Sign, resolve)?)),
            Token::Word(name) if self.take(Token::Symbol("(")) => self.call(name, place, resolve),
            Token::Word(name) | Token::Quoted(name) => match resolve(name) {
                Ok(Meaning::Variable(variable)) => Ok(Expr::Variable(variable)),
                Ok(Meaning::Constant(value)) => Ok(Expr::Constant(value)),
                Err(error) => Err(error.within(place)),
            },
            Token::Symbol(_) | Token::End => {
                let inner = self.nested(Binding::Anything, resolve)?;
                self.close()?;
                Ok(inner)
            }
        }
    }

    fn call<V>(&mut self, name: &str, place: Range<usize>, resolve: Resolve<'_, V>) -> Result<Expr<V>, Invalid> {
        let fail = |message: String| Invalid::new(message).within(place.clone());
        if !FUNCTIONS.contains(&name) {
            return Err(fail(tr!("there is no function `{name}`", "`{name}` という関数はありません"))
                .help(suggest(name, FUNCTIONS)));
        }
        let first = self.nested(Binding::Anything, resolve)?;
        let mut others = Vec::new();
        while self.take(Token::Symbol(",")) {
            others.push(self.nested(Binding::Anything, resolve)?);
        }
        self.close()?;
        match (name, others.is_empty()) {
            ("abs", true) => Ok(unary(Unary::Abs, first)),
            ("count_bits", true) => Ok(unary(Unary::CountBits, first)),
            ("min", false) => others.into_iter().try_fold(first, |a, b| binary(Binary::Min, a, b)),
            ("max", false) => others.into_iter().try_fold(first, |a, b| binary(Binary::Max, a, b)),
            (_, true) => Err(fail(tr!("`{name}` takes two or more values", "`{name}` には値を2つ以上渡してください"))),
            (_, false) => Err(fail(tr!("`{name}` takes one value", "`{name}` に渡せる値は1つだけです"))),
        }
    }
}

fn unary<V>(op: Unary, operand: Expr<V>) -> Expr<V> {
    match operand {
        Expr::Constant(value) => Expr::Constant(op.apply(value)),
        _ => Expr::Unary(op, Box::new(operand)),
    }
}

fn binary<V>(op: Binary, left: Expr<V>, right: Expr<V>) -> Result<Expr<V>, Invalid> {
    let by_zero = || {
        Invalid::new(tr!("division by zero", "0 で割っています")).help(tr!(
            "divide by something that cannot be 0, such as `max(x, 1)`",
            "`max(x, 1)` のように、0 にならないもので割ってください"
        ))
    };
    match (&left, &right) {
        (Expr::Constant(a), Expr::Constant(b)) => op.apply(*a, *b).map(Expr::Constant).map_err(|_| by_zero()),
        (_, Expr::Constant(0.0)) if op == Binary::Divide => Err(by_zero()),
        _ => Ok(Expr::Binary(op, Box::new([left, right]))),
    }
}
