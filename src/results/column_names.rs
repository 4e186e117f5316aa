//! Keeps the names that users choose from replacing a column.

use std::borrow::Cow;
use std::collections::HashSet;

/// The columns of an estimate: its value, and the ends of its interval.
pub(crate) fn estimate_columns(name: &str) -> [String; 3] {
    [name.to_owned(), format!("{name}_low"), format!("{name}_high")]
}

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
pub(crate) fn as_plain_text(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || text.starts_with(['\t', '\r'])
}

/// What a column is named after. When two want one name, the earlier here keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Owner {
    Lab,
    Metric,
    Agent,
    Axis,
    Tag,
    /// A field of a card.
    Field,
    /// What a ratio was divided by.
    Count,
}

/// The name that a column would have if no other wanted it.
pub struct WantedName {
    name: String,
    owner: Owner,
    has_interval: bool,
}

impl WantedName {
    pub fn column(name: impl Into<String>, owner: Owner) -> Self {
        Self { name: name.into(), owner, has_interval: false }
    }

    /// It needs the `_low` and `_high` names too.
    pub fn estimate(name: impl Into<String>, owner: Owner) -> Self {
        Self { name: name.into(), owner, has_interval: true }
    }

    /// Takes `name` if it is free. Names are compared as a CSV file spells them.
    fn take(&self, name: &str, taken: &mut HashSet<String>) -> bool {
        let name = as_plain_text(name);
        let needed = if self.has_interval { estimate_columns(&name).to_vec() } else { vec![name.into_owned()] };
        let is_free = needed.iter().all(|column| !taken.contains(column));
        if is_free {
            taken.extend(needed);
        }
        is_free
    }
}

/// A distinct name for each that is wanted. One that loses its name gets its owner added: `rounds_axis`.
pub fn distinct_names(wanted_names: &[WantedName]) -> Vec<String> {
    let mut names: Vec<String> = wanted_names.iter().map(|wanted| wanted.name.clone()).collect();
    let mut taken = HashSet::new();
    let mut waiting: Vec<usize> = (0..wanted_names.len()).collect();
    waiting.sort_by_key(|&index| wanted_names[index].owner);
    // Round by round, so that a changed name never displaces one that a user chose.
    while !waiting.is_empty() {
        waiting.retain(|&index| !wanted_names[index].take(&names[index], &mut taken));
        for &index in &waiting {
            names[index] = format!("{}_{}", names[index], wanted_names[index].owner);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_taken_gives_way_without_displacing_another() {
        let wanted_names = [
            WantedName::column("rounds_low", Owner::Axis),
            WantedName::column("rounds", Owner::Axis),
            WantedName::column("rounds_axis", Owner::Axis),
            WantedName::estimate("rounds", Owner::Lab),
            WantedName::column("=x", Owner::Axis),
            WantedName::column("'=x", Owner::Axis),
        ];
        let expected = ["rounds_low_axis", "rounds_axis_axis", "rounds_axis", "rounds", "=x", "'=x_axis"];
        assert_eq!(distinct_names(&wanted_names), expected);
    }
}
