//! A script's text, cut into names, strings and signs.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Text(&'a str),
    Sign(&'a str),
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The script has compiled, so its strings and comments all end.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("--") {
            rest = long_string(comment).or(comment.split_once('\n')).map_or("", |(_, after)| after);
        } else if let Some((text, after)) = long_string(rest).or_else(|| quoted_string(rest, first)) {
            tokens.push(Token::Text(text));
            rest = after;
        } else if is_in_word(first) {
            let (name, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
            tokens.push(Token::Name(name));
            rest = after;
        } else {
            let pair = ["==", "~=", ".."].into_iter().find(|pair| rest.starts_with(pair));
            let (sign, after) = rest.split_at(pair.map_or(first.len_utf8(), str::len));
            tokens.push(Token::Sign(sign));
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

/// What is within a leading `[[...]]` or `[=[...]=]`, and what follows it.
fn long_string(text: &str) -> Option<(&str, &str)> {
    let opened = text.strip_prefix('[')?;
    let level = opened.find(|c| c != '=')?;
    opened[level..].strip_prefix('[')?.split_once(&format!("]{}]", &opened[..level]))
}

/// The same for a leading `quote`, if it is one.
fn quoted_string(text: &str, quote: char) -> Option<(&str, &str)> {
    let opened = text.strip_prefix(['"', '\'', '`'])?;
    let mut is_escaped = false;
    opened.split_once(|c| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })
}
