//! The levels of an axis of numbers, from the least to the greatest.

use rust_decimal::prelude::ToPrimitive;

use super::assign::Ranges;
use super::axis::{End, Levels, Steps};
use super::point::Position;
use super::space::Space;
use lab_engine::Stream;

/// A baseline outside the levels is taken to be at most this share of their span away.
const FARTHEST_HOME: f64 = 0.25;

pub(crate) struct Ladder {
    rungs: Rungs,
    /// The baseline's number.
    present: f64,
}

enum Rungs {
    Even(Steps),
    /// Sorted by number.
    Listed(Vec<Rung>),
}

struct Rung {
    number: f64,
    level: u64,
}

impl Ladder {
    /// `None` unless the axis sets one number at every level. If the baseline has none, it counts as 0.
    pub fn of(space: &Space, index: usize) -> Option<Self> {
        let axis = &space.axes[index];
        let path = &axis.paths[0];
        let rung = |level: u64| {
            let resolved =
                space.resolve(&space.as_written().with(index, Position::Level(level)), None, Ranges::Ignored);
            Some(Rung { number: resolved.ok()?.get(space.game.info(), path)?.as_number()?, level })
        };
        let rungs = match &axis.levels {
            Levels::Range(steps, _) => Rungs::Even(*steps),
            Levels::List(_) => {
                let mut rungs: Vec<Rung> = (0..axis.len()).map(rung).collect::<Option<_>>()?;
                rungs.sort_by(|a, b| a.number.total_cmp(&b.number));
                Rungs::Listed(rungs)
            }
            Levels::Paired(_) | Levels::Chosen(_) | Levels::Reordered(_) => return None,
        };
        Some(Self { rungs, present: space.present(path).and_then(|value| value.as_number()).unwrap_or(0.0) })
    }

    fn last_rank(&self) -> u64 {
        match &self.rungs {
            Rungs::Even(steps) => steps.count - 1,
            Rungs::Listed(rungs) => rungs.len() as u64 - 1,
        }
    }

    fn level_at(&self, rank: u64) -> u64 {
        if let Rungs::Listed(rungs) = &self.rungs { rungs[rank as usize].level } else { rank }
    }

    /// `None` stands for the baseline, here and below.
    pub fn number(&self, level: Option<u64>) -> f64 {
        match (&self.rungs, level) {
            (_, None) => self.present,
            (Rungs::Even(steps), Some(level)) => steps.value(level).as_number().unwrap_or_default(),
            (Rungs::Listed(rungs), Some(_)) => rungs[self.rank(level) as usize].number,
        }
    }

    /// Where a number comes among the levels, from 0. One that is no level's lies between two, or outside.
    fn rank_of(&self, number: f64) -> f64 {
        match &self.rungs {
            Rungs::Even(Steps { from, step, .. }) => {
                (number - from.to_f64().unwrap_or_default()) / step.to_f64().unwrap_or(1.0)
            }
            Rungs::Listed(rungs) => {
                let below = rungs.partition_point(|rung| rung.number < number);
                below as f64 - if rungs.get(below).is_some_and(|rung| rung.number == number) { 0.0 } else { 0.5 }
            }
        }
    }

    fn rank(&self, level: Option<u64>) -> f64 {
        match (&self.rungs, level) {
            (Rungs::Even(_), Some(level)) => level as f64,
            (Rungs::Listed(rungs), Some(level)) => rungs.iter().take_while(|rung| rung.level != level).count() as f64,
            (_, None) => {
                let last = self.last_rank() as f64;
                let reach = (FARTHEST_HOME * last).max(1.0);
                self.rank_of(self.present).clamp(-reach, last + reach)
            }
        }
    }

    pub fn level_of(&self, number: f64) -> Option<u64> {
        let level = self.level_at((self.rank_of(number).round() as u64).min(self.last_rank()));
        (self.number(Some(level)) == number).then_some(level)
    }

    pub fn home(&self) -> Option<u64> {
        self.level_of(self.present)
    }

    /// From -1 to 1, over the levels and the baseline.
    pub fn height(&self, level: Option<u64>) -> f64 {
        let home = self.rank(None);
        let lowest = home.min(0.0);
        let span = home.max(self.last_rank() as f64) - lowest;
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
        match self.height(Some(level)) {
            -1.0 => Some(End::Lowest),
            1.0 => Some(End::Highest),
            _ => None,
        }
    }
}
