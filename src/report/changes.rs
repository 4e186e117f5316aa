//! What a recommendation changes, and what that does to the goal's figures.

use lab_engine::Value;
use lab_results::{ChangeInfo, EstimateColumn, FigureName, Necessity, Row, Status, TargetRange};
use lab_stats::Estimate;
use lab_text::toml;

use super::measures::scale_of;
use super::numbers::{Scale, capitalised};
use super::view::View;

/// A figure of the goal, for the baseline and for the recommendation.
pub(crate) struct Shift<'a> {
    pub column: &'a EstimateColumn,
    pub name: &'a FigureName,
    pub scale: Scale,
    pub before: Option<Estimate>,
    pub after: Estimate,
}

impl Shift<'_> {
    fn size(&self) -> f64 {
        let whole = if self.scale == Scale::Plain { self.after.value.abs().max(1.0) } else { 1.0 };
        self.before.map_or(0.0, |before| (self.after.value - before.value).abs() / whole)
    }
}

impl<'a> View<'a> {
    /// "Fox: health 20 to 26", for each change.
    pub fn change_list(&self) -> Vec<String> {
        let changes = self.case.change_words(&self.answer.changes, |change| self.need(change));
        changes.iter().map(|words| capitalised(words)).collect()
    }

    /// Whether the best guess at the goal's figure is beyond its limit.
    pub fn seems_to_miss(&self, row: Row<'_>) -> bool {
        self.goal_figure(row).zip(self.goal.limit()).is_some_and(|(figure, limit)| figure.value > limit)
    }

    fn need(&self, change: &ChangeInfo) -> Necessity {
        let axis = self.case.choices().find(|axis| axis.path == change.path);
        let (Some(axis), Some(best), Some(_)) = (axis, self.recommended(), self.goal.limit()) else {
            return Necessity::Unknown;
        };
        let from = change.from.as_ref().and_then(Value::as_number);
        let way = |row: Row<'_>| row.number(&axis.column)?.partial_cmp(&from?);
        let mut rivals = self.finalists();
        rivals.retain(|row| self.answer.tied.contains(&row.variant()));
        if self.answer.status == Status::NotMet || self.is_of_a_sound_card(change) {
            Necessity::Unknown
        } else if rivals.iter().all(|&row| way(row) == way(best)) {
            Necessity::Needed
        } else {
            Necessity::Unknown
        }
    }

    /// Whether its card was taken as often as the goal asks, so that it changes for another's sake.
    fn is_of_a_sound_card(&self, change: &ChangeInfo) -> bool {
        let is_own = |target_range: &TargetRange<'_>| matches!(target_range.name, FigureName::CardUse { card } if change.path.get(2) == Some(card));
        let Some(target_range) = self.target_ranges().into_iter().find(is_own) else { return false };
        let before = self.baseline().and_then(|row| row.get(target_range.column));
        before.is_some_and(|rate| (target_range.low..=target_range.high).contains(&rate.value))
    }

    /// The `most` that move furthest, in their own order, and how many that leaves out.
    pub fn shifts(&self, most: usize) -> (Vec<Shift<'a>>, usize) {
        let manifest = &self.results.manifest;
        let shift = |column: &'a EstimateColumn| {
            let figure = manifest.figures.get(column)?;
            Some(Shift {
                column,
                name: &figure.name,
                scale: scale_of(&figure.name, figure.unit),
                before: self.baseline().and_then(|row| row.get(column)),
                after: self.recommended()?.get(column)?,
            })
        };
        let mut shifts: Vec<_> = manifest.columns_behind(self.goal).into_iter().filter_map(shift).enumerate().collect();
        let left_out = shifts.len().saturating_sub(most);
        shifts.sort_by(|(_, a), (_, b)| b.size().total_cmp(&a.size()));
        shifts.truncate(most);
        shifts.sort_by_key(|(place, _)| *place);
        (shifts.into_iter().map(|(_, shift)| shift).collect(), left_out)
    }

    /// A `[[change]]` table. Unlike lines under `[rules]`, it can follow whatever the file has.
    pub fn lines_to_paste(&self) -> String {
        let mut lines = vec!["[[change]]".to_owned()];
        if !self.case.name.is_empty() {
            lines.push(format!("case = {}", toml::string(&self.case.name)));
        }
        lines.extend(self.answer.changes.iter().filter_map(assignment));
        lines.join("\n")
    }
}

fn assignment(ChangeInfo { path, to, .. }: &ChangeInfo) -> Option<String> {
    let keys: Vec<String> = path.iter().map(|key| toml::key(key)).collect();
    Some(format!("{} = {}", keys.join("."), to.as_ref()?.to_toml()))
}
