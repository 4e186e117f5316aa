//! From an experiment file to a validated [`Plan`].

mod assign;
mod card_list;
mod document;
mod figure;
mod files;
mod goal;
mod labels;
mod layers;
mod limits;
mod load;
mod plan;
mod recipe;
mod report_options;
mod search;
mod source;
mod sweep;
mod variants;

pub(crate) use figure::Figure;
pub(crate) use goal::{Goal, Objective, Quantity};
pub(crate) use labels::{is_deck, packed_fields};
pub(crate) use load::find_game;
pub(crate) use plan::{Case, Plan, Question, Stage, Trial, Variant, VariantId};
pub(crate) use recipe::{Override, Recipe};
pub(crate) use report_options::ReportOptions;
pub(crate) use search::Method;
pub(crate) use source::InputError;
