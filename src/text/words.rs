//! Counts and commands as people read them.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::language::{Language, tr};

/// 40,001,536.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// What gets counted. Japanese has a counter for each.
#[derive(Clone, Copy)]
pub enum Noun {
    Card,
    Change,
    Chart,
    DamagedRecord,
    FreshGame,
    Game,
    Line,
    Opponent,
    OtherTable,
    OtherVariant,
    Player,
    Question,
    Thread,
    Variant,
}

impl Noun {
    /// "1 game", "2,000 games", in the current language.
    pub fn counted(self, count: u64) -> String {
        let (singular, counter) = match self {
            Self::Card => ("card", "枚"),
            Self::Change => ("change", "件"),
            Self::Chart => ("chart", "枚"),
            Self::DamagedRecord => ("torn or corrupt record", "件の壊れた記録"),
            Self::FreshGame => ("fresh game", "ゲーム（新規）"),
            Self::Game => ("game", "ゲーム"),
            Self::Line => ("line", "行"),
            Self::Opponent => ("opponent", "体"),
            Self::OtherTable => ("other condition", "条件"),
            Self::OtherVariant => ("other variant", "案"),
            Self::Player => ("player", "人"),
            Self::Question => ("question", "件の問い"),
            Self::Thread => ("thread", "スレッド"),
            Self::Variant => ("variant", "案"),
        };
        let number = grouped(count);
        match Language::current() {
            Language::English => format!("{number} {singular}{}", if count == 1 { "" } else { "s" }),
            Language::Japanese => format!("{number}{counter}"),
        }
    }
}

/// "40 seconds", "3 minutes", in the current language.
pub fn rough_duration(time: Duration) -> String {
    const SECOND: (f64, &str, &str) = (1.0, "second", "秒");
    const LARGER: [(f64, &str, &str); 3] = [(86_400.0, "day", "日"), (3600.0, "hour", "時間"), (60.0, "minute", "分")];
    let seconds = time.as_secs_f64().max(1.0);
    // One and a half of a unit, so that rounding is never out by more than a third.
    let (length, unit, counter) = LARGER.into_iter().find(|(length, ..)| seconds >= 1.5 * length).unwrap_or(SECOND);
    let count = (seconds / length).round() as u64;
    match Language::current() {
        Language::English => format!("{} {unit}{}", grouped(count), if count == 1 { "" } else { "s" }),
        Language::Japanese => format!("{}{counter}", grouped(count)),
    }
}

/// "2, 4 or 6", in the current language.
pub fn either(choices: impl IntoIterator<Item = impl ToString>) -> String {
    let choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => {
            tr!("{} or {last}", "{} または {last}", others.join(&tr!(", ", "、")))
        }
        _ => choices.concat(),
    }
}

/// The fix for a rate outside 0 to 1, which is most often a percentage: "write 45% as 0.45".
pub fn write_as_fraction(value: f64) -> String {
    let percent = if (1.0..=100.0).contains(&value.abs()) { value } else { 45.0 };
    // By way of text, since dividing would give 0.022000000000000002.
    let fraction: f64 = format!("{percent}e-2").parse().unwrap_or_default();
    tr!("write {percent}% as {fraction}", "{percent}% は {fraction} と書いてください")
}

/// "seat 2", in the current language.
pub fn seat_words(number: usize) -> String {
    tr!("seat {number}", "{number}番手")
}

/// Why a file could not be read. The system's own words are English, whatever the user's language.
pub fn reading_failure(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => tr!("{error}", "ファイルが見つかりません"),
        ErrorKind::PermissionDenied => tr!("{error}", "読み取りが許可されていません"),
        ErrorKind::IsADirectory => tr!("{error}", "ファイルではなくフォルダーです"),
        _ => tr!("{error}", "システムのエラーです（{error}）"),
    }
}

/// Text that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}
