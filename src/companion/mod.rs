//! Games driven from the keyboard: `lab play` and `lab advise`. Undo, redo and saving work alike for both.

mod journal;

use unicode_normalization::UnicodeNormalization;

use crate::engine::{Fault, Invalid, Settings};
pub(crate) use journal::{Journal, Opening};

/// Builds a game's adviser for a real table, from the number of players and the rules.
pub(crate) type Advisor = fn(usize, &Settings) -> Result<Box<dyn Companion>, Invalid>;

pub(crate) enum Refusal {
    /// Why an entry cannot be. Nothing has changed.
    Impossible(String),
    Fault(Fault),
}

pub(crate) trait Companion {
    /// What can be typed.
    fn help(&self) -> &'static str;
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
pub(crate) fn normalised(typed: &str) -> String {
    typed.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A companion, with the entries that can be undone and redone.
pub(crate) struct Desk {
    pub companion: Box<dyn Companion>,
    done: Vec<String>,
    undone: Vec<String>,
}

impl Desk {
    pub fn new(companion: Box<dyn Companion>) -> Self {
        Self { companion, done: Vec::new(), undone: Vec::new() }
    }

    /// Takes an entry, `undo` or `redo`, and gives the line to save.
    pub fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        let nothing = |what| Refusal::Impossible(format!("there is nothing to {what}"));
        match typed {
            "undo" | "u" => {
                self.undone.push(self.done.pop().ok_or_else(|| nothing("undo"))?);
                self.companion.take_back();
                Ok("undo".to_owned())
            }
            "redo" | "r" => {
                self.done.push(self.companion.enter(self.undone.last().ok_or_else(|| nothing("redo"))?)?);
                self.undone.pop();
                Ok("redo".to_owned())
            }
            _ => {
                let entry = self.companion.enter(typed)?;
                self.done.push(entry.clone());
                self.undone.clear();
                Ok(entry)
            }
        }
    }

    /// The entries that stand.
    pub fn entries(&self) -> &[String] {
        &self.done
    }
}
