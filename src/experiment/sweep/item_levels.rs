//! The levels of an axis that chooses items or puts them in order.

use lab_engine::Value;

use super::combinatorics::{Permutations, Subsets};
use crate::input::keys::Path;
use crate::settings::patch::Patch;

/// Some of a fixed set of items.
#[derive(Clone, Debug)]
pub(crate) struct SubsetLevels {
    pub subsets: Subsets,
    pub items: Vec<SubsetItem>,
    pub is_of_cards: bool,
    pub patch: Patch,
}

#[derive(Clone, Debug)]
pub(crate) struct SubsetItem {
    pub name: Value,
    /// How many the baseline has.
    pub copies: i64,
}

impl SubsetLevels {
    /// The settings that it changes, when its own is at `path`: the copies of each card, or else the one list.
    pub fn paths(&self, path: &[String]) -> Vec<Path> {
        if !self.is_of_cards {
            return vec![path.to_vec()];
        }
        self.items.iter().map(|card| [path, &[card.name.words(), "copies".to_owned()]].concat()).collect()
    }

    pub fn patch(&self, level: u64) -> Patch {
        let value = value(&self.items, &self.subsets.members(level), self.is_of_cards);
        if self.is_of_cards { self.patch.with_literal(|_| value.clone()) } else { self.patch.with_leaf(&value) }
    }

    /// Whether the baseline has each item.
    pub fn as_written(&self) -> Vec<bool> {
        self.items.iter().map(|item| item.copies > 0).collect()
    }
}

pub(crate) fn value(items: &[SubsetItem], members: &[bool], is_of_cards: bool) -> Value {
    let items = items.iter().zip(members);
    if !is_of_cards {
        return Value::list(items.filter(|(_, is_in)| **is_in).map(|(item, _)| item.name.clone()));
    }
    Value::table(items.map(|(card, &is_in)| {
        let copies = if is_in { card.copies.max(1) } else { 0 };
        (card.name.words(), Value::table([("copies", copies.into())]))
    }))
}

/// The items of a list, in any order.
#[derive(Clone, Debug)]
pub(crate) struct PermutationLevels {
    pub orders: Permutations,
    pub items: Vec<Value>,
    pub patch: Patch,
}

impl PermutationLevels {
    pub fn patch(&self, level: u64) -> Patch {
        self.patch.with_leaf(&Value::list(self.orders.order(level).into_iter().map(|item| self.items[item].clone())))
    }
}
