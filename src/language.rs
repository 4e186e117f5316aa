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

/// The lab's own words in stored tables, which stay in English there.
const COMMON: [(&str, &str); 23] = [
    ("as written", "元の設定"),
    ("none", "なし"),
    ("players", "人数"),
    ("seat gap", "席の勝率差"),
    ("rounds", "ラウンド数"),
    ("median rounds", "ラウンド数の中央値"),
    ("tie rate", "引き分け率"),
    ("capped rate", "打ち切り率"),
    ("forfeit rate", "没収率"),
    ("win rate", "勝率"),
    ("score", "得点"),
    ("target miss", "目標とのずれ"),
    ("worst case", "最悪の場合"),
    ("fair", "公平"),
    ("unfair", "不公平"),
    ("undecided", "判定保留"),
    ("survives", "通用する"),
    ("fails", "通用しない"),
    ("cannot apply", "適用できない"),
    ("recommended", "推奨案"),
    ("baseline", "基準案"),
    ("runner-up", "次点"),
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

/// A stored name or label in the current language. What no glossary has stays as it is.
pub(crate) fn local(text: &str) -> String {
    JAPANESE.with_borrow(|glossary| glossary.as_ref().map_or_else(|| text.to_owned(), |known| translated(text, known)))
}

fn translated(text: &str, glossary: &HashMap<String, String>) -> String {
    if let Some(known) = glossary.get(&text.replace('_', " ")) {
        return known.clone();
    }
    let part = |part: &str| translated(part, glossary);
    if let Some(rest) = text.strip_prefix("worst-case ") {
        return format!("最悪の場合の{}", part(rest));
    } else if let Some(rest) = text.strip_prefix("miss from ") {
        return format!("目標（{}）とのずれ", part(rest));
    } else if let Some(separator) = ["; ", ", ", ": ", " = ", " + "].into_iter().find(|mark| text.contains(mark)) {
        return text.split(separator).map(part).collect::<Vec<_>>().join(separator);
    } else if let Some(whose) = text.strip_suffix(" win rate") {
        return format!("{}の勝率", if whose.starts_with("seat ") { part(whose) } else { whose.to_owned() });
    }
    let number = |digits: Option<&str>| digits?.parse::<u8>().ok();
    match text.split_once(' ') {
        Some(("seat", seat)) if number(Some(seat)).is_some() => format!("{seat}番席"),
        Some((count, "player" | "players")) if number(Some(count)).is_some() => format!("{count}人"),
        Some((seat, figure)) if number(seat.strip_prefix("seat")).is_some() => {
            format!("{}番席の{}", &seat[4..], part(figure))
        }
        Some(("no", name)) if glossary.contains_key(name) => format!("{}なし", part(name)),
        Some((agent, setting)) if glossary.contains_key(&setting.replace('_', " ")) => {
            format!("{agent}の{}", part(setting))
        }
        _ => text.to_owned(),
    }
}
