//! Charts of the baseline and the leaders.

use lab_results::{Row, Sense, Status, Survival, TableName, schema};
use lab_stats::{Estimate, Verdict};
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::kinds::{Chart, Dot, DotRow, Dots, Legend, Shape};
use super::palette::{self, BAND};
use super::sweep::ranking;
use super::with_intervals;
use crate::numbers::Scale;
use crate::terms::{Role, survival_words};
use crate::view::View;

pub(crate) const MOST_ROWS: usize = 24;
/// How far below 0 the band of `within` is drawn when no variant is inside it.
const LEAST_DEPTH: f64 = 0.01;

impl View<'_> {
    /// The range of the goal's figure that meets the goal.
    pub(super) fn band(&self) -> Option<(f64, f64)> {
        let limit = self.goal.limit()?;
        if self.goal.sense != Sense::Within {
            return Some((0.0, limit));
        }
        // Any miss below 0 is inside, so the band reaches as far down as the figures do.
        let rows = self.variants().into_iter().chain(self.finalists());
        let lows = rows.filter_map(|row| Some(self.goal_figure(row)?.low));
        Some((lows.fold(-LEAST_DEPTH, f64::min), limit))
    }

    pub(super) fn band_key(&self) -> Legend {
        let Some(limit) = self.goal.limit().map(|limit| self.scale().exact(limit)) else { return Legend::new() };
        let key = match self.goal.sense {
            Sense::Within => tr!("within the range: 0 or less", "目標範囲内: 0以下"),
            Sense::Fairness if self.answer.no_verdict.is_some() => tr!("tolerance: {limit}", "許容幅: {limit}"),
            Sense::Fairness => tr!("fair: up to {limit}", "公平: {limit}以内"),
            _ => tr!("on target: up to {limit}", "目標内: {limit}以内"),
        };
        vec![(BAND, key)]
    }

    pub(super) fn goal_axis(&self) -> String {
        self.axis_of(&self.goal.words())
    }

    fn axis_of(&self, words: &str) -> String {
        let unit = if self.scale() == Scale::Points { tr!(", in 100 games", "（%）") } else { String::new() };
        with_intervals(&format!("{words}{unit}"))
    }

    /// "Best: threshold = 23 (rounds 10.66)". A goal that only shows a figure has no best, but two ends.
    pub(super) fn best_words(&self) -> String {
        if !self.picks() {
            return self.span_words(Scale::value);
        }
        let best = self.recommended().and_then(|row| Some((row, self.goal_figure(row)?)));
        let Some((row, figure)) = best else {
            return tr!("No variant can be recommended", "推奨できる案はありません");
        };
        let lead = if self.avoids_harm() || !self.answer.less_fair.is_empty() {
            tr!("Recommended", "推奨案")
        } else if self.answer.tied.is_empty() {
            tr!("Best", "最良")
        } else {
            tr!("Best found", "見つかった中で最良")
        };
        let target_ranges = self.targets_in_short(row).filter(|_| !self.goal.worst_case);
        let figures = target_ranges.unwrap_or_else(|| format!("{} {}", self.goal.words(), self.scale().value(figure)));
        if self.changes_nothing() {
            return tr!("Change nothing ({figures}): {}", "変更なし（{figures}）: {}", self.why_unchanged());
        }
        tr!("{lead}: {} ({figures})", "{lead}: {}（{figures}）", self.label(row))
    }
}

pub(super) fn leaders(view: &View<'_>) -> Option<Chart> {
    let mut rows = view.ranked_finalists();
    let featured = view.answer.featured();
    let mut place = 0..;
    rows.retain(|row| place.next() < Some(MOST_ROWS) || featured.contains(&row.variant()));
    let games = rows.first().filter(|_| rows.len() > 1 && view.picks())?.get(schema::GAMES);
    let fair = rows.iter().filter(|row| row.get(schema::VERDICT) == Some(Verdict::Fair)).count();
    let finding = match view.recommended().and_then(|row| view.goal_figure(row)) {
        Some(gap) if view.is_ranked_by_verdict() && !view.changes_nothing() => {
            let count = rows.len();
            let gap = view.scale().value(gap);
            let are = if fair == 1 { "is" } else { "are" };
            tr!(
                "{fair} of these {count} {are} shown to be fair; the recommended one has a gap of {gap}",
                "この{count}案のうち{fair}案が公平と確認できました。推奨案の勝率差は{gap}です"
            )
        }
        _ => view.best_words(),
    };
    let mut basis = view.games_each(games);
    if let Some(more) = view.answer.finalists.len().checked_sub(rows.len()).filter(|&more| more > 0) {
        basis += &tr!(" · {more} more are in confirmed.csv", " · ほか{more}案は confirmed.csv にあります");
    }
    Some(view.chart(&finding, &basis, ranking(view, &rows)?))
}

