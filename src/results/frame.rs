//! Reads a polars frame: selections and groups of its rows, and a typed cursor on one row.

use lab_engine::Value;
use lab_experiment::VariantId;
use lab_stats::Estimate;
use polars::prelude::{
    BooleanChunked, ChunkAgg, ChunkCompareEq, ChunkCompareIneq, Column as StoredColumn, DataFrame, DataType,
    Float64Chunked, Int64Chunked, StringChunked,
};
use rustc_hash::FxHashMap;

use super::column_names::estimate_columns;
use crate::column::{Column, EstimateColumn, ValueColumn};
use crate::keyword::{FromKeyword, Keyword};
use crate::schema;

/// A column as one of the four types that the lab writes.
#[derive(Clone)]
enum TypedCells {
    Whole(Int64Chunked),
    Number(Float64Chunked),
    Flag(BooleanChunked),
    Text(StringChunked),
}

impl TypedCells {
    fn of(column: &StoredColumn) -> Option<Self> {
        Some(match column.dtype() {
            DataType::Int64 => Self::Whole(column.i64().ok()?.clone()),
            DataType::Float64 => Self::Number(column.f64().ok()?.clone()),
            DataType::Boolean => Self::Flag(column.bool().ok()?.clone()),
            DataType::String => Self::Text(column.str().ok()?.clone()),
            _ => return None,
        })
    }
}

/// A figure's column with those of its interval.
#[derive(Clone)]
struct Estimates {
    value: Float64Chunked,
    low: Float64Chunked,
    high: Float64Chunked,
}

impl Estimates {
    fn of(data: &DataFrame, name: &str) -> Option<Self> {
        let [value, low, high] = estimate_columns(name).map(|name| data.column(&name).ok()?.f64().ok().cloned());
        Some(Self { value: value?, low: low?, high: high? })
    }
}

/// A polars frame, with its columns looked up once: polars is built unoptimised, and finding a column
/// there costs far more than reading a cell. The handles share the frame's memory.
///
/// A selection by a column that the frame lacks is empty.
#[derive(Clone, Default)]
pub struct Frame {
    data: DataFrame,
    cells: FxHashMap<String, TypedCells>,
    estimates: FxHashMap<String, Estimates>,
}

impl From<DataFrame> for Frame {
    fn from(data: DataFrame) -> Self {
        let mut cells = FxHashMap::default();
        let mut estimates = FxHashMap::default();
        for column in data.columns() {
            let name = column.name().as_str();
            cells.extend(TypedCells::of(column).map(|found| (name.to_owned(), found)));
            if data.get_column_index(&format!("{name}_low")).is_some() {
                estimates.extend(Estimates::of(&data, name).map(|found| (name.to_owned(), found)));
            }
        }
        Self { data, cells, estimates }
    }
}

impl Frame {
    pub fn data(&self) -> &DataFrame {
        &self.data
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        (index < self.data.height()).then_some(Row { frame: self, index })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.data.height()).map(|index| Row { frame: self, index })
    }

    /// A column of a type that the lab does not write, and so cannot read.
    pub(crate) fn foreign_column(&self) -> Option<&StoredColumn> {
        self.data.columns().iter().find(|column| !self.cells.contains_key(column.name().as_str()))
    }

    fn filter(&self, mask: &BooleanChunked) -> Self {
        self.data.filter_seq(mask).map(Self::from).unwrap_or_default()
    }

    pub fn of_variant(&self, variant: VariantId) -> Self {
        let Some(TypedCells::Whole(variants)) = self.cells.get(schema::VARIANT.name()) else { return Self::default() };
        self.filter(&variants.equal(variant.0 as i64))
    }

    /// The rows of these variants, which are in order.
    pub fn of_variants(&self, wanted: &[VariantId]) -> Self {
        let Some(TypedCells::Whole(variants)) = self.cells.get(schema::VARIANT.name()) else { return Self::default() };
        let is_wanted = |variant: i64| wanted.binary_search(&VariantId(variant as usize)).is_ok();
        self.filter(&variants.iter().map(|variant| variant.is_some_and(is_wanted)).collect())
    }

    pub fn with_text(&self, column: &Column<String>, text: &str) -> Self {
        self.with_stored_text(column.name(), text)
    }

    pub(crate) fn with_keyword<K: Keyword>(&self, column: &Column<K>, wanted: K) -> Self {
        self.with_stored_text(column.name(), wanted.keyword())
    }

    fn with_stored_text(&self, name: &str, text: &str) -> Self {
        let Some(TypedCells::Text(texts)) = self.cells.get(name) else { return Self::default() };
        self.filter(&texts.equal(text))
    }

    pub(crate) fn with_below(&self, column: &Column<u64>, limit: u64) -> Self {
        let Some(TypedCells::Whole(counts)) = self.cells.get(column.name()) else { return Self::default() };
        self.filter(&counts.lt(limit as i64))
    }

    pub fn with_flag(&self, column: &Column<bool>) -> Self {
        let Some(TypedCells::Flag(flags)) = self.cells.get(column.name()) else { return Self::default() };
        self.filter(flags)
    }

    /// The rows that agree in these columns, in the order of each group's first row.
    pub fn groups(&self, by: &[&str]) -> Vec<Self> {
        if self.data.height() == 0 {
            return Vec::new();
        }
        let groups = self.data.partition_by_stable(by.iter().copied(), true).unwrap_or_default();
        groups.into_iter().map(Self::from).collect()
    }

    /// The sum of a column of counts. Only whole numbers are summed, since they add up alike in any order.
    pub fn total(&self, column: &Column<u64>) -> u64 {
        let Some(TypedCells::Whole(counts)) = self.cells.get(column.name()) else { return 0 };
        counts.sum().unwrap_or(0) as u64
    }
}

