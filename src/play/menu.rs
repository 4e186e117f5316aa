//! Which move a person means by what they have typed.

use lab_text::language::{Language, tr};

/// More moves than this are not numbered, but typed in words.
pub(crate) const MOST_LISTED: usize = 60;

/// The words of the legal moves, in order.
pub(crate) struct Menu {
    pub english: Vec<String>,
    pub shown: Vec<String>,
}

impl Menu {
    /// The index of a move, by its number, or by enough of its words in English or as they are shown.
    pub fn find(&self, typed: &str) -> Result<usize, String> {
        if let Some(number) = move_number(typed, self.english.len()) {
            let index = number.checked_sub(1).filter(|&index| index < self.english.len());
            return index.ok_or_else(|| {
                tr!(
                    "there is no move {number}: they go from 1 to {}",
                    "{number}番の手はありません。1から{}の番号を入力してください",
                    self.english.len()
                )
            });
        }
        let mut fitting = indices_fitting(typed, &self.english, abbreviates);
        if fitting.len() != 1 && Language::current() == Language::Japanese {
            let as_shown = indices_fitting(typed, &self.shown, abbreviates_japanese);
            if !as_shown.is_empty() {
                fitting = as_shown;
            }
        }
        match fitting[..] {
            [index] => Ok(index),
            [] => Err(tr!("`{typed}` is not a legal move now", "`{typed}` は今は選べません")),
            _ => Err(tr!(
                "`{typed}` fits {} moves: type more of it, or its number",
                "`{typed}` に当てはまる手が{}通りあります。続きか、番号を入力してください",
                fitting.len()
            )),
        }
    }
}

/// The number in a saved entry, "#3 serves stew", or a bare number when the moves are few enough to be listed.
fn move_number(typed: &str, moves: usize) -> Option<usize> {
    match typed.strip_prefix('#') {
        Some(saved) => saved.split(' ').next()?.parse().ok(),
        None if moves <= MOST_LISTED => typed.parse().ok(),
        None => None,
    }
}

/// The first of `listed` that is just what was typed, or else each that it `fits`.
fn indices_fitting(typed: &str, listed: &[String], fits: fn(&str, &str) -> bool) -> Vec<usize> {
    match listed.iter().position(|words| words == typed) {
        Some(index) => vec![index],
        None => (0..listed.len()).filter(|&index| fits(typed, &listed[index])).collect(),
    }
}

/// Japanese has no spaces between words, so a part in Japanese may be anywhere.
fn abbreviates_japanese(typed: &str, words: &str) -> bool {
    typed.split(' ').all(|part| if part.is_ascii() { abbreviates(part, words) } else { words.contains(part) })
}

/// Whether each part of `typed` begins one of `words`. A number must be whole.
fn abbreviates(typed: &str, words: &str) -> bool {
    typed.split(' ').all(|part| {
        let is_number = part.parse::<f64>().is_ok();
        words
            .split(' ')
            .chain(words.split([' ', '=']))
            .any(|word| if is_number { word == part } else { word.starts_with(part) })
    })
}
