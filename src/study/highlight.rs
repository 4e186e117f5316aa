//! The games of a study that are worth watching.

/// Why a game is worth watching.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum HighlightKind {
    Typical,
    Longest,
    Lopsided,
}

/// A game of the study that is worth watching.
pub struct Highlight {
    pub kind: HighlightKind,
    pub line_up: usize,
    pub game: u64,
    pub rounds: u32,
    pub margin: Option<f64>,
}