/// One row of a frame.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    frame: &'a Frame,
    index: usize,
}

impl<'a> Row<'a> {
    pub fn get<T: Readable>(self, column: &Column<T>) -> T::Cell<'a> {
        T::read(self, column.name())
    }

    pub fn variant(self) -> VariantId {
        self.get(schema::VARIANT)
    }

    pub fn has<K: Keyword>(self, column: &Column<K>, wanted: K) -> bool {
        self.text(column.name()) == Some(wanted.keyword())
    }

    /// A swept value, if it is a number.
    pub fn number(self, column: &ValueColumn) -> Option<f64> {
        self.get(column)?.as_number()
    }

    /// Whether a swept field of a packed parameter is set.
    pub fn is_set(self, column: &ValueColumn) -> bool {
        self.get(column).and_then(|bit| bit.as_int()) == Some(1)
    }

    /// An estimate without its interval.
    pub fn point_estimate(self, column: &EstimateColumn) -> Option<f64> {
        self.value(column.name())?.as_number()
    }

    fn value(self, name: &str) -> Option<Value> {
        match self.frame.cells.get(name)? {
            TypedCells::Whole(cells) => cells.get(self.index).map(Value::from),
            TypedCells::Number(cells) => cells.get(self.index).map(Value::from),
            TypedCells::Flag(cells) => cells.get(self.index).map(Value::from),
            TypedCells::Text(cells) => cells.get(self.index).map(Value::from),
        }
    }

    fn text(self, name: &str) -> Option<&'a str> {
        let TypedCells::Text(cells) = self.frame.cells.get(name)? else { return None };
        cells.get(self.index)
    }
}

/// The type of a column's cells, which a row can give.
pub trait Readable {
    type Cell<'a>;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a>;
}

impl Readable for Option<Value> {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        row.value(name)
    }
}

impl Readable for Option<f64> {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        row.value(name)?.as_number()
    }
}

impl Readable for Option<u64> {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        Some(row.value(name)?.as_int()? as u64)
    }
}

/// Every release writes such a column, and fills it. Only a file that was edited can give the default.
impl Readable for u64 {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        Option::<Self>::read(row, name).unwrap_or(0)
    }
}

impl Readable for VariantId {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        Self(u64::read(row, name) as usize)
    }
}

impl Readable for bool {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        row.value(name) == Some(Value::Bool(true))
    }
}

/// An empty cell is empty text.
impl Readable for String {
    type Cell<'a> = &'a str;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        row.text(name).unwrap_or_default()
    }
}

impl Readable for Option<String> {
    type Cell<'a> = Option<&'a str>;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        row.text(name)
    }
}

impl<K: FromKeyword> Readable for Option<K> {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        K::from_keyword(row.text(name)?)
    }
}

impl Readable for Option<Estimate> {
    type Cell<'a> = Self;

    fn read<'a>(row: Row<'a>, name: &str) -> Self::Cell<'a> {
        let Estimates { value, low, high } = row.frame.estimates.get(name)?;
        Some(Estimate { value: value.get(row.index)?, low: low.get(row.index)?, high: high.get(row.index)? })
    }
}
