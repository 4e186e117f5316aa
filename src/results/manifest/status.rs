use serde::{Deserialize, Serialize};

use crate::keyword::Keyword;

/// Whether the recommended variant meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Met,
    Undecided,
    NotMet,
    /// No variant has the goal's figure, too many games went unfinished, or there can be no verdict.
    CannotJudge,
}

impl From<lab_search::Status> for Status {
    fn from(status: lab_search::Status) -> Self {
        match status {
            lab_search::Status::Met => Self::Met,
            lab_search::Status::Undecided => Self::Undecided,
            lab_search::Status::NotMet => Self::NotMet,
            lab_search::Status::CannotJudge => Self::CannotJudge,
        }
    }
}

impl Keyword for Status {
    fn keyword(self) -> &'static str {
        self.into()
    }
}
