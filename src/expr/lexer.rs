use std::ops::Range;

use lab_engine::Invalid;
use lab_text::language::tr;

/// Keeps the tree of a long flat sum shallow enough to walk by recursion.
const MAX_TOKENS: usize = 1000;

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 13] = ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "(", ")", ","];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Number(f64),
    /// A keyword or a name, perhaps with dots.
    Word(&'a str),
    /// A name in backticks, which may hold any character.
    Quoted(&'a str),
    Text(&'a str),
    Symbol(&'static str),
    End,
}

pub(crate) type Lexeme<'a> = (Token<'a>, Range<usize>);

/// The tokens of `text`, with [`Token::End`] last.
pub(crate) fn lex(text: &str) -> Result<Vec<Lexeme<'_>>, Invalid> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = next_token(rest, first).map_err(|error| {
            let length = error.within.as_ref().map_or(first.len_utf8(), Range::len);
            error.within(start..start + length)
        })?;
        tokens.push((token, start..start + length));
        if tokens.len() > MAX_TOKENS {
            return Err(Invalid::new(tr!(
                "this is longer than the limit of {MAX_TOKENS} names, numbers and signs",
                "式が長すぎます。名前、数、記号は合わせて{MAX_TOKENS}個までです"
            ))
            .help(tr!(
                "shorten it, and nest no more than 64 levels deep",
                "式を短くし、かっこの入れ子は64段までにしてください"
            )));
        }
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn next_token(rest: &str, first: char) -> Result<(Token<'_>, usize), Invalid> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    if in_word(first) {
        let word = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
        if !first.is_ascii_digit() && first != '.' {
            return Ok((Token::Word(word), word.len()));
        }
        return match word.replace('_', "").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok((Token::Number(number), word.len())),
            _ => Err(Invalid::new(tr!("`{word}` is not a number", "`{word}` は数として読めません"))
                .help(tr!(
                    "write numbers like 3 or 0.25; put a name that starts with a digit in backticks",
                    "数は 3 や 0.25 のように書いてください。数字で始まる名前はバッククォート（`）で囲んでください"
                ))
                .within(0..word.len())),
        };
    }
    if matches!(first, '`' | '\'' | '"') {
        let unclosed = || Invalid::new(tr!("this {first} is never closed", "この {first} が閉じられていません"));
        let inside = &rest[1..=rest[1..].find(first).ok_or_else(unclosed)?];
        let token = if first == '`' { Token::Quoted(inside) } else { Token::Text(inside) };
        return Ok((token, inside.len() + 2));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }
    Err(Invalid::new(tr!("`{first}` has no meaning here", "`{first}` はここでは使えません")).help(match first {
        '=' => tr!("compare with `==`", "等しいかどうかは `==` で比べてください"),
        '&' => tr!("write `and`", "`and` と書いてください"),
        '|' => tr!("write `or`", "`or` と書いてください"),
        '!' => tr!("write `not`", "`not` と書いてください"),
        '%' => tr!("write a share as a fraction: 0.25 for 25%", "割合は小数で書いてください。25% なら 0.25 です"),
        _ => tr!(
            "the signs are + - * / < <= > >= == != ( ) and the comma, all half-width",
            "使える記号は + - * / < <= > >= == != ( ) とカンマで、すべて半角です"
        ),
    }))
}
