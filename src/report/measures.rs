//! What tables and charts measure a goal's figure against: its aim, an even share, or its other values.

use lab_engine::Unit;
use lab_results::{FigureName, Row, TargetRange};
use lab_stats::{Confidence, Estimate};
use lab_text::language::tr;

use super::numbers::Scale;
use super::view::View;

/// "80%", or "45% to 55%".
pub(crate) fn target_range_words(target_range: &TargetRange<'_>) -> String {
    let scale = Scale::from(target_range.unit);
    match target_range.target {
        Some(target) => scale.exact(target),
        None => tr!("{} to {}", "{}〜{}", scale.exact(target_range.low), scale.exact(target_range.high)),
    }
}

/// How a figure is written. A gap is a difference between rates.
pub(crate) fn scale_of(name: &FigureName, unit: Unit) -> Scale {
    if name.is_gap() { Scale::Points } else { unit.into() }
}

/// "win rate runs from 12% (rescues = 22) to 98% (rescues = 10)". Each figure comes with its name.
pub(crate) fn range_words(words: &str, scale: Scale, figures: &[(Estimate, String)]) -> Option<String> {
    let by_value = |a: &&(Estimate, String), b: &&(Estimate, String)| a.0.value.total_cmp(&b.0.value);
    let (least, at_least) = figures.iter().min_by(by_value)?;
    let (most, at_most) = figures.iter().max_by(by_value)?;
    let low = scale.value(*least);
    let high = scale.value(*most);
    // The ends are picked from many, so their intervals must hold for all at once.
    let confidence = Confidence::SINGLE.across(figures.len());
    Some(if least.at(confidence).high < most.at(confidence).low {
        tr!(
            "{words} runs from {low} ({at_least}) to {high} ({at_most})",
            "{words}は、{low}（{at_least}）から{high}（{at_most}）まで開きがあります"
        )
    } else {
        tr!(
            "{words} runs from {low} to {high}, which could be luck alone",
            "{words}は{low}〜{high}で、はっきりした差はありません"
        )
    })
}

impl<'a> View<'a> {
    pub fn target_ranges(&self) -> Vec<TargetRange<'a>> {
        self.results.manifest.target_ranges(self.goal)
    }

    /// What the goal's figure would be between equals, if it is the win rate of a side or of what sits in a seat.
    pub fn even_figure(&self, row: Row<'_>) -> Option<f64> {
        let figure = self.results.manifest.figures.get(&self.goal.column).filter(|_| !self.has_one_side())?;
        match figure.name {
            FigureName::TeamWinRate { .. } => Some(1.0 / self.team_rates(row).len().max(1) as f64),
            FigureName::SeatWinRate { .. }
            | FigureName::TurnWinRate { .. }
            | FigureName::AgentWinRate { .. }
            | FigureName::TagWinRate { .. } => Some(self.even_share(row)),
            _ => None,
        }
    }
}
