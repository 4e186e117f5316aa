//! Builds a frame a typed column at a time.

use lab_engine::Value;
use lab_experiment::VariantId;
use lab_stats::Estimate;
use polars::prelude::{
    BooleanChunked, ChunkedBuilder, Column as StoredColumn, DataFrame, Float64Chunked, Float64Type, Int64Chunked,
    IntoColumn, NewChunkedArray, PrimitiveChunkedBuilder, StringChunked,
};

use super::Frame;
use super::column_names::estimate_columns;
use crate::column::Column;
use crate::keyword::Keyword;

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

/// The columns of a table that has a row for each of `rows`. Each is added with what gives its cells.
pub struct FrameBuilder<'a, R> {
    rows: &'a [R],
    columns: Vec<StoredColumn>,
}

impl<'a, R> FrameBuilder<'a, R> {
    pub fn new(rows: &'a [R]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// Starts with the columns of `first`, which has a row for each of `rows`.
    pub(crate) fn after(first: DataFrame, rows: &'a [R]) -> Self {
        Self { rows, columns: first.into_columns() }
    }

    pub fn add<T, V: Writable<T>>(&mut self, column: &Column<T>, cell: impl Fn(&'a R) -> V) {
        self.columns.extend(V::stored(column.name(), self.rows.iter().map(&cell)));
    }

    pub fn finish(self) -> Frame {
        let data = DataFrame::new(self.rows.len(), self.columns);
        data.expect("each column has a cell for each row, and `column_names` keeps their names apart").into()
    }
}

/// What can fill a cell of a `Column<T>`.
pub trait Writable<T>: Sized {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn>;
}

impl Writable<Self> for u64 {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![Int64Chunked::from_vec(name.into(), cells.map(|count| count as i64).collect()).into_column()]
    }
}

impl Writable<Self> for Option<u64> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![Int64Chunked::from_iter_options(name.into(), cells.map(|count| Some(count? as i64))).into_column()]
    }
}

impl Writable<Self> for Option<i64> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![Int64Chunked::from_iter_options(name.into(), cells).into_column()]
    }
}

impl Writable<Self> for Option<f64> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![Float64Chunked::from_iter_options(name.into(), cells).into_column()]
    }
}

impl Writable<Self> for bool {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![BooleanChunked::from_iter_options(name.into(), cells.map(Some)).into_column()]
    }
}

impl Writable<Self> for Option<bool> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![BooleanChunked::from_iter_options(name.into(), cells).into_column()]
    }
}

impl Writable<Self> for VariantId {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        Writable::<u64>::stored(name, cells.map(|id| id.0 as u64))
    }
}

impl Writable<Self> for Option<VariantId> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![Int64Chunked::from_iter_options(name.into(), cells.map(|id| Some(id?.0 as i64))).into_column()]
    }
}

/// Empty text is an empty cell.
impl<S: AsRef<str>> Writable<String> for S {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![
            StringChunked::from_iter_options(
                name.into(),
                cells.map(|text| Some(text).filter(|text| !text.as_ref().is_empty())),
            )
            .into_column(),
        ]
    }
}

impl<S: AsRef<str>> Writable<Option<String>> for Option<S> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![StringChunked::from_iter_options(name.into(), cells).into_column()]
    }
}

impl<K: Keyword> Writable<K> for K {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![StringChunked::from_iter_options(name.into(), cells.map(|cell| Some(cell.keyword()))).into_column()]
    }
}

impl<K: Keyword> Writable<Self> for Option<K> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        vec![StringChunked::from_iter_options(name.into(), cells.map(|cell| cell.map(K::keyword))).into_column()]
    }
}

impl Writable<Self> for Option<Value> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        match CellType::holding(cells.clone().flatten()) {
            CellType::Whole => {
                vec![Int64Chunked::from_iter_options(name.into(), cells.map(|cell| cell?.as_int())).into_column()]
            }
            CellType::Number => {
                vec![Float64Chunked::from_iter_options(name.into(), cells.map(|cell| cell?.as_number())).into_column()]
            }
            CellType::Flag => vec![
                BooleanChunked::from_iter_options(name.into(), cells.map(|cell| Some(cell? == Value::Bool(true))))
                    .into_column(),
            ],
            CellType::Text => {
                vec![StringChunked::from_iter_options(name.into(), cells.map(|cell| Some(cell?.words()))).into_column()]
            }
        }
    }
}

impl Writable<Self> for Option<Estimate> {
    fn stored(name: &str, cells: impl ExactSizeIterator<Item = Self> + Clone) -> Vec<StoredColumn> {
        let start = |name: String| PrimitiveChunkedBuilder::<Float64Type>::new(name.into(), cells.len());
        let [mut values, mut lows, mut highs] = estimate_columns(name).map(start);
        for estimate in cells {
            // Adding zero turns -0 into 0.
            values.append_option(estimate.map(|estimate| estimate.value + 0.0));
            lows.append_option(estimate.map(|estimate| estimate.low + 0.0));
            highs.append_option(estimate.map(|estimate| estimate.high + 0.0));
        }
        [values, lows, highs].map(|column| column.finish().into_column()).into()
    }
}
