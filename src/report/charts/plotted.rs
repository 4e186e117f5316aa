//! The figure that the charts of a sweep show. A miss has no sign, so a goal with one aim shows the figure itself.

use lab_results::{Row, Sense, TargetRange};
use lab_stats::Estimate;
use lab_text::language::tr;

use super::kinds::{Colouring, Legend};
use super::palette::BAND;
use super::with_intervals;
use crate::measures::{range_words, scale_of, target_range_words};
use crate::numbers::{Scale, capitalised};
use crate::view::View;

pub(super) struct Plotted<'a> {
    view: &'a View<'a>,
    /// `None` when it is the figure that the goal ranks by.
    pub target_range: Option<TargetRange<'a>>,
}

impl<'a> Plotted<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        let target_ranges = view.target_ranges();
        Self { view, target_range: target_ranges.first().copied().filter(|_| target_ranges.len() == 1) }
    }

    pub fn figure(&self, row: Row<'_>) -> Option<Estimate> {
        row.get(self.target_range.map_or(&self.view.goal.column, |target_range| target_range.column))
    }

    pub fn words(&self) -> String {
        self.target_range.map_or_else(|| self.view.goal.words(), |target_range| target_range.name.words())
    }

    pub fn scale(&self) -> Scale {
        self.target_range
            .map_or_else(|| self.view.scale(), |target_range| scale_of(target_range.name, target_range.unit))
    }

    pub fn axis(&self) -> String {
        if self.target_range.is_some() { with_intervals(&self.words()) } else { self.view.goal_axis() }
    }

    /// The figures that meet the goal.
    pub fn band(&self) -> Option<(f64, f64)> {
        self.target_range.map(|target_range| (target_range.low, target_range.high)).or_else(|| self.view.band())
    }

    pub fn band_key(&self) -> Legend {
        let scale = self.scale();
        let Some(TargetRange { low, high, .. }) = self.target_range else { return self.view.band_key() };
        vec![(BAND, tr!("on goal: {} to {}", "目標どおり: {}〜{}", scale.exact(low), scale.exact(high)))]
    }

    pub fn colouring(&self) -> Colouring {
        match (self.target_range, self.view.goal.sense) {
            (Some(target_range), _) => Colouring::Around(target_range.low.midpoint(target_range.high)),
            (None, Sense::Within) => Colouring::Around(0.0),
            (None, Sense::Show) => {
                let even = self.view.focus().and_then(|row| self.view.even_figure(row));
                even.map_or(Colouring::DarkerIsHigher, Colouring::Around)
            }
            (None, Sense::Maximize) => Colouring::DarkerIsHigher,
            (None, _) => Colouring::DarkerIsLower,
        }
    }

    pub fn colour_words(&self) -> String {
        match (self.colouring(), self.view.goal.sense) {
            (Colouring::Around(_), Sense::Within) if self.target_range.is_none() => {
                tr!("orange is inside every range", "橙はすべて範囲内")
            }
            (Colouring::Around(centre), _) => {
                tr!(
                    "blue is above {}, orange below",
                    "{}より上は青、下は橙",
                    self.scale().value(Estimate::exactly(centre))
                )
            }
            (_, Sense::Show) => tr!("darker is higher", "濃いほど大きい"),
            _ => tr!("darker is better", "濃いほど良い"),
        }
    }

    /// The title of a chart of these rows.
    pub fn finding(&self, rows: &[Row<'_>]) -> String {
        let own = if self.view.goal.sense == Sense::Show { self.range_found(rows) } else { self.nearest() };
        own.unwrap_or_else(|| self.view.best_words())
    }

    fn range_found(&self, rows: &[Row<'_>]) -> Option<String> {
        let figures: Vec<_> = rows.iter().filter_map(|&row| Some((self.figure(row)?, self.view.label(row)))).collect();
        Some(capitalised(&range_words(&self.words(), self.scale(), &figures)?))
    }

    fn nearest(&self) -> Option<String> {
        let target_range = target_range_words(&self.target_range?);
        let best = self.view.recommended().filter(|_| !self.view.changes_nothing())?;
        let label = self.view.label(best);
        let figure = self.scale().value(self.figure(best)?);
        let words = self.words();
        Some(tr!(
            "Best found: {label} ({words} {figure}; the aim is {target_range})",
            "見つかった中で最良: {label}（{words} {figure}、目標は{target_range}）"
        ))
    }
}
