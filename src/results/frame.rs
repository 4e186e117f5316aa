//! Reads a polars frame: selections and groups of its rows, and a typed cursor on one row.

use polars::prelude::{
    BooleanChunked, ChunkAgg, ChunkCompareEq, ChunkCompareIneq, Column, DataFrame, DataType, Float64Chunked,
    Int64Chunked, StringChunked,
};
use rustc_hash::FxHashMap;

use super::column_names::estimate_columns;
use lab_engine::Value;
use lab_experiment::VariantId;
use lab_stats::{Estimate, Verdict};

/// A column as one of the four types that the lab writes.
#[derive(Clone)]
enum Cells {
    Whole(Int64Chunked),
    Number(Float64Chunked),
    Flag(BooleanChunked),
    Text(StringChunked),
}

impl Cells {
    fn of(column: &Column) -> Option<Self> {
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
    cells: FxHashMap<String, Cells>,
    estimates: FxHashMap<String, Estimates>,
}

impl From<DataFrame> for Frame {
    fn from(data: DataFrame) -> Self {
        let mut cells = FxHashMap::default();
        let mut estimates = FxHashMap::default();
        for column in data.columns() {
            let name = column.name().as_str();
            cells.extend(Cells::of(column).map(|found| (name.to_owned(), found)));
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
    pub(crate) fn foreign_column(&self) -> Option<&Column> {
        self.data.columns().iter().find(|column| !self.cells.contains_key(column.name().as_str()))
    }

    fn filter(&self, mask: &BooleanChunked) -> Self {
        self.data.filter_seq(mask).map(Self::from).unwrap_or_default()
    }

    pub fn of_variant(&self, variant: VariantId) -> Self {
        let Some(Cells::Whole(variants)) = self.cells.get("variant") else { return Self::default() };
        self.filter(&variants.equal(variant.0 as i64))
    }

    /// The rows of these variants, which are in order.
    pub fn of_variants(&self, wanted: &[VariantId]) -> Self {
        let Some(Cells::Whole(variants)) = self.cells.get("variant") else { return Self::default() };
        let is_wanted = |variant: i64| wanted.binary_search(&VariantId(variant as usize)).is_ok();
        self.filter(&variants.iter().map(|variant| variant.is_some_and(is_wanted)).collect())
    }

    pub fn with_text(&self, column: &str, text: &str) -> Self {
        let Some(Cells::Text(texts)) = self.cells.get(column) else { return Self::default() };
        self.filter(&texts.equal(text))
    }

    pub fn with_below(&self, column: &str, limit: u64) -> Self {
        let Some(Cells::Whole(counts)) = self.cells.get(column) else { return Self::default() };
        self.filter(&counts.lt(limit as i64))
    }

    pub fn with_flag(&self, column: &str) -> Self {
        let Some(Cells::Flag(flags)) = self.cells.get(column) else { return Self::default() };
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
    pub fn total(&self, column: &str) -> u64 {
        let Some(Cells::Whole(counts)) = self.cells.get(column) else { return 0 };
        counts.sum().unwrap_or(0) as u64
    }
}

/// One row of a frame. A column that is absent, or of another type, reads as an empty cell.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    frame: &'a Frame,
    index: usize,
}

impl<'a> Row<'a> {
    pub fn value(self, column: &str) -> Option<Value> {
        match self.frame.cells.get(column)? {
            Cells::Whole(cells) => cells.get(self.index).map(Value::from),
            Cells::Number(cells) => cells.get(self.index).map(Value::from),
            Cells::Flag(cells) => cells.get(self.index).map(Value::from),
            Cells::Text(cells) => cells.get(self.index).map(Value::from),
        }
    }

    pub fn number(self, column: &str) -> Option<f64> {
        self.value(column)?.as_number()
    }

    pub fn count(self, column: &str) -> u64 {
        self.value(column).and_then(|value| value.as_int()).unwrap_or(0) as u64
    }

    pub fn flag(self, column: &str) -> bool {
        self.value(column) == Some(Value::Bool(true))
    }

    pub fn text(self, column: &str) -> &'a str {
        let Some(Cells::Text(cells)) = self.frame.cells.get(column) else { return "" };
        cells.get(self.index).unwrap_or_default()
    }

    pub fn estimate(self, column: &str) -> Option<Estimate> {
        let Estimates { value, low, high } = self.frame.estimates.get(column)?;
        Some(Estimate { value: value.get(self.index)?, low: low.get(self.index)?, high: high.get(self.index)? })
    }

    pub fn variant(self) -> VariantId {
        VariantId(self.count("variant") as usize)
    }

    /// `None` before any game, or where the games cannot give one.
    pub fn verdict(self) -> Option<Verdict> {
        let stored = self.text("verdict");
        [Verdict::Fair, Verdict::Undecided, Verdict::Unfair].into_iter().find(|verdict| verdict.name() == stored)
    }
}
