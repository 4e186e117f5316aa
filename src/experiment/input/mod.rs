//! Reads what the user wrote: the TOML file, its overrides, and the other files that it names.

pub(crate) mod assign;
pub(crate) mod document;
pub(crate) mod expect;
pub(crate) mod files;
pub(crate) mod keys;
pub(crate) mod plan_source;
pub(crate) mod sections;
pub(crate) mod source;