/// A variant that the robustness chart follows from table to table.
struct RobustnessSeries<'a> {
    row: Row<'a>,
    role: Role,
}

/// The recommendation, its nearest rival and the baseline.
fn followed<'a>(view: &View<'a>, best: Row<'a>) -> Vec<RobustnessSeries<'a>> {
    let mut others = view.ranked_finalists();
    others.retain(|row| row.variant() != best.variant());
    let is_baseline = |row: &Row<'_>| Some(row.variant()) == view.answer.baseline;
    let mut followed = vec![RobustnessSeries { row: best, role: Role::Recommended }];
    followed
        .extend(others.iter().find(|row| !is_baseline(row)).map(|&row| RobustnessSeries { row, role: Role::RunnerUp }));
    followed
        .extend(others.iter().find(|row| is_baseline(row)).map(|&row| RobustnessSeries { row, role: Role::Baseline }));
    followed
}

fn dots_of(followed: &[RobustnessSeries<'_>], figure: impl Fn(Row<'_>) -> Option<Estimate>) -> Vec<Dot> {
    followed
        .iter()
        .filter_map(|one| Some(Dot { estimate: figure(one.row)?, colour: palette::of_role(one.role) }))
        .collect()
}

/// The goal's figure at each table.
pub(super) fn robustness(view: &View<'_>) -> Option<Chart> {
    let best = view.recommended().filter(|_| !view.answer.robustness.is_empty())?;
    let followed = followed(view, best);
    let at_own_table = dots_of(&followed, |row| row.get(&view.goal.table_column));
    let mut rows = vec![DotRow { label: tr!("the usual game", "元の条件"), strong: false, dots: at_own_table }];
    for check in &view.answer.robustness {
        rows.push(DotRow {
            label: format!("{}: {}", local(&check.name), survival_words(&check.survival)),
            strong: check.survival == Survival::Fails,
            dots: dots_of(&followed, |row| view.figure_at_table(row.variant(), &check.name)),
        });
    }
    let mut legend = Legend::new();
    for RobustnessSeries { row, role } in followed {
        let words =
            view.objection(row.variant()).map_or_else(|| role.words(), |_| tr!("not advised", "勧められない案"));
        legend.push((palette::of_role(role), format!("{words}: {}", view.label(row))));
    }
    legend.extend(view.band_key());
    let axis = view.axis_of(&view.goal.table_words());
    let dots = Dots { rows, axis, scale: view.scale(), band: view.band(), reference: None, legend };
    let games = view.long(TableName::Robustness, best.variant()).row(0).map_or(0, |row| row.get(schema::GAMES));
    let basis = tr!("{} for each", "各条件で{}", Noun::FreshGame.counted(games));
    Some(view.chart(&robustness_finding(view), &basis, Shape::Dots(dots)))
}

fn robustness_finding(view: &View<'_>) -> String {
    let checks = &view.answer.robustness;
    let count = |survival: Survival| checks.iter().filter(|check| check.survival == survival).count();
    let tables = Noun::OtherTable.counted(checks.len() as u64);
    match count(Survival::Fails) {
        _ if view.changes_nothing() && view.answer.status != Status::Met => {
            tr!("Change nothing: {}", "変更なし: {}", view.why_unchanged())
        }
        0 if view.answer.status == Status::NotMet => {
            tr!("The recommendation misses the goal even in the usual game", "推奨案は、元の条件でも目標に届きません")
        }
        0 => tr!(
            "The recommendation is shown to hold for {} of {tables}",
            "推奨案は、別の{tables}のうち{}条件で通用すると確認できました",
            count(Survival::Survives)
        ),
        fails => tr!(
            "The recommendation fails for {fails} of {tables}",
            "推奨案は、別の{tables}のうち{fails}条件で通用しません"
        ),
    }
}
