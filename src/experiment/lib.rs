//! From an experiment file to a validated [`Plan`].
//!
//! TOML is read once. Each layer of it compiles to a patch, and each case to a [`Space`]: a base and some
//! axes. A [`Point`] of a space, once it is shown to be playable, is a `Variant`.

mod cards;
mod goal;
mod input;
mod limits;
mod plan;
mod search;
mod settings;
mod sweep;
mod training;
mod trial;

pub use cards::list::CardList;
pub use goal::allowed_range::AllowedRange;
pub use goal::figure::{Figure, FigureScope};
pub use goal::{Constraint, ConstraintVariable, Goal, GoalInputs, Objective};
pub use input::plan_source::{Override, PlanSource};
pub use input::source::InputError;
pub use plan::case::{Case, Robustness};
pub use plan::edge::Edge;
pub use plan::game::find_game;
pub use plan::game_count::{GameCount, Looks};
pub use plan::question::Question;
pub use plan::{Plan, ProposalError};
pub use search::dimension::{CoordinateScale, Dimension};
pub use search::initial_design::{InitialDesign, RefusedPoint};
pub use search::options::Method;
pub use settings::resolved::{is_deck, packed_fields};
pub use sweep::axis::End;
pub use sweep::change::SettingChange;
pub use sweep::point::{Point, Position};
pub use sweep::space::Space;
pub use training::job::TrainingJob;
pub use trial::{QuestionId, Replicate, Stage, Trial, VariantId};
