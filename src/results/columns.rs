//! Builds a frame a typed column at a time.

use polars::prelude::{
    BooleanChunked, ChunkedBuilder, Column, DataFrame, Float64Chunked, Float64Type, Int64Chunked, IntoColumn,
    NewChunkedArray, PrimitiveChunkedBuilder, StringChunked,
};

use super::Frame;
use super::column_names::estimate_columns;
use lab_engine::Value;
use lab_stats::Estimate;

/// The narrowest type of column that holds some values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellType {
    Whole,
    Number,
    Flag,
    /// Text, lists, tables or a mixture, each in words.
    Text,
}

impl CellType {
    pub fn holding(values: impl Iterator<Item = Value>) -> Self {
        values.map(|value| Self::of(&value)).reduce(Self::widened).unwrap_or(Self::Number)
    }

    fn of(value: &Value) -> Self {
        match value {
            Value::Int(_) => Self::Whole,
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Flag,
            Value::Text(_) | Value::List(_) | Value::Table(_) => Self::Text,
        }
    }

    fn widened(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Whole, Self::Number) | (Self::Number, Self::Whole) => Self::Number,
            _ => Self::Text,
        }
    }
}

/// The columns of a table that has a row for each of `rows`. Each method adds one, from what gives its cells.
pub struct Columns<'a, R> {
    rows: &'a [R],
    columns: Vec<Column>,
}

impl<'a, R> Columns<'a, R> {
    pub fn new(rows: &'a [R]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// Starts with the columns of `first`, which has a row for each of `rows`.
    pub fn after(first: DataFrame, rows: &'a [R]) -> Self {
        Self { rows, columns: first.into_columns() }
    }

    pub fn count(&mut self, name: &str, cell: impl Fn(&'a R) -> u64) {
        let cells = self.rows.iter().map(|row| cell(row) as i64).collect();
        self.columns.push(Int64Chunked::from_vec(name.into(), cells).into_column());
    }

    pub fn whole(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<i64>) {
        self.columns.push(Int64Chunked::from_iter_options(name.into(), self.rows.iter().map(cell)).into_column());
    }

    pub fn number(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<f64>) {
        self.columns.push(Float64Chunked::from_iter_options(name.into(), self.rows.iter().map(cell)).into_column());
    }

    pub fn flag(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<bool>) {
        self.columns.push(BooleanChunked::from_iter_options(name.into(), self.rows.iter().map(cell)).into_column());
    }

    /// Empty text is an empty cell.
    pub fn text<T: AsRef<str>>(&mut self, name: &str, cell: impl Fn(&'a R) -> T) {
        self.optional_text(name, |row| Some(cell(row)).filter(|text| !text.as_ref().is_empty()));
    }

    pub fn optional_text<T: AsRef<str>>(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<T>) {
        self.columns.push(StringChunked::from_iter_options(name.into(), self.rows.iter().map(cell)).into_column());
    }

    /// A column whose type follows from its values.
    pub fn values(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<Value>) {
        match CellType::holding(self.rows.iter().filter_map(&cell)) {
            CellType::Whole => self.whole(name, |row| cell(row)?.as_int()),
            CellType::Number => self.number(name, |row| cell(row)?.as_number()),
            CellType::Flag => self.flag(name, |row| Some(cell(row)? == Value::Bool(true))),
            CellType::Text => self.optional_text(name, |row| Some(cell(row)?.words())),
        }
    }

    /// Three columns: the estimate, and the ends of its interval.
    pub fn estimate(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<Estimate>) {
        let start = |name: String| PrimitiveChunkedBuilder::<Float64Type>::new(name.into(), self.rows.len());
        let [mut values, mut lows, mut highs] = estimate_columns(name).map(start);
        for estimate in self.rows.iter().map(cell) {
            // Adding zero turns -0 into 0.
            values.append_option(estimate.map(|estimate| estimate.value + 0.0));
            lows.append_option(estimate.map(|estimate| estimate.low + 0.0));
            highs.append_option(estimate.map(|estimate| estimate.high + 0.0));
        }
        self.columns.extend([values, lows, highs].map(|column| column.finish().into_column()));
    }

    pub fn finish(self) -> Frame {
        let data = DataFrame::new(self.rows.len(), self.columns);
        data.expect("each column has a cell for each row, and `column_names` keeps their names apart").into()
    }
}
