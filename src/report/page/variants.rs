//! The table of variants, as data for the page's script.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use crate::experiment::VariantId;
use crate::language::tr;
use crate::report::numbers::Scale;
use crate::report::terms::{Role, verdict_words};
use crate::report::view::View;
use crate::tables::{FigureName, Results, Row, TableName};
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

pub(super) struct VariantTable {
    pub json: String,
    /// What it holds.
    pub note: String,
}

struct FigureColumn {
    heading: String,
    scale: Scale,
}

pub(super) fn table(results: &Results, views: &[View<'_>]) -> VariantTable {
    let roles = roles(views);
    let mut rows: Vec<Row<'_>> = results.rows(TableName::Summary).collect();
    let mut note = tr!(
        "These figures come from the search, so the best of them are partly luck. Choose a heading to sort by it.",
        "探索時の数値なので、上位のものには運も含まれます。見出しを選ぶと並べ替えられます。"
    );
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
    let figures = figure_columns(results, &rows);
    let has_verdicts = rows.iter().any(|row| row.verdict().is_some());

    let mut data = Data {
        columns: vec![tr!("variant", "案"), tr!("settings", "設定"), tr!("games", "ゲーム数")],
        rows: Vec::new(),
    };
    data.columns.extend(has_verdicts.then(|| tr!("verdict", "判定")));
    data.columns.extend(figures.values().map(|figure| figure.heading.clone()));
    for row in rows {
        let mut cells = vec![
            Cell::Figure(row.variant().0 as f32, row.variant().0.to_string()),
            Cell::Text(settings(results, row, roles.get(&row.variant()).copied())),
            Cell::Figure(row.count("games") as f32, grouped(row.count("games"))),
        ];
        cells.extend(has_verdicts.then(|| Cell::Text(row.verdict().map(verdict_words).unwrap_or_default())));
        cells.extend(figures.iter().map(|(column, figure)| match row.estimate(column) {
            Some(estimate) => Cell::Figure(estimate.value as f32, figure.scale.full(estimate)),
            None => Cell::Text(String::new()),
        }));
        data.rows.push(cells);
    }
    VariantTable { json: serde_json::to_string(&data).unwrap_or_default(), note }
}

/// The roles of the variants that the answers feature.
fn roles(views: &[View<'_>]) -> HashMap<VariantId, Role> {
    let mut roles = HashMap::new();
    for view in views.iter().filter(|view| view.has_choice()) {
        let featured = view.answer.featured().into_iter().filter_map(|id| view.searched(id));
        roles.extend(featured.map(|row| (row.variant(), view.role(row))));
    }
    roles
}

/// The goals' figures come first. Columns that say nothing are left out.
fn figure_columns<'a>(results: &'a Results, rows: &[Row<'_>]) -> IndexMap<&'a str, FigureColumn> {
    let mut columns = IndexMap::new();
    for goal in results.manifest.cases.iter().map(|case| &case.goal) {
        columns.insert(goal.column.as_str(), FigureColumn { heading: goal.words(), scale: goal.unit.into() });
    }
    for (column, figure) in &results.manifest.figures {
        let scale = if figure.name == FigureName::SeatGap { Scale::Points } else { figure.unit.into() };
        columns.insert(column.as_str(), FigureColumn { heading: figure.name.words(), scale });
    }
    columns.retain(|column, _| rows.iter().any(|row| row.number(column).is_some_and(|value| value != 0.0)));
    columns
}

/// "CASE: no bonus [baseline]".
fn settings(results: &Results, row: Row<'_>, role: Option<Role>) -> String {
    let mut words = results.variant_words(row);
    if !row.text("case").is_empty() {
        words = format!("{}: {words}", row.text("case"));
    }
    if let Some(role) = role {
        words = format!("{words} [{}]", role.words());
    }
    words
}
