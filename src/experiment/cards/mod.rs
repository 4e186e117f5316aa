//! Reads a deck from a card list in a spreadsheet.

mod cells;
mod columns;
pub(crate) mod list;
pub(crate) mod mapping;
mod rows;
