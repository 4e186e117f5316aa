//! The names that priority lines and `avoid` may use.

use lab_engine::{GameInfo, Playable};

#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub info: &'a GameInfo,
    /// For a script: whether it has this word anywhere. Such a word needs no declaration.
    pub knows: Option<&'a dyn Fn(&str) -> bool>,
}

impl Vocabulary<'_> {
    pub fn with<G: Playable, T>(game: &G, info: &GameInfo, work: impl FnOnce(Vocabulary<'_>) -> T) -> T {
        match game.as_script() {
            Some(script) => work(Vocabulary { info, knows: Some(&|word| script.knows(word)) }),
            None => work(Vocabulary { info, knows: None }),
        }
    }

    pub fn knows(self, word: &str) -> bool {
        self.knows.is_some_and(|knows| knows(word))
    }
}
