//! Text for people: the language of each sentence, counts in words, and commands quoted for a shell.

pub mod language;
pub mod shell;
pub mod stray;
pub mod words;
