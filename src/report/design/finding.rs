//! What the design report says on one topic.

use std::collections::BTreeSet;

use lab_text::language::{local, tr};

#[derive(Default, serde::Serialize)]
pub(crate) struct Finding {
    pub sentence: String,
    pub alarm: bool,
    /// The cards, actions or agents that the alarm is about.
    #[serde(skip)]
    pub(super) culprits: BTreeSet<String>,
    /// A heading row, then the figures behind the sentence.
    pub rows: Vec<Vec<String>>,
    /// Commands, each with what it shows.
    pub commands: Vec<[String; 2]>,
}

impl Finding {
    pub(super) fn says(sentence: String) -> Self {
        Self { sentence, ..Self::default() }
    }

    /// It is an alarm if there are any.
    pub(super) fn blaming<'a>(self, culprits: impl IntoIterator<Item = &'a str>) -> Self {
        let culprits: BTreeSet<String> = culprits.into_iter().map(str::to_owned).collect();
        Self { alarm: !culprits.is_empty(), culprits, ..self }
    }
}

pub(super) fn quoted(name: &str) -> String {
    tr!("“{}”", "「{}」", local(name))
}
