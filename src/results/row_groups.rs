//! Writes a Parquet file a row group at a time.
//!
//! polars could, but it is built unoptimised, and would take longer over a row than a game takes to play.

use std::fs::File;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescriptor, Type};
use rayon::prelude::*;

/// Cells of one type, some of which may be empty.
pub(crate) struct Filled<T> {
    /// Those of the cells that are not empty.
    values: Vec<T>,
    /// For each cell, 1 if it has a value.
    presence: Vec<i16>,
}

impl<T> FromIterator<Option<T>> for Filled<T> {
    fn from_iter<I: IntoIterator<Item = Option<T>>>(cells: I) -> Self {
        let mut filled = Self { values: Vec::new(), presence: Vec::new() };
        // Unlike `for`, this makes nested iterators into nested loops.
        cells.into_iter().for_each(|cell| {
            filled.presence.push(cell.is_some().into());
            if let Some(value) = cell {
                filled.values.push(value);
            }
        });
        filled
    }
}

/// One column of a row group.
pub(crate) enum Chunk {
    Whole(Filled<i64>),
    Number(Filled<f64>),
    Text(Filled<ByteArray>),
}

impl Chunk {
    pub fn of_texts(texts: impl Iterator<Item = Option<&'static str>>) -> Self {
        Self::Text(texts.map(|text| Some(Bytes::from_static(text?.as_bytes()).into())).collect())
    }

    fn field(&self, name: &str) -> Result<Arc<Type>, ParquetError> {
        let of_type = |physical| Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
        let field = match self {
            Self::Whole(_) => of_type(PhysicalType::INT64),
            Self::Number(_) => of_type(PhysicalType::DOUBLE),
            Self::Text(_) => of_type(PhysicalType::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)),
        };
        field.build().map(Arc::new)
    }
}

struct Encoded {
    pages: Bytes,
    summary: ColumnCloseResult,
}

pub(crate) struct RowGroups(SerializedFileWriter<File>);

impl RowGroups {
    /// Each column has a name, and a chunk that shows its type.
    pub fn new<'a>(file: File, columns: impl Iterator<Item = (&'a str, Chunk)>) -> Result<Self, ParquetError> {
        let fields = columns.map(|(name, chunk)| chunk.field(name)).collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("root").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .build();
        SerializedFileWriter::new(file, schema.into(), properties.into()).map(Self)
    }

    /// Adds a row group. `chunk` gives the column at each place, on any thread.
    pub fn write(&mut self, chunk: impl Fn(usize) -> Chunk + Sync) -> Result<(), ParquetError> {
        let places = (0..self.0.schema_descr().num_columns()).into_par_iter();
        let encoder = ColumnEncoder { schema: self.0.schema_descr(), properties: self.0.properties() };
        let columns = places.map(|place| encoder.encode(place, &chunk(place))).collect::<Result<Vec<_>, _>>()?;
        let mut group = self.0.next_row_group()?;
        for Encoded { pages, summary } in columns {
            group.append_column(&pages, summary)?;
        }
        group.close().map(drop)
    }

    pub fn finish(&mut self) -> Result<(), ParquetError> {
        self.0.finish().map(drop)
    }
}

/// The part of a file's writer that threads can share.
struct ColumnEncoder<'a> {
    schema: &'a SchemaDescriptor,
    properties: &'a Arc<WriterProperties>,
}

impl ColumnEncoder<'_> {
    fn encode(&self, place: usize, chunk: &Chunk) -> Result<Encoded, ParquetError> {
        match chunk {
            Chunk::Whole(cells) => self.encode_as::<Int64Type>(place, cells),
            Chunk::Number(cells) => self.encode_as::<DoubleType>(place, cells),
            Chunk::Text(cells) => self.encode_as::<ByteArrayType>(place, cells),
        }
    }

    fn encode_as<T: DataType>(&self, place: usize, cells: &Filled<T::T>) -> Result<Encoded, ParquetError> {
        let mut pages = TrackedWrite::new(Vec::new());
        let page_writer = Box::new(SerializedPageWriter::new(&mut pages));
        let writer = get_column_writer(self.schema.column(place), self.properties.clone(), page_writer);
        let mut writer = get_typed_column_writer::<T>(writer);
        writer.write_batch(&cells.values, Some(&cells.presence), None)?;
        let summary = writer.close()?;
        Ok(Encoded { pages: pages.into_inner()?.into(), summary })
    }
}
