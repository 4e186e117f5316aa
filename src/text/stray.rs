//! Characters that TOML and Luau take only inside quotes.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::language::tr;

const CURLY_QUOTES: [char; 8] = ['“', '”', '‘', '’', '「', '」', '『', '』'];

/// As much of a language as it takes to tell its code from its text.
pub struct Syntax {
    pub comment: &'static str,
    pub quotes: &'static [char],
    /// What a name can hold besides letters and digits.
    pub joiners: &'static [char],
}

pub enum Stray {
    /// A space, sign or digit that has a plain twin. This says what to type.
    Sign(String),
    /// The bytes of a name that is not all in A to Z.
    Name(Range<usize>),
}

impl Syntax {
    /// The first in a line, outside its quotes and its comment.
    pub fn first_stray(&self, line: &str) -> Option<Stray> {
        let mut open: Option<(usize, char)> = None;
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            match open {
                Some(_) if character == '\\' => drop(characters.next()),
                Some((_, quote)) if character == quote => open = None,
                Some(_) => {}
                None if line[at..].starts_with(self.comment) => return None,
                None if self.quotes.contains(&character) => open = Some((at, character)),
                None if character.is_ascii() => {}
                None => return Some(retyping(character).map_or_else(|| self.name_at(line, at), Stray::Sign)),
            }
        }
        // A straight quote may have been closed with a curly one.
        let (start, _) = open?;
        line[start..].chars().find(|character| CURLY_QUOTES.contains(character)).and_then(retyping).map(Stray::Sign)
    }

    fn name_at(&self, line: &str, at: usize) -> Stray {
        let is_in_name =
            |c: char| c.is_alphanumeric() || self.joiners.contains(&c) || !c.is_ascii() && retyping(c).is_none();
        let start = line[..at].trim_end_matches(is_in_name).len();
        Stray::Name(start..line.len() - line[at..].trim_start_matches(is_in_name).len())
    }
}

fn retyping(character: char) -> Option<String> {
    let plain: String = match character {
        _ if CURLY_QUOTES.contains(&character) => {
            return Some(tr!(
                "this line has curly quotes: type straight ones, \"",
                "この行に全角の引用符やかぎかっこがあります。半角の \" に直してください"
            ));
        }
        _ if character.is_whitespace() => {
            return Some(tr!(
                "this line has a full-width or no-break space: type an ordinary one",
                "この行に全角スペースなどの特殊な空白があります。半角スペースに直してください"
            ));
        }
        '！'..='～' => std::iter::once(character).nfkc().collect(),
        '、' => ",".into(),
        '。' => ".".into(),
        '−' | '–' | '—' => "-".into(),
        '×' => "*".into(),
        '÷' => "/".into(),
        _ => return None,
    };
    Some(tr!(
        "this line has a full-width or typeset `{character}`: outside quotes, type a half-width `{plain}`",
        "この行に全角などの記号 `{character}` があります。引用符の外では半角の `{plain}` を使ってください"
    ))
}
