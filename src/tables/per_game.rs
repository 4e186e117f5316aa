//! `games.parquet`: a row for every game, written as they are played.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{ParquetCompression, ParquetWriter, PolarsResult};

use super::Frame;
use super::column_names::{Claim, Owner, distinct_names};
use super::columns::Columns;
use crate::engine::{GameInfo, Name, Rivalry, Seat, TagId};
use crate::experiment::{Figure, Plan, Trial};
use crate::output::OutputError;
use crate::run::RowSink;
use crate::sim::{Entry, GameEnd, GameRow, Series, WHOLE_WIN};

/// Rows are held back until there are this many, which make one row group.
const GROUP: usize = 32_768;

/// The rows of one block.
struct Batch {
    trial: Trial,
    /// The name of the trial's robustness table.
    robustness: Option<String>,
    line_up: usize,
    series: Series,
    rows: Vec<GameRow>,
}

struct Output {
    writer: BatchedWriter<File>,
    waiting: Vec<Batch>,
    rows: usize,
}

pub(crate) struct PerGame {
    game: Entry,
    players: usize,
    path: PathBuf,
    output: Mutex<Output>,
}

/// One game of a batch.
struct Game<'a> {
    batch: &'a Batch,
    row: &'a GameRow,
    /// The agent in each seat.
    seating: Vec<usize>,
}

impl Game<'_> {
    fn outcome(&self) -> &'static str {
        match self.row.end {
            GameEnd::Finished(_) => "finished",
            GameEnd::Capped => "capped",
            GameEnd::Forfeited => "forfeited",
        }
    }

    fn agent(&self, seat: Seat) -> Option<&str> {
        Some(&self.batch.series.setup.agents[*self.seating.get(seat.index())?].name)
    }

    fn standing(&self, seat: Seat) -> Option<f64> {
        self.row.scores.0.get(seat.index()).copied()
    }

    fn share_of_win(&self, seat: Seat) -> Option<f64> {
        self.standing(seat)?;
        Some(self.row.result()?.victory.wins_of(seat) as f64 / WHOLE_WIN as f64)
    }

    fn team(&self, seat: Seat) -> Option<&'static str> {
        self.standing(seat)?;
        self.row.result()?.sides.team(seat).map(Name::as_str)
    }

    fn tag(&self, column: &TagColumn) -> Option<&'static str> {
        self.row.result()?.tag(column.tag, column.seat).map(Name::as_str)
    }

    fn metric(&self, info: &GameInfo, metric: &Figure) -> Option<f64> {
        *self.row.metrics.get(metric.metric_place(info, self.row.scores.0.len())?)?
    }
}

/// `seat2_character`, or `ending` for a tag of the game.
struct TagColumn {
    name: String,
    tag: TagId,
    seat: Seat,
}

impl TagColumn {
    fn all(info: &GameInfo, players: usize) -> Vec<Self> {
        let mut columns = Vec::new();
        for tag in info.tag_ids() {
            let name = info.tag(tag).name();
            if info.tag(tag).per_seat {
                let of_seat = |seat: Seat| Self { name: format!("seat{}_{name}", seat.number()), tag, seat };
                columns.extend(Seat::all(players).map(of_seat));
            } else {
                columns.push(Self { name: name.to_owned(), tag, seat: Seat::FIRST });
            }
        }
        columns
    }
}

/// The most seats at any table of the plan.
fn most_players(plan: &Plan) -> usize {
    let at_other_tables = plan.cases.iter().flat_map(|case| &case.robustness).map(|table| table.players);
    plan.variants.iter().map(|variant| variant.players).chain(at_other_tables).max().unwrap_or(1)
}

fn frame(info: &GameInfo, players: usize, batches: &[Batch]) -> Frame {
    let mut games = Vec::new();
    for batch in batches {
        games.extend(batch.rows.iter().map(|row| Game { batch, row, seating: batch.series.line_up.seats(row.game) }));
    }
    let mut columns = Columns::new(&games);
    columns.count("variant", |game| game.batch.trial.variant.0 as u64);
    columns.text("stage", |game| game.batch.trial.stage.name());
    columns.optional_text("robustness", |game| game.batch.robustness.as_ref());
    columns.count("lineup", |game| game.batch.line_up as u64);
    columns.count("game", |game| game.row.game);
    columns.text("outcome", Game::outcome);
    columns.count("rounds", |game| game.row.rounds.into());
    for seat in Seat::all(players) {
        let number = seat.number();
        columns.optional_text(&format!("seat{number}_agent"), |game| game.agent(seat));
        columns.number(&format!("seat{number}_win"), |game| game.share_of_win(seat));
        columns.number(&format!("seat{number}_standing"), |game| game.standing(seat));
        if info.rivalry == Rivalry::Teams {
            columns.optional_text(&format!("seat{number}_team"), |game| game.team(seat));
        }
    }

    let metrics = Figure::metrics(info, players);
    let tags = TagColumn::all(info, players);
    let mut claims: Vec<_> = metrics.iter().map(|metric| Claim::column(metric.column(info), Owner::Metric)).collect();
    claims.extend(tags.iter().map(|tag| Claim::column(&tag.name, Owner::Tag)));
    claims.extend(columns.names().map(|name| Claim::column(name, Owner::Lab)));
    let mut names = distinct_names(&claims).into_iter();
    for (metric, name) in metrics.iter().zip(&mut names) {
        columns.number(&name, |game| game.metric(info, metric));
    }
    for (tag, name) in tags.iter().zip(&mut names) {
        columns.optional_text(&name, |game| game.tag(tag));
    }
    columns.finish()
}

impl PerGame {
    pub fn create(plan: &Plan, path: &Path) -> Result<Self, OutputError> {
        let players = most_players(plan);
        let open = || {
            let writer = ParquetWriter::new(File::create(path)?).with_compression(ParquetCompression::Snappy);
            writer.set_parallel(false).batched(frame(plan.game.info(), players, &[]).data().schema())
        };
        let output = Output { writer: open().map_err(|error| failed(path, error))?, waiting: Vec::new(), rows: 0 };
        Ok(Self { game: plan.game.clone(), players, path: path.to_owned(), output: Mutex::new(output) })
    }

    fn write(&self, output: &mut Output) -> PolarsResult<()> {
        output.rows = 0;
        output.writer.write_batch(frame(self.game.info(), self.players, &std::mem::take(&mut output.waiting)).data())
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

impl RowSink for PerGame {
    fn take(
        &self,
        plan: &Plan,
        trial: Trial,
        line_up: usize,
        series: &Series,
        rows: Vec<GameRow>,
    ) -> Result<(), OutputError> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.rows += rows.len();
        let robustness = trial.robustness.map(|table| plan.case_of(trial.variant).robustness[table].name.clone());
        output.waiting.push(Batch { trial, robustness, line_up, series: series.clone(), rows });
        if output.rows < GROUP { Ok(()) } else { self.write(&mut output).map_err(|error| failed(&self.path, error)) }
    }
}
