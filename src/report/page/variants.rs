//! The table of variants, as data for the page's script.

use std::collections::HashMap;

use serde::Serialize;

use crate::engine::Unit;
use crate::language::{local, tr};
use crate::report::numbers::Scale;
use crate::report::view::{View, label};
use crate::tables::{Results, Row, TableName};
use crate::words::grouped;

/// More would make the page slow to open. The variants with the most games are kept.
const MOST_ROWS: usize = 10_000;

/// Text, or a number to sort by with its text.
#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Text(String),
    Figure(f32, String),
}

#[derive(Serialize)]
struct Data {
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

/// The table as JSON, and a note on what it holds.
pub(super) fn table(results: &Results, views: &[View<'_>]) -> (String, String) {
    let mut rows: Vec<Row<'_>> = results.rows(TableName::Summary).collect();
    let mut note = tr!(
        "These figures come from the search, so the best of them are partly luck. Choose a heading to sort by it.",
        "探索時の数値なので、上位のものには運も含まれます。見出しを選ぶと並べ替えられます。"
    );
    let featured = views
        .iter()
        .filter(|view| view.has_choice())
        .flat_map(|view| view.answer.featured().into_iter().map(move |id| (id, view)));
    let roles: HashMap<_, _> = featured.filter_map(|(id, view)| Some((id, view.role(view.searched(id)?).1))).collect();
    if rows.len() > MOST_ROWS {
        rows.sort_by_cached_key(|row| std::cmp::Reverse((roles.contains_key(&row.variant()), row.count("games"))));
        rows.truncate(MOST_ROWS);
        rows.sort_by_cached_key(|row| row.variant());
        note += &tr!(
            " Only {} variants are here; summary.csv has them all.",
            "ここには{}案だけを載せています。全件は summary.csv にあります。",
            grouped(MOST_ROWS as u64)
        );
    }

    // The goal's figure comes first. Columns that say nothing are left out.
    let mut figures = indexmap::IndexMap::<&str, (&str, Unit)>::new();
    figures.extend(
        results
            .manifest
            .cases
            .iter()
            .map(|case| (case.goal.column.as_str(), (case.goal.words.as_str(), case.goal.unit))),
    );
    figures.extend(
        results.manifest.figures.iter().map(|(column, figure)| (column.as_str(), (figure.words.as_str(), figure.unit))),
    );
    figures.retain(|column, _| rows.iter().any(|row| row.number(column).is_some_and(|value| value != 0.0)));
    let has_verdicts = rows.iter().any(|row| !row.text("verdict").is_empty());

    let cells = |&row: &Row<'_>| {
        let case = Some(row.text("case")).filter(|case| !case.is_empty()).map(|case| format!("{case}: "));
        let role = roles.get(&row.variant()).map(|role| format!(" [{role}]"));
        let mut cells = vec![
            Cell::Figure(row.variant().0 as f32, row.variant().0.to_string()),
            Cell::Text([case, Some(label(row)), role].into_iter().flatten().collect()),
            Cell::Figure(row.count("games") as f32, grouped(row.count("games"))),
        ];
        cells.extend(has_verdicts.then(|| Cell::Text(local(row.text("verdict")))));
        cells.extend(figures.iter().map(|(&column, &(_, unit))| {
            let scale = if column == "seat_gap" { Scale::Points } else { unit.into() };
            row.estimate(column)
                .map_or(Cell::Text(String::new()), |figure| Cell::Figure(figure.value as f32, scale.full(figure)))
        }));
        cells
    };
    let mut columns = vec![tr!("variant", "案"), tr!("settings", "設定"), tr!("games", "ゲーム数")];
    columns.extend(has_verdicts.then(|| tr!("verdict", "判定")));
    columns.extend(figures.values().map(|(words, _)| local(words)));
    (serde_json::to_string(&Data { columns, rows: rows.iter().map(cells).collect() }).unwrap_or_default(), note)
}
