//! One row group, as plain numbers.
//!
//! polars is built unoptimised, so each column is copied out once, by generic code that is compiled with this
//! crate. Text becomes its [`text_code`], as in the expression language, and an empty cell becomes [`EMPTY`].

use std::collections::BTreeMap;
use std::rc::Rc;

use lab_engine::{Name, Seat, Value};
use lab_expr::text_code;
use lab_results::{CellType, Column, schema};
use polars::prelude::{Column as StoredColumn, DataFrame, DataType, PolarsResult};
use rustc_hash::FxHashMap;

use super::fields::{FieldSource, GameField};

pub(super) const EMPTY: f64 = f64::NAN;

/// A seat of a game in a batch. When games are sliced, the first seat stands for the game.
#[derive(Clone, Copy)]
pub(super) struct SeatInGame {
    pub game: u32,
    pub seat: u32,
}

type Numbers = Rc<Vec<f64>>;

/// A field's cells in one batch.
#[derive(Clone)]
pub(super) enum FieldCells {
    OfGame(Numbers),
    OfSeat(Vec<Numbers>),
}

impl FieldCells {
    #[inline]
    pub fn at(&self, place: SeatInGame) -> f64 {
        match self {
            Self::OfGame(cells) => cells[place.game as usize],
            Self::OfSeat(seats) => seats[place.seat as usize][place.game as usize],
        }
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        let changed = |cells: &Numbers| Rc::new(cells.iter().map(|&cell| change(cell)).collect());
        match self {
            Self::OfGame(cells) => Self::OfGame(changed(cells)),
            Self::OfSeat(seats) => Self::OfSeat(seats.iter().map(changed).collect()),
        }
    }
}

/// Texts by the bits of their codes.
pub(super) type Dictionary = FxHashMap<u64, Name>;

/// The texts that have occurred in each column.
#[derive(Default)]
pub(super) struct Texts(BTreeMap<String, Dictionary>);

impl Texts {
    pub fn merge(&mut self, other: Self) {
        for (column, texts) in other.0 {
            self.0.entry(column).or_default().extend(texts);
        }
    }

    pub fn of(&self, field: &GameField) -> Dictionary {
        let of_column = |column: &String| self.0.get(column).cloned().unwrap_or_default();
        match &field.source {
            FieldSource::Column(column) => of_column(column),
            FieldSource::SeatColumns(columns) => columns.iter().flat_map(of_column).collect(),
            FieldSource::Setting(values) if field.cell_type == CellType::Text => {
                let texts = values.iter().flatten().map(Value::words);
                texts.map(|text| (text_code(&text).to_bits(), text.as_str().into())).collect()
            }
            _ => Dictionary::default(),
        }
    }
}

pub(super) struct GameBatch {
    pub games: usize,
    pub texts: Texts,
    seats: usize,
    columns: FxHashMap<String, Numbers>,
}

impl GameBatch {
    /// The columns that it must have, whatever is asked.
    pub fn basic_columns(seats: usize) -> Vec<String> {
        let mut names =
            [schema::VARIANT.name(), schema::STAGE.name(), schema::ROBUSTNESS.name(), schema::OUTCOME.name()]
                .map(str::to_owned)
                .to_vec();
        names.extend(
            Seat::all(seats)
                .flat_map(|seat| [schema::WIN, schema::STANDING].map(|column| column.of_seat(seat).to_string())),
        );
        names
    }

    pub fn new(frame: &DataFrame, seats: usize) -> PolarsResult<Self> {
        let mut batch = Self { games: frame.height(), texts: Texts::default(), seats, columns: FxHashMap::default() };
        for column in frame.columns() {
            let mut dictionary = Dictionary::default();
            let mut cells = numbers(column, &mut dictionary)?;
            // A damaged column may be short. The audit then finds games missing.
            cells.resize(batch.games, EMPTY);
            batch.texts.0.insert(column.name().to_string(), dictionary);
            batch.columns.insert(column.name().to_string(), Rc::new(cells));
        }
        Ok(batch)
    }

    /// It must be one that was read.
    pub fn column<T>(&self, column: &Column<T>) -> &Numbers {
        &self.columns[column.name()]
    }

