//! The levels of an axis of numbers, from the least to the greatest.

use lab_engine::Stream;
use rust_decimal::prelude::ToPrimitive;

use crate::input::assign::Ranges;
use crate::sweep::axis::{End, Levels, Steps};
use crate::sweep::point::Position;
use crate::sweep::space::Space;

/// A baseline outside the levels is taken to be at most this share of their span away.
const FARTHEST_BASELINE: f64 = 0.25;

pub(crate) struct NumericLevels {
    spacing: Spacing,
    /// The baseline's number.
    baseline_number: f64,
}

enum Spacing {
    Even(Steps),
    /// Sorted by number.
    Listed(Vec<NumberedLevel>),
}

struct NumberedLevel {
    number: f64,
    level: u64,
}

impl NumericLevels {
    /// `None` unless the axis sets one number at every level. If the baseline has none, it counts as 0.
    pub fn of(space: &Space, index: usize) -> Option<Self> {
        let axis = &space.axes[index];
        let path = &axis.paths[0];
        let numbered = |level: u64| {
            let resolved =
                space.resolve(&space.as_written().with(index, Position::Level(level)), None, Ranges::Ignored);
            Some(NumberedLevel { number: resolved.ok()?.get(space.game.info(), path)?.as_number()?, level })
        };
        let spacing = match &axis.levels {
            Levels::Range(steps, _) => Spacing::Even(*steps),
            Levels::List(_) => {
                let mut sorted: Vec<NumberedLevel> = (0..axis.len()).map(numbered).collect::<Option<_>>()?;
                sorted.sort_by(|a, b| a.number.total_cmp(&b.number));
                Spacing::Listed(sorted)
            }
            Levels::Paired(_) | Levels::Chosen(_) | Levels::Reordered(_) => return None,
        };
        Some(Self { spacing, baseline_number: space.present(path).and_then(|value| value.as_number()).unwrap_or(0.0) })
    }

    fn last_rank(&self) -> u64 {
        match &self.spacing {
            Spacing::Even(steps) => steps.count - 1,
            Spacing::Listed(sorted) => sorted.len() as u64 - 1,
        }
    }

    fn level_at(&self, rank: u64) -> u64 {
        if let Spacing::Listed(sorted) = &self.spacing { sorted[rank as usize].level } else { rank }
    }

    /// `None` stands for the baseline, here and below.
    pub fn number(&self, level: Option<u64>) -> f64 {
        match (&self.spacing, level) {
            (_, None) => self.baseline_number,
            (Spacing::Even(steps), Some(level)) => steps.value(level).as_number().unwrap_or_default(),
            (Spacing::Listed(sorted), Some(_)) => sorted[self.rank(level) as usize].number,
        }
    }

    /// Where a number comes among the levels, from 0. One that is no level's lies between two, or outside.
    fn rank_of(&self, number: f64) -> f64 {
        match &self.spacing {
            Spacing::Even(Steps { from, step, .. }) => {
                (number - from.to_f64().unwrap_or_default()) / step.to_f64().unwrap_or(1.0)
            }
            Spacing::Listed(sorted) => {
                let below = sorted.partition_point(|entry| entry.number < number);
                below as f64 - if sorted.get(below).is_some_and(|entry| entry.number == number) { 0.0 } else { 0.5 }
            }
        }
    }

    fn rank(&self, level: Option<u64>) -> f64 {
        match (&self.spacing, level) {
            (Spacing::Even(_), Some(level)) => level as f64,
            (Spacing::Listed(sorted), Some(level)) => {
                sorted.iter().take_while(|entry| entry.level != level).count() as f64
            }
            (_, None) => {
                let last = self.last_rank() as f64;
                let reach = (FARTHEST_BASELINE * last).max(1.0);
                self.rank_of(self.baseline_number).clamp(-reach, last + reach)
            }
        }
    }

    pub fn level_of(&self, number: f64) -> Option<u64> {
        let level = self.level_at((self.rank_of(number).round() as u64).min(self.last_rank()));
        (self.number(Some(level)) == number).then_some(level)
    }

    pub fn baseline_level(&self) -> Option<u64> {
        self.level_of(self.baseline_number)
    }

    /// From -1 to 1, over the levels and the baseline.
    pub fn coordinate(&self, level: Option<u64>) -> f64 {
        let baseline = self.rank(None);
        let lowest = baseline.min(0.0);
        let span = baseline.max(self.last_rank() as f64) - lowest;
        if span > 0.0 { 2.0 * (self.rank(level) - lowest) / span - 1.0 } else { 0.0 }
    }

    /// A stride either way. Every size of stride is as likely, down to a thousandth of the span.
    pub fn near(&self, level: Option<u64>, stream: &mut Stream) -> u64 {
        let last = self.last_rank();
        let longest = (last >> (1 + stream.below(last.max(2).ilog2().min(10) as usize))).max(1);
        let stride = (1 + stream.below(longest as usize)) as f64;
        let from = self.rank(level);
        let is_upwards = from <= 0.0 || from < last as f64 && stream.happens(0.5);
        let rank = if is_upwards { (from + stride).floor() } else { (from - stride).ceil() };
        self.level_at((rank as u64).min(last))
    }

    pub fn end_at(&self, level: u64) -> Option<End> {
        match self.coordinate(Some(level)) {
            -1.0 => Some(End::Lowest),
            1.0 => Some(End::Highest),
            _ => None,
        }
    }
}
