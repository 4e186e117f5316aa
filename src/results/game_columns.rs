//! What the columns of `games.parquet` are called, for its writer and its reader alike.

use super::column_names::{Claim, Owner, distinct_names};
use lab_engine::Seat;

pub const VARIANT: &str = "variant";
pub const STAGE: &str = "stage";
pub const ROBUSTNESS: &str = "robustness";
pub const LINE_UP: &str = "lineup";
pub const GAME: &str = "game";
pub const OUTCOME: &str = "outcome";
pub const ROUNDS: &str = "rounds";

// Each seat has these.
pub const AGENT: &str = "agent";
pub const WIN: &str = "win";
pub const STANDING: &str = "standing";
pub const TEAM: &str = "team";

// The texts of `OUTCOME`.
pub const FINISHED: &str = "finished";
pub const CAPPED: &str = "capped";
pub const FORFEITED: &str = "forfeited";

/// `seat2_agent`.
pub fn of_seat(seat: Seat, name: &str) -> String {
    format!("seat{}_{name}", seat.number())
}

/// One of the game's metrics or tags.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub name: &'a str,
    pub per_seat: bool,
}

impl Declared<'_> {
    fn wanted_names(self, players: usize) -> Vec<String> {
        if self.per_seat {
            Seat::all(players).map(|seat| of_seat(seat, self.name)).collect()
        } else {
            vec![self.name.to_owned()]
        }
    }
}

/// The columns that are named after the game's own words. Each metric or tag has one, or one for each seat.
pub struct OwnColumns {
    pub metrics: Vec<Vec<String>>,
    pub tags: Vec<Vec<String>>,
    /// What each metric was divided by. The file has these only for ratios.
    pub counts: Vec<Vec<String>>,
}

impl OwnColumns {
    pub fn new(players: usize, has_teams: bool, metrics: &[Declared<'_>], tags: &[Declared<'_>]) -> Self {
        let wanted = |declared: &[Declared<'_>]| declared.iter().map(|own| own.wanted_names(players)).collect();
        let metrics: Vec<Vec<String>> = wanted(metrics);
        let tags: Vec<Vec<String>> = wanted(tags);
        let counts = metrics.iter().map(|names| names.iter().map(|name| format!("{name}_count")).collect()).collect();
        let mut own = Self { metrics, tags, counts };

        let mut claims = Vec::new();
        for (names, owner) in [(&own.metrics, Owner::Metric), (&own.tags, Owner::Tag), (&own.counts, Owner::Count)] {
            claims.extend(names.iter().flatten().map(|name| Claim::column(name, owner)));
        }
        claims.extend(lab_columns(players, has_teams).into_iter().map(|name| Claim::column(name, Owner::Lab)));
        let names = own.metrics.iter_mut().chain(&mut own.tags).chain(&mut own.counts).flatten();
        names.zip(distinct_names(&claims)).for_each(|(name, distinct)| *name = distinct);
        own
    }
}

fn lab_columns(players: usize, has_teams: bool) -> Vec<String> {
    let mut names = [VARIANT, STAGE, ROBUSTNESS, LINE_UP, GAME, OUTCOME, ROUNDS].map(str::to_owned).to_vec();
    for name in [AGENT, WIN, STANDING].into_iter().chain(has_teams.then_some(TEAM)) {
        names.extend(Seat::all(players).map(|seat| of_seat(seat, name)));
    }
    names
}
