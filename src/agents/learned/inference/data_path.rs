//! A path into a decision, as people and the layout's builder know it.

use lab_engine::Atom;

/// What a path is a part of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathRole {
    /// The position, or a move's features.
    Position,
    /// A move itself, at this many keys down.
    Move { depth: usize },
    /// A card, a member of a set, or what a move points at. There are many of these, so their lists are read briefly.
    Part,
}

#[derive(Clone)]
pub(super) struct DataPath {
    pub text: String,
    /// The last key that is a name.
    pub key: String,
    pub role: PathRole,
    /// Whether what lies here is read at another path too.
    pub is_repeat: bool,
}

impl DataPath {
    pub fn root(name: &str, role: PathRole) -> Self {
        Self { text: name.to_owned(), key: String::new(), role, is_repeat: false }
    }

    pub fn under(&self, key: &Atom) -> Self {
        let Some(name) = key.as_text() else { return self.within_list() };
        let text = if self.text.is_empty() { name.to_owned() } else { format!("{}.{name}", self.text) };
        Self { text, key: name.to_owned(), ..self.within_list() }
    }

    pub fn within_list(&self) -> Self {
        let role = match self.role {
            PathRole::Move { depth } => PathRole::Move { depth: depth + 1 },
            other => other,
        };
        Self { text: format!("{}[]", self.text), key: self.key.clone(), role, ..*self }
    }
}
