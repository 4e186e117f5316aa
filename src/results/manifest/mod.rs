//! `manifest.json`: all that a report needs besides the tables. It holds nothing that varies between
//! two runs of one experiment, such as a time.
//!
//! These types are the file's format. Their `english` fields are there for users' scripts; a report makes
//! its words from the typed fields beside them.

mod answer;
mod axis;
mod case;
mod figure;
mod goal;
mod packed;
mod run;
mod status;
mod stored;
mod version1;

pub use answer::{AnswerInfo, ChangeInfo, End, NoVerdict, RobustnessCheck, Survival};
pub use axis::{AxisInfo, AxisKind};
pub use case::CaseInfo;
pub use figure::{FigureInfo, FigureName};
pub use goal::{BandInfo, GoalInfo, Sense};
pub use packed::{FieldGroup, PackedField};
pub use run::{GameFacts, LearnedInfo, Manifest, TagInfo};
pub use status::Status;
pub(crate) use stored::StoredManifest;
