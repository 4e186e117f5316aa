//! From an experiment file to a validated [`Plan`].

mod assign;
mod document;
mod figure;
mod goal;
mod labels;
mod layers;
mod limits;
mod load;
mod plan;
mod search;
mod source;
mod sweep;
mod variants;

pub(crate) use figure::Figure;
pub(crate) use goal::{Goal, Objective, Quantity};
pub(crate) use labels::packed_fields;
pub(crate) use load::{Override, find_game};
pub(crate) use plan::{Case, Plan, Question, Stage, Trial, Variant, VariantId};
pub(crate) use search::Method;
pub(crate) use source::InputError;
