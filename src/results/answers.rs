//! The `answers` table: a row for each question, for those who read them in a spreadsheet.

use std::collections::HashMap;

use super::aim::Shot;
use super::column_names::{Claim, Owner, distinct_names};
use super::columns::Columns;
use super::layout::Layout;
use super::manifest::{AnswerInfo, CaseInfo, Manifest, Sense};
use super::{Frame, Row};
use lab_engine::Value;
use lab_stats::Estimate;

const PLAIN_COLUMNS: [&str; 13] = [
    "question",
    "case",
    "players",
    "variant",
    "label",
    "status",
    "at_edge",
    "confirmed",
    "games",
    "figure",
    "aim_min",
    "aim_max",
    "verdict",
];
const ESTIMATES: [&str; 2] = ["value", "miss"];

struct AnswerRow<'a> {
    /// From 1, as its charts are numbered.
    number: u64,
    answer: &'a AnswerInfo,
    case: &'a CaseInfo,
    /// Any of its variants, for the values that they share.
    first: Option<Row<'a>>,
    /// The figures of the variant that it comes down to.
    reported: Option<Row<'a>>,
    shot: Option<Shot<'a>>,
}

impl AnswerRow<'_> {
    fn swept(&self, column: &str) -> Option<Value> {
        let is_per = self.case.axes.iter().any(|axis| axis.per && axis.column == column);
        self.reported.or(self.first.filter(|_| is_per))?.value(column)
    }

    fn figure_column(&self) -> &str {
        self.shot.map_or(&self.case.goal.column, |shot| shot.aim.column)
    }

    fn estimate(&self, column: &str) -> Option<Estimate> {
        self.reported?.estimate(column)
    }
}

/// It has no rows unless the run finished, with several questions.
pub(crate) fn answers(layout: &Layout<'_>, manifest: &Manifest, summary: &Frame, confirmed: &Frame) -> Frame {
    if !manifest.complete || manifest.answers.len() < 2 {
        return Frame::default();
    }
    let rows = rows(manifest, summary, confirmed);
    let swept: Vec<&str> = layout.swept_columns().filter(|&column| column != "players").collect();
    let figures = manifest.goal_columns();
    let mut claims: Vec<_> = swept.iter().map(|&column| Claim::column(column, Owner::Axis)).collect();
    claims.extend(figures.iter().map(|&column| Claim::estimate(column, Owner::Metric)));
    claims.extend(PLAIN_COLUMNS.map(|column| Claim::column(column, Owner::Lab)));
    claims.extend(ESTIMATES.map(|column| Claim::estimate(column, Owner::Lab)));
    let mut names = distinct_names(&claims).into_iter();

    let mut columns = Columns::new(&rows);
    columns.count("question", |row| row.number);
    columns.text("case", |row| &row.case.name);
    columns.count("players", |row| row.answer.players as u64);
    for (column, name) in swept.iter().zip(&mut names) {
        columns.values(&name, |row| row.swept(column));
    }
    columns.whole("variant", |row| Some(row.reported?.variant().0 as i64));
    columns.optional_text("label", |row| Some(row.reported?.text("label")));
    columns.optional_text("status", |row| (row.case.goal.sense != Sense::Show).then(|| row.answer.status.to_string()));
    columns.flag("at_edge", |row| Some(!row.answer.edges.is_empty()));
    columns.flag("confirmed", |row| Some(row.answer.confirmed));
    columns.whole("games", |row| Some(row.reported?.count("games") as i64));
    columns.text("figure", AnswerRow::figure_column);
    columns.estimate("value", |row| row.estimate(row.figure_column()));
    columns.estimate("miss", |row| Some(row.shot?.miss()));
    columns.number("aim_min", |row| Some(row.shot?.aim.low));
    columns.number("aim_max", |row| Some(row.shot?.aim.high));
    columns.optional_text("verdict", |row| Some(row.reported?.verdict()?.name()));
    for (column, name) in figures.iter().zip(&mut names) {
        columns.estimate(&name, |row| row.estimate(column));
    }
    columns.finish()
}

fn rows<'a>(manifest: &'a Manifest, summary: &'a Frame, confirmed: &'a Frame) -> Vec<AnswerRow<'a>> {
    let confirmed: HashMap<_, _> = confirmed.rows().map(|row| (row.variant(), row)).collect();
    let mut rows = Vec::new();
    for (number, answer) in (1..).zip(&manifest.answers) {
        let case = &manifest.cases[answer.case];
        let fresh = answer.outcome().filter(|_| answer.confirmed).and_then(|id| confirmed.get(&id).copied());
        let reported = fresh.or_else(|| summary.row(answer.outcome()?.0));
        let first = answer.variants.first().and_then(|id| summary.row(id.0));
        let shot = reported.and_then(|row| Shot::worst(&manifest.aims(&case.goal), row));
        rows.push(AnswerRow { number, answer, case, first, reported, shot });
    }
    rows
}
