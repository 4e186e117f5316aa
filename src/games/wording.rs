//! What readers call a built-in game's things, with each English form beside its Japanese.

use lab_engine::{GameInfo, glossary};
use lab_text::language::Language;

/// The three lists of [`GameInfo`] that are for readers. In a name, `_` counts as a space.
pub(crate) struct Wording {
    /// A name that needs other words in English too: the name, its English and its Japanese.
    pub names: &'static [(&'static str, &'static str, &'static str)],
    /// A name that is plain English already, and its Japanese.
    pub japanese: &'static [(&'static str, &'static str)],
    /// A setting, its sentence, and that sentence in Japanese.
    pub sentences: &'static [(&'static str, &'static str, &'static str)],
}

impl Wording {
    pub fn added_to(&self, mut info: GameInfo) -> GameInfo {
        for &(name, english, japanese) in self.names {
            info.names.push((name.to_owned(), english.to_owned()));
            info.japanese.push((name.to_owned(), japanese.to_owned()));
        }
        info.japanese.extend(glossary(self.japanese));
        for &(setting, english, japanese) in self.sentences {
            info.sentences.push((setting.to_owned(), english.to_owned()));
            info.japanese.push((english.to_owned(), japanese.to_owned()));
        }
        info
    }
}

/// A game's moves and view are in Japanese only for a reader. Outside bots are sent them too, and must get English
/// whatever the language of messages is.
pub(crate) fn english_unless_read(write: impl FnOnce() -> String) -> String {
    if Language::is_for_a_reader() { write() } else { Language::stored(write) }
}
