//! One question's rows, looked up for the terminal, the charts and the page alike.

use std::collections::HashMap;

use lab_engine::Unit;
use lab_experiment::VariantId;
use lab_results::{
    AnswerInfo, CaseInfo, EstimateColumn, FigureName, Frame, GoalInfo, Results, Row, Sense, Status, TableName, schema,
};
use lab_search::{Objection, PassedOver};
use lab_sim::Seating;
use lab_stats::{Confidence, Estimate};
use lab_text::language::{agent_name, tr};
use lab_text::words::Noun;

use super::numbers::{Scale, capitalised};
use super::terms::{Role, comma_list, first_few};

const MOST_OF_A_CROWD: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct AgentRate<'a> {
    pub name: &'a str,
    pub rate: Estimate,
}

impl AgentRate<'_> {
    pub fn words(&self) -> String {
        agent_name(self.name)
    }
}

#[derive(Clone)]
pub(crate) struct View<'a> {
    pub results: &'a Results,
    pub answer: &'a AnswerInfo,
    pub case: &'a CaseInfo,
    pub goal: &'a GoalInfo,
    confirmed: Vec<Row<'a>>,
}

impl<'a> View<'a> {
    /// What to run again with, so that a variant has this many games on each line-up in the stage that is reported.
    pub fn setting_for(&self, games: u64) -> String {
        let has_fixed_checks = || self.results.manifest.experiment.get("search")?.get("confirm_games");
        let is_sequential = if self.answer.confirmed { has_fixed_checks().is_none() } else { !self.case.race };
        if self.case.max_games.is_some_and(|ceiling| is_sequential && games > ceiling) {
            format!("--set search.max_games={games}")
        } else if self.answer.confirmed {
            format!("--set search.confirm_games={games}")
        } else if self.case.race {
            tr!("a larger budget", "より大きい budget")
        } else {
            format!("--games {games}")
        }
    }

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

    /// Whether one of its variants is to be picked. A goal that only shows a figure picks none.
    pub fn picks(&self) -> bool {
        self.has_choice() && self.goal.sense != Sense::Show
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

    /// How wide the intervals are on a row that [`View::reported`] gave.
    pub fn confidence_of(&self, row: Row<'_>) -> Confidence {
        let is_fresh = self.confirmed.iter().any(|fresh| fresh.variant() == row.variant());
        Confidence::SINGLE.across(if is_fresh { self.answer.finalists.len() } else { 1 })
    }

    pub fn finalists(&self) -> Vec<Row<'a>> {
        self.answer.finalists.iter().filter_map(|&id| self.reported(id)).collect()
    }

