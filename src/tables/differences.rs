//! What changed between two runs.

use std::collections::HashMap;

use super::{Results, Row, Table, TableName};
use crate::stats::Confidence;

/// The rows to set side by side: each question's baseline first, then the other variants that both have.
fn pairs<'a>(before: &'a Results, after: &'a Results) -> Vec<(Row<'a>, Row<'a>, bool)> {
    let baselines = |results: &'a Results| -> Vec<_> {
        let answers = results.manifest.answers.iter();
        answers
            .filter_map(|answer| Some((answer.label.as_str(), results.row(TableName::Summary, answer.baseline?.0)?)))
            .collect()
    };
    let (old, new) = (baselines(before), baselines(after));
    let alike = |&(label, row): &(&str, Row<'a>)| Some((old.iter().find(|(other, _)| *other == label)?.1, row, true));
    let mut pairs: Vec<_> = new.iter().filter_map(alike).collect();
    if pairs.is_empty() {
        pairs.extend(old.iter().zip(&new).map(|(old, new)| (old.1, new.1, true)));
    }
    let name = |row: Row<'a>| (row.text("case"), row.text("label"));
    let mut known: HashMap<_, _> = before.rows(TableName::Summary).map(|row| (name(row), row)).collect();
    for (old, _, _) in pairs.iter().filter(|(old, new, _)| name(*old) == name(*new)) {
        known.remove(&name(*old));
    }
    pairs.extend(after.rows(TableName::Summary).filter_map(|row| Some((known.remove(&name(row))?, row, false))));
    pairs
}

/// A row for each pair of variants and figure. A pair's differences have intervals that hold all at once.
pub(crate) fn differences(before: &Results, after: &Results) -> Table {
    let mut table = Table::default();
    for (old, new, baseline) in pairs(before, after) {
        let both = after
            .manifest
            .figures
            .keys()
            .filter_map(|column| Some((column, old.estimate(column)?, new.estimate(column)?)));
        let confidence = Confidence::SINGLE.across(both.clone().count());
        for (column, was, is) in both {
            let difference = is.minus(was).at(confidence);
            table.add_row().count("variant", new.count("variant")).count("variant_before", old.count("variant"));
            table
                .text("case", new.text("case"))
                .text("label", new.text("label"))
                .value("baseline", Some(baseline.into()));
            table.text("figure", column).estimate("before", Some(was)).estimate("after", Some(is));
            table.estimate("difference", Some(difference));
            table.value("changed", Some((difference.low > 0.0 || difference.high < 0.0).into()));
        }
    }
    table
}
