//! Says when a recommended value lies at an end of its sweep.

use lab_engine::Unit;
use lab_results::{End, Sense, Status};
use lab_text::language::tr;

use super::numbers::capitalised;
use super::view::View;

impl View<'_> {
    /// A sentence for each such value, unless going further could gain nothing.
    pub fn edge_advice(&self) -> Vec<String> {
        let Some(best) = self.recommended().filter(|_| self.could_do_better()) else { return Vec::new() };
        let mut advice = Vec::new();
        for edge in &self.answer.edges {
            let Some(axis) = self.case.axes.iter().find(|axis| axis.column == edge.column) else { continue };
            let setting = capitalised(&format!("{} {}", axis.words(), axis.value_words(best)));
            advice.push(match edge.end {
                End::Lowest => tr!(
                    "{setting} is the lowest value tried in the sweep; a lower one may do better, so widen it that way.",
                    "{setting} は試した範囲の下限です。もっと小さい値のほうが良いかもしれないので、範囲を下に広げてください。"
                ),
                End::Highest => tr!(
                    "{setting} is the highest value tried in the sweep; a higher one may do better, so widen it that way.",
                    "{setting} は試した範囲の上限です。もっと大きい値のほうが良いかもしれないので、範囲を上に広げてください。"
                ),
            });
        }
        advice
    }

    fn could_do_better(&self) -> bool {
        let rate = self.recommended().and_then(|row| self.goal_figure(row)).filter(|_| self.goal.unit == Unit::Rate);
        match self.goal.sense {
            Sense::Minimize => rate.is_none_or(|rate| rate.value > 0.0),
            Sense::Maximize => rate.is_none_or(|rate| rate.value < 1.0),
            _ => self.answer.status != Status::Met,
        }
    }
}
