//! One dimension of a space: the settings that it changes, and the levels that it takes.

use std::borrow::Cow;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::keys::Path;
use super::patch::Patch;
use super::point::Position;
use super::source::Span;
use crate::engine::Value;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The path with dots, or the user's name for settings that move together.
    pub name: String,
    /// The settings it changes.
    pub paths: Vec<Path>,
    pub(super) span: Span,
    pub(super) levels: Levels,
}

#[derive(Clone, Debug)]
pub(super) enum Levels {
    /// Never listed out, so that a vast range costs nothing. The patch is that of the first step.
    Range(Steps, Box<Patch>),
    /// Values of one setting.
    List(Vec<Level>),
    /// Named sets of settings that move together.
    Paired(Vec<Level>),
}

#[derive(Clone, Debug)]
pub(super) struct Level {
    /// That of a paired level, or of the file that a deck is read from.
    pub name: Option<String>,
    pub patch: Patch,
    pub span: Span,
}

/// Evenly spaced numbers, in exact decimals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steps {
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
        }
    }

    pub fn is_paired(&self) -> bool {
        matches!(self.levels, Levels::Paired(_))
    }

    /// Its levels, unless it is a range.
    pub(super) fn listed(&self) -> &[Level] {
        match &self.levels {
            Levels::Range(..) => &[],
            Levels::List(levels) | Levels::Paired(levels) => levels,
        }
    }

    /// The name of a level of a paired axis, or of the file that a deck is read from.
    pub fn level_name(&self, position: Position) -> Option<&str> {
        let Position::Level(level) = position else { return None };
        self.listed().get(level as usize)?.name.as_deref()
    }

    /// What moving to `position` changes.
    pub(super) fn patch(&self, position: Position) -> Option<Cow<'_, Patch>> {
        let Position::Level(level) = position else { return None };
        Some(match &self.levels {
            Levels::Range(steps, first) => Cow::Owned(first.with_number(&steps.value(level))),
            Levels::List(levels) | Levels::Paired(levels) => Cow::Borrowed(&levels[level as usize].patch),
        })
    }

    /// The patches that were written out for it. For a range, that is its first step's.
    pub(super) fn patches(&self) -> impl Iterator<Item = &Patch> {
        let first_step = if let Levels::Range(_, first) = &self.levels { Some(&**first) } else { None };
        self.listed().iter().map(|level| &level.patch).chain(first_step)
    }
}
