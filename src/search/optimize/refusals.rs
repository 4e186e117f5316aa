//! The points that the game would not play.

use std::collections::HashSet;

use lab_experiment::{Point, RefusedPoint, Space};

#[derive(Default)]
pub(super) struct Refusals {
    refused: HashSet<Point>,
    accepted: HashSet<Point>,
    pub first_reason: Option<String>,
}

impl Refusals {
    pub fn count(&self) -> usize {
        self.refused.len()
    }

    pub fn contains(&self, point: &Point) -> bool {
        self.refused.contains(point)
    }

    pub fn note(&mut self, RefusedPoint { point, reason }: RefusedPoint) {
        self.refused.insert(point);
        self.first_reason.get_or_insert(reason);
    }

    /// Asks the game, once for each point.
    pub fn passes(&mut self, space: &Space, point: &Point) -> bool {
        if !self.accepted.contains(point) && !self.contains(point) {
            match space.ensure_accepted(point) {
                Ok(()) => drop(self.accepted.insert(point.clone())),
                Err(error) => self.note(RefusedPoint { point: point.clone(), reason: error.to_string() }),
            }
        }
        !self.contains(point)
    }

    /// Asking is slow, so a game that has refused nothing is trusted.
    pub fn may_pass(&mut self, space: &Space, point: &Point) -> bool {
        self.refused.is_empty() || self.passes(space, point)
    }
}
