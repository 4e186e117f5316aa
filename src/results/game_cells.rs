//! What each column of `games.parquet` holds.

use lab_engine::{GameInfo, Name, Rivalry, Seat, TagId};
use lab_experiment::{Figure, Trial};
use lab_sim::{GameEnd, GameRow, GameRows, Measurement, Series, WHOLE_WIN};

use super::game_columns::{LabColumns, MetricOrTag, OwnColumns};
use super::row_groups::Chunk;
use crate::keyword::{GameOutcome, Keyword};
use crate::schema;

/// The games of one block.
pub(crate) struct PlayedBlock {
    pub trial: Trial,
    /// The name of the trial's robustness table.
    pub robustness: Option<Name>,
    pub line_up: usize,
    /// How many share the trial.
    pub trainings: u32,
    pub series: Series,
    pub rows: GameRows,
}

impl PlayedBlock {
    fn agents(&self, seat: Seat) -> impl Iterator<Item = Option<&'static str>> {
        let Series { setup, line_up, .. } = &self.series;
        let names: Vec<&str> = setup.agents.iter().map(|agent| Name::from(agent.name.as_str()).as_str()).collect();
        let agent = |row: &GameRow| Some(names[*self.series.seats(row.game).get(seat.index())?]);
        let period = line_up.period().and_then(|period| period.try_into().ok()).unwrap_or(usize::MAX);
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

enum GameColumnSource {
    Variant,
    Stage,
    Robustness,
    LineUp,
    Training,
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
    source: GameColumnSource,
}

impl GameColumn {
    /// For tables of up to this many players.
    pub fn all(info: &GameInfo, players: usize, has_trainings: bool) -> Vec<Self> {
        let mut columns = Vec::new();
        let mut add = |name: &str, source| columns.push(Self { name: name.to_owned(), source });
        add(schema::VARIANT.name(), GameColumnSource::Variant);
        add(schema::STAGE.name(), GameColumnSource::Stage);
        add(schema::ROBUSTNESS.name(), GameColumnSource::Robustness);
        add(schema::LINE_UP.name(), GameColumnSource::LineUp);
        if has_trainings {
            add(schema::TRAINING.name(), GameColumnSource::Training);
        }
        add(schema::GAME.name(), GameColumnSource::Game);
        add(schema::OUTCOME.name(), GameColumnSource::Outcome);
        add(schema::ROUNDS.name(), GameColumnSource::Rounds);
        for seat in Seat::all(players) {
            add(schema::AGENT.of_seat(seat).name(), GameColumnSource::Agent(seat));
            add(schema::WIN.of_seat(seat).name(), GameColumnSource::Win(seat));
            add(schema::STANDING.of_seat(seat).name(), GameColumnSource::Standing(seat));
            if info.rivalry == Rivalry::Teams {
                add(schema::TEAM.of_seat(seat).name(), GameColumnSource::Team(seat));
            }
        }

        let own = own_columns(info, players, has_trainings);
        let metrics = Figure::metrics(info, players);
        for (metric, name) in metrics.iter().zip(own.metrics.iter().flatten()) {
            add(name, GameColumnSource::Metric(metric.clone()));
        }
        for (tag, names) in info.tag_ids().zip(&own.tags) {
            for (seat, name) in Seat::all(players).zip(names) {
                add(name, GameColumnSource::Tag(tag, seat));
            }
        }
        for (metric, name) in metrics.iter().zip(own.counts.iter().flatten()) {
            if matches!(metric, Figure::Metric(index, _) if info.metrics[*index].is_ratio) {
                add(name, GameColumnSource::Divisor(metric.clone()));
            }
        }
        columns
    }

    pub fn chunk(&self, info: &GameInfo, blocks: &[PlayedBlock]) -> Chunk {
        let measurements = |metric| blocks.iter().flat_map(move |block| block.measurements(info, metric));
        match self.source {
            GameColumnSource::Variant => counts(blocks, |block, _| block.trial.variant.0 as u64),
            GameColumnSource::Stage => texts(blocks, |block, _| Some(block.trial.stage.keyword())),
            GameColumnSource::Robustness => texts(blocks, |block, _| block.robustness.map(Name::as_str)),
            GameColumnSource::LineUp => counts(blocks, |block, _| block.line_up as u64),
            GameColumnSource::Training => counts(blocks, |block, _| block.trial.replicate.number()),
            GameColumnSource::Game => {
                counts(blocks, |block, row| block.trial.replicate.game_of_trial(row.game, block.trainings))
            }
            GameColumnSource::Outcome => texts(blocks, |_, row| Some(GameOutcome::from(row.end).keyword())),
            GameColumnSource::Rounds => counts(blocks, |_, row| row.rounds.into()),
            GameColumnSource::Agent(seat) => Chunk::of_texts(blocks.iter().flat_map(|block| block.agents(seat))),
            GameColumnSource::Win(seat) => numbers(blocks, |block, row| block.share_of_win(row, seat)),
            GameColumnSource::Standing(seat) => numbers(blocks, |block, row| block.rows.score(row, seat)),
            GameColumnSource::Team(seat) => texts(blocks, |block, row| block.team(row, seat).map(Name::as_str)),
            GameColumnSource::Tag(tag, seat) => {
                texts(blocks, |_, row| row.result.as_ref()?.tag(tag, seat).map(Name::as_str))
            }
            GameColumnSource::Metric(ref metric) => {
                Chunk::Number(measurements(metric).map(|cell| cell?.value()).collect())
            }
            GameColumnSource::Divisor(ref metric) => {
                Chunk::Whole(measurements(metric).map(|cell| Some(cell?.count.into())).collect())
            }
        }
    }
}

fn games(blocks: &[PlayedBlock]) -> impl Iterator<Item = (&PlayedBlock, &GameRow)> {
    blocks.iter().flat_map(|block| block.rows.all().iter().map(move |row| (block, row)))
}

fn counts(blocks: &[PlayedBlock], cell: impl Fn(&PlayedBlock, &GameRow) -> u64) -> Chunk {
    Chunk::Whole(games(blocks).map(|(block, row)| Some(cell(block, row) as i64)).collect())
}

fn numbers(blocks: &[PlayedBlock], cell: impl Fn(&PlayedBlock, &GameRow) -> Option<f64>) -> Chunk {
    Chunk::Number(games(blocks).map(|(block, row)| cell(block, row)).collect())
}

fn texts(blocks: &[PlayedBlock], cell: impl Fn(&PlayedBlock, &GameRow) -> Option<&'static str>) -> Chunk {
    Chunk::of_texts(games(blocks).map(|(block, row)| cell(block, row)))
}

fn own_columns(info: &GameInfo, players: usize, has_trainings: bool) -> OwnColumns {
    let metrics = info.metrics.iter().map(|metric| MetricOrTag { name: &metric.term.name, per_seat: metric.per_seat });
    let tags = info.tags.iter().map(|tag| MetricOrTag { name: tag.name(), per_seat: tag.per_seat });
    OwnColumns::new(
        LabColumns { players, has_teams: info.rivalry == Rivalry::Teams, has_trainings },
        &metrics.collect::<Vec<_>>(),
        &tags.collect::<Vec<_>>(),
    )
}
