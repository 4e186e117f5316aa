//! The language of what people read. Each sentence is written in both, side by side, with [`tr!`].

use std::cell::RefCell;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub(crate) enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "ja")]
    #[value(name = "ja")]
    Japanese,
}

/// Names that many games have. A game's own glossary overrules them.
const COMMON: [(&str, &str); 6] = [
    ("players", "人数"),
    ("rounds", "ラウンド数"),
    ("score", "得点"),
    ("win rate", "勝率"),
    ("none", "なし"),
    ("other", "その他"),
];

thread_local! {
    /// The glossary while this thread writes Japanese. Every number and label depends on the language,
    /// so it is ambient rather than an argument of each.
    static JAPANESE: RefCell<Option<HashMap<String, String>>> = const { RefCell::new(None) };
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];
    pub const CODES: [&str; 2] = ["en", "ja"];

    pub fn current() -> Self {
        if JAPANESE.with_borrow(Option::is_some) { Self::Japanese } else { Self::English }
    }

    /// Runs `write` in this language, with a game's own words in Japanese.
    pub fn speak<T>(self, glossary: &[(String, String)], write: impl FnOnce() -> T) -> T {
        let common = COMMON.map(|(english, japanese)| (english.to_owned(), japanese.to_owned()));
        let own = glossary.iter().map(|(english, japanese)| (english.replace('_', " "), japanese.clone()));
        let before = JAPANESE.replace((self == Self::Japanese).then(|| common.into_iter().chain(own).collect()));
        let written = write();
        JAPANESE.set(before);
        written
    }

    /// Runs `write` in the language of stored files, which is English whatever the reader's is.
    pub fn stored<T>(write: impl FnOnce() -> T) -> T {
        Self::English.speak(&[], write)
    }
}

/// `format!` with an English and a Japanese form. Both take the same arguments.
macro_rules! tr {
    ($english:literal, $japanese:literal $(, $($arguments:tt)*)?) => {
        match $crate::language::Language::current() {
            $crate::language::Language::English => format!($english $(, $($arguments)*)?),
            $crate::language::Language::Japanese => format!($japanese $(, $($arguments)*)?),
        }
    };
}
pub(crate) use tr;

/// One of a game's own names in the current language. What the glossary lacks stays as it is.
pub(crate) fn local(name: &str) -> String {
    japanese_for(name).unwrap_or_else(|| name.to_owned())
}

/// The glossary's entry for a whole name, while Japanese is being written. `_` counts as a space.
pub(crate) fn japanese_for(name: &str) -> Option<String> {
    JAPANESE.with_borrow(|glossary| glossary.as_ref()?.get(&name.replace('_', " ")).cloned())
}
