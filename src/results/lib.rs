//! The results of a run: its tables, which are polars frames, and its manifest.

mod answers;
mod cards;
mod change_words;
mod changes;
mod column;
mod column_names;
mod differences;
mod exact;
mod files;
mod frame;
mod frame_builder;
mod game_cells;
mod game_columns;
mod keyword;
mod label;
mod layout;
mod length;
mod long;
mod manifest;
mod name;
mod per_game;
mod results;
mod row_groups;
pub mod schema;
mod setting;
mod standings;
mod tags;
mod target_range;
mod variants;
mod wide;

pub use cards::CardTest;
pub use change_words::Necessity;
pub use column::{Column, EstimateColumn, ValueColumn};
pub use column_names::{Owner, WantedName, distinct_names};
pub use differences::differences;
pub use exact::{ExactResult, exact_table, fairest};
pub use files::{exact_files, files_of_table, table_files};
pub use frame::{Frame, Row};
pub use frame_builder::{CellType, FrameBuilder};
pub use game_columns::{LabColumns, MetricOrTag, OwnColumns};
pub use keyword::{FromKeyword, GameOutcome, Keyword};
pub use label::as_written;
pub use manifest::{
    AnswerInfo, AxisInfo, BandInfo, CaseInfo, ChangeInfo, End, FigureName, GoalInfo, LearnedInfo, Manifest, NoVerdict,
    PackedField, RobustnessCheck, Sense, Status, Survival, TagInfo,
};
pub use name::TableName;
pub use per_game::PerGame;
pub use results::Results;
pub use standings::stored_standings;
pub use target_range::{Deviation, TargetRange};
pub use variants::variant_label;
