//! The final scores of one variant's games, from `games.parquet`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use lab_engine::{Invalid, Scores, Seat, SeatSet};
use lab_experiment::{Stage, VariantId};
use lab_output::PER_GAME;
use polars::prelude::{ParquetReader, PolarsResult, SerReader};

use super::{Frame, Row};
use crate::column::Column;
use crate::keyword::GameOutcome;
use crate::schema;

/// Rows are read this many at a time.
const BATCH: usize = 262_144;
/// Of each line-up. That is plenty beside real games, and a whole number of turns of most tables.
const FIRST_GAMES: u64 = 25_200;

pub struct FinalScores {
    pub scores: Scores,
    pub winners: SeatSet,
}

/// Of the first finished games of the search; none if the run in `folder` kept no games.
pub fn stored_standings(folder: &Path, variant: VariantId, players: usize) -> Result<Vec<FinalScores>, Invalid> {
    let path = folder.join(PER_GAME);
    if !path.exists() {
        return Ok(Vec::new());
    }
    read(&path, variant, players).map_err(|error| {
        Invalid::new(format!("cannot read {}: {error}", path.display()))
            .help("`lab run` with --per-game writes it again. Or delete it, to compare without each seat's score")
    })
}

struct SeatColumns {
    win: Column<Option<f64>>,
    standing: Column<Option<f64>>,
}

fn read(path: &Path, variant: VariantId, players: usize) -> PolarsResult<Vec<FinalScores>> {
    let of_seat = |seat| SeatColumns { win: schema::WIN.of_seat(seat), standing: schema::STANDING.of_seat(seat) };
    let seats: Vec<SeatColumns> = Seat::all(players).map(of_seat).collect();
    let mut columns = [
        schema::VARIANT.name(),
        schema::STAGE.name(),
        schema::ROBUSTNESS.name(),
        schema::GAME.name(),
        schema::OUTCOME.name(),
    ]
    .map(str::to_owned)
    .to_vec();
    columns.extend(seats.iter().flat_map(|seat| [seat.win.to_string(), seat.standing.to_string()]));

    let file = File::open(path)?;
    let reader = || ParquetReader::new(BufReader::new(&file));
    let mut standings = Vec::new();
    for start in (0..reader().num_rows()?).step_by(BATCH) {
        let batch = reader().with_slice(Some((start, BATCH))).with_columns(Some(columns.clone())).finish()?;
        let games = Frame::from(batch).of_variant(variant).with_below(schema::GAME, FIRST_GAMES);
        let games =
            games.with_keyword(schema::STAGE, Stage::Search).with_keyword(schema::OUTCOME, GameOutcome::Finished);
        let at_own_table = games.rows().filter(|game| game.get(schema::ROBUSTNESS).is_none_or(str::is_empty));
        standings.extend(at_own_table.filter_map(|game| standing(game, &seats)));
    }
    Ok(standings)
}

fn standing(game: Row<'_>, seats: &[SeatColumns]) -> Option<FinalScores> {
    let has_won = |seat: &Seat| game.get(&seats[seat.index()].win).is_some_and(|share| share > 0.0);
    let scores = seats.iter().map(|seat| game.get(&seat.standing).filter(|score| score.is_finite()));
    Some(FinalScores {
        scores: Scores(scores.collect::<Option<_>>()?),
        winners: Seat::all(seats.len()).filter(has_won).collect(),
    })
}
