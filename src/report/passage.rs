//! The pieces that an answer is made of. The terminal and the page each lay them out.

/// How much is said of one question.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    Brief,
    Shared,
    Whole,
    /// With what only a page has room for.
    Page,
}

#[derive(Clone, serde::Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
pub(crate) enum Passage {
    /// What a reader in a hurry should see.
    Lead(String),
    Line(String),
    /// A reason to distrust the lines before, that could change the decision.
    Doubt(String),
    /// A flaw of the game.
    Alarm(String),
    /// It adds to the line before.
    Aside(String),
    Rows(Vec<Vec<String>>),
    /// Things to do, one a line.
    List(Vec<String>),
    /// Text to be copied as it is.
    Code(String),
    Gap,
}
