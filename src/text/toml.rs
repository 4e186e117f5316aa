//! Pieces of TOML for a person to paste. Each is one line, so that indenting it changes nothing.

/// A basic string.
pub fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            // Editors break lines at the last two.
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                quoted.push_str(&format!("\\u{:04X}", u32::from(character)));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A key, in quotes if it needs them.
pub fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { string(name) }
}

/// The same `PATH=VALUE` with no double quote in it, if TOML can spell it so.
pub(crate) fn in_single_quotes(assignment: &str) -> Option<String> {
    let mut respelt = String::new();
    let mut rest = assignment;
    let mut is_in_path = true;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '"' => {
                let (text, after) = read_basic_string(&rest[1..])?;
                let is_key = after.trim_start().starts_with(['=', '.']);
                let quote = if text.contains('\'') { "'''" } else { "'" };
                if after.starts_with('"') || text.contains(quote) || (is_key && quote != "'") {
                    return None;
                }
                respelt.extend([quote, &text, quote]);
                rest = after;
                continue;
            }
            '\'' => {
                let quote = if rest.starts_with("'''") { "'''" } else { "'" };
                length = rest[quote.len()..].find(quote)? + 2 * quote.len();
            }
            // A value that starts with a letter is taken as it stands.
            '=' if std::mem::take(&mut is_in_path) && rest[1..].starts_with(char::is_alphabetic) => length = rest.len(),
            _ => {}
        }
        respelt.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    Some(respelt).filter(|respelt| !respelt.contains('"'))
}

/// The text up to the closing quote, and what follows that. `None` if it has an escape other than `\\`.
fn read_basic_string(mut rest: &str) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (plain, from_mark) = rest.split_at(rest.find(['"', '\\'])?);
        text.push_str(plain);
        if let Some(after) = from_mark.strip_prefix('"') {
            return Some((text, after));
        }
        rest = from_mark.strip_prefix(r"\\")?;
        text.push('\\');
    }
}
