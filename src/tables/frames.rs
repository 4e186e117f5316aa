//! Tables to and from polars frames, CSV and Parquet.

use std::io::Cursor;

use polars::prelude::{
    Column as PolarsColumn, CsvWriter, DataFrame, DataType, ParquetCompression, ParquetReader, ParquetWriter,
    PolarsResult, SerReader, SerWriter,
};

use super::table::{Column, Table};
use crate::engine::Value;

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
fn as_plain_text(text: &str) -> String {
    let risky =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || text.starts_with(['\t', '\r']);
    if risky { format!("'{text}") } else { text.to_owned() }
}

fn frame(table: &Table, guard: fn(&str) -> String) -> PolarsResult<DataFrame> {
    let convert = |(name, column): (&String, &Column)| {
        let (name, cells) = (guard(name).into(), || column.cells.iter().map(Option::as_ref));
        let all = |test: fn(&Value) -> bool| !column.is_text && cells().flatten().all(test);
        let empty = cells().all(|cell| cell.is_none());
        if !empty && all(|value| value.as_int().is_some()) {
            PolarsColumn::new(name, cells().map(|cell| cell?.as_int()).collect::<Vec<_>>())
        } else if all(|value| value.as_number().is_some()) {
            PolarsColumn::new(name, cells().map(|cell| cell?.as_number()).collect::<Vec<_>>())
        } else if all(|value| matches!(value, Value::Bool(_))) {
            PolarsColumn::new(name, cells().map(|cell| Some(*cell? == Value::Bool(true))).collect::<Vec<_>>())
        } else {
            PolarsColumn::new(name, cells().map(|cell| Some(guard(&cell?.words()))).collect::<Vec<_>>())
        }
    };
    DataFrame::new(table.height, table.columns.iter().map(convert).collect())
}

/// UTF-8 with a byte-order mark, which Excel needs to read Japanese.
pub(super) fn csv(table: &Table) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = CsvWriter::new(&mut bytes).include_bom(true).with_float_scientific(Some(false));
    writer.finish(&mut frame(table, as_plain_text)?)?;
    Ok(bytes)
}

pub(super) fn parquet(table: &Table) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Snappy);
    writer.finish(&mut frame(table, str::to_owned)?)?;
    Ok(bytes)
}

pub(super) fn from_parquet(bytes: Vec<u8>) -> PolarsResult<Table> {
    let frame = ParquetReader::new(Cursor::new(bytes)).finish()?;
    let mut table = Table { height: frame.height(), ..Table::default() };
    for column in frame.columns() {
        let cells = match column.dtype() {
            DataType::Int64 => column.i64()?.iter().map(|cell| cell.map(Value::from)).collect(),
            DataType::Float64 => column.f64()?.iter().map(|cell| cell.map(Value::from)).collect(),
            DataType::Boolean => column.bool()?.iter().map(|cell| cell.map(Value::from)).collect(),
            _ => column.str()?.iter().map(|cell| cell.map(Value::from)).collect(),
        };
        table.columns.insert(column.name().to_string(), Column { cells, is_text: column.dtype().is_string() });
    }
    Ok(table)
}
