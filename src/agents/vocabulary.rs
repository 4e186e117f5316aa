//! The names that priority lines and `avoid` may use.

use lab_engine::{GameInfo, Playable, ScriptWords, WordRole};

#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub info: &'a GameInfo,
    /// A script's words need no declaration.
    pub script: Option<&'a dyn ScriptWords>,
}

impl<'a> Vocabulary<'a> {
    pub fn of<G: Playable>(game: &'a G, info: &'a GameInfo) -> Self {
        Self { info, script: game.as_script().map(|script| script as &dyn ScriptWords) }
    }

    pub fn knows(self, word: &str, role: WordRole) -> bool {
        self.script.is_some_and(|script| script.knows(word, role))
    }

    pub fn known(self, role: WordRole) -> Vec<String> {
        self.script.map(|script| script.known(role)).unwrap_or_default()
    }
}
