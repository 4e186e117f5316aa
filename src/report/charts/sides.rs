//! Charts of the seats or the turns, and the teams, before and after.

use lab_results::{NoVerdict, Row, Survival, schema};
use lab_text::language::tr;

use super::kinds::{Bar, BarGroup, Bars, Chart, Shape};
use super::palette::{self, BAND, INK};
use super::with_intervals;
use crate::numbers::{Scale, capitalised};
use crate::sides::{Balance, Side, SideKind};
use crate::terms::{nobody_won, verdict_words};
use crate::turns::turn_label;
use crate::view::View;

/// Of more teams than this, both ends are shown.
const MOST_TEAMS: usize = 6;

/// Where the start player varies, it goes by the order of play, unless the seats are less even.
pub(super) fn seats(view: &View<'_>) -> Option<Chart> {
    let rows = view.baseline().or(view.focus()).into_iter().chain(view.recommended());
    let mut side_kinds = rows.flat_map(|row| view.balances(row)).map(|balance| balance.side_kind);
    before_and_after(view, side_kinds.find(|&side_kind| side_kind != SideKind::Teams)?)
}

pub(super) fn teams(view: &View<'_>) -> Option<Chart> {
    before_and_after(view, SideKind::Teams)
}

impl View<'_> {
    /// The finding on a variant's sides, with what keeps it from being a verdict.
    pub(super) fn side_finding(&self, row: Row<'_>, balance: &Balance) -> String {
        match self.no_verdict(row) {
            Some(NoVerdict::UndeclaredTeams) => tr!(
                "seats win together, so each has only part of a win: declare the teams",
                "複数の席が一緒に勝つため、勝率が分割されています。チームを宣言してください"
            ),
            Some(NoVerdict::SkillInSeats) => {
                tr!(
                    "{}, but this mixes seat and skill",
                    "{}。ただし、席の有利さと腕前の両方を含みます",
                    balance.finding()
                )
            }
            Some(NoVerdict::WeakPlayers) => {
                tr!("{}, but these players are weak", "{}。ただし、弱いプレイヤーによる結果です", balance.finding())
            }
            Some(NoVerdict::Beaten) => tr!(
                "{}, but a challenger beats these players",
                "{}。ただし、挑戦者に負けるプレイヤーによる結果です",
                balance.finding()
            ),
            None if balance.is_disputed => tr!(
                "the trained players disagree on who is favoured, or by how much",
                "どちらがどれだけ有利かは、学習プレイヤーの間で食い違います"
            ),
            Some(NoVerdict::NobodyWins) => nobody_won(),
            Some(NoVerdict::OneSide) | None => balance.finding(),
        }
    }
}

fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_lowercase().chain(letters).collect())
}

fn before_and_after(view: &View<'_>, side_kind: SideKind) -> Option<Chart> {
    let before = view.baseline().or(view.focus())?;
    let after = view.recommended().filter(|after| after.variant() != before.variant());
    let rows: Vec<_> = [before].into_iter().chain(after).collect();
    if !rows.iter().flat_map(|&row| view.balances(row)).any(|balance| balance.side_kind == side_kind) {
        return None;
    }
    let balance = view.balance(side_kind, before).filter(|balance| balance.sides.len() > 1)?;
    // Every bar would be empty.
    if rows.iter().all(|&row| view.no_verdict(row) == Some(NoVerdict::NobodyWins)) {
        return None;
    }
    let finding = view.side_finding(before, &balance);
    let mut finding = match side_kind {
        SideKind::Seats | SideKind::Turns | SideKind::LeastEven => finding,
        SideKind::Teams => tr!("{}: {finding}", "{}。{finding}", balance.verdict_words()),
    };
    finding = if view.has_choice() && view.baseline().is_some() {
        tr!("As written, {}", "元の設定では、{}", uncapitalised(&finding))
    } else {
        view.about(before, &finding)
    };
    let judged = if view.goal_side_kind() == Some(SideKind::LeastEven) { SideKind::LeastEven } else { side_kind };
    if let Some(gap) = after.and_then(|row| view.figure(row, &judged.gap())) {
        finding += &tr!(
            ", and the recommendation leaves a gap of {}",
            "が、推奨案では差が{}になります",
            Scale::Points.value(gap)
        );
        if view.answer.robustness.iter().any(|check| check.is_of_players && check.survival == Survival::Fails) {
            finding += &tr!(", though not for other ways of playing", "（ほかの遊び方では通用しません）");
        }
    }
    let line = if balance.verdict.is_some() {
        tr!("line: fair share", "線: 公平な勝率")
    } else {
        tr!("line: an even share", "線: 均等な勝率")
    };
    let bars = Bars {
        groups: rows.iter().filter_map(|&row| Some(group(view, row, &view.balance(side_kind, row)?))).collect(),
        axis: with_intervals(&tr!("win rate", "勝率")),
        leeway: view.goal.tolerance / 2.0,
        legend: vec![
            (INK, line),
            (BAND, tr!("tolerance: {} wide", "許容幅: {}", Scale::Points.exact(view.goal.tolerance))),
        ],
    };
    Some(view.chart(&finding, &view.games_each(before.get(schema::GAMES)), Shape::Bars(bars)))
}

fn group(view: &View<'_>, row: Row<'_>, balance: &Balance) -> BarGroup {
    let mut caption = String::new();
    if view.has_choice() {
        caption += &format!("{}: {}; ", capitalised(&view.role(row).words()), view.label(row));
    }
    if let Some(gap) = balance.gap {
        caption += &tr!("gap {}, ", "勝率差{}、", Scale::Points.full(gap));
    }
    caption += &balance.verdict.map_or(tr!("no verdict", "判定なし"), verdict_words);
    let mut sides: Vec<_> = balance.sides.iter().collect();
    if balance.side_kind == SideKind::Teams && sides.len() > MOST_TEAMS {
        sides = balance.ranked();
        let left_out = sides.drain(MOST_TEAMS / 2..sides.len() - MOST_TEAMS / 2).count();
        caption += &tr!("; {left_out} in the middle not shown", "。中位の{left_out}チームは省略");
    }
    let bar = |side: &Side| Bar {
        label: if balance.side_kind == SideKind::Turns { turn_label(side.place + 1) } else { side.name.clone() },
        colour: palette::series(side.place),
        rate: side.rate,
        fair_share: side.fair_share,
    };
    BarGroup { caption, bars: sides.into_iter().map(bar).collect() }
}
