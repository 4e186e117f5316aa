//! The ways in which people write a seat, or one of a game's own names.

use lab_sheet::folded;

/// What stands between the names in one cell.
pub(crate) const MARKS: [char; 8] = [',', ';', '+', '&', '/', '、', '・', '\n'];
const BEFORE_SEAT: [&str; 9] = ["seats", "seat", "players", "player", "p", "席", "座席", "プレイヤー", "プレーヤー"];
const AFTER_SEAT: [&str; 6] = ["番手", "番席", "番目", "番", "人目", "p"];

/// The number in `2`, `seat 2`, `p2` or `2番手`. The text is [`folded`].
pub(crate) fn seat_number(text: &str) -> Option<usize> {
    let before = BEFORE_SEAT.iter().filter_map(|word| text.strip_prefix(word));
    let after = AFTER_SEAT.iter().filter_map(|word| text.strip_suffix(word));
    let is_digits = |rest: &&str| rest.bytes().all(|byte| byte.is_ascii_digit());
    before.chain(after).chain([text]).map(str::trim).filter(is_digits).find_map(|digits| digits.parse().ok())
}

/// A person's name, for comparing.
pub(crate) fn person_named(text: &str) -> String {
    let name = folded(text);
    let bare = ["さん", "くん", "君", "ちゃん", "様", "氏"].iter().find_map(|title| name.strip_suffix(title));
    bare.filter(|bare| !bare.is_empty()).unwrap_or(&name).trim_end().to_owned()
}

/// A game's words in Japanese, by their English.
#[derive(Clone, Copy)]
pub(crate) struct Translations<'a>(pub &'a [(String, String)]);

impl Translations<'_> {
    /// The name itself, and its Japanese if it has any. Both are [`folded`].
    pub fn spellings(self, name: &str) -> Vec<String> {
        let name = folded(name);
        let entries = self.0.iter().filter(|(english, _)| folded(english) == name);
        entries.map(|(_, japanese)| folded(japanese)).chain([name.clone()]).collect()
    }
}

/// The teams, or the values of one tag.
pub(crate) struct Names {
    pub all: Vec<String>,
    spellings: Vec<Vec<String>>,
}

impl Names {
    pub fn new(all: Vec<String>, glossary: Translations<'_>) -> Self {
        Self { spellings: all.iter().map(|name| glossary.spellings(name)).collect(), all }
    }

    /// Each name, and its Japanese.
    pub fn choices(&self) -> Vec<String> {
        let japanese =
            self.spellings.iter().filter_map(|spellings| spellings.split_last()).flat_map(|(_, others)| others);
        self.all.iter().chain(japanese).cloned().collect()
    }

    /// The name that is spelt just so, or else every one that `typed` could be.
    pub fn matching(&self, typed: &str) -> Vec<&str> {
        if let Some(exact) = self.all.iter().find(|name| *name == typed) {
            return vec![exact];
        }
        let typed = folded(typed);
        let is_same = |spelling: &String| {
            *spelling == typed || spelling.parse::<f64>().is_ok_and(|number| typed.parse() == Ok(number))
        };
        let named = self.all.iter().zip(&self.spellings);
        named.filter(|(_, spellings)| spellings.iter().any(is_same)).map(|(name, _)| name.as_str()).collect()
    }
}
