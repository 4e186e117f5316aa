//! Charts of the baseline and the leaders.

use plotters::style::RGBColor;

use super::kinds::{Bar, Bars, Chart, Dot, DotRow, Dots, Group, Legend, Shape};
use super::palette::{self, BAND, BLUE, GREY, INK, RED, SKY};
use super::with_intervals;
use crate::language::{local, tr};
use crate::report::numbers::{Scale, capitalised};
use crate::report::view::{View, label};
use crate::run::{Status, Survival};
use crate::tables::{Row, Sense, TableName};
use crate::words::counted;

pub(in crate::report) const MOST_ROWS: usize = 24;

impl View<'_> {
    /// The range of the goal's figure that is within the tolerance.
    pub(super) fn band(&self) -> Option<(f64, f64)> {
        self.goal.limit().map(|limit| (0.0, limit))
    }

    pub(super) fn band_key(&self) -> Legend {
        let word = if self.goal.sense == Sense::Fairness { local("fair") } else { tr!("on target", "目標内") };
        self.goal
            .limit()
            .map(|limit| (BAND, tr!("{word}: up to {}", "{word}: {}以内", self.scale().exact(limit))))
            .into_iter()
            .collect()
    }

    pub(super) fn goal_axis(&self) -> String {
        self.axis_of(&self.goal_words())
    }

    fn axis_of(&self, words: &str) -> String {
        let unit = if self.scale() == Scale::Points { tr!(", in points", "（ポイント）") } else { String::new() };
        with_intervals(&format!("{words}{unit}"))
    }

    /// What a variant is to the answer, in a colour and in words.
    pub(in crate::report) fn role(&self, row: Row<'_>) -> (RGBColor, String) {
        match Some(row.variant()) {
            id if id == self.answer.recommended => (RED, local("recommended")),
            id if id == self.answer.baseline => (GREY, local("baseline")),
            _ if self.answer.tied.contains(&row.variant()) => {
                (BLUE, tr!("cannot be told apart from it", "推奨案と区別できない"))
            }
            _ => (SKY, local("other")),
        }
    }

    /// A ranking of `rows` by the goal's figure.
    pub(super) fn ranking(&self, rows: &[Row<'_>]) -> Option<Shape> {
        let mut legend = Legend::new();
        let dot_row = |&row: &Row<'_>| {
            let (estimate, (colour, role)) = (self.goal_figure(row)?, self.role(row));
            if !legend.iter().any(|(_, known)| *known == role) {
                legend.push((colour, role));
            }
            Some(DotRow { label: label(row), strong: colour == RED, dots: vec![Dot { estimate, colour }] })
        };
        let rows: Vec<_> = rows.iter().filter_map(dot_row).collect();
        legend.extend(self.band_key());
        let dots =
            Dots { rows, axis: self.goal_axis(), scale: self.scale(), band: self.band(), reference: None, legend };
        (!dots.rows.is_empty()).then_some(Shape::Dots(dots))
    }

    /// "Best: threshold = 23, with rounds 10.66".
    pub(super) fn best_words(&self) -> String {
        let best = self.recommended().and_then(|row| Some((label(row), self.goal_figure(row)?)));
        let Some((label, figure)) = best else {
            return tr!("No variant can be recommended", "推奨できる案はありません");
        };
        let lead = if self.answer.tied.is_empty() {
            tr!("Best", "最良")
        } else {
            tr!("Best found", "見つかった中で最良")
        };
        tr!("{lead}: {label} ({} {})", "{lead}: {label}（{} {}）", self.goal_words(), self.scale().value(figure))
    }
}

/// Seat win rates, before and after.
pub(super) fn seats(view: &View<'_>) -> Option<Chart> {
    let before = view.baseline().or(view.focus())?;
    let after = view.recommended().filter(|after| after.variant() != before.variant());
    let group = |row: Row<'_>| {
        let bar = |(seat, rate)| Bar {
            label: local(&format!("seat {seat}")),
            colour: palette::series(seat - 1),
            rate,
            fair_share: view.fair_share(seat),
        };
        let gap = Scale::Points.full(row.estimate("seat_gap")?);
        let name = if view.has_choice() {
            format!("{}: {}; ", capitalised(&view.role(row).1), label(row))
        } else {
            String::new()
        };
        Some(Group {
            caption: tr!("{name}gap {gap}, {}", "{name}勝率差{gap}、{}", local(row.text("verdict"))),
            bars: view.seats(row).into_iter().map(bar).collect(),
        })
    };
    let mut finding = capitalised(&view.seat_finding(before)?);
    if let Some(gap) = after.and_then(|row| row.estimate("seat_gap")) {
        finding += &tr!("; as recommended, the gap is {}", "。推奨案では差が{}になります", Scale::Points.value(gap));
    }
    let bars = Bars {
        groups: [Some(before), after].into_iter().flatten().filter_map(group).collect(),
        axis: with_intervals(&local("win rate")),
        leeway: view.goal.tolerance / 2.0,
        legend: vec![
            (INK, tr!("line: fair share", "線: 公平な勝率")),
            (BAND, tr!("tolerance: {} wide", "許容幅: {}", Scale::Points.exact(view.goal.tolerance))),
        ],
    };
    Some(view.chart(&finding, &view.games_each(before.count("games")), Shape::Bars(bars)))
}

