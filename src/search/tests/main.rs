//! Whole runs on small games whose true answers are known.

mod advising;
mod counting;
mod goals;
mod honesty;
mod optimizing;
mod proposing;
mod stopping;
mod toy;

use lab_results::ValueColumn;
use std::sync::atomic::AtomicBool;

use lab_experiment::Plan;
use lab_results::{AnswerInfo, Results, Row, TableName};
use lab_run::{Evidence, Runner};
use lab_search::answer_questions;

fn plan(experiment: &str) -> Plan {
    Plan::from_text(&format!("game = 'toy'\n{experiment}"), &toy::catalog()).unwrap()
}

fn run(experiment: &str) -> Results {
    let mut plan = plan(experiment);
    let mut evidence = Evidence::default();
    let answers = answer_questions(&mut plan, &Runner::new(&(), &AtomicBool::new(false)), &mut evidence).unwrap();
    Results::new(&plan, &evidence, Some(answers), &[], Vec::new())
}

trait Shortcuts {
    fn answer(&self) -> &AnswerInfo;
    fn first(&self) -> Row<'_>;
    fn recommended(&self) -> Row<'_>;
    /// A swept setting of the recommended variant.
    fn best(&self, column: &str) -> f64;
}

impl Shortcuts for Results {
    fn answer(&self) -> &AnswerInfo {
        &self.manifest.answers[0]
    }

    fn first(&self) -> Row<'_> {
        self.row(TableName::Summary, 0).unwrap()
    }

    fn recommended(&self) -> Row<'_> {
        self.row(TableName::Summary, self.answer().recommended.unwrap().0).unwrap()
    }

    fn best(&self, column: &str) -> f64 {
        self.recommended().number(&ValueColumn::named(column)).unwrap()
    }
}
