//! One question's rows, looked up for the terminal, the charts and the page alike.

use std::collections::HashMap;

use super::numbers::Scale;
use super::terms::Role;
use crate::experiment::VariantId;
use crate::language::tr;
use crate::stats::{Estimate, Verdict};
use crate::tables::{AnswerInfo, CaseInfo, FigureName, Frame, GoalInfo, Results, Row, Sense, TableName};
use crate::words::Noun;

/// A seat's win rate. Seats count from 1.
#[derive(Clone, Copy)]
pub(super) struct SeatRate {
    pub seat: usize,
    pub rate: Estimate,
}

#[derive(Clone, Copy)]
pub(super) struct AgentRate<'a> {
    pub name: &'a str,
    pub rate: Estimate,
}

#[derive(Clone)]
pub(super) struct View<'a> {
    pub results: &'a Results,
    pub answer: &'a AnswerInfo,
    pub case: &'a CaseInfo,
    pub goal: &'a GoalInfo,
    confirmed: Vec<Row<'a>>,
}

impl<'a> View<'a> {
    pub fn all(results: &'a Results) -> Vec<Self> {
        let confirmed: HashMap<_, _> = results.rows(TableName::Confirmed).map(|row| (row.variant(), row)).collect();
        let view = |answer: &'a AnswerInfo| {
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
    pub fn long(&self, table: TableName, variant: VariantId) -> Frame {
        self.results.table(table).of_variant(variant)
    }

    /// The goal's figure for a variant at the robustness table of this name.
    pub fn figure_at_table(&self, variant: VariantId, table: &str) -> Option<Estimate> {
        let replayed = self.long(TableName::Robustness, variant).with_text("robustness", table);
        replayed.row(0)?.estimate(&self.goal.table_column)
    }

    pub fn role(&self, row: Row<'_>) -> Role {
        match Some(row.variant()) {
            id if id == self.answer.recommended => Role::Recommended,
            id if id == self.answer.baseline => Role::Baseline,
            _ if self.answer.tied.contains(&row.variant()) => Role::Tied,
            _ => Role::Other,
        }
    }

    pub fn scale(&self) -> Scale {
        if self.goal.sense == Sense::Fairness { Scale::Points } else { self.goal.unit.into() }
    }

    pub fn goal_figure(&self, row: Row<'_>) -> Option<Estimate> {
        row.estimate(&self.goal.column)
    }

    /// A figure on a row of a wide table, whatever its column is called.
    pub fn figure(&self, row: Row<'_>, name: &FigureName) -> Option<Estimate> {
        row.estimate(self.results.manifest.column_of(name)?)
    }

    /// Each seat's win rate; none in a solo game.
    pub fn seats(&self, row: Row<'_>) -> Vec<SeatRate> {
        let seats = (1..=self.answer.players).filter(|_| self.answer.players > 1);
        seats
            .map_while(|seat| Some(SeatRate { seat, rate: self.figure(row, &FigureName::SeatWinRate { seat })? }))
            .collect()
    }

    pub fn fair_share(&self, seat: usize) -> f64 {
        let target = self.goal.seat_targets.as_ref().and_then(|targets| targets.get(seat - 1));
        target.copied().unwrap_or(1.0 / self.answer.players as f64)
    }

    /// "seat 2 wins 27.9%, seat 3 only 21.4%". Seats are singled out only when the games tell them apart.
    pub fn seat_finding(&self, row: Row<'_>) -> Option<String> {
        let mut seats = self.seats(row);
        let excess = |of: &SeatRate| of.rate.value - self.fair_share(of.seat);
        seats.sort_by(|a, b| excess(a).total_cmp(&excess(b)));
        let SeatRate { seat: worst, rate: low } = *seats.first()?;
        let SeatRate { seat: best, rate: high } = *seats.last()?;
        let low = Scale::Percent.value(low);
        let high = Scale::Percent.value(high);
        Some(if row.estimate("seat_gap")?.low <= 0.0 {
            tr!("no seat is clearly favoured", "はっきり有利な席はありません")
        } else if self.goal.seat_targets.is_some() {
            tr!(
                "seat {best} is above its target at {high}, seat {worst} below at {low}",
                "{best}番席は{high}で目標より高く、{worst}番席は{low}で目標より低くなっています"
            )
        } else if row.verdict() == Some(Verdict::Unfair) {
            tr!(
                "seat {best} wins {high}, seat {worst} only {low}",
                "{best}番席の勝率は{high}ですが、{worst}番席は{low}しかありません"
            )
        } else {
            tr!("seat {best} wins {high}, seat {worst} {low}", "{best}番席の勝率は{high}、{worst}番席は{low}です")
        })
    }

    /// The agents and their win rates, best first; none when there is only one.
    pub fn agents(&self, row: Row<'_>) -> Vec<AgentRate<'a>> {
        let mut agents = Vec::new();
        for name in &self.answer.agents {
            let rate = self.figure(row, &FigureName::AgentWinRate { agent: name.clone() });
            agents.extend(rate.map(|rate| AgentRate { name, rate }));
        }
        agents.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
        if agents.len() > 1 && self.answer.players > 1 { agents } else { Vec::new() }
    }

    /// The case, the circumstances and the table.
    pub fn heading(&self) -> Vec<String> {
        let question = self.results.question_words(self.answer);
        let table = self.table_words();
        if table.starts_with(&question) { vec![table] } else { vec![question, table] }
    }

    /// "4 players: house".
    pub fn table_words(&self) -> String {
        format!("{}: {}", Noun::Player.counted(self.answer.players as u64), self.answer.agents.join(", "))
    }

    /// A variant's swept values in the reader's words.
    pub fn label(&self, row: Row<'_>) -> String {
        self.results.variant_words(row)
    }

    /// "no bonus (variant 0)".
    pub fn numbered_label(&self, row: Row<'_>) -> String {
        tr!("{} (variant {})", "{}（案{}）", self.label(row), row.variant().0)
    }
}
