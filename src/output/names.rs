//! The names of files and folders.

use std::path::Path;

use lab_text::language::tr;

pub(crate) const PARTIAL: &str = "partial";
pub const PREVIOUS: &str = "previous";
pub(crate) const LEDGER: &str = "ledger";
pub const MANIFEST: &str = "manifest.json";
pub const PER_GAME: &str = "games.parquet";

/// Whether `name` is one file or folder name, which cannot lead anywhere else.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.contains(['/', '\\']) && Path::new(name).file_name().is_some_and(|only| only == name)
}

/// Why some system could not have a folder of this name. Results travel, so Windows's rules hold everywhere.
pub fn folder_name_fault(name: &str) -> Option<String> {
    const MOST_BYTES: usize = 255;
    if name.is_empty() {
        Some(tr!("it is empty", "名前が空です"))
    } else if let Some(character) = name.chars().find(|&c| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
        let shown = if character.is_control() { character.escape_debug().to_string() } else { character.into() };
        Some(tr!("on Windows, no name can have `{shown}` in it", "Windows では、名前に `{shown}` を使えません"))
    } else if name.ends_with(['.', ' ']) {
        Some(tr!(
            "on Windows, no name can end in a dot or a space",
            "Windows では、名前の最後にピリオドや空白を使えません"
        ))
    } else if is_a_device(name) {
        Some(tr!("Windows keeps that name for a device", "Windows が機器のために予約している名前です"))
    } else {
        (name.len() > MOST_BYTES).then(|| tr!("it is too long", "名前が長すぎます"))
    }
}

/// In either case, and whatever follows a dot.
fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).and_then(|number| number.parse::<char>().ok());
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|number| "0123456789¹²³".contains(number))
}

#[cfg(test)]
mod tests {
    use super::folder_name_fault;

    #[test]
    fn a_name_must_suit_every_system() {
        let long = "あ".repeat(86);
        let devices = ["aux", "Nul.v2", "con .x", "COM1", "lpt²", "conin$"];
        for name in devices.into_iter().chain(["", ".", "..", "a/b", r"a\b", "a:b", "why?", "a\nb", "a.", "a ", &long])
        {
            assert!(folder_name_fault(name).is_some(), "{name}");
        }
        for name in ["auxiliary", "my.aux", "com", "com10", "v1.2", "絹の値段：案？", "it's 100% (new)"] {
            assert_eq!(folder_name_fault(name), None, "{name}");
        }
    }
}
