//! Frames to and from CSV and Parquet files.

use std::io::{self, Write};
use std::path::Path;

use lab_output::{File, FileContent};
use lab_solve::ExactTable;
use polars::prelude::{
    Column as StoredColumn, CsvWriter, DataFrame, IntoColumn, NewChunkedArray, ParquetCompression, ParquetReader,
    ParquetWriter, PolarsError, PolarsResult, SerReader, SerWriter, StringChunked,
};

use super::Frame;
use super::column_names::{as_plain_text, looks_like_formula};
use super::frame_builder::FrameBuilder;
use super::manifest::Manifest;
use crate::column::ValueColumn;

pub(crate) const MANIFEST_FILE: &str = "manifest.json";

/// A frame is written this many rows at a time, so that no file is ever whole in memory.
const SLICE: usize = 32_768;

/// A file of a results folder. Its bytes are made as they are written.
pub struct ResultFile<'a> {
    name: String,
    body: Body<'a>,
}

enum Body<'a> {
    Csv(&'a DataFrame),
    Parquet(&'a DataFrame),
    Manifest(&'a Manifest),
}

impl<'a> ResultFile<'a> {
    pub(crate) fn of_table(stem: &str, data: &'a DataFrame) -> [Self; 2] {
        [
            Self { name: format!("{stem}.csv"), body: Body::Csv(data) },
            Self { name: format!("{stem}.parquet"), body: Body::Parquet(data) },
        ]
    }

    pub(crate) fn of_manifest(manifest: &'a Manifest) -> Self {
        Self { name: MANIFEST_FILE.to_owned(), body: Body::Manifest(manifest) }
    }
}

impl FileContent for ResultFile<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn write_to(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        match self.body {
            Body::Csv(data) => write_csv(data, out).map_err(io::Error::other),
            Body::Parquet(data) => write_parquet(data, out).map_err(io::Error::other),
            Body::Manifest(manifest) => Ok(serde_json::to_writer_pretty(out, manifest)?),
        }
    }
}

/// A table as CSV and as Parquet.
pub fn table_files<'a>(stem: &str, table: &'a Frame) -> [ResultFile<'a>; 2] {
    ResultFile::of_table(stem, table.data())
}

/// The files of an exact analysis's tables, which are small.
pub fn exact_files(tables: &[ExactTable]) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for exact in tables {
        let mut columns = FrameBuilder::new(&exact.rows);
        for (index, name) in exact.columns.iter().enumerate() {
            columns.add(&ValueColumn::named(*name), |row| row.get(index).cloned());
        }
        files.extend(files_of_table(exact.name, &columns.finish())?);
    }
    Ok(files)
}

/// A small table as CSV and as Parquet, in memory.
pub fn files_of_table(stem: &str, table: &Frame) -> io::Result<Vec<File>> {
    let in_memory = |file: ResultFile<'_>| {
        let mut bytes = Vec::new();
        file.write_to(&mut bytes)?;
        Ok(File { name: file.name, bytes })
    };
    table_files(stem, table).into_iter().map(in_memory).collect()
}

fn slices(data: &DataFrame) -> impl Iterator<Item = DataFrame> {
    (0..data.height()).step_by(SLICE).map(|start| data.slice(start as i64, SLICE))
}

/// UTF-8 with a byte-order mark, which Excel needs to read Japanese.
fn write_csv(data: &DataFrame, out: impl Write) -> PolarsResult<()> {
    let writer = CsvWriter::new(out).include_bom(true).with_float_scientific(Some(false));
    let mut writer = writer.batched(without_formulas(&data.clear())?.schema())?;
    for slice in slices(data) {
        writer.write_batch(&without_formulas(&slice)?)?;
    }
    writer.finish()
}

fn without_formulas(data: &DataFrame) -> PolarsResult<DataFrame> {
    DataFrame::new(data.height(), data.columns().iter().map(column_without_formulas).collect())
}

fn column_without_formulas(column: &StoredColumn) -> StoredColumn {
    let name = as_plain_text(column.name()).as_ref().into();
    match column.str() {
        Ok(texts) if texts.iter().flatten().any(looks_like_formula) => {
            StringChunked::from_iter_options(name, texts.iter().map(|text| text.map(as_plain_text))).into_column()
        }
        _ => column.clone().with_name(name),
    }
}

fn write_parquet(data: &DataFrame, out: impl Write) -> PolarsResult<()> {
    let mut writer = ParquetWriter::new(out).with_compression(ParquetCompression::Snappy).batched(data.schema())?;
    for mut slice in slices(data) {
        writer.write_batch(slice.rechunk_mut())?;
    }
    writer.finish().map(drop)
}

pub(crate) fn read_parquet(path: &Path) -> PolarsResult<Frame> {
    let frame = Frame::from(ParquetReader::new(std::fs::File::open(path)?).set_rechunk(true).finish()?);
    if let Some(column) = frame.foreign_column() {
        let cause =
            format!("the column `{}` has the type {}, which the lab does not write", column.name(), column.dtype());
        return Err(PolarsError::SchemaMismatch(cause.into()));
    }
    Ok(frame)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::column::Column;

    #[test]
    fn a_table_of_several_slices_is_written_whole_with_one_heading_and_every_formula_guarded() {
        let numbers: Vec<u64> = (0..SLICE as u64 + 2).collect();
        let mut columns = FrameBuilder::new(&numbers);
        columns.add(&Column::<u64>::fixed("=n"), |&number| number);
        columns.add(&Column::<String>::fixed("text"), |&number| if number > SLICE as u64 { "=1+1" } else { "plain" });
        let table = columns.finish();

        let mut csv = Vec::new();
        write_csv(table.data(), &mut csv).unwrap();
        let csv = String::from_utf8(csv).unwrap();
        assert!(csv.starts_with("\u{feff}'=n,text\n0,plain\n") && csv.ends_with("32768,plain\n32769,'=1+1\n"));
        assert_eq!(csv.lines().count(), numbers.len() + 1);

        let parquet = tempfile::NamedTempFile::new().unwrap();
        write_parquet(table.data(), parquet.as_file()).unwrap();
        assert!(read_parquet(parquet.path()).unwrap().data().equals_missing(table.data()));
    }
}
