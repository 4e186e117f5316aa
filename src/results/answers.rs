//! The `answers` table: a row for each question, for those who read them in a spreadsheet.

use std::collections::HashMap;

use lab_engine::Value;
use lab_stats::Estimate;

use super::column_names::{Owner, WantedName, distinct_names};
use super::frame_builder::FrameBuilder;
use super::layout::WideLayout;
use super::manifest::{AnswerInfo, CaseInfo, Manifest, Sense};
use super::target_range::Deviation;
use super::{Frame, Row};
use crate::column::{EstimateColumn, ValueColumn};
use crate::schema;

/// The names of its fixed columns, which no axis or figure may take.
fn reserved_names() -> impl Iterator<Item = WantedName> {
    let plain = [
        schema::QUESTION.name(),
        schema::CASE.name(),
        schema::PLAYERS.name(),
        schema::VARIANT.name(),
        schema::LABEL.name(),
        schema::STATUS.name(),
        schema::AT_EDGE.name(),
        schema::CONFIRMED.name(),
        schema::GAMES.name(),
        schema::FIGURE.name(),
        schema::AIM_MIN.name(),
        schema::AIM_MAX.name(),
        schema::VERDICT.name(),
    ];
    let estimates = [schema::VALUE, schema::MISS].map(|column| WantedName::estimate(column.name(), Owner::Lab));
    plain.map(|name| WantedName::column(name, Owner::Lab)).into_iter().chain(estimates)
}

struct AnswerRow<'a> {
    /// From 1, as its charts are numbered.
    number: u64,
    answer: &'a AnswerInfo,
    case: &'a CaseInfo,
    /// Any of its variants, for the values that they share.
    first: Option<Row<'a>>,
    /// The figures of the variant that it comes down to.
    reported: Option<Row<'a>>,
    deviation: Option<Deviation<'a>>,
}

impl AnswerRow<'_> {
    fn swept(&self, column: &ValueColumn) -> Option<Value> {
        let is_per = self.case.axes.iter().any(|axis| axis.per && axis.column == *column);
        self.reported.or(self.first.filter(|_| is_per))?.get(column)
    }

    fn figure_column(&self) -> &EstimateColumn {
        self.deviation.map_or(&self.case.goal.column, |deviation| deviation.target_range.column)
    }

    fn reported_estimate(&self, column: &EstimateColumn) -> Option<Estimate> {
        self.reported?.get(column)
    }
}

/// It has no rows unless the run finished, with several questions.
pub(crate) fn answers(layout: &WideLayout<'_>, manifest: &Manifest, summary: &Frame, confirmed: &Frame) -> Frame {
    if !manifest.complete || manifest.answers.len() < 2 {
        return Frame::default();
    }
    let rows = rows(manifest, summary, confirmed);
    let swept: Vec<_> = layout.swept_columns().filter(|&column| column.name() != schema::PLAYERS.name()).collect();
    let figures = manifest.goal_columns();
    let mut wanted_names: Vec<_> = swept.iter().map(|&column| WantedName::column(column.name(), Owner::Axis)).collect();
    wanted_names.extend(figures.iter().map(|&column| WantedName::estimate(column.name(), Owner::Metric)));
    wanted_names.extend(reserved_names());
    let mut names = distinct_names(&wanted_names).into_iter();

    let mut columns = FrameBuilder::new(&rows);
    columns.add(schema::QUESTION, |row| row.number);
    columns.add(schema::CASE, |row| &row.case.name);
    columns.add(schema::PLAYERS, |row| row.answer.players as u64);
    for (column, name) in swept.iter().zip(&mut names) {
        columns.add(&ValueColumn::named(name), |row| row.swept(column));
    }
    columns.add(&schema::VARIANT.optional(), |row| row.reported.map(Row::variant));
    columns.add(&schema::LABEL.optional(), |row| Some(row.reported?.get(schema::LABEL)));
    columns.add(schema::STATUS, |row| (row.case.goal.sense != Sense::Show).then_some(row.answer.status));
    columns.add(schema::AT_EDGE, |row| !row.answer.edges.is_empty());
    columns.add(schema::CONFIRMED, |row| row.answer.confirmed);
    columns.add(&schema::GAMES.optional(), |row| Some(row.reported?.get(schema::GAMES)));
    columns.add(schema::FIGURE, |row| row.figure_column().name());
    columns.add(schema::VALUE, |row| row.reported_estimate(row.figure_column()));
    columns.add(schema::MISS, |row| Some(row.deviation?.miss()));
    columns.add(schema::AIM_MIN, |row| Some(row.deviation?.target_range.low));
    columns.add(schema::AIM_MAX, |row| Some(row.deviation?.target_range.high));
    columns.add(schema::VERDICT, |row| row.reported?.get(schema::VERDICT));
    for (column, name) in figures.iter().zip(&mut names) {
        columns.add(&EstimateColumn::named(name), |row| row.reported_estimate(column));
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
        let deviation = reported.and_then(|row| Deviation::worst(&manifest.target_ranges(&case.goal), row));
        rows.push(AnswerRow { number, answer, case, first, reported, deviation });
    }
    rows
}
