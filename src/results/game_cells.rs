//! What each column of `games.parquet` holds.

use lab_engine::{GameInfo, Name, Rivalry, Seat, TagId};
use lab_experiment::{Figure, Trial};
use lab_sim::{GameEnd, GameRow, GameRows, Measurement, Series, WHOLE_WIN};

use super::game_columns::{Declared, OwnColumns};
use super::row_groups::Chunk;
use crate::keyword::{GameOutcome, Keyword};
use crate::schema;

/// The games of one block.
pub(crate) struct Batch {
    pub trial: Trial,
    /// The name of the trial's robustness table.
    pub robustness: Option<Name>,
    pub line_up: usize,
    pub series: Series,
    pub rows: GameRows,
}

impl Batch {
    fn agents(&self, seat: Seat) -> impl Iterator<Item = Option<&'static str>> {
        let Series { setup, line_up, .. } = &self.series;
        let agent = |row: &GameRow| {
            let agent = &setup.agents[*line_up.seats(row.game).get(seat.index())?];
            Some(Name::from(agent.name.as_str()).as_str())
        };
        let period = line_up.period().try_into().unwrap_or(usize::MAX);
        let one_period: Vec<Option<&str>> = self.rows.all().iter().take(period).map(agent).collect();
        (0..one_period.len()).cycle().take(self.rows.all().len()).map(move |turn| one_period[turn])
    }

    fn measurements(&self, info: &GameInfo, metric: &Figure) -> impl Iterator<Item = Option<Measurement>> + use<'_> {
        let place = metric.metric_place(info, self.series.setup.players);
        self.rows.all().iter().map(move |row| self.rows.metric(row, place?))
    }

    fn share_of_win(&self, row: &GameRow, seat: Seat) -> Option<f64> {
        let GameEnd::Finished(victory) = row.end else { return None };
        self.has(seat).then(|| victory.wins_of(seat) as f64 / WHOLE_WIN as f64)
    }

    fn team(&self, row: &GameRow, seat: Seat) -> Option<Name> {
        row.result.as_ref().filter(|_| self.has(seat))?.sides.team(seat)
    }

    fn has(&self, seat: Seat) -> bool {
        seat.index() < self.series.setup.players
    }
}

enum Source {
    Variant,
    Stage,
    Robustness,
    LineUp,
    Game,
    Outcome,
    Rounds,
    Agent(Seat),
    Win(Seat),
    Standing(Seat),
    Team(Seat),
    Metric(Figure),
    Tag(TagId, Seat),
    /// What a metric that is a ratio was divided by.
    Divisor(Figure),
}

pub(crate) struct GameColumn {
    pub name: String,
    source: Source,
}

impl GameColumn {
    /// For tables of up to this many players.
    pub fn all(info: &GameInfo, players: usize) -> Vec<Self> {
        let mut columns = Vec::new();
        let mut add = |name: &str, source| columns.push(Self { name: name.to_owned(), source });
        add(schema::VARIANT.name(), Source::Variant);
        add(schema::STAGE.name(), Source::Stage);
        add(schema::ROBUSTNESS.name(), Source::Robustness);
        add(schema::LINE_UP.name(), Source::LineUp);
        add(schema::GAME.name(), Source::Game);
        add(schema::OUTCOME.name(), Source::Outcome);
        add(schema::ROUNDS.name(), Source::Rounds);
        for seat in Seat::all(players) {
            add(schema::AGENT.of_seat(seat).name(), Source::Agent(seat));
            add(schema::WIN.of_seat(seat).name(), Source::Win(seat));
            add(schema::STANDING.of_seat(seat).name(), Source::Standing(seat));
            if info.rivalry == Rivalry::Teams {
                add(schema::TEAM.of_seat(seat).name(), Source::Team(seat));
            }
        }

        let own = own_columns(info, players);
        let metrics = Figure::metrics(info, players);
        for (metric, name) in metrics.iter().zip(own.metrics.iter().flatten()) {
            add(name, Source::Metric(metric.clone()));
        }
        for (tag, names) in info.tag_ids().zip(&own.tags) {
            for (seat, name) in Seat::all(players).zip(names) {
                add(name, Source::Tag(tag, seat));
            }
        }
        for (metric, name) in metrics.iter().zip(own.counts.iter().flatten()) {
            if matches!(metric, Figure::Metric(index, _) if info.metrics[*index].is_ratio) {
                add(name, Source::Divisor(metric.clone()));
            }
        }
        columns
    }

    pub fn chunk(&self, info: &GameInfo, batches: &[Batch]) -> Chunk {
        let measurements = |metric| batches.iter().flat_map(move |batch| batch.measurements(info, metric));
        match self.source {
            Source::Variant => counts(batches, |batch, _| batch.trial.variant.0 as u64),
            Source::Stage => texts(batches, |batch, _| Some(batch.trial.stage.keyword())),
            Source::Robustness => texts(batches, |batch, _| batch.robustness.map(Name::as_str)),
            Source::LineUp => counts(batches, |batch, _| batch.line_up as u64),
            Source::Game => counts(batches, |_, row| row.game),
            Source::Outcome => texts(batches, |_, row| Some(GameOutcome::from(row.end).keyword())),
            Source::Rounds => counts(batches, |_, row| row.rounds.into()),
            Source::Agent(seat) => Chunk::of_texts(batches.iter().flat_map(|batch| batch.agents(seat))),
            Source::Win(seat) => numbers(batches, |batch, row| batch.share_of_win(row, seat)),
            Source::Standing(seat) => numbers(batches, |batch, row| batch.rows.score(row, seat)),
            Source::Team(seat) => texts(batches, |batch, row| batch.team(row, seat).map(Name::as_str)),
            Source::Tag(tag, seat) => texts(batches, |_, row| row.result.as_ref()?.tag(tag, seat).map(Name::as_str)),
            Source::Metric(ref metric) => Chunk::Number(measurements(metric).map(|cell| cell?.value()).collect()),
            Source::Divisor(ref metric) => {
                Chunk::Whole(measurements(metric).map(|cell| Some(cell?.count.into())).collect())
            }
        }
    }
}

fn games(batches: &[Batch]) -> impl Iterator<Item = (&Batch, &GameRow)> {
    batches.iter().flat_map(|batch| batch.rows.all().iter().map(move |row| (batch, row)))
}

fn counts(batches: &[Batch], cell: impl Fn(&Batch, &GameRow) -> u64) -> Chunk {
    Chunk::Whole(games(batches).map(|(batch, row)| Some(cell(batch, row) as i64)).collect())
}

fn numbers(batches: &[Batch], cell: impl Fn(&Batch, &GameRow) -> Option<f64>) -> Chunk {
    Chunk::Number(games(batches).map(|(batch, row)| cell(batch, row)).collect())
}

fn texts(batches: &[Batch], cell: impl Fn(&Batch, &GameRow) -> Option<&'static str>) -> Chunk {
    Chunk::of_texts(games(batches).map(|(batch, row)| cell(batch, row)))
}

fn own_columns(info: &GameInfo, players: usize) -> OwnColumns {
    let metrics = info.metrics.iter().map(|metric| Declared { name: &metric.term.name, per_seat: metric.per_seat });
    let tags = info.tags.iter().map(|tag| Declared { name: tag.name(), per_seat: tag.per_seat });
    OwnColumns::new(players, info.rivalry == Rivalry::Teams, &metrics.collect::<Vec<_>>(), &tags.collect::<Vec<_>>())
}
