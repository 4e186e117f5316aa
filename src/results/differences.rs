//! What changed between two runs.

use lab_stats::{Confidence, Estimate};
use polars::prelude::{DataFrame, DataFrameJoinOps, JoinArgs, JoinType, PolarsResult, UniqueKeepStrategy};

use super::frame_builder::FrameBuilder;
use super::manifest::AnswerInfo;
use super::{Frame, Results, Row, TableName};
use crate::column::{Column, EstimateColumn};
use crate::schema;

/// The columns by which a variant is known in another run.
const IDENTITY: [&Column<String>; 2] = [schema::CASE, schema::LABEL];
/// A variant's row in each of the two summaries.
const INDEX_BEFORE: &Column<u64> = &Column::fixed("before");
const INDEX_AFTER: &Column<u64> = &Column::fixed("after");

/// Summary rows to set side by side.
#[derive(Clone, Copy)]
struct RowPair<'a> {
    before: Row<'a>,
    after: Row<'a>,
    are_baselines: bool,
}

impl<'a> RowPair<'a> {
    /// The case and label that both have, unless they differ.
    fn identity(&self) -> Option<[&'a str; 2]> {
        let [before, after] = [self.before, self.after].map(|row| IDENTITY.map(|column| row.get(column)));
        (before == after).then_some(after)
    }
}

/// One figure of a pair.
struct FigureDifference<'a> {
    pair: RowPair<'a>,
    figure: &'a EstimateColumn,
    before: Estimate,
    after: Estimate,
    confidence: Confidence,
}

impl FigureDifference<'_> {
    fn estimate(&self) -> Estimate {
        self.after.minus(self.before).at(self.confidence)
    }
}

/// A row for each pair of variants and figure. A pair's differences have intervals that hold all at once.
pub fn differences(before: &Results, after: &Results) -> Frame {
    let mut rows = Vec::new();
    for pair in pairs(before, after) {
        let mut of_pair = shared_figures(before, after, pair);
        let confidence = Confidence::SINGLE.across(of_pair.len());
        for difference in &mut of_pair {
            difference.confidence = confidence;
        }
        rows.extend(of_pair);
    }
    let mut columns = FrameBuilder::new(&rows);
    columns.add(schema::VARIANT, |row| row.pair.after.variant());
    columns.add(schema::VARIANT_BEFORE, |row| row.pair.before.variant());
    columns.add(schema::CASE, |row| row.pair.after.get(schema::CASE));
    columns.add(schema::LABEL, |row| row.pair.after.get(schema::LABEL));
    columns.add(schema::BASELINE, |row| row.pair.are_baselines);
    columns.add(schema::FIGURE, |row| row.figure.name());
    columns.add(schema::BEFORE, |row| Some(row.before));
    columns.add(schema::AFTER, |row| Some(row.after));
    columns.add(schema::DIFFERENCE, |row| Some(row.estimate()));
    columns.add(schema::CHANGED, |row| row.estimate().low > 0.0 || row.estimate().high < 0.0);
    columns.finish()
}

/// Figures are matched by what they are, since a column may have had to give way in only one run.
fn shared_figures<'a>(before: &Results, after: &'a Results, pair: RowPair<'a>) -> Vec<FigureDifference<'a>> {
    let mut shared = Vec::new();
    for (column, figure) in &after.manifest.figures {
        if let Some(before) = before.manifest.column_of(&figure.name).and_then(|column| pair.before.get(column))
            && let Some(after) = pair.after.get(column)
        {
            shared.push(FigureDifference { pair, figure: column, before, after, confidence: Confidence::SINGLE });
        }
    }
    shared
}

/// Each question's baseline first, then the other variants that both runs have.
fn pairs<'a>(before: &'a Results, after: &'a Results) -> Vec<RowPair<'a>> {
    let mut pairs = baseline_pairs(before, after);
    let paired: std::collections::HashSet<_> = pairs.iter().filter_map(RowPair::identity).collect();
    // The join fails only for a summary that lacks those columns, which then has no variant in common.
    for places in common_variants(before, after).map(Frame::from).unwrap_or_default().rows() {
        if let Some(before) = before.row(TableName::Summary, places.get(INDEX_BEFORE) as usize)
            && let Some(after) = after.row(TableName::Summary, places.get(INDEX_AFTER) as usize)
        {
            let pair = RowPair { before, after, are_baselines: false };
            if pair.identity().is_some_and(|identity| !paired.contains(&identity)) {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// The baselines of questions that have the same name, or else of the questions in order.
fn baseline_pairs<'a>(before: &'a Results, after: &'a Results) -> Vec<RowPair<'a>> {
    let old = baselines(before);
    let new = baselines(after);
    let pair =
        |old: &Baseline<'a>, new: &Baseline<'a>| RowPair { before: old.row, after: new.row, are_baselines: true };
    let mut pairs = Vec::new();
    for new in &new {
        pairs.extend(old.iter().find(|old| old.answer.english == new.answer.english).map(|old| pair(old, new)));
    }
    if pairs.is_empty() {
        pairs.extend(old.iter().zip(&new).map(|(old, new)| pair(old, new)));
    }
    pairs
}

struct Baseline<'a> {
    answer: &'a AnswerInfo,
    row: Row<'a>,
}

fn baselines(results: &Results) -> Vec<Baseline<'_>> {
    let answers = results.manifest.answers.iter();
    answers
        .filter_map(|answer| Some(Baseline { answer, row: results.row(TableName::Summary, answer.baseline?.0)? }))
        .collect()
}

/// The places, `before` and `after`, of the variants that both summaries have, in the later one's order.
fn common_variants(before: &Results, after: &Results) -> PolarsResult<DataFrame> {
    let old = identities(before, INDEX_BEFORE, UniqueKeepStrategy::Last)?;
    let new = identities(after, INDEX_AFTER, UniqueKeepStrategy::First)?;
    // A file without cases leaves `case` empty.
    let how = JoinArgs { nulls_equal: true, ..JoinArgs::new(JoinType::Inner) };
    let identity = IDENTITY.map(Column::name);
    new.join(&old, identity, identity, how, None)?.sort([INDEX_AFTER.name()], Default::default())
}

/// The case and label of each distinct variant, and its place in the summary.
fn identities(results: &Results, place: &Column<u64>, keep: UniqueKeepStrategy) -> PolarsResult<DataFrame> {
    let summary = results.table(TableName::Summary).data();
    let places: Vec<usize> = (0..summary.height()).collect();
    let mut columns = FrameBuilder::after(summary.select(IDENTITY.map(Column::name))?, &places);
    columns.add(place, |&index| index as u64);
    columns.finish().data().unique_stable(Some(&IDENTITY.map(Column::to_string)), keep, None)
}
