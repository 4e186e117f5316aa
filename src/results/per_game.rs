//! `games.parquet`: a row for every game, written as they are played.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use lab_experiment::{Plan, Trial};
use lab_output::OutputError;
use lab_run::RowSink;
use lab_sim::{Entry, GameRows, Series};
use parquet::errors::ParquetError;

use super::game_cells::{GameColumn, PlayedBlock};
use super::row_groups::RowGroups;

/// Rows are held back until there are this many, which make one row group.
const GROUP: usize = 32_768;

struct BufferedFile {
    file: RowGroups,
    waiting: Vec<PlayedBlock>,
    rows: usize,
}

pub struct PerGame {
    game: Entry,
    columns: Vec<GameColumn>,
    path: PathBuf,
    output: Mutex<BufferedFile>,
}

/// The most seats at any table of the plan.
fn most_players(plan: &Plan) -> usize {
    let at_other_tables = plan.cases.iter().flat_map(|case| &case.robustness).map(|table| table.players);
    plan.variants.iter().map(|variant| variant.players).chain(at_other_tables).max().unwrap_or(1)
}

impl PerGame {
    pub fn create(plan: &Plan, path: &Path) -> Result<Self, OutputError> {
        let info = plan.game.info();
        let columns = GameColumn::all(info, most_players(plan), plan.has_several_trainings());
        let empty = columns.iter().map(|column| (column.name.as_str(), column.chunk(info, &[])));
        let file = File::create(path).map_err(|cause| OutputError { path: path.to_owned(), cause })?;
        let file = RowGroups::new(file, empty).map_err(|error| failed(path, error))?;
        let output = Mutex::new(BufferedFile { file, waiting: Vec::new(), rows: 0 });
        Ok(Self { game: plan.game.clone(), columns, path: path.to_owned(), output })
    }

    fn write(&self, output: &mut BufferedFile) -> Result<(), OutputError> {
        let blocks = std::mem::take(&mut output.waiting);
        output.rows = 0;
        let chunk = |place: usize| self.columns[place].chunk(self.game.info(), &blocks);
        output.file.write(chunk).map_err(|error| failed(&self.path, error))
    }

    pub fn finish(&self) -> Result<(), OutputError> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        if output.rows > 0 {
            self.write(&mut output)?;
        }
        output.file.finish().map_err(|error| failed(&self.path, error))
    }
}

fn failed(path: &Path, error: ParquetError) -> OutputError {
    OutputError { path: path.to_owned(), cause: io::Error::other(error) }
}

impl RowSink for PerGame {
    fn take(
        &self,
        plan: &Plan,
        trial: Trial,
        line_up: usize,
        series: &Series,
        rows: GameRows,
    ) -> Result<(), OutputError> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.rows += rows.all().len();
        let tables = &plan.case_of(trial.variant).robustness;
        let robustness = trial.robustness.map(|table| tables[table].name.as_str().into());
        output.waiting.push(PlayedBlock {
            trial,
            robustness,
            line_up,
            trainings: series.setup.trainings(),
            series: series.clone(),
            rows,
        });
        if output.rows < GROUP { Ok(()) } else { self.write(&mut output) }
    }
}
