//! Puts a game's story into the reader's language.

use std::rc::Rc;

use lab_engine::{GameInfo, Seat};
use lab_text::language::{Glossary, Language, japanese_for, reader_name, tr};

/// Speaks one line at a time, so that agents never decide while a reader's words are in force.
///
/// It has no glossary in English, where a story gives names as they are typed. The default one has none either.
#[derive(Clone, Default)]
pub struct Translator(Option<Rc<Glossary>>);

impl Translator {
    /// For the current language.
    pub fn new(info: &GameInfo) -> Self {
        Self((Language::current() == Language::Japanese).then(|| Rc::new(info.glossary())))
    }

    /// Runs `write` with the game's own words.
    pub fn say<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(glossary) => Language::Japanese.speak(glossary, write),
            None => write(),
        }
    }

    /// A line that a script has said.
    pub(crate) fn pass_on(&self, line: String) -> String {
        self.say(|| translated(&line)).unwrap_or(line)
    }

    /// A move's line of the story.
    pub(crate) fn move_line(seat: Seat, words: &str) -> String {
        tr!("{} {words}", "{}: {words}", seat.words())
    }
}

/// What separates the items of a list.
pub fn comma() -> String {
    tr!(", ", "、")
}

fn is_speaking_japanese() -> bool {
    Language::is_for_a_reader() && Language::current() == Language::Japanese
}

/// A script's move for the reader. The English that is looked for here is that of `script/driver/descriptions.luau`.
pub(crate) fn scripted_move(words: String) -> String {
    if !is_speaking_japanese() {
        return words;
    }
    if let Some(japanese) = translated(&words) {
        return japanese;
    }
    if words == "makes a choice" {
        return "選択する".to_owned();
    }
    if let Some(action) = words.strip_prefix("chooses what to ") {
        return format!("「{}」の対象を選ぶ", word_by_word(action).text);
    }
    // The driver gives a name or fields. Anything longer is the script's own sentence.
    let is_bare = |rest: &&str| !rest.contains(' ') || rest.contains('=') || translated(rest).is_some();
    let in_japanese = |rest: &str| translated(rest).unwrap_or_else(|| word_by_word(rest).text);
    let after = |verb: &str| words.strip_prefix(verb).filter(is_bare).map(in_japanese);
    after("plays ").or_else(|| Some(format!("{}を選ぶ", after("chooses ")?))).unwrap_or(words)
}

/// A script's view for the reader. Without a `view` of its own, that is the state's fields.
pub(crate) fn scripted_view(view: String) -> String {
    if !is_speaking_japanese() {
        return view;
    }
    let fields = |line: &str| word_by_word(&line.replace(" hidden)", "個は非公開)")).text;
    let line = |line: &str| {
        translated(line).unwrap_or_else(|| if line.contains('=') { fields(line) } else { line.to_owned() })
    };
    view.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// The Japanese for a line, if the glossary has the whole of it or each of its words. Half a sentence would be
/// harder to read than the English.
fn translated(line: &str) -> Option<String> {
    if !is_speaking_japanese() {
        return None;
    }
    let whole = japanese_for(line.trim()).map(|japanese| line.replacen(line.trim(), &japanese, 1));
    whole.or_else(|| Some(word_by_word(line)).filter(|words| words.is_complete).map(|words| words.text))
}

struct Translation {
    text: String,
    /// Whether no English word is left.
    is_complete: bool,
}

/// Numbers and signs stay as they are.
fn word_by_word(text: &str) -> Translation {
    let is_break = |c: char| !c.is_alphanumeric() && c != '_';
    let mut translation = Translation { text: String::new(), is_complete: true };
    for piece in text.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        let japanese = reader_name(word).filter(|japanese| !japanese.is_ascii());
        translation.is_complete &= japanese.is_some() || !word.contains(|c: char| c.is_ascii_alphabetic());
        translation.text += japanese.as_deref().unwrap_or(word);
        translation.text += &piece[word.len()..];
    }
    translation
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scripts_move_is_translated_whole_or_by_its_words_or_not_at_all() {
        let japanese = [("buy", "買う"), ("card", "カード"), ("mill", "水車"), ("buys a mill", "水車を買う")];
        let glossary = Glossary { japanese: lab_engine::glossary(&japanese), ..Glossary::default() };
        for (english, expected) in [
            ("buys a mill", "水車を買う"),
            ("plays buy card=mill", "買う カード=水車"),
            ("plays dash", "dash"),
            ("chooses mill", "水車を選ぶ"),
            ("plays the mill again", "plays the mill again"),
            ("", ""),
        ] {
            assert_eq!(Language::Japanese.speak(&glossary, || scripted_move(english.to_owned())), expected);
            assert_eq!(scripted_move(english.to_owned()), english);
        }
    }
}
