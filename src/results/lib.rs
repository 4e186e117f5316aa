//! The results of a run: its tables, which are polars frames, and its manifest.

mod aim;
mod answers;
mod changes;
pub mod column_names;
mod columns;
mod differences;
mod files;
mod frame;
mod game_cells;
pub mod game_columns;
mod label;
mod layout;
mod long;
mod manifest;
mod name;
mod per_game;
mod results;
mod row_groups;
mod setting;
mod standings;
mod tags;
mod variants;
mod wide;

pub use aim::{Aim, Shot};
pub use columns::{CellType, Columns};
pub use differences::differences;
pub use files::{exact_files, table_files};
pub use frame::{Frame, Row};
pub use game_columns::{CAPPED, FINISHED, FORFEITED};
pub use label::as_written;
pub use manifest::Manifest;
pub use manifest::{
    AnswerInfo, AxisInfo, BandInfo, CaseInfo, ChangeInfo, End, FigureName, GoalInfo, LearnedInfo, NoVerdict,
    PackedField, RobustnessCheck, Sense, Status, Survival, TagInfo,
};
pub use name::TableName;
pub use per_game::PerGame;
pub use results::Results;
pub use setting::Need;
pub use standings::stored_standings;
pub use variants::variant_label;
