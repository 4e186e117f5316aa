//! The results of a run: its tables and its manifest, in memory and as files.

mod differences;
mod figures;
mod frames;
mod long;
mod manifest;
mod per_game;
mod table;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use differences::differences;
pub(crate) use manifest::{AxisInfo, CaseInfo, GoalInfo, Manifest, Sense};
pub(crate) use per_game::PerGame;
pub(crate) use table::{Row, Table};

use crate::experiment::{InputError, Plan};
use crate::output::File;
use crate::run::{Answer, Evidence};
use crate::solve::ExactTable;
use crate::study::Study;

const MANIFEST_FILE: &str = "manifest.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableName {
    Summary,
    Confirmed,
    Robustness,
    Seats,
    Agents,
    Matchups,
    Lengths,
    Priority,
    Forfeits,
    Design,
    Replays,
}

impl TableName {
    fn stem(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A table as CSV and as Parquet.
pub(crate) fn table_files(stem: &str, table: &Table) -> std::io::Result<[File; 2]> {
    let [csv, parquet] = [frames::csv(table), frames::parquet(table)].map(|bytes| bytes.map_err(std::io::Error::other));
    Ok([File { name: format!("{stem}.csv"), bytes: csv? }, File { name: format!("{stem}.parquet"), bytes: parquet? }])
}

/// The files of an exact analysis's tables.
pub(crate) fn exact_files(tables: &[ExactTable]) -> std::io::Result<Vec<File>> {
    let mut files = Vec::new();
    for exact in tables {
        let mut table = Table::default();
        for row in &exact.rows {
            table.add_row();
            for (column, cell) in exact.columns.iter().zip(row) {
                table.value(column, Some(cell.clone()));
            }
        }
        files.extend(table_files(exact.name, &table)?);
    }
    Ok(files)
}

pub(crate) struct Results {
    pub manifest: Manifest,
    /// Only tables that have rows.
    tables: BTreeMap<TableName, Table>,
}

impl Results {
    /// The results of a run; `answers` is `None` if it was interrupted.
    pub fn new(plan: &Plan, evidence: &Evidence, answers: Option<Vec<Answer>>, studies: &[Study]) -> Self {
        let wide = figures::Figures::new(plan, evidence);
        let mut manifest = Manifest::new(plan, evidence, answers, wide.described());
        let long = long::Long { plan, evidence };
        let tables = [
            (TableName::Summary, wide.summary()),
            (TableName::Confirmed, wide.confirmed(&manifest.answers)),
            (TableName::Robustness, wide.robustness(&manifest.answers)),
            (TableName::Seats, long.seats()),
            (TableName::Agents, long.agents()),
            (TableName::Matchups, long.matchups()),
            (TableName::Lengths, long.lengths(&manifest.answers)),
            (TableName::Priority, long.priority()),
            (TableName::Forfeits, long.forfeits()),
            (TableName::Design, long.design(studies)),
            (TableName::Replays, long.replays(studies)),
        ];
        let tables: BTreeMap<_, _> = tables.into_iter().filter(|(_, table)| table.rows().len() > 0).collect();
        manifest.tables = tables.keys().copied().collect();
        Self { manifest, tables }
    }

    pub fn rows(&self, name: TableName) -> impl Iterator<Item = Row<'_>> {
        self.tables.get(&name).into_iter().flat_map(Table::rows)
    }

    pub fn row(&self, name: TableName, index: usize) -> Option<Row<'_>> {
        self.tables.get(&name)?.row(index)
    }

    /// Every table as CSV and Parquet, then the manifest.
    pub fn files(&self) -> std::io::Result<Vec<File>> {
        let mut files = Vec::new();
        for (name, table) in &self.tables {
            files.extend(table_files(&name.stem(), table)?);
        }
        files.push(File { name: MANIFEST_FILE.to_owned(), bytes: serde_json::to_vec_pretty(&self.manifest)? });
        Ok(files)
    }

    /// Reads what [`Results::files`] wrote.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let unreadable = |file: &str, cause: String| {
            InputError::new(format!("cannot read {}: {cause}", folder.join(file).display()))
                .help("give a folder such as results/NAME. `lab run` writes it again, and reuses the games it has")
        };
        let read = |file: &str| std::fs::read(folder.join(file)).map_err(|error| unreadable(file, error.to_string()));
        let manifest = Manifest::parse(&read(MANIFEST_FILE)?).map_err(|cause| unreadable(MANIFEST_FILE, cause))?;
        let mut tables = BTreeMap::new();
        for &name in &manifest.tables {
            let file = format!("{}.parquet", name.stem());
            tables.insert(
                name,
                frames::from_parquet(read(&file)?).map_err(|error| unreadable(&file, error.to_string()))?,
            );
        }
        Ok(Self { manifest, tables })
    }
}
