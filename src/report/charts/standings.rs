//! Charts of the baseline and the leaders.

use plotters::style::RGBColor;

use super::kinds::{Bar, Bars, Chart, Dot, DotRow, Dots, Group, Legend, Shape};
use super::palette::{self, BAND, BLUE, GREY, INK, RED, SKY};
use crate::report::numbers::{Scale, capitalised};
use crate::report::view::View;
use crate::run::{Status, Survival};
use crate::tables::{Row, Sense, TableName};
use crate::words::counted;

pub(super) const MOST_ROWS: usize = 24;

impl View<'_> {
    /// The range of the goal's figure that is within the tolerance.
    pub(super) fn band(&self) -> Option<(f64, f64)> {
        self.goal.limit().map(|limit| (0.0, limit))
    }

    pub(super) fn band_key(&self) -> Legend {
        let word = if self.goal.sense == Sense::Fairness { "fair" } else { "on target" };
        self.goal
            .limit()
            .map(|limit| (BAND, format!("{word}: up to {}", self.scale().exact(limit))))
            .into_iter()
            .collect()
    }

    pub(super) fn goal_axis(&self) -> String {
        let unit = if self.scale() == Scale::Points { ", in points" } else { "" };
        format!("{}{unit}, with 95% intervals", self.goal.words)
    }

    /// What a variant is to the answer, in a colour and in words.
    pub(super) fn role(&self, row: Row<'_>) -> (RGBColor, &'static str) {
        match Some(row.variant()) {
            id if id == self.answer.recommended => (RED, "recommended"),
            id if id == self.answer.baseline => (GREY, "baseline"),
            _ if self.answer.tied.contains(&row.variant()) => (BLUE, "cannot be told apart from it"),
            _ => (SKY, "other"),
        }
    }

    /// A ranking of `rows` by the goal's figure.
    pub(super) fn ranking(&self, rows: &[Row<'_>]) -> Option<Shape> {
        let mut legend = Legend::new();
        let dot_row = |&row: &Row<'_>| {
            let (estimate, (colour, role)) = (self.goal_figure(row)?, self.role(row));
            if !legend.iter().any(|(_, known)| known == role) {
                legend.push((colour, role.to_owned()));
            }
            Some(DotRow {
                label: row.text("label").to_owned(),
                strong: colour == RED,
                dots: vec![Dot { estimate, colour }],
            })
        };
        let rows: Vec<_> = rows.iter().filter_map(dot_row).collect();
        legend.extend(self.band_key());
        let dots =
            Dots { rows, axis: self.goal_axis(), scale: self.scale(), band: self.band(), reference: None, legend };
        (!dots.rows.is_empty()).then_some(Shape::Dots(dots))
    }

    /// "Best: threshold = 23, with rounds 10.66".
    pub(super) fn best_words(&self) -> String {
        let best = self.recommended().and_then(|row| Some((row.text("label"), self.goal_figure(row)?)));
        let Some((label, figure)) = best else { return "No variant can be recommended".to_owned() };
        let lead = if self.answer.tied.is_empty() { "Best" } else { "Best found" };
        format!("{lead}: {label} ({} {})", self.goal.words, self.scale().value(figure))
    }
}

/// Seat win rates, before and after.
pub(super) fn seats(view: &View<'_>) -> Option<Chart> {
    let before = view.baseline().or(view.focus())?;
    let after = view.recommended().filter(|after| after.variant() != before.variant());
    let group = |row: Row<'_>| {
        let bar = |(seat, rate)| Bar {
            label: format!("seat {seat}"),
            colour: palette::series(seat - 1),
            rate,
            fair_share: view.fair_share(seat),
        };
        let gap = Scale::Points.full(row.estimate("seat_gap")?);
        let name = if view.has_choice() {
            format!("{}: {}; ", capitalised(view.role(row).1), row.text("label"))
        } else {
            String::new()
        };
        Some(Group {
            caption: format!("{name}gap {gap}, {}", row.text("verdict")),
            bars: view.seats(row).into_iter().map(bar).collect(),
        })
    };
    let mut finding = capitalised(&view.seat_finding(before)?);
    if let Some(gap) = after.and_then(|row| row.estimate("seat_gap")) {
        finding += &format!("; as recommended, the gap is {}", Scale::Points.value(gap));
    }
    let bars = Bars {
        groups: [Some(before), after].into_iter().flatten().filter_map(group).collect(),
        axis: "win rate, with 95% intervals".to_owned(),
        leeway: view.goal.tolerance / 2.0,
        legend: vec![
            (INK, "line: fair share".to_owned()),
            (BAND, format!("tolerance: {} wide", Scale::Points.exact(view.goal.tolerance))),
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
            format!(
                "{fair} of these {count} {} shown to be fair; the recommended one has a gap of {gap}",
                if fair == 1 { "is" } else { "are" }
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
        label: "as written".to_owned(),
        strong: false,
        dots: shown.iter().filter_map(|&(row, colour, _)| dot(row, colour)).collect(),
    };
    let mut rows = vec![own];
    for check in checks.iter().take(MOST_ROWS) {
        let at_table = |&(row, colour, _): &(Row<'_>, RGBColor, &str)| {
            let replays = view.long(TableName::Robustness, row.variant());
            dot(replays.into_iter().find(|replay| replay.text("robustness") == check.name)?, colour)
        };
        let label = format!("{}: {}", check.name, check.survival.word());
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
            "The recommendation misses the goal even at its own table".to_owned()
        }
        0 => format!("The recommendation is shown to survive {} of {tables}", count(Survival::Survives)),
        fails => format!("The recommendation fails at {fails} of {tables}"),
    };
    let keys = shown.iter().map(|(row, colour, role)| (*colour, format!("{role}: {}", row.text("label"))));
    let legend = keys.chain(view.band_key()).collect();
    let axis = view.goal_axis().replace("worst-case ", "");
    let dots = Dots { rows, axis, scale: view.scale(), band: view.band(), reference: None, legend };
    let games = view.long(TableName::Robustness, best.variant()).first().map_or(0, |row| row.count("games"));
    Some(view.chart(&finding, &format!("{} at each other table", counted(games, "fresh game")), Shape::Dots(dots)))
}
