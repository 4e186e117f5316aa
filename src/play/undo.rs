//! Undo and redo, alike for every game at the keyboard.

use lab_sim::{KeyboardGame, Refusal};
use lab_text::language::tr;

/// A game, with the entries that can be undone and redone.
pub struct Undoable {
    pub inner: Box<dyn KeyboardGame>,
    done: Vec<String>,
    undone: Vec<String>,
}

impl Undoable {
    pub fn new(inner: Box<dyn KeyboardGame>) -> Self {
        Self { inner, done: Vec::new(), undone: Vec::new() }
    }

    /// Takes an entry, `undo` or `redo`, and gives the line to save.
    pub fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        let nothing_to_undo = || Refusal::Impossible(tr!("there is nothing to undo", "取り消せる入力がありません"));
        let nothing_to_redo = || Refusal::Impossible(tr!("there is nothing to redo", "やり直せる入力がありません"));
        match typed {
            "undo" | "u" => {
                self.undone.push(self.done.pop().ok_or_else(nothing_to_undo)?);
                self.inner.take_back();
                Ok("undo".to_owned())
            }
            "redo" | "r" => {
                self.done.push(self.inner.enter(self.undone.last().ok_or_else(nothing_to_redo)?)?);
                self.undone.pop();
                Ok("redo".to_owned())
            }
            _ => {
                let entry = self.inner.enter(typed)?;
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
