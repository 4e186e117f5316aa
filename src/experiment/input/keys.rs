//! The keys of an experiment file: those at its top, paths of them, and patterns for them.

use wildmatch::WildMatchPattern;

/// The sections that a sweep or a robustness table may change.
pub(crate) const ROOTS: [&str; 4] = ["players", "rules", "agents", "table"];

pub(crate) const CASE_KEYS: [&str; 10] =
    ["players", "games", "seed", "rules", "agents", "table", "sweep", "goal", "search", "robustness"];

/// Those that hold for every case.
const WHOLE_FILE_KEYS: [&str; 7] = ["title", "japanese", "game", "case", "lang", "report", "change"];

pub(crate) fn file_keys() -> Vec<&'static str> {
    [WHOLE_FILE_KEYS.as_slice(), &CASE_KEYS].concat()
}

/// The keys that lead to a setting, such as `rules`, `bonus`.
pub type Path = Vec<String>;

/// Only `*` is special, since a tag's value may have a question mark.
pub(crate) type Pattern = WildMatchPattern<'*', '\0'>;
