//! `games.parquet`: a row for every game, written as they are played.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{Column, DataFrame, ParquetCompression, ParquetWriter, PolarsResult};

use crate::engine::{Outcome, Seat};
use crate::experiment::{Figure, Plan, Trial};
use crate::output::OutputError;
use crate::run::RowSink;
use crate::sim::{GameRow, Series};

/// Rows are held back until there are this many, which make one row group.
const GROUP: usize = 32_768;

/// The rows of one block.
struct Batch {
    trial: Trial,
    line_up: usize,
    series: Series,
    rows: Vec<GameRow>,
}

struct Output {
    writer: BatchedWriter<File>,
    waiting: Vec<Batch>,
    rows: usize,
}

pub(crate) struct PerGame<'a> {
    plan: &'a Plan,
    path: PathBuf,
    output: Mutex<Output>,
}

fn frame(plan: &Plan, batches: &[Batch]) -> PolarsResult<DataFrame> {
    let rows = || batches.iter().flat_map(|batch| batch.rows.iter().map(move |row| (batch, row)));
    macro_rules! column {
        ($name:expr, $cell:expr) => {
            Column::new($name.into(), rows().map($cell).collect::<Vec<_>>())
        };
    }
    let table = |trial: Trial| Some(plan.case_of(trial.variant).robustness[trial.robustness?].name.as_str());
    let mut columns = vec![
        column!("variant", |(batch, _)| batch.trial.variant.0 as i64),
        column!("stage", |(batch, _)| batch.trial.stage.name()),
        column!("robustness", |(batch, _)| table(batch.trial)),
        column!("lineup", |(batch, _)| batch.line_up as i64),
        column!("game", |(_, row)| row.game as i64),
        column!("outcome", |(_, row)| match row.outcome {
            Some(Outcome::Won(_)) => "finished",
            Some(Outcome::Capped) => "capped",
            None => "forfeited",
        }),
        column!("rounds", |(_, row)| i64::from(row.rounds)),
    ];
    let tables = plan.cases.iter().flat_map(|case| &case.robustness).map(|table| table.players);
    let players = plan.variants.iter().map(|variant| variant.players).chain(tables).max().unwrap_or(1);
    let seats: Vec<Vec<usize>> = rows().map(|(batch, row)| batch.series.line_up.seats(row.game)).collect();
    for seat in Seat::all(players) {
        let (name, mut seats) = (|what| format!("seat{}_{what}", seat.number()), seats.iter());
        let share = |row: &GameRow| {
            row.outcome
                .filter(|&outcome| outcome != Outcome::Capped && seat.index() < row.scores.0.len())
                .map(|won| won.share(seat))
        };
        columns.push(column!(name("agent"), |(batch, _)| Some(
            batch.series.setup.agents[*seats.next()?.get(seat.index())?].name.as_str()
        )));
        columns.push(column!(name("win"), |(_, row)| share(row)));
        columns.push(column!(name("standing"), |(_, row)| row.scores.0.get(seat.index()).copied()));
    }
    let info = plan.game.info();
    for figure in Figure::all(info, players, []).iter().filter(|figure| matches!(figure, Figure::Metric(..))) {
        let mut name = figure.column(info);
        while columns.iter().any(|column| *column.name() == name) {
            name += "_metric";
        }
        columns.push(column!(name, |(_, row)| *row.metrics.get(figure.metric_place(info, row.scores.0.len())?)?));
    }
    DataFrame::new(rows().count(), columns)
}

impl<'a> PerGame<'a> {
    pub fn create(plan: &'a Plan, path: &Path) -> Result<Self, OutputError> {
        let open = || {
            let writer = ParquetWriter::new(File::create(path)?).with_compression(ParquetCompression::Snappy);
            writer.set_parallel(false).batched(frame(plan, &[])?.schema())
        };
        let output = Output { writer: open().map_err(|error| failed(path, error))?, waiting: Vec::new(), rows: 0 };
        Ok(Self { plan, path: path.to_owned(), output: Mutex::new(output) })
    }

    fn write(&self, output: &mut Output) -> PolarsResult<()> {
        output.rows = 0;
        output.writer.write_batch(&frame(self.plan, &std::mem::take(&mut output.waiting))?)
    }

    pub fn finish(&self) -> Result<(), OutputError> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        self.write(&mut output)
            .and_then(|()| output.writer.finish())
            .map(drop)
            .map_err(|error| failed(&self.path, error))
    }
}

fn failed(path: &Path, error: polars::error::PolarsError) -> OutputError {
    OutputError { path: path.to_owned(), cause: std::io::Error::other(error) }
}

impl RowSink for PerGame<'_> {
    fn take(&self, trial: Trial, line_up: usize, series: &Series, rows: Vec<GameRow>) -> Result<(), OutputError> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.rows += rows.len();
        output.waiting.push(Batch { trial, line_up, series: series.clone(), rows });
        if output.rows < GROUP { Ok(()) } else { self.write(&mut output).map_err(|error| failed(&self.path, error)) }
    }
}