    pub fn field(&self, field: &GameField) -> FieldCells {
        self.cells(&field.source, field.cell_type)
    }

    pub fn numbers(&self, source: &FieldSource) -> FieldCells {
        self.cells(source, CellType::Number)
    }

    fn cells(&self, source: &FieldSource, cell_type: CellType) -> FieldCells {
        match source {
            FieldSource::Column(name) => FieldCells::OfGame(self.columns[name].clone()),
            FieldSource::SeatColumns(names) => {
                FieldCells::OfSeat(names.iter().map(|name| self.columns[name].clone()).collect())
            }
            FieldSource::SeatNumber => {
                FieldCells::OfSeat((1..=self.seats).map(|number| Rc::new(vec![number as f64; self.games])).collect())
            }
            FieldSource::Players => {
                FieldCells::OfGame(Rc::new(self.players().into_iter().map(|count| count as f64).collect()))
            }
            FieldSource::Setting(values) => self.settings(values, cell_type),
            FieldSource::TeamWin(team) => self.team_wins(*team),
            FieldSource::TableWin(rivalry) => {
                let wins = self.column(&schema::WIN.of_seat(Seat::FIRST));
                let of_table = |(&win, players)| if rivalry.has_one_side(players) { win } else { EMPTY };
                FieldCells::OfGame(Rc::new(wins.iter().zip(self.players()).map(of_table).collect()))
            }
        }
    }

    /// For each game. A seat that is filled has a standing, however the game ended.
    pub fn players(&self) -> Vec<usize> {
        let mut players = vec![0; self.games];
        for seat in Seat::all(self.seats) {
            for (count, standing) in players.iter_mut().zip(self.column(&schema::STANDING.of_seat(seat)).iter()) {
                *count += usize::from(!standing.is_nan());
            }
        }
        players
    }

    fn settings(&self, values: &[Option<Value>], cell_type: CellType) -> FieldCells {
        let cell = |value: &Value| match value {
            _ if cell_type == CellType::Text => text_code(&value.words()),
            Value::Bool(flag) => f64::from(*flag),
            _ => value.as_number().unwrap_or(EMPTY),
        };
        let mut cells = Vec::with_capacity(self.games);
        for run in self.column(schema::VARIANT).chunk_by(|a, b| a == b) {
            let value = values.get(run[0] as usize).and_then(Option::as_ref);
            cells.extend(std::iter::repeat_n(value.map_or(EMPTY, cell), run.len()));
        }
        FieldCells::OfGame(Rc::new(cells))
    }

    /// Every member has its team's share of the win.
    fn team_wins(&self, team: Name) -> FieldCells {
        let code = text_code(team.as_str());
        let mut cells = vec![EMPTY; self.games];
        for seat in Seat::all(self.seats) {
            let teams = self.column(&schema::TEAM.of_seat(seat));
            let wins = self.column(&schema::WIN.of_seat(seat));
            for game in (0..self.games).filter(|&game| teams[game] == code) {
                cells[game] = wins[game];
            }
        }
        FieldCells::OfGame(Rc::new(cells))
    }
}

/// Equal cells get equal bits, so that they fall in one group.
fn numbers(column: &StoredColumn, dictionary: &mut Dictionary) -> PolarsResult<Vec<f64>> {
    let mut cells = Vec::with_capacity(column.len());
    match column.dtype() {
        DataType::String => {
            let mut code_of = |text: &str| {
                let code = text_code(text);
                dictionary.entry(code.to_bits()).or_insert_with(|| text.into());
                code
            };
            for chunk in column.str()?.downcast_iter() {
                cells.extend(chunk.iter().map(|text| text.map_or(EMPTY, &mut code_of)));
            }
        }
        DataType::Int64 => {
            for chunk in column.i64()?.downcast_iter() {
                cells.extend(chunk.iter().map(|whole| whole.map_or(EMPTY, |&whole| whole as f64)));
            }
        }
        _ => {
            // Adding zero turns -0 into 0.
            let plain = |number: Option<&f64>| number.filter(|number| !number.is_nan()).map_or(EMPTY, |n| n + 0.0);
            for chunk in column.f64()?.downcast_iter() {
                cells.extend(chunk.iter().map(plain));
            }
        }
    }
    Ok(cells)
}
