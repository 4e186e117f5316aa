//! A table that is written and read a row at a time.

use indexmap::IndexMap;

use crate::engine::Value;
use crate::experiment::VariantId;
use crate::stats::Estimate;

#[derive(Default)]
pub(super) struct Column {
    pub cells: Vec<Option<Value>>,
    /// Keeps a column of text as text even when every cell is empty.
    pub is_text: bool,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(super) columns: IndexMap<String, Column>,
    pub(super) height: usize,
}

impl Table {
    /// Starts a row. Every row must set the same columns.
    pub(super) fn add_row(&mut self) -> &mut Self {
        self.height += 1;
        self
    }

    fn put(&mut self, name: &str, cell: Option<Value>, is_text: bool) -> &mut Self {
        let index = self.columns.get_index_of(name);
        let index = index.unwrap_or_else(|| self.columns.insert_full(name.to_owned(), Column::default()).0);
        let column = &mut self.columns[index];
        column.cells.resize(self.height - 1, None);
        column.cells.push(cell);
        column.is_text |= is_text;
        self
    }

    pub(super) fn value(&mut self, name: &str, value: Option<Value>) -> &mut Self {
        self.put(name, value, false)
    }

    pub(super) fn count(&mut self, name: &str, count: u64) -> &mut Self {
        self.value(name, Some((count as i64).into()))
    }

    pub(super) fn text(&mut self, name: &str, text: &str) -> &mut Self {
        self.put(name, (!text.is_empty()).then(|| text.into()), true)
    }

    pub(super) fn estimate(&mut self, name: &str, estimate: Option<Estimate>) -> &mut Self {
        // Adding zero turns -0 into 0.
        let part = |pick: fn(Estimate) -> f64| estimate.map(|estimate| (pick(estimate) + 0.0).into());
        self.value(name, part(|e| e.value));
        self.value(&format!("{name}_low"), part(|e| e.low)).value(&format!("{name}_high"), part(|e| e.high))
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        (index < self.height).then_some(Row { table: self, index })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.height).map(|index| Row { table: self, index })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    table: &'a Table,
    index: usize,
}

impl<'a> Row<'a> {
    pub fn value(self, column: &str) -> Option<&'a Value> {
        self.table.columns.get(column)?.cells.get(self.index)?.as_ref()
    }

    pub fn number(self, column: &str) -> Option<f64> {
        self.value(column)?.as_number()
    }

    pub fn count(self, column: &str) -> u64 {
        self.value(column).and_then(Value::as_int).unwrap_or(0) as u64
    }

    pub fn flag(self, column: &str) -> bool {
        self.value(column) == Some(&Value::Bool(true))
    }

    pub fn text(self, column: &str) -> &'a str {
        self.value(column).and_then(Value::as_text).unwrap_or_default()
    }

    pub fn variant(self) -> VariantId {
        VariantId(self.count("variant") as usize)
    }

    pub fn estimate(self, column: &str) -> Option<Estimate> {
        let part = |suffix| self.number(&format!("{column}{suffix}"));
        Some(Estimate { value: part("")?, low: part("_low")?, high: part("_high")? })
    }
}
