//! The words of a script that priority lines and `avoid` may use with no declaration.

/// Where a word is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordRole {
    /// It picks out moves: an action, a card or an option.
    InMove,
    /// It starts a name in an expression: a field of a move, of a card or of the state.
    Field,
    /// It is a later key of such a name, or a text to compare one with.
    Data,
}

/// These may run the script afresh, so no game may be in progress.
pub trait ScriptWords {
    /// Whether the word can mean something in this role, however rarely. One that cannot is a slip.
    fn knows(&self, word: &str, role: WordRole) -> bool;

    /// In order, the words to suggest in place of a slip.
    fn known(&self, role: WordRole) -> Vec<String>;

    /// Settles which lists have an entry for each seat, before [`Scripted::read`](super::Scripted::read) needs to know.
    fn find_seat_lists(&self, table_sizes: &[usize]);
}
