//! One dimension of a space: the settings that it changes, and the levels that it takes.

use std::borrow::Cow;

use lab_engine::Value;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::item_levels::{PermutationLevels, SubsetLevels};
use super::point::Position;
use crate::input::keys::Path;
use crate::input::source::Span;
use crate::settings::patch::Patch;

/// One end of the values along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Lowest,
    Highest,
}

#[derive(Clone, Debug)]
pub struct Axis {
    /// The path with dots, or the user's name for settings that move together.
    pub name: String,
    /// The settings it changes.
    pub paths: Vec<Path>,
    /// Whether each of its values gets an answer of its own, as `per` asks. Otherwise it is a choice.
    pub per: bool,
    pub(crate) span: Span,
    pub(crate) levels: Levels,
}

#[derive(Clone, Debug)]
pub(crate) enum Levels {
    /// Never listed out, so that a vast range costs nothing. The patch is that of the first step.
    Range(Steps, Box<Patch>),
    /// Values of one setting.
    List(Vec<Level>),
    /// Named sets of settings that move together.
    Paired(Vec<Level>),
    Chosen(Box<SubsetLevels>),
    Reordered(Box<PermutationLevels>),
}

#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// That of a paired level, or of the file that a deck is read from. Settings that move `together` have a number.
    pub name: Option<Value>,
    pub patch: Patch,
    pub span: Span,
}

/// Evenly spaced numbers, in exact decimals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    pub from: Decimal,
    pub step: Decimal,
    pub count: u64,
}

impl Steps {
    pub fn exact(self, level: u64) -> Decimal {
        (self.from + self.step * Decimal::from(level)).normalize()
    }

    pub fn value(self, level: u64) -> Value {
        let exact = self.exact(level);
        let whole = exact.to_i64().filter(|_| exact.is_integer()).map(Value::Int);
        // By way of text, which gives the very number that typing it would.
        whole.unwrap_or_else(|| Value::Number(exact.to_string().parse().unwrap_or_default()))
    }
}

impl Axis {
    /// How many levels it has.
    pub fn len(&self) -> u64 {
        match &self.levels {
            Levels::Range(steps, _) => steps.count,
            Levels::List(levels) | Levels::Paired(levels) => levels.len() as u64,
            Levels::Chosen(selection) => selection.subsets.count,
            Levels::Reordered(reordering) => reordering.orders.count(),
        }
    }

    pub fn is_paired(&self) -> bool {
        matches!(self.levels, Levels::Paired(_))
    }

    /// Its levels, if they were written out.
    pub(crate) fn listed(&self) -> &[Level] {
        match &self.levels {
            Levels::Range(..) | Levels::Chosen(_) | Levels::Reordered(_) => &[],
            Levels::List(levels) | Levels::Paired(levels) => levels,
        }
    }

    /// The name of a level of a paired axis, or of the file that a deck is read from.
    pub fn level_name(&self, position: Position) -> Option<&Value> {
        let Position::Level(level) = position else { return None };
        self.listed().get(level as usize)?.name.as_ref()
    }

    /// What moving to `position` changes.
    pub(crate) fn patch(&self, position: Position) -> Option<Cow<'_, Patch>> {
        let level = match position {
            Position::Level(level) => level,
            Position::AsWritten => return None,
            Position::AsWrittenAt { table_of } => {
                return Some(Cow::Owned(self.patch(Position::Level(table_of))?.table_size_alone()));
            }
        };
        Some(match &self.levels {
            Levels::Range(steps, first) => Cow::Owned(first.with_leaf(&steps.value(level))),
            Levels::List(levels) | Levels::Paired(levels) => Cow::Borrowed(&levels[level as usize].patch),
            Levels::Chosen(selection) => Cow::Owned(selection.patch(level)),
            Levels::Reordered(reordering) => Cow::Owned(reordering.patch(level)),
        })
    }

    /// The patches that were written out for it. Where none were, that is its first level's.
    pub(crate) fn patches(&self) -> impl Iterator<Item = &Patch> {
        let first = match &self.levels {
            Levels::Range(_, first) => Some(&**first),
            Levels::Chosen(selection) => Some(&selection.patch),
            Levels::Reordered(reordering) => Some(&reordering.patch),
            Levels::List(_) | Levels::Paired(_) => None,
        };
        self.listed().iter().map(|level| &level.patch).chain(first)
    }

    /// Whether a variant may leave it as the file has it. With 10 cards to choose, all 15 are no answer.
    pub(crate) fn can_stay(&self) -> bool {
        let Levels::Chosen(selection) = &self.levels else { return true };
        selection.subsets.level(&selection.as_written()).is_some()
    }
}