    /// The finalists, from the best figure to the worst.
    pub fn ranked_finalists(&self) -> Vec<Row<'a>> {
        let sign = if self.goal.sense == Sense::Maximize { -1.0 } else { 1.0 };
        let loss = |&row: &Row<'_>| self.goal_figure(row).map_or(f64::INFINITY, |figure| sign * figure.value);
        let mut rows = self.finalists();
        rows.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
        rows
    }

    pub fn baseline(&self) -> Option<Row<'a>> {
        self.reported(self.answer.baseline?)
    }

    pub fn recommended(&self) -> Option<Row<'a>> {
        self.reported(self.answer.recommended?)
    }

    /// Whether there were variants to pick among, and the advice is to change nothing.
    pub fn changes_nothing(&self) -> bool {
        self.picks() && self.answer.recommended.is_some() && self.answer.recommended == self.answer.baseline
    }

    /// Why a leader may not be advised, if it may not.
    pub fn objection(&self, variant: VariantId) -> Option<&'a Objection> {
        self.answer.passed_over.iter().find(|it| it.variant == variant).map(|it| &it.objection)
    }

    /// Whether some leader was passed over for being worse than no change at a robustness table.
    pub fn avoids_harm(&self) -> bool {
        self.answer.passed_over.iter().any(PassedOver::harms_another_table)
    }

    /// The best of the leaders that only the comparison with the unchanged rules keeps from being advised.
    pub fn first_passed_over(&self) -> Option<&'a PassedOver> {
        self.answer.passed_over.iter().find(|it| it.objection != Objection::Unfit)
    }

    /// Why no change is advised, as a clause.
    pub fn why_unchanged(&self) -> String {
        let has_aim = self.goal.limit().is_some() || self.goal.prefer.is_some();
        let count = |is: fn(&Objection) -> bool| self.answer.passed_over.iter().filter(|it| is(&it.objection)).count();
        let worse = count(|objection| *objection == Objection::Worse);
        match count(|objection| *objection == Objection::NotBetter) {
            _ if has_aim && self.answer.status == Status::Met => {
                tr!("the game as written meets the goal", "元の設定で目標を満たしています")
            }
            0 if self.avoids_harm() => tr!(
                "each leading change is worse than none, for some players or conditions",
                "上位の変更案はどれも、遊び方や条件によっては、変更しないより悪くなります"
            ),
            0 if worse > 0 && worse == self.answer.passed_over.len() => {
                tr!("each leading change is worse than none", "上位の変更案はどれも、変更しないより悪くなります")
            }
            _ if self.avoids_harm() => tr!(
                "no change is shown to do better without doing harm elsewhere",
                "別の条件で悪くならず、元の設定より良いと確認できた変更案はありません"
            ),
            _ => tr!("no change is shown to do better", "元の設定より良いと確認できた変更案はありません"),
        }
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

    /// A variant's fresh games at the robustness table of this name.
    pub fn at_table(&self, variant: VariantId, table: &str) -> Option<Row<'a>> {
        self.results
            .rows(TableName::Robustness)
            .find(|row| row.variant() == variant && row.get(schema::ROBUSTNESS) == Some(table))
    }

    /// The goal's figure for a variant at the robustness table of this name.
    pub fn figure_at_table(&self, variant: VariantId, table: &str) -> Option<Estimate> {
        self.at_table(variant, table)?.get(&self.goal.table_column)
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
        let is_rate =
            |column: &EstimateColumn| self.results.manifest.figures.get(column).is_none_or(|of| of.unit == Unit::Rate);
        let is_in_points = match self.goal.sense {
            Sense::Fairness => true,
            Sense::Show => self.goal_side_kind().is_some(),
            // An amount misses its range by a share of it.
            Sense::Within => self.goal.within.iter().flat_map(|band| &band.columns).all(is_rate),
            Sense::Target => {
                self.target_ranges().iter().all(|target_range| target_range.unit == Unit::Rate) && !self.goal.worst_case
            }
            Sense::Minimize | Sense::Maximize => false,
        };
        if is_in_points { Scale::Points } else { self.goal.unit.into() }
    }

    pub fn goal_figure(&self, row: Row<'_>) -> Option<Estimate> {
        row.get(&self.goal.column)
    }

    /// A figure on a row of a wide table, whatever its column is called.
    pub fn figure(&self, row: Row<'_>, name: &FigureName) -> Option<Estimate> {
        row.get(self.results.manifest.column_of(name)?)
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
        format!("{}: {}", Noun::Player.counted(self.answer.players as u64), self.agent_words())
    }

    pub fn agent_words(&self) -> String {
        let names: Vec<String> = self.answer.agents.iter().map(|agent| agent_name(agent)).collect();
        if !self.is_of_a_crowd() {
            return comma_list(&names);
        }
        tr!(
            "a crowd of {} styles of play ({})",
            "{}通りの遊び方の混成（{}）",
            names.len(),
            first_few(&names, MOST_OF_A_CROWD)
        )
    }

    /// Whether each seat is drawn from several agents.
    pub fn is_of_a_crowd(&self) -> bool {
        let seating = self.case.baseline.get("table").and_then(|table| table.get("seating")?.as_text());
        seating == Some(Seating::Crowd.name()) && self.answer.agents.len() > 1
    }

    /// A finding about one variant of several, headed by which that is.
    pub fn about(&self, row: Row<'_>, finding: &str) -> String {
        match self.role(row) {
            _ if !self.has_choice() => capitalised(finding),
            Role::Recommended if Some(row.variant()) != self.answer.baseline => {
                tr!("As recommended: {finding}", "推奨案: {finding}")
            }
            Role::Recommended | Role::Baseline => tr!("As written: {finding}", "元の設定: {finding}"),
            _ => tr!("With {}: {finding}", "「{}」の場合: {finding}", self.label(row)),
        }
    }

    /// A condition or a preference, with its names in the reader's words.
    pub fn expression_words(&self, text: &str) -> String {
        lab_expr::reworded(text, |name| match (name, self.results.manifest.figures.get(name)) {
            (_, Some(figure)) => Some(figure.name.words()),
            ("changes", _) => Some(tr!("number of changes", "変更の数")),
            ("count_bits", _) => Some(tr!("count", "個数")),
            _ if name.contains('.') => Some(self.case.path_words(name)),
            _ => None,
        })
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