pub(super) fn leaders(view: &View<'_>) -> Option<Chart> {
    let mut rows = view.finalists();
    let baseline = view.answer.baseline;
    let mut place = 0..;
    rows.retain(|row| place.next() < Some(MOST_ROWS) || Some(row.variant()) == baseline);
    let games = rows.first().filter(|_| rows.len() > 1)?.count("games");
    let fair = rows.iter().filter(|row| row.text("verdict") == "fair").count();
    let finding = match view.recommended().and_then(|row| view.goal_figure(row)) {
        Some(gap) if view.goal.column == "seat_gap" => {
            let (count, gap) = (rows.len(), view.scale().value(gap));
            let are = if fair == 1 { "is" } else { "are" };
            tr!(
                "{fair} of these {count} {are} shown to be fair; the recommended one has a gap of {gap}",
                "この{count}案のうち{fair}案が公平と確認できました。推奨案の勝率差は{gap}です"
            )
        }
        _ => view.best_words(),
    };
    Some(view.chart(&finding, &view.games_each(games), view.ranking(&rows)?))
}

/// The recommendation, its nearest rival and the baseline, at each table.
pub(super) fn robustness(view: &View<'_>) -> Option<Chart> {
    let (best, checks) = (view.recommended()?, &view.answer.robustness);
    checks.first()?;
    let others = view.finalists().into_iter().filter(|row| row.variant() != best.variant());
    let (baseline, rivals): (Vec<_>, Vec<_>) = others.partition(|row| Some(row.variant()) == view.answer.baseline);
    let shown: Vec<(Row<'_>, RGBColor, &str)> =
        [(Some(&best), RED, "recommended"), (rivals.first(), BLUE, "runner-up"), (baseline.first(), GREY, "baseline")]
            .into_iter()
            .filter_map(|(row, colour, role)| Some((*row?, colour, role)))
            .collect();
    let dot = |row: Row<'_>, colour| Some(Dot { estimate: row.estimate(&view.goal.table_column)?, colour });
    let own = DotRow {
        label: local("as written"),
        strong: false,
        dots: shown.iter().filter_map(|&(row, colour, _)| dot(row, colour)).collect(),
    };
    let mut rows = vec![own];
    for check in checks.iter().take(MOST_ROWS) {
        let at_table = |&(row, colour, _): &(Row<'_>, RGBColor, &str)| {
            let replays = view.long(TableName::Robustness, row.variant());
            dot(replays.into_iter().find(|replay| replay.text("robustness") == check.name)?, colour)
        };
        let label = format!("{}: {}", check.name, local(check.survival.word()));
        rows.push(DotRow {
            label,
            strong: check.survival == Survival::Fails,
            dots: shown.iter().filter_map(at_table).collect(),
        });
    }
    let count = |survival: Survival| checks.iter().filter(|check| check.survival == survival).count();
    let tables = counted(checks.len() as u64, "other table");
    let finding = match count(Survival::Fails) {
        0 if view.answer.status == Status::NotMet => {
            tr!("The recommendation misses the goal even at its own table", "推奨案は、元の条件でも目標に届きません")
        }
        0 => tr!(
            "The recommendation is shown to survive {} of {tables}",
            "推奨案は、別の{tables}のうち{}条件で通用すると確認できました",
            count(Survival::Survives)
        ),
        fails => tr!(
            "The recommendation fails at {fails} of {tables}",
            "推奨案は、別の{tables}のうち{fails}条件で通用しません"
        ),
    };
    let keys = shown.iter().map(|(row, colour, role)| (*colour, format!("{}: {}", local(role), label(*row))));
    let legend = keys.chain(view.band_key()).collect();
    let axis = view.axis_of(&local(view.goal.words.trim_start_matches("worst-case ")));
    let dots = Dots { rows, axis, scale: view.scale(), band: view.band(), reference: None, legend };
    let games = view.long(TableName::Robustness, best.variant()).first().map_or(0, |row| row.count("games"));
    Some(view.chart(
        &finding,
        &tr!("{} at each other table", "各条件で{}", counted(games, "fresh game")),
        Shape::Dots(dots),
    ))
}
