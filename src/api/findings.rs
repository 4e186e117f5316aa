//! What a run found.

use std::path::Path;

use lab_results::{Results, Status, TableName};
use polars::prelude::DataFrame;

use super::error::Error;
use super::folders::SavedReport;

/// The answer of a run, and the tables behind it.
pub struct Findings {
    pub(crate) results: Results,
    /// `None` unless the run was saved.
    #[doc(hidden)]
    pub saved_report: Option<SavedReport>,
    /// In words, how long it would take to play the further games that the answer advises.
    #[doc(hidden)]
    pub price_of_advice: Option<String>,
}

/// The outcome of one question: a case, at one table size and one value of each `per` axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// The `variant` of the recommended row in the tables, if any variant can be recommended.
    pub recommended: Option<usize>,
    /// Whether the games show that the goal is met. When they do not, it may still be.
    pub goal_met: bool,
}

impl Findings {
    /// Reads the `results/NAME` folder of an earlier run.
    ///
    /// # Errors
    /// When a file is missing, damaged, or from a newer lab.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { results: Results::read(folder.as_ref())?, saved_report: None, price_of_advice: None })
    }

    /// The answer in words, as `lab run` prints it.
    pub fn answer(&self) -> String {
        lab_report::answer(&self.results)
    }

    /// One for each question, in the answer's order.
    pub fn conclusions(&self) -> Vec<Conclusion> {
        let answers = self.results.manifest.answers.iter();
        answers
            .map(|answer| Conclusion {
                recommended: answer.recommended.map(|id| id.0),
                goal_met: answer.status == Status::Met,
            })
            .collect()
    }

    /// A table, with the columns of its CSV file. `None` when it has no rows.
    pub fn frame(&self, table: TableName) -> Option<&DataFrame> {
        self.results.frame(table)
    }
}
