//! The results of a run: its tables, which are polars frames, and its manifest.

mod column_names;
mod columns;
mod differences;
mod files;
mod frame;
mod label;
mod layout;
mod long;
mod manifest;
mod name;
mod per_game;
mod results;
mod standings;
mod tags;
mod variants;
mod wide;

pub(crate) use columns::Columns;
pub(crate) use differences::differences;
pub(crate) use files::{exact_files, table_files};
pub(crate) use frame::{Frame, Row};
pub(crate) use label::as_written;
pub(crate) use manifest::{
    AnswerInfo, AxisInfo, BandInfo, CaseInfo, FigureName, GoalInfo, NoVerdict, RobustnessCheck, Sense, Status,
    Survival, TagInfo,
};
pub use name::TableName;
pub(crate) use per_game::PerGame;
pub(crate) use results::Results;
pub(crate) use standings::stored_standings;
pub(crate) use variants::variant_label;
