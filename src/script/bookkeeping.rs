//! The lines of a script that only keep the books of a field: they count it up, add to it, or tell of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tokens::Token::{self, Name, Sign, Text};
use super::tokens::{is_in_word, tokens};

/// Calls that change nothing, by the name before their bracket.
const PURE: [&str; 10] = ["tostring", "format", "concat", "clone", "min", "max", "floor", "ceil", "abs", "round"];
const ENDS_A_STATEMENT: [&str; 12] =
    ["end", "else", "elseif", "until", "return", "if", "for", "while", "repeat", "local", "function", "do"];

/// A statement whose values go only into one field, or into a replay.
struct Entry<'a> {
    /// As in `state.round`. `None` for a line of a replay.
    target: Option<Field<'a>>,
    /// Where it lies among the tokens. If it calls the script's own functions, this is only its target.
    tokens: Range<usize>,
}

#[derive(Clone, Copy)]
struct Field<'a> {
    owner: &'a str,
    name: &'a str,
}

/// For each field that is not among `read`, the lines on which it goes only into itself, or into other such fields.
pub(crate) fn lines(text: &str, read: &BTreeSet<String>) -> BTreeMap<String, BTreeSet<usize>> {
    let tokens = tokens(text);
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |word: &str| 1 + line_starts.partition_point(|&at| at < word.as_ptr().addr() - text.as_ptr().addr());
    let mut is_bookkeeping = vec![false; tokens.len()];
    for entry in (0..tokens.len()).filter_map(|at| entry(&tokens, at, &line_of)) {
        if entry.target.is_some_and(|target| read.contains(target.name)) {
            continue;
        }
        for at in entry.tokens {
            // Another table's field of the same name may be one that the rules read.
            let is_of_another = matches!((&tokens[..at], entry.target), ([.., Name(owner), Sign(".")], Some(target)) if *owner != target.owner);
            is_bookkeeping[at] |= !is_of_another;
        }
    }
    let mut found: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    let mut other_uses = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        let words: Vec<&str> = match (&tokens[..at], token) {
            ([.., Sign(".")], Name(field)) => vec![field],
            // It may be a key in brackets, or code between braces.
            (_, Text(text)) => text.split(|c| !is_in_word(c)).collect(),
            _ => Vec::new(),
        };
        for word in words {
            if is_bookkeeping[at] {
                found.entry(word.to_owned()).or_default().insert(line_of(word));
            } else {
                other_uses.push((word, line_of(word)));
            }
        }
    }
    for (word, line) in other_uses {
        if let Some(lines) = found.get_mut(word) {
            lines.remove(&line);
        }
    }
    found
}

/// The entry that starts at this token, if one does.
fn entry<'a>(tokens: &[Token<'a>], at: usize, line_of: &impl Fn(&str) -> usize) -> Option<Entry<'a>> {
    let (target, target_end, end) = match tokens[at..] {
        _ if at > 0 && tokens[at - 1] == Sign(".") => return None,
        [
            Name("table"),
            Sign("."),
            Name("insert"),
            Sign("("),
            Name(owner),
            Sign("."),
            Name(name),
            Sign("," | "["),
            ..,
        ] => (Some(Field { owner, name }), at + 7, after_bracket(tokens, at + 3)),
        [Name("lab"), Sign("."), Name("say" | "whisper"), Sign("("), ..] => (None, at, after_bracket(tokens, at + 3)),
        [Name("print"), Sign("("), ..] => (None, at, after_bracket(tokens, at + 1)),
        // After a comma, it is one of several targets.
        [Name(owner), Sign("."), Name(name), ..] if tokens[..at].last() != Some(&Sign(",")) => {
            let value = assigned_value(tokens, at + 3)?;
            (Some(Field { owner, name }), at + 3, end_of_statement(tokens, value, line_of(name), line_of))
        }
        _ => return None,
    };
    let calls_others = tokens[target_end..end]
        .windows(2)
        .skip(if target.is_none() { 3 } else { 0 })
        .any(|pair| matches!(pair, [Name(called), Sign("(")] if !PURE.contains(called)) || pair[0] == Sign(":"));
    Some(Entry { target, tokens: at..if calls_others { target_end } else { end } })
}

/// The token after the bracket that closes the one at `open`.
fn after_bracket(tokens: &[Token<'_>], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token<'_>| {
        depth += i32::from(matches!(token, Sign("(" | "[" | "{"))) - i32::from(matches!(token, Sign(")" | "]" | "}")));
        depth == 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len(), |place| open + place + 1)
}

/// Where the value starts, if the tokens from `at` finish a target and assign to it.
fn assigned_value(tokens: &[Token<'_>], mut at: usize) -> Option<usize> {
    while tokens.get(at) == Some(&Sign("[")) {
        at = after_bracket(tokens, at);
    }
    match tokens[at..] {
        [Sign("="), ..] => Some(at + 1),
        [Sign("+" | "-" | "*" | ".."), Sign("="), ..] => Some(at + 2),
        _ => None,
    }
}

/// It errs early, which only keeps a field that could have been left out.
fn end_of_statement(tokens: &[Token<'_>], value: usize, line: usize, line_of: &impl Fn(&str) -> usize) -> usize {
    let mut at = value;
    while let Some(&token) = tokens.get(at) {
        let (Name(word) | Text(word) | Sign(word)) = token;
        let follows_a_value = at > value && !matches!(tokens[at - 1], Sign(sign) if !matches!(sign, ")" | "]" | "}"));
        let starts_another = matches!(token, Name(name) if follows_a_value || ENDS_A_STATEMENT.contains(&name));
        if starts_another || matches!(token, Sign(";" | ",")) || line_of(word) > line {
            break;
        }
        at = if matches!(token, Sign("(" | "[" | "{")) { after_bracket(tokens, at) } else { at + 1 };
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeps_books(line: &str) -> bool {
        let read = BTreeSet::from(["coins".to_owned()]);
        lines(&format!("-- first\n{line}\n"), &read).get("round").is_some_and(|lines| lines.contains(&2))
    }

    #[test]
    fn a_counter_or_a_log_that_goes_nowhere_else_is_bookkeeping() {
        for line in [
            "state.round += 1",
            "if state.seat == 1 then state.round = state.round + 1 end",
            "state.round[seat] += 1; state.coins += 1",
            "table.insert(state.round, lab.draw(state.deck))",
            "table.insert(state.log, { at = state.round })",
            "state.log[#state.log + 1] = `round {state.round}`",
            "lab.say('round', state.round)",
        ] {
            assert!(keeps_books(line), "{line}");
        }
    }

    #[test]
    fn any_other_use_on_the_line_is_not() {
        for line in [
            "if state.round == 9 then state.seat = nil else state.round += 1 end",
            "state.coins += state.round",
            "state.round += 1 state.coins = state.round",
            "state.log, state.coins = 1, state.round",
            "state.coins, state.log = state.round, 1",
            "card.log = state.round",
            "state.log = pay(state, state.round)",
            "lab.say(pay(state, state.round))",
            "state.round += 1; local text = `{state.round}`",
            "return state.round",
        ] {
            assert!(!keeps_books(line), "{line}");
        }
    }
}
