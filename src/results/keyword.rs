//! Enums that are stored as text.

use lab_experiment::Stage;
use lab_sim::GameEnd;
use lab_stats::Verdict;
use lab_study::{CardAlarm, CardNote, HighlightKind, Measure};

pub trait Keyword: Copy {
    fn keyword(self) -> &'static str;
}

pub trait FromKeyword: Keyword {
    fn from_keyword(text: &str) -> Option<Self>;
}

fn among<K: Keyword>(all: &[K], text: &str) -> Option<K> {
    all.iter().copied().find(|known| known.keyword() == text)
}

/// How a stored game ended.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum GameOutcome {
    Finished,
    Capped,
    Forfeited,
}

impl From<GameEnd> for GameOutcome {
    fn from(end: GameEnd) -> Self {
        match end {
            GameEnd::Finished(_) => Self::Finished,
            GameEnd::Capped => Self::Capped,
            GameEnd::Forfeited => Self::Forfeited,
        }
    }
}

/// For enums whose text `strum` gives.
macro_rules! keywords {
    ($($kind:ty),+) => {$(
        impl Keyword for $kind {
            fn keyword(self) -> &'static str {
                self.into()
            }
        }

        impl FromKeyword for $kind {
            fn from_keyword(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )+};
}

keywords!(GameOutcome, HighlightKind, CardAlarm, CardNote);

impl Keyword for Measure {
    fn keyword(self) -> &'static str {
        self.name()
    }
}

impl Keyword for Stage {
    fn keyword(self) -> &'static str {
        self.name()
    }
}

impl FromKeyword for Stage {
    fn from_keyword(text: &str) -> Option<Self> {
        among(&[Self::Search, Self::RunOff, Self::Confirmation, Self::Robustness, Self::Study], text)
    }
}

impl Keyword for Verdict {
    fn keyword(self) -> &'static str {
        self.name()
    }
}

impl FromKeyword for Verdict {
    fn from_keyword(text: &str) -> Option<Self> {
        among(&[Self::Fair, Self::Undecided, Self::Unfair], text)
    }
}
