//! What `games.parquet` calls the columns of a game's own metrics and tags, for its writer and its reader alike.

use lab_engine::Seat;

use super::column_names::{Owner, WantedName, distinct_names};
use crate::column::name_for_seat;
use crate::schema;

/// One of the game's metrics or tags.
#[derive(Clone, Copy)]
pub struct MetricOrTag<'a> {
    pub name: &'a str,
    pub per_seat: bool,
}

impl MetricOrTag<'_> {
    fn wanted_names(self, players: usize) -> Vec<String> {
        if self.per_seat {
            Seat::all(players).map(|seat| name_for_seat(seat, self.name)).collect()
        } else {
            vec![self.name.to_owned()]
        }
    }
}

/// What decides which of the lab's own columns the file has.
#[derive(Clone, Copy)]
pub struct LabColumns {
    pub players: usize,
    pub has_teams: bool,
    pub has_trainings: bool,
}

/// The columns that are named after the game's own words. Each metric or tag has one, or one for each seat.
pub struct OwnColumns {
    pub metrics: Vec<Vec<String>>,
    pub tags: Vec<Vec<String>>,
    /// What each metric was divided by. The file has these only for ratios.
    pub counts: Vec<Vec<String>>,
}

impl OwnColumns {
    pub fn new(of_lab: LabColumns, metrics: &[MetricOrTag<'_>], tags: &[MetricOrTag<'_>]) -> Self {
        let wanted =
            |declared: &[MetricOrTag<'_>]| declared.iter().map(|own| own.wanted_names(of_lab.players)).collect();
        let metrics: Vec<Vec<String>> = wanted(metrics);
        let tags: Vec<Vec<String>> = wanted(tags);
        let counts = metrics.iter().map(|names| names.iter().map(|name| format!("{name}_count")).collect()).collect();
        let mut own = Self { metrics, tags, counts };

        let mut wanted_names = Vec::new();
        for (names, owner) in [(&own.metrics, Owner::Metric), (&own.tags, Owner::Tag), (&own.counts, Owner::Count)] {
            wanted_names.extend(names.iter().flatten().map(|name| WantedName::column(name, owner)));
        }
        wanted_names.extend(lab_columns(of_lab).into_iter().map(|name| WantedName::column(name, Owner::Lab)));
        let names = own.metrics.iter_mut().chain(&mut own.tags).chain(&mut own.counts).flatten();
        names.zip(distinct_names(&wanted_names)).for_each(|(name, distinct)| *name = distinct);
        own
    }
}

fn lab_columns(LabColumns { players, has_teams, has_trainings }: LabColumns) -> Vec<String> {
    let mut names = [
        schema::VARIANT.name(),
        schema::STAGE.name(),
        schema::ROBUSTNESS.name(),
        schema::LINE_UP.name(),
        schema::GAME.name(),
        schema::OUTCOME.name(),
        schema::ROUNDS.name(),
    ]
    .map(str::to_owned)
    .to_vec();
    names.extend(has_trainings.then(|| schema::TRAINING.to_string()));
    for name in [schema::AGENT.name(), schema::WIN.name(), schema::STANDING.name()]
        .into_iter()
        .chain(has_teams.then_some(schema::TEAM.name()))
    {
        names.extend(Seat::all(players).map(|seat| name_for_seat(seat, name)));
    }
    names
}
