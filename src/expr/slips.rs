//! Comparisons that are well formed, but always go the same way because of a slip.

use lab_engine::{Invalid, suggest};
use lab_text::language::tr;
use lab_text::words::write_as_fraction;

use super::{Binary, Bounds, Expr, quoted_texts, text_code};

/// The texts that a variable can hold: none, if it is a number.
pub struct Texts {
    pub name: String,
    pub values: Vec<String>,
}

impl Texts {
    pub fn ensure_has(&self, text: &str) -> Result<(), Invalid> {
        if self.values.iter().any(|value| value == text) {
            return Ok(());
        }
        let name = &self.name;
        let help = if self.values.is_empty() {
            tr!(
                "it holds no text; write numbers, true and false without quotes",
                "文字列ではありません。数、true、false は引用符なしで書いてください"
            )
        } else {
            suggest(text, &self.values)
        };
        Err(Invalid::new(tr!("`{name}` is never '{text}'", "`{name}` が '{text}' になることはありません")).help(help))
    }

    fn ensure_is_number(&self) -> Result<(), Invalid> {
        let (name, Some(example)) = (&self.name, self.values.first()) else { return Ok(()) };
        let error = Invalid::new(tr!("`{name}` is text, not a number", "`{name}` は数ではなく文字列です"));
        Err(error.help(tr!(
            "compare it with one of its values, as in {name} == '{example}'",
            "{name} == '{example}' のように、値のどれかと比べてください"
        )))
    }
}

impl Binary {
    fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal)
    }
}

impl<V> Expr<V> {
    /// Refuses a comparison of rates with a percentage. `range` is that of a rate, and `None` for any other variable.
    pub fn check_rates(&self, range: &impl Fn(&V) -> Option<Bounds>) -> Result<(), Invalid> {
        self.operands().iter().try_for_each(|operand| operand.check_rates(range))?;
        let is_of_rates = matches!(self, Self::Binary(op, _) if op.is_comparison())
            && self.variables().into_iter().any(|variable| range(variable).is_some());
        let largest = self.constants().into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs()));
        let Some(number) = largest.filter(|number| is_of_rates && !(0.0..1.0).contains(number)) else { return Ok(()) };
        // So `100 * seat_gap <= 2` passes, and `abs(win_rate - 50) <= 2` does not.
        let truth = self.bounds(&|variable| range(variable).unwrap_or(Bounds::UNKNOWN));
        let message = if truth.surely_true() {
            tr!(
                "rates and gaps run from 0 to 1, so this comparison with {number} always holds",
                "割合や差は 0 から 1 までの値なので、{number} とのこの比較は常に成り立ちます"
            )
        } else if truth.surely_false() {
            tr!(
                "rates and gaps run from 0 to 1, so this comparison with {number} never holds",
                "割合や差は 0 から 1 までの値なので、{number} とのこの比較が成り立つことはありません"
            )
        } else {
            return Ok(());
        };
        Err(Invalid::new(message).help(write_as_fraction(number)))
    }

    /// Refuses any text of `source` that is not compared with a variable that can hold it, and text taken as a number.
    pub fn check_texts(&self, source: &str, texts: &impl Fn(&V) -> Texts) -> Result<(), Invalid> {
        let mut uncompared = quoted_texts(source);
        self.check_compared_texts(&mut uncompared, texts)?;
        let Some(text) = uncompared.first() else { return Ok(()) };
        let error = Invalid::new(tr!(
            "'{text}' is text, which can only be compared with a setting by == or !=",
            "'{text}' は文字列なので、設定と == か != で比べることしかできません"
        ));
        Err(error.help(tr!(
            "write names and numbers without quotes, and repeat the setting: `a == 'x' or a == 'y'`",
            "名前と数は引用符なしで書き、設定名は `a == 'x' or a == 'y'` のように繰り返してください"
        )))
    }

    /// The parser leaves only the codes of texts, so each is looked up in `uncompared`, and struck off.
    fn check_compared_texts(&self, uncompared: &mut Vec<&str>, texts: &impl Fn(&V) -> Texts) -> Result<(), Invalid> {
        match (self, self.operands()) {
            (Self::Variable(variable), _) => return texts(variable).ensure_is_number(),
            (Self::Binary(Binary::Equal | Binary::Unequal, _), sides) => match sides {
                [Self::Variable(a), Self::Variable(b)] if texts(a).values.is_empty() == texts(b).values.is_empty() => {
                    return Ok(());
                }
                [Self::Variable(variable), Self::Constant(code)] | [Self::Constant(code), Self::Variable(variable)] => {
                    if let Some(place) = uncompared.iter().position(|text| text_code(text) == *code) {
                        return texts(variable).ensure_has(uncompared.remove(place));
                    }
                }
                _ => {}
            },
            _ => {}
        }
        self.operands().iter().try_for_each(|operand| operand.check_compared_texts(uncompared, texts))
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) => &[],
            Self::Unary(_, operand) => std::slice::from_ref(&**operand),
            Self::Binary(_, sides) => &**sides,
        }
    }

    fn constants(&self) -> Vec<f64> {
        match self {
            Self::Constant(number) => vec![*number],
            _ => self.operands().iter().flat_map(Self::constants).collect(),
        }
    }
}
