//! A place in a space.

use serde::{Deserialize, Serialize};

/// Where a point lies along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Position {
    /// The axis's value at this place in its order, from 0.
    Level(u64),
    /// The file's own value, which the axis may lack.
    AsWritten,
    /// The file's own values, at the table size that this level of a paired axis sets.
    AsWrittenAt { table_of: u64 },
}

impl Position {
    pub fn level(self) -> Option<u64> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

/// A position along each axis. Points sort in the order of the sweep.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point(Box<[Position]>);

impl Point {
    pub fn of_levels(levels: impl IntoIterator<Item = u64>) -> Self {
        Self(levels.into_iter().map(Position::Level).collect())
    }

    /// The baseline of a space with this many axes.
    pub fn as_written(axes: usize) -> Self {
        Self(vec![Position::AsWritten; axes].into())
    }

    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    /// This point, moved along one axis.
    pub fn with(&self, axis: usize, position: Position) -> Self {
        let mut moved = self.clone();
        moved.set(axis, position);
        moved
    }

    pub fn set(&mut self, axis: usize, position: Position) {
        self.0[axis] = position;
    }

    pub fn is_on_grid(&self) -> bool {
        self.0.iter().all(|position| position.level().is_some())
    }
}
