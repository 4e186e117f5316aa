//! The figure that the charts of a sweep show. A miss has no sign, so a goal with one aim shows the figure itself.

use lab_results::{Aim, Row, Sense};
use lab_stats::Estimate;
use lab_text::language::tr;

use super::kinds::{Colouring, Legend};
use super::palette::BAND;
use super::with_intervals;
use crate::measures::{aim_words, range_words, scale_of};
use crate::numbers::{Scale, capitalised};
use crate::view::View;

pub(super) struct Plotted<'a> {
    view: &'a View<'a>,
    /// `None` when it is the figure that the goal ranks by.
    pub aim: Option<Aim<'a>>,
}

impl<'a> Plotted<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        let aims = view.aims();
        Self { view, aim: aims.first().copied().filter(|_| aims.len() == 1) }
    }

    pub fn figure(&self, row: Row<'_>) -> Option<Estimate> {
        row.get(self.aim.map_or(&self.view.goal.column, |aim| aim.column))
    }

    pub fn words(&self) -> String {
        self.aim.map_or_else(|| self.view.goal.words(), |aim| aim.name.words())
    }

    pub fn scale(&self) -> Scale {
        self.aim.map_or_else(|| self.view.scale(), |aim| scale_of(aim.name, aim.unit))
    }

    pub fn axis(&self) -> String {
        if self.aim.is_some() { with_intervals(&self.words()) } else { self.view.goal_axis() }
    }

    /// The figures that meet the goal.
    pub fn band(&self) -> Option<(f64, f64)> {
        self.aim.map(|aim| (aim.low, aim.high)).or_else(|| self.view.band())
    }

    pub fn band_key(&self) -> Legend {
        let scale = self.scale();
        let Some(Aim { low, high, .. }) = self.aim else { return self.view.band_key() };
        vec![(BAND, tr!("on goal: {} to {}", "目標どおり: {}〜{}", scale.exact(low), scale.exact(high)))]
    }

    pub fn colouring(&self) -> Colouring {
        match (self.aim, self.view.goal.sense) {
            (Some(aim), _) => Colouring::Around(aim.low.midpoint(aim.high)),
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
            (Colouring::Around(_), Sense::Within) if self.aim.is_none() => {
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
        let aim = aim_words(&self.aim?);
        let best = self.view.recommended()?;
        let label = self.view.label(best);
        let figure = self.scale().value(self.figure(best)?);
        let words = self.words();
        Some(tr!(
            "Best found: {label} ({words} {figure}; the aim is {aim})",
            "見つかった中で最良: {label}（{words} {figure}、目標は{aim}）"
        ))
    }
}
