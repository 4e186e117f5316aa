//! The words of a script's text that could be data: its strings, keys and fields. Comments, keywords and variables
//! are not among them.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{Token, is_in_word, tokens};

/// Tables whose fields are no part of a state or a move.
const NOT_DATA: [&str; 9] = ["lab", "math", "string", "table", "bit32", "buffer", "utf8", "game", "rules"];

/// Words that are written alike, and so are likely to be things of one kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Family {
    /// The keys of the table whose brace is this token.
    Keys(usize),
    /// The fields of a variable.
    Fields(String),
    /// The strings that a field is given or compared with.
    Values(String),
}

#[derive(Default)]
pub(crate) struct Lexicon {
    /// As in `{ "mill" }`.
    pub loose_strings: BTreeSet<String>,
    /// As in `phase = "end"` or `state.phase == "end"`.
    pub field_values: BTreeSet<String>,
    /// The words within any string.
    pub within_strings: BTreeSet<String>,
    /// As in `{ mill = 3 }`.
    pub keys: BTreeSet<String>,
    /// As in `state.coins`.
    pub fields: BTreeSet<String>,
    /// Whether it cuts strings up, as it would `"mill farm inn"`.
    pub splits_strings: bool,
    families: BTreeMap<Family, BTreeSet<String>>,
    /// The names after a dot, whatever is before it, each with whether it may be given a value there.
    dotted: BTreeMap<String, bool>,
}

impl Lexicon {
    pub fn of(text: &str) -> Self {
        use Token::{Name, Sign, Text};
        let tokens = tokens(text);
        let mut lexicon = Self::default();
        let mut braces = Vec::new();
        for (at, &token) in tokens.iter().enumerate() {
            match (&tokens[..at], token) {
                (_, Sign("{")) => braces.push(at),
                (_, Sign("}")) => drop(braces.pop()),
                ([.., Sign("." | ":")], Name("split" | "gmatch")) => lexicon.splits_strings = true,
                ([.., Name(owner), Sign(".")], Name(_)) if NOT_DATA.contains(owner) => {}
                ([.., Name("function"), Name(owner), Sign(".")], Name(field)) => {
                    lexicon.add_to(Family::Fields((*owner).to_owned()), field);
                }
                ([.., owner, Sign(".")], Name(field)) => {
                    lexicon.fields.insert(field.to_owned());
                    if let Name(owner) = owner {
                        lexicon.add_to(Family::Fields((*owner).to_owned()), field);
                    }
                }
                (before @ [.., Sign("{" | "," | ";")], Name(key)) if tokens.get(at + 1) == Some(&Sign("=")) => {
                    if let Some(&brace) = braces.last().filter(|_| !lists_variables(before)) {
                        lexicon.keys.insert(key.to_owned());
                        lexicon.add_to(Family::Keys(brace), key);
                    }
                }
                ([.., Sign("." | "{" | ","), Name(field), Sign("=" | "==" | "~=")], Text(text)) => {
                    lexicon.field_values.insert(text.to_owned());
                    lexicon.add_to(Family::Values((*field).to_owned()), text);
                }
                (_, Text(text)) => drop(lexicon.loose_strings.insert(text.to_owned())),
                _ => {}
            }
            if let ([before @ .., owner, Sign(".")], Name(field)) = (&tokens[..at], token) {
                let is_assigned = before.last() == Some(&Name("function")) || ends_targets(&tokens[at + 1..]);
                *lexicon.dotted.entry(field.to_owned()).or_default() |= is_assigned && *owner != Name("rules");
            }
            if let Text(text) = token {
                lexicon.within_strings.extend(text.split(|c| !is_in_word(c)).map(str::to_owned));
            }
        }
        lexicon
    }

    fn add_to(&mut self, family: Family, word: &str) {
        self.families.entry(family).or_default().insert(word.to_owned());
    }

    /// Whether it is written beside other words of which at least half are such.
    pub fn is_among(&self, word: &str, is_such: impl Fn(&str) -> bool) -> bool {
        self.families.values().filter(|family| family.len() > 1 && family.contains(word)).any(|family| {
            2 * family.iter().filter(|other| *other != word && is_such(other)).count() >= family.len() - 1
        })
    }

    /// The fields that the script reads by name, and that nothing in it could give to any table.
    pub fn never_set(&self) -> impl Iterator<Item = &str> {
        let is_given = |word: &str| {
            [&self.keys, &self.loose_strings, &self.field_values].iter().any(|words| words.contains(word))
                || self.splits_strings && self.within_strings.contains(word)
        };
        let read = self.dotted.iter().filter(|(_, is_assigned)| !**is_assigned);
        read.map(|(word, _)| word.as_str()).filter(move |word| !is_given(word))
    }

    /// Whether it is a string, a key or a field, or within a string.
    pub fn has(&self, word: &str) -> bool {
        [&self.loose_strings, &self.field_values, &self.within_strings, &self.keys, &self.fields]
            .iter()
            .any(|words| words.contains(word))
    }
}

/// Whether these tokens end as `local a,` does.
fn lists_variables(mut before: &[Token<'_>]) -> bool {
    while let [earlier @ .., Token::Name(_), Token::Sign(",")] = before {
        before = earlier;
    }
    before.last() == Some(&Token::Name("local"))
}

/// Whether these tokens start as `=` or `, state.b[1] =` does, so that what is before them may be assigned to.
fn ends_targets(after: &[Token<'_>]) -> bool {
    let is_in_target = |token: &&Token<'_>| !matches!(token, Token::Sign("=" | "(" | ")" | "{" | "}"));
    let has_more = after.first() == Some(&Token::Sign(","));
    after.iter().find(|token| !has_more || !is_in_target(token)) == Some(&Token::Sign("="))
}
