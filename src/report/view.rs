//! One question's rows, looked up for the terminal, the charts and the page alike.

use std::collections::HashMap;

use super::numbers::Scale;
use crate::experiment::VariantId;
use crate::language::{local, tr};
use crate::run::Answer;
use crate::stats::Estimate;
use crate::tables::{CaseInfo, GoalInfo, Results, Row, Sense, TableName};
use crate::words::counted;

#[derive(Clone)]
pub(super) struct View<'a> {
    pub results: &'a Results,
    pub answer: &'a Answer,
    pub case: &'a CaseInfo,
    pub goal: &'a GoalInfo,
    confirmed: Vec<Row<'a>>,
}

impl<'a> View<'a> {
    pub fn all(results: &'a Results) -> Vec<Self> {
        let confirmed: HashMap<_, _> = results.rows(TableName::Confirmed).map(|row| (row.variant(), row)).collect();
        let view = |answer: &'a Answer| {
            let case = &results.manifest.cases[answer.case];
            let rows = answer.finalists.iter().filter(|_| answer.confirmed).filter_map(|id| confirmed.get(id).copied());
            Self { results, answer, case, goal: &case.goal, confirmed: rows.collect() }
        };
        results.manifest.answers.iter().map(view).collect()
    }

    pub fn has_choice(&self) -> bool {
        self.answer.variants.len() > 1
    }

    pub fn searched(&self, variant: VariantId) -> Option<Row<'a>> {
        self.results.row(TableName::Summary, variant.0)
    }

    /// The summary rows of all its variants.
    pub fn variants(&self) -> Vec<Row<'a>> {
        self.answer.variants.iter().filter_map(|&id| self.searched(id)).collect()
    }

    /// The summary rows of its variants, without a baseline that lies off the grid.
    pub fn grid_variants(&self) -> Vec<Row<'a>> {
        let mut rows = self.variants();
        rows.retain(|row| !self.results.manifest.off_grid.contains(&row.variant()));
        rows
    }

    /// A variant's figures as they are reported: from fresh games where there are any.
    pub fn reported(&self, variant: VariantId) -> Option<Row<'a>> {
        self.confirmed.iter().copied().find(|row| row.variant() == variant).or_else(|| self.searched(variant))
    }

    pub fn finalists(&self) -> Vec<Row<'a>> {
        self.answer.finalists.iter().filter_map(|&id| self.reported(id)).collect()
    }

    pub fn baseline(&self) -> Option<Row<'a>> {
        self.reported(self.answer.baseline?)
    }

    pub fn recommended(&self) -> Option<Row<'a>> {
        self.reported(self.answer.recommended?)
    }

    /// The variant to describe when only one is: the recommended, else the baseline, else the first.
    pub fn focus(&self) -> Option<Row<'a>> {
        let answer = self.answer;
        self.reported(
            answer.recommended.or(answer.baseline).or(answer.finalists.first().or(answer.variants.first()).copied())?,
        )
    }

    /// The rows of a long table for one variant.
    pub fn long(&self, table: TableName, variant: VariantId) -> Vec<Row<'a>> {
        self.results.rows(table).filter(|row| row.variant() == variant).collect()
    }

    pub fn scale(&self) -> Scale {
        if self.goal.sense == Sense::Fairness { Scale::Points } else { self.goal.unit.into() }
    }

    pub fn goal_figure(&self, row: Row<'_>) -> Option<Estimate> {
        row.estimate(&self.goal.column)
    }

    /// Each seat's number and win rate; none in a solo game.
    pub fn seats(&self, row: Row<'_>) -> Vec<(usize, Estimate)> {
        let seats = (1..=self.answer.players).filter(|_| self.answer.players > 1);
        seats.map_while(|seat| Some((seat, row.estimate(&format!("seat{seat}_win_rate"))?))).collect()
    }

    pub fn fair_share(&self, seat: usize) -> f64 {
        let target = self.goal.seat_targets.as_ref().and_then(|targets| targets.get(seat - 1));
        target.copied().unwrap_or(1.0 / self.answer.players as f64)
    }

    /// "seat 2 wins 27.9%, seat 3 only 21.4%". Seats are singled out only when the games tell them apart.
    pub fn seat_finding(&self, row: Row<'_>) -> Option<String> {
        let mut seats = self.seats(row);
        seats.sort_by(|a, b| (a.1.value - self.fair_share(a.0)).total_cmp(&(b.1.value - self.fair_share(b.0))));
        let ((worst, low), (best, high)) = (*seats.first()?, *seats.last()?);
        let (low, high) = (Scale::Percent.value(low), Scale::Percent.value(high));
        Some(if row.estimate("seat_gap")?.low <= 0.0 {
            tr!("no seat is clearly favoured", "はっきり有利な席はありません")
        } else if self.goal.seat_targets.is_some() {
            tr!(
                "seat {best} is above its target at {high}, seat {worst} below at {low}",
                "{best}番席は{high}で目標より高く、{worst}番席は{low}で目標より低くなっています"
            )
        } else if row.text("verdict") == "unfair" {
            tr!(
                "seat {best} wins {high}, seat {worst} only {low}",
                "{best}番席の勝率は{high}ですが、{worst}番席は{low}しかありません"
            )
        } else {
            tr!("seat {best} wins {high}, seat {worst} {low}", "{best}番席の勝率は{high}、{worst}番席は{low}です")
        })
    }

    /// The agents and their win rates, best first; none when there is only one.
    pub fn agents(&self, row: Row<'_>) -> Vec<(&'a str, Estimate)> {
        let rate = |name: &'a String| Some((name.as_str(), row.estimate(&format!("{name}_win_rate"))?));
        let mut agents: Vec<_> = self.answer.agents.iter().filter_map(rate).collect();
        agents.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        if agents.len() > 1 && self.answer.players > 1 { agents } else { Vec::new() }
    }

    /// The goal's figure, as a sentence names it.
    pub fn goal_words(&self) -> String {
        local(&self.goal.words)
    }

    /// The case, the circumstances and the table.
    pub fn heading(&self) -> Vec<String> {
        let (label, table) = (local(&self.answer.label), self.table_words());
        if table.starts_with(&label) { vec![table] } else { vec![label, table] }
    }

    /// "4 players: house".
    pub fn table_words(&self) -> String {
        format!("{}: {}", counted(self.answer.players as u64, "player"), self.answer.agents.join(", "))
    }
}

/// A variant's swept values in the reader's words.
pub(super) fn label(row: Row<'_>) -> String {
    local(row.text("label"))
}

/// "no bonus (variant 0)".
pub(super) fn numbered_label(row: Row<'_>) -> String {
    tr!("{} (variant {})", "{}（案{}）", label(row), row.variant().0)
}
