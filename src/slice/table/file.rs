//! Reads `games.parquet` a row group at a time.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use lab_engine::{MAX_SEATS, Seat};
use lab_experiment::InputError;
use lab_results::schema;
use lab_text::language::tr;
use polars::io::parquet::read::FileMetadata;
use polars::prelude::{DataFrame, ParallelStrategy, ParquetReader, PolarsError, SerReader};

/// Why there is no slice. Running the experiment again mends all but the first.
pub enum SliceError {
    Query(InputError),
    NoFile,
    Unreadable(String),
    /// Its games are not those of the summary beside it.
    OfAnotherRun,
}

impl From<InputError> for SliceError {
    fn from(error: InputError) -> Self {
        Self::Query(error)
    }
}

impl From<PolarsError> for SliceError {
    fn from(error: PolarsError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// The metadata of a file that has only this row group. Given a slice of the whole, polars touches every group before.
pub(super) struct RowGroup(Arc<FileMetadata>);

pub(super) struct GameFile {
    /// It is opened once, so that a run which replaces it meanwhile changes nothing here.
    file: File,
    games: u64,
    batches: Vec<RowGroup>,
    columns: Vec<String>,
}

impl GameFile {
    pub fn open(path: &Path) -> Result<Self, SliceError> {
        let file = File::open(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => SliceError::NoFile,
            _ => SliceError::Unreadable(error.to_string()),
        })?;
        let mut reader = ParquetReader::new(BufReader::new(&file));
        let mut metadata = FileMetadata::clone(reader.get_metadata()?);
        let mut batches = Vec::new();
        for group in std::mem::take(&mut metadata.row_groups).into_iter().filter(|group| group.num_rows() > 0) {
            let alone = FileMetadata { num_rows: group.num_rows(), row_groups: vec![group], ..metadata.clone() };
            batches.push(RowGroup(Arc::new(alone)));
        }
        let columns = reader.schema()?.iter_names().map(ToString::to_string).collect();
        let opened = Self { file, games: metadata.num_rows as u64, batches, columns };
        if opened.seats() == 0 {
            Err(SliceError::Unreadable(tr!("it has no seats' columns", "プレイヤーごとの列がありません")))
        } else {
            Ok(opened)
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    /// The seats that it has columns for.
    pub fn seats(&self) -> usize {
        Seat::all(MAX_SEATS)
            .take_while(|&seat| {
                self.has(schema::AGENT.of_seat(seat).name()) && self.has(schema::WIN.of_seat(seat).name())
            })
            .count()
    }

    pub fn batches(&self) -> &[RowGroup] {
        &self.batches
    }

    /// Each call maps the file anew. One lasting map would count all that was ever read as memory in use.
    pub fn read(&self, batch: &RowGroup, columns: &[String]) -> Result<DataFrame, SliceError> {
        let mut reader = ParquetReader::new(BufReader::new(&self.file))
            .with_columns(Some(columns.to_vec()))
            .read_parallel(ParallelStrategy::None);
        reader.set_metadata(batch.0.clone());
        Ok(reader.finish()?)
    }
}
