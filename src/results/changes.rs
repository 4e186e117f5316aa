//! The `changes` table: a row for each setting that a recommendation changes.

use std::collections::HashMap;

use lab_experiment::VariantId;

use super::column_names::{Owner, WantedName, distinct_names};
use super::frame_builder::FrameBuilder;
use super::manifest::{ChangeInfo, Manifest};
use super::{Frame, Row};
use crate::column::EstimateColumn;
use crate::schema;

struct ChangeRow<'a> {
    /// From 1, as its charts are numbered.
    question: u64,
    case: &'a str,
    change: &'a ChangeInfo,
    before: Option<Row<'a>>,
    after: Option<Row<'a>>,
}

pub(crate) fn changes(manifest: &Manifest, summary: &Frame, confirmed: &Frame) -> Frame {
    let confirmed: HashMap<_, _> = confirmed.rows().map(|row| (row.variant(), row)).collect();
    let reported = |id: VariantId| confirmed.get(&id).copied().or_else(|| summary.row(id.0));
    let mut rows = Vec::new();
    for (question, answer) in (1..).zip(&manifest.answers) {
        let case = &manifest.cases[answer.case].name;
        let before = answer.baseline.and_then(reported);
        let after = answer.recommended.and_then(reported);
        rows.extend(answer.changes.iter().map(|change| ChangeRow { question, case, change, before, after }));
    }

    let mut columns = FrameBuilder::new(&rows);
    columns.add(schema::SETTING, |row| row.change.path.join("."));
    columns.add(schema::FROM, |row| row.change.from.clone());
    columns.add(schema::TO, |row| row.change.to.clone());
    columns.add(schema::QUESTION, |row| row.question);
    columns.add(schema::CASE, |row| row.case);
    columns.add(&schema::VARIANT.optional(), |row| row.after.map(Row::variant));
    let figures = manifest.goal_columns();
    let both = |figure| ["before", "after"].map(|when| WantedName::estimate(format!("{figure}_{when}"), Owner::Metric));
    let names = distinct_names(&figures.iter().flat_map(both).collect::<Vec<_>>());
    for (figure, [before, after]) in figures.iter().zip(names.as_chunks().0) {
        columns.add(&EstimateColumn::named(before), |row| row.before?.get(figure));
        columns.add(&EstimateColumn::named(after), |row| row.after?.get(figure));
    }
    columns.finish()
}
