//! A game that is driven from the keyboard, as in `lab play` and `lab advise`.

use lab_engine::{Fault, Invalid, Settings};
use unicode_normalization::UnicodeNormalization;

/// Builds a game's adviser for a real table, from the number of players and the rules.
pub type Advisor = fn(usize, &Settings) -> Result<Box<dyn KeyboardGame>, Invalid>;

pub enum Refusal {
    /// Why an entry cannot be. Nothing has changed.
    Impossible(String),
    Fault(Fault),
}

pub trait KeyboardGame {
    /// What can be typed.
    fn help(&self) -> String;
    /// Takes a [`normalised`] entry, and gives the text to save, which has the same effect.
    fn enter(&mut self, typed: &str) -> Result<String, Refusal>;
    /// Takes back the last entry.
    fn take_back(&mut self);
    /// What has happened since this was last asked.
    fn news(&mut self) -> Vec<String>;
    /// The table, and what is wanted next.
    fn show(&self) -> String;
    fn hint(&mut self) -> Result<String, Refusal>;
    fn is_over(&self) -> bool;
}

/// Half-width, in lower case, with single spaces.
pub fn normalised(typed: &str) -> String {
    typed.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
