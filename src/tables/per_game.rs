//! `games.parquet`: a row for every game, written as they are played.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{ParquetCompression, ParquetWriter, PolarsResult};

use super::Frame;
use super::columns::Columns;
use super::game_columns::{
    AGENT, CAPPED, Declared, FINISHED, FORFEITED, GAME, LINE_UP, OUTCOME, OwnColumns, ROBUSTNESS, ROUNDS, STAGE,
    STANDING, TEAM, VARIANT, WIN, of_seat,
};
use crate::engine::{GameInfo, Name, Rivalry, Seat, TagId};
use crate::experiment::{Figure, Plan, Trial};
use crate::output::OutputError;
use crate::run::RowSink;
use crate::sim::{Entry, GameEnd, GameRow, Measurement, Series, WHOLE_WIN};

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
            GameEnd::Finished(_) => FINISHED,
            GameEnd::Capped => CAPPED,
            GameEnd::Forfeited => FORFEITED,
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

    fn tag(&self, tag: TagId, seat: Seat) -> Option<&'static str> {
        self.row.result()?.tag(tag, seat).map(Name::as_str)
    }

    fn metric(&self, info: &GameInfo, metric: &Figure) -> Option<Measurement> {
        self.row.metrics.get(metric.metric_place(info, self.row.scores.0.len())?).copied()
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
    columns.count(VARIANT, |game| game.batch.trial.variant.0 as u64);
    columns.text(STAGE, |game| game.batch.trial.stage.name());
    columns.optional_text(ROBUSTNESS, |game| game.batch.robustness.as_ref());
    columns.count(LINE_UP, |game| game.batch.line_up as u64);
    columns.count(GAME, |game| game.row.game);
    columns.text(OUTCOME, Game::outcome);
    columns.count(ROUNDS, |game| game.row.rounds.into());
    for seat in Seat::all(players) {
        columns.optional_text(&of_seat(seat, AGENT), |game| game.agent(seat));
        columns.number(&of_seat(seat, WIN), |game| game.share_of_win(seat));
        columns.number(&of_seat(seat, STANDING), |game| game.standing(seat));
        if info.rivalry == Rivalry::Teams {
            columns.optional_text(&of_seat(seat, TEAM), |game| game.team(seat));
        }
    }

    let own = own_columns(info, players);
    let metrics = Figure::metrics(info, players);
    for (metric, name) in metrics.iter().zip(own.metrics.iter().flatten()) {
        columns.number(name, |game| game.metric(info, metric)?.value());
    }
    for (tag, names) in info.tag_ids().zip(&own.tags) {
        for (seat, name) in Seat::all(players).zip(names) {
            columns.optional_text(name, |game| game.tag(tag, seat));
        }
    }
    for (metric, name) in metrics.iter().zip(own.counts.iter().flatten()) {
        if matches!(metric, Figure::Metric(index, _) if info.metrics[*index].is_ratio) {
            columns.whole(name, |game| Some(game.metric(info, metric)?.count.into()));
        }
    }
    columns.finish()
}

fn own_columns(info: &GameInfo, players: usize) -> OwnColumns {
    let metrics = info.metrics.iter().map(|metric| Declared { name: &metric.term.name, per_seat: metric.per_seat });
    let tags = info.tags.iter().map(|tag| Declared { name: tag.name(), per_seat: tag.per_seat });
    OwnColumns::new(players, info.rivalry == Rivalry::Teams, &metrics.collect::<Vec<_>>(), &tags.collect::<Vec<_>>())
}

impl PerGame {
    pub fn create(plan: &Plan, path: &Path) -> Result<Self, OutputError> {
        let players = most_players(plan);
        let open = || {
            let writer = ParquetWriter::new(File::create(path)?).with_compression(ParquetCompression::Snappy);
            // Encoding takes longer than playing a fast game, and the players wait for it.
            let has_idle_threads = rayon::current_num_threads() > 1;
            writer.set_parallel(has_idle_threads).batched(frame(plan.game.info(), players, &[]).data().schema())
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
