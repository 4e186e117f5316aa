//! The language of what people read. Each sentence is written in both, side by side, with [`tr!`].

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "ja")]
    #[value(name = "ja")]
    Japanese,
}

/// Names that many games have. A game's own glossary overrules them.
const COMMON: [(&str, &str); 12] = [
    ("players", "人数"),
    ("rounds", "ラウンド数"),
    ("score", "得点"),
    ("win rate", "勝率"),
    ("none", "なし"),
    ("other", "その他"),
    ("copies", "枚数"),
    ("cost", "コスト"),
    ("points", "点数"),
    ("chance of a blunder", "ミスをする確率"),
    ("lines", "行の順番"),
    ("agents", "エージェント"),
];
const COMMON_AGENTS: [(&str, &str); 4] =
    [("random", "ランダム"), ("greedy", "目先重視"), ("learned", "学習済み"), ("tree search", "木探索")];
const COMMON_COLUMNS: [(&str, &str); 4] = [("seat", "席"), ("seat", "手番"), ("team", "チーム"), ("share", "割合")];
const COMMON_NAMES: [(&str, &str); 3] =
    [("mcts", "tree search"), ("blunder", "chance of a blunder"), ("list", "lines")];

/// A game's own words for readers. [`GameInfo`](lab_engine::GameInfo) describes each part.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Glossary {
    pub japanese: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<(String, String)>,
}

/// The game's own name for one that a Japanese report has printed. Any other name stays as it is.
pub fn untranslated<'a>(japanese: &'a [(String, String)], name: &'a str) -> &'a str {
    let is_own = japanese.iter().any(|(own, _)| own == name);
    japanese.iter().find(|(_, japanese)| japanese == name && !is_own).map_or(name, |(own, _)| own)
}

/// The same for each part of a column's name, so that `動物_ウサギ_勝率` is `animal_hare_win_rate`.
pub fn untranslated_column(japanese: &[(String, String)], column: &str) -> String {
    let own = |part: &str| {
        let common = COMMON
            .iter()
            .chain(&COMMON_AGENTS)
            .chain(&COMMON_COLUMNS)
            .find(|(_, japanese)| *japanese == part)
            .map(|(own, _)| *own);
        Some(untranslated(japanese, part))
            .filter(|&own| own != part)
            .or(common)
            .map_or(part.to_owned(), |own| own.replace(' ', "_"))
    };
    column.split('_').map(own).collect::<Vec<_>>().join("_")
}

/// How a thread is writing.
enum Voice {
    /// Messages, in the language that the user asked for. Names stay as typed, to be found in the user's files.
    Messages,
    /// For files and for other programs: English, with names as typed.
    Stored,
    Reader {
        language: Language,
        words: GlossaryIndex,
    },
}

struct GlossaryIndex {
    /// Empty in English.
    japanese: HashMap<String, String>,
    names: HashMap<String, String>,
    sentences: HashMap<String, String>,
}

thread_local! {
    /// Every number and label depends on it, so it is ambient rather than an argument of each.
    static VOICE: RefCell<Voice> = const { RefCell::new(Voice::Messages) };
}

/// Messages are made on every thread, so their language is that of the whole program.
static MESSAGES_IN_JAPANESE: AtomicBool = AtomicBool::new(false);

/// `_` counts as a space.
fn key(name: &str) -> String {
    name.replace('_', " ")
}

fn by_key(common: &[(&str, &str)], own: &[(String, String)]) -> HashMap<String, String> {
    let own = own.iter().map(|(name, words)| (name.as_str(), words.as_str()));
    common.iter().copied().chain(own).map(|(name, words)| (key(name), words.to_owned())).collect()
}

fn in_voice<T>(voice: Voice, write: impl FnOnce() -> T) -> T {
    let before = VOICE.replace(voice);
    let written = write();
    VOICE.set(before);
    written
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];
    pub const CODES: [&str; 2] = ["en", "ja"];

    pub fn current() -> Self {
        VOICE.with_borrow(|voice| match voice {
            Voice::Messages if MESSAGES_IN_JAPANESE.load(Ordering::Relaxed) => Self::Japanese,
            Voice::Messages | Voice::Stored => Self::English,
            Voice::Reader { language, .. } => *language,
        })
    }

    /// Makes it the language of errors, warnings and progress. Only the command line calls this.
    pub fn use_for_messages(self) {
        MESSAGES_IN_JAPANESE.store(self == Self::Japanese, Ordering::Relaxed);
    }

    /// Runs `write` in this language, with a game's own words.
    pub fn speak<T>(self, glossary: &Glossary, write: impl FnOnce() -> T) -> T {
        let common = [&COMMON[..], &COMMON_AGENTS].concat();
        let words = GlossaryIndex {
            japanese: if self == Self::Japanese { by_key(&common, &glossary.japanese) } else { HashMap::new() },
            names: by_key(&COMMON_NAMES, &glossary.names),
            sentences: by_key(&[], &glossary.sentences),
        };
        in_voice(Voice::Reader { language: self, words }, write)
    }

    /// Runs `write` in the language of stored files and of other programs, whatever the reader's is.
    pub fn stored<T>(write: impl FnOnce() -> T) -> T {
        in_voice(Voice::Stored, write)
    }

    /// Whether this thread is writing for a reader, with a game's own words.
    pub fn is_for_a_reader() -> bool {
        with_words(|_| Some(())).is_some()
    }
}

/// `format!` with an English and a Japanese form. Both take the same arguments.
#[macro_export]
macro_rules! tr {
    ($english:literal, $japanese:literal $(, $($arguments:tt)*)?) => {
        match $crate::language::Language::current() {
            $crate::language::Language::English => format!($english $(, $($arguments)*)?),
            $crate::language::Language::Japanese => format!($japanese $(, $($arguments)*)?),
        }
    };
}
pub use tr;

fn with_words<T>(look_up: impl FnOnce(&GlossaryIndex) -> Option<T>) -> Option<T> {
    VOICE.with_borrow(|voice| if let Voice::Reader { words, .. } = voice { look_up(words) } else { None })
}

/// One of a game's own names as a reader should see it. For anyone else it stays as it is.
pub fn local(name: &str) -> String {
    let is_identifier = name.chars().all(|c| c.is_alphanumeric() || c == '_') && !name.starts_with('_');
    let plain = if is_identifier && Language::is_for_a_reader() { key(name) } else { name.to_owned() };
    reader_name(name).unwrap_or(plain)
}

/// An agent that its user called "score" is not the common word.
pub fn agent_name(name: &str) -> String {
    if COMMON.iter().any(|(word, _)| *word == key(name)) { name.to_owned() } else { local(name) }
}

/// What the glossary has for a whole name.
pub fn reader_name(name: &str) -> Option<String> {
    let readable = with_words(|words| words.names.get(&key(name)).cloned());
    japanese_for(name).or_else(|| japanese_for(readable.as_deref()?)).or(readable)
}

/// The glossary's entry for a whole name or sentence, while Japanese is being written for a reader.
pub fn japanese_for(name: &str) -> Option<String> {
    with_words(|words| words.japanese.get(&key(name)).cloned())
}

/// The game's sentence for a setting, still with its `{value}` and `{owner}`.
pub fn sentence_for(setting: &str) -> Option<String> {
    let written = with_words(|words| words.sentences.get(&key(setting)).cloned())?;
    // An English sentence with no Japanese would be worse than the plain name and value.
    let is_foreign = Language::current() == Language::Japanese && written.is_ascii();
    japanese_for(&written).or((!is_foreign).then_some(written))
}
