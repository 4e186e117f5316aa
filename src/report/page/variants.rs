//! The table of variants, as data for the page's script.

use std::collections::HashMap;

use indexmap::IndexMap;
use lab_experiment::VariantId;
use lab_results::{EstimateColumn, FigureName, Results, TableName, schema};
use lab_text::language::tr;
use lab_text::words::grouped;
use serde::Serialize;

use super::facets::{Facet, facets};
use super::row::VariantRow;
use crate::measures::scale_of;
use crate::numbers::Scale;
use crate::sides::SideKind;
use crate::terms::{Role, verdict_words};
use crate::view::View;

/// More would make the page slow to open. The variants with the most games are kept.
const MOST_ROWS: usize = 10_000;

/// Text, or a number to sort and filter by with its text.
#[derive(Serialize)]
#[serde(untagged)]
enum TableCell {
    Text(String),
    Figure(f32, String),
}

#[derive(Serialize)]
struct TableData {
    columns: Vec<String>,
    rows: Vec<Vec<TableCell>>,
    /// How many rows, from the first, the answers are about.
    featured: usize,
    facets: Vec<Facet>,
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

type TextColumn = fn(&VariantRow<'_>) -> Option<String>;

pub(super) fn table(results: &Results, views: &[View<'_>]) -> VariantTable {
    let mut entries = entries(views);
    let mut note = tr!(
        "The leaders come first, with the figures of the answer. The others' come from the search, so the best of them are partly luck. Choose a heading to sort by it.",
        "上位案を先頭に、結論と同じ数値で載せています。それ以外は探索時の数値なので、良いものには運も含まれます。見出しを選ぶと並べ替えられます。"
    );
    if entries.len() > MOST_ROWS {
        entries.sort_by_cached_key(|entry| (entry.role.is_none(), std::cmp::Reverse(entry.row.get(schema::GAMES))));
        entries.truncate(MOST_ROWS);
        note += &tr!(
            " Only {} of {} variants are here; summary.csv has them all.",
            "ここには{1}案のうち{0}案だけを載せています。全件は summary.csv にあります。",
            grouped(MOST_ROWS as u64),
            grouped(results.rows(TableName::Summary).len() as u64)
        );
    }
    let figures = figure_columns(results, views, &entries);
    let judged = if views.iter().any(|view| view.main_side_kind() == SideKind::Teams) {
        tr!("team balance", "チームの釣り合い")
    } else {
        tr!("turn order", "手番順")
    };
    let texts: [(String, TextColumn); 4] = [
        (judged, |entry| entry.row.get(schema::VERDICT).map(verdict_words)),
        (tr!("goal", "目標"), |entry| entry.meets_goal()),
        (tr!("favours", "有利な側"), |entry| entry.view.favoured(entry.row)),
        (tr!("checked", "再確認"), |entry| {
            entry.is_confirmed().then(|| tr!("on fresh games", "新しいゲームで確認"))
        }),
    ];
    let texts: Vec<_> =
        texts.into_iter().filter(|(_, words)| entries.iter().any(|entry| words(entry).is_some())).collect();

    let mut columns = vec![tr!("variant", "案"), tr!("settings", "設定"), tr!("games", "ゲーム数")];
    columns.extend(texts.iter().map(|(heading, _)| heading.clone()));
    columns.extend(figures.values().map(|figure| figure.heading.clone()));
    let mut rows = Vec::new();
    for entry @ &VariantRow { row, .. } in &entries {
        let mut cells = vec![
            TableCell::Figure(row.variant().0 as f32, row.variant().0.to_string()),
            TableCell::Text(entry.settings()),
            TableCell::Figure(row.get(schema::GAMES) as f32, grouped(row.get(schema::GAMES))),
        ];
        cells.extend(texts.iter().map(|(_, words)| TableCell::Text(words(entry).unwrap_or_default())));
        cells.extend(figures.iter().map(|(column, figure)| match row.get(column) {
            Some(estimate) => {
                TableCell::Figure((estimate.value * figure.scale.factor()) as f32, figure.scale.full(estimate))
            }
            None => TableCell::Text(String::new()),
        }));
        rows.push(cells);
    }
    let featured = entries.iter().filter(|entry| entry.role.is_some()).count();
    let data = TableData { columns, rows, featured, facets: facets(results, &entries) };
    VariantTable { json: serde_json::to_string(&data).unwrap_or_default(), note }
}

/// The finalists, each question's recommendation first, and then the rest in their order.
fn entries<'a>(views: &'a [View<'a>]) -> Vec<VariantRow<'a>> {
    let mut entries = Vec::new();
    let mut rest: HashMap<VariantId, VariantRow<'a>> = HashMap::new();
    for view in views {
        rest.extend(view.variants().into_iter().map(|row| (row.variant(), VariantRow { view, row, role: None })));
        let mut finalists = if view.picks() { view.ranked_finalists() } else { Vec::new() };
        finalists.sort_by_key(|&row| view.role(row) != Role::Recommended);
        for row in finalists {
            rest.remove(&row.variant());
            entries.push(VariantRow { view, row, role: Some(view.role(row)) });
        }
    }
    let mut rest: Vec<VariantRow<'a>> = rest.into_values().collect();
    rest.sort_by_cached_key(|entry| entry.row.variant());
    entries.extend(rest);
    entries
}

/// The goals' figures come first. Columns that say nothing are left out.
fn figure_columns<'a>(
    results: &'a Results,
    views: &[View<'a>],
    entries: &[VariantRow<'_>],
) -> IndexMap<&'a EstimateColumn, FigureColumn> {
    let manifest = &results.manifest;
    let mut columns = IndexMap::new();
    for view in views {
        for column in manifest.columns_behind(view.goal) {
            columns.insert(column, FigureColumn { heading: view.goal.words(), scale: view.scale() });
        }
    }
    let is_solo = views.iter().all(|view| view.answer.players == 1);
    let is_always_won =
        |column| entries.iter().all(|entry| entry.row.point_estimate(column).is_none_or(|rate| rate == 1.0));
    for (column, figure) in &manifest.figures {
        let is_idle = match figure.name {
            FigureName::SeatWinRate { .. } | FigureName::AgentWinRate { .. } => is_solo,
            FigureName::WinRate => is_always_won(column),
            _ => false,
        };
        if is_idle && !columns.contains_key(column) {
            continue;
        }
        columns
            .insert(column, FigureColumn { heading: figure.name.words(), scale: scale_of(&figure.name, figure.unit) });
    }
    columns.retain(|column, _| {
        entries.iter().any(|entry| entry.row.point_estimate(column).is_some_and(|value| value != 0.0))
    });
    columns
}
