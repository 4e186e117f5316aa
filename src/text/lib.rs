//! Text for people: the language of each sentence, counts in words, and what they can paste into a shell or a file.

pub mod language;
pub mod shell;
pub mod stray;
pub mod toml;
pub mod words;
