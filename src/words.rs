//! Counts and commands as people read them.

use crate::language::Language;

/// 40,001,536.
pub(crate) fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 game", "2,000 games".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    const COUNTERS: [(&str, &str); 8] = [
        ("chart", "枚"),
        ("game", "ゲーム"),
        ("fresh game", "ゲーム（新規）"),
        ("variant", "案"),
        ("other variant", "案"),
        ("player", "人"),
        ("opponent", "体"),
        ("other table", "条件"),
    ];
    match COUNTERS.iter().find(|(english, _)| *english == noun && Language::current() == Language::Japanese) {
        Some((_, counter)) => format!("{}{counter}", grouped(count)),
        None => format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" }),
    }
}

/// Words as a shell must be given them to keep each as text.
pub(crate) fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = |word: &str| {
        let plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c));
        if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Text that cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}
