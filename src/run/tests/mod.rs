//! Whole runs on small games whose true answers are known.

mod counting;
mod goals;
mod honesty;
mod ledgers;
mod toy;

use std::sync::atomic::AtomicBool;

use super::Runner;
use crate::experiment::Plan;
use crate::tables::{AnswerInfo, Results, Row, TableName};

fn run(experiment: &str) -> Results {
    let plan = Plan::from_text(&format!("game = 'toy'\n{experiment}"), &toy::catalog()).unwrap();
    let interrupt = AtomicBool::new(false);
    let mut runner = Runner::new(&plan, &(), &interrupt);
    let answers = runner.run().unwrap();
    Results::new(&plan, &runner.evidence, Some(answers), &[])
}

impl Results {
    fn answer(&self) -> &AnswerInfo {
        &self.manifest.answers[0]
    }

    fn first(&self) -> Row<'_> {
        self.row(TableName::Summary, 0).unwrap()
    }

    /// A swept setting of the recommended variant.
    fn best(&self, column: &str) -> f64 {
        self.row(TableName::Summary, self.answer().recommended.unwrap().0).unwrap().number(column).unwrap()
    }
}
