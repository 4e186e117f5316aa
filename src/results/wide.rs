//! The wide tables, with every figure of a variant on one row.

use std::borrow::Cow;

use lab_experiment::{Case, Figure, Replicate, Stage, Trial};
use lab_run::{Evidence, Observed};
use lab_search::{Assessor, fresh_trial};
use lab_stats::{Confidence, Estimate, Verdict};

use super::Frame;
use super::frame_builder::FrameBuilder;
use super::layout::{WideLayout, variant_ids};
use super::manifest::AnswerInfo;
use super::variants::Variants;
use crate::schema;
use crate::schema::has_target;

pub(crate) struct Wide<'a> {
    layout: &'a WideLayout<'a>,
    evidence: &'a Evidence,
    variants: &'a Variants,
    /// One for each case.
    assessors: Vec<Assessor<'a>>,
}

/// What one row is about.
struct TrialRow<'a> {
    trial: Trial,
    case: &'a Case,
    /// `None` if the run was interrupted before it.
    observed: Option<Cow<'a, Observed>>,
    confidence: Confidence,
    recommended: bool,
}

impl<'a> Wide<'a> {
    pub fn new(layout: &'a WideLayout<'a>, evidence: &'a Evidence, variants: &'a Variants) -> Self {
        let assessors = (0..layout.plan.cases.len()).map(|case| Assessor::new(layout.plan, case, evidence)).collect();
        Self { layout, evidence, variants, assessors }
    }

    pub fn summary(&self) -> Frame {
        let trials = variant_ids(self.layout.plan).map(|variant| Trial::new(variant, Stage::Search));
        let rows: Vec<_> = trials.map(|trial| self.row(trial)).collect();
        self.shared_columns(&rows).finish()
    }

    pub fn confirmed(&self, answers: &[AnswerInfo]) -> Frame {
        let rows = self.fresh_rows(answers, Stage::Confirmation);
        let mut columns = self.shared_columns(&rows);
        columns.add(schema::RECOMMENDED, |row| row.recommended);
        columns.finish()
    }

    pub fn robustness(&self, answers: &[AnswerInfo]) -> Frame {
        let rows = self.fresh_rows(answers, Stage::Robustness);
        // Without such tables, an axis may have the name of the last column.
        if rows.is_empty() {
            return Frame::default();
        }
        let mut columns = self.shared_columns(&rows);
        columns.add(schema::RECOMMENDED, |row| row.recommended);
        columns.add(schema::ROBUSTNESS, |row| Some(&row.case.robustness[row.trial.robustness?].name));
        columns.finish()
    }

    /// The summary's figures, from each training's games of the search.
    pub fn trainings(&self) -> Frame {
        let mut rows = Vec::new();
        for trial in variant_ids(self.layout.plan).map(Trial::searched) {
            let each = self.evidence.observed.get(&trial).into_iter().flat_map(|observed| &observed.trainings);
            rows.extend((0..).map(Replicate).zip(each).map(|(replicate, own)| TrialRow {
                observed: Some(Cow::Borrowed(own)),
                ..self.row(trial.in_replicate(replicate))
            }));
        }
        if rows.is_empty() {
            return Frame::default();
        }
        let mut columns = self.variants.start_wide(&rows, |row| row.trial.variant);
        columns.add(schema::TRAINING, |row| row.trial.replicate.number());
        self.add_figures(&mut columns);
        columns.finish()
    }

    fn row(&self, trial: Trial) -> TrialRow<'a> {
        TrialRow {
            trial,
            case: self.layout.plan.case_of(trial.variant),
            observed: self.evidence.observed.get(&trial).map(Cow::Borrowed),
            confidence: Confidence::SINGLE,
            recommended: false,
        }
    }

    /// The finalists' games in a fresh stage, with intervals that hold for all of a question's finalists.
    fn fresh_rows(&self, answers: &[AnswerInfo], stage: Stage) -> Vec<TrialRow<'a>> {
        let mut rows = Vec::new();
        for answer in answers {
            let confidence = Confidence::SINGLE.across(answer.finalists.len());
            for table in self.layout.plan.cases[answer.case].tables() {
                for &variant in &answer.finalists {
                    let recommended = answer.recommended == Some(variant);
                    let observed = self.assessors[answer.case].reported_games(variant, table).map(Cow::Owned);
                    rows.push(TrialRow { observed, confidence, recommended, ..self.row(fresh_trial(variant, table)) });
                }
            }
        }
        rows.retain(|row| row.trial.stage == stage && row.observed.is_some());
        rows
    }

    fn shared_columns<'r>(&self, rows: &'r [TrialRow<'a>]) -> FrameBuilder<'r, TrialRow<'a>> {
        let plan = self.layout.plan;
        let mut columns = self.variants.start_wide(rows, |row| row.trial.variant);
        self.add_figures(&mut columns);
        if plan.cases.iter().any(|case| has_target(case)) {
            columns.add(schema::TARGET_MISS, |row| self.target_miss(row));
        }
        if plan.cases.iter().any(|case| !case.goal.within.is_empty()) {
            columns
                .add(schema::BAND_MISS, |row| self.assessor(row).band_miss(row.observed.as_deref()?, row.confidence));
        }
        if plan.cases.iter().any(|case| case.goal.worst_case) {
            columns.add(schema::WORST_CASE, |row| self.worst_case(row));
        }
        if self.layout.has_choices {
            columns.add(schema::CHANGES, |row| Some(plan.variant(row.trial.variant).changes as u64));
        }
        columns
    }

    /// The swept values, the games and every figure.
    fn add_figures(&self, columns: &mut FrameBuilder<'_, TrialRow<'a>>) {
        for column in self.layout.swept_columns() {
            columns.add(column, |row| self.layout.swept_value(row.trial.variant, column));
        }
        columns.add(schema::GAMES, |row| row.observed.as_deref().map_or(0, |observed| observed.tally.games));
        for (column, figure) in &self.layout.figures {
            columns.add(column, |row| self.estimate(row, figure));
            if *figure == self.layout.shown(&Figure::FairnessGap) {
                columns.add(schema::VERDICT, |row| self.verdict(row));
            }
        }
    }

    fn estimate(&self, row: &TrialRow<'_>, figure: &Figure) -> Option<Estimate> {
        row.observed.as_deref()?.estimate(figure, self.layout.plan.game.info(), &row.case.goal, row.confidence)
    }

    fn verdict(&self, row: &TrialRow<'_>) -> Option<Verdict> {
        row.observed.as_deref()?.verdict(self.layout.plan.game.info(), &row.case.goal, row.confidence).ok()
    }

    fn target_miss(&self, row: &TrialRow<'_>) -> Option<Estimate> {
        if has_target(row.case) { self.goal_figure(row, &[row.trial.robustness]) } else { None }
    }

    fn worst_case(&self, row: &TrialRow<'_>) -> Option<Estimate> {
        if row.case.goal.worst_case { self.goal_figure(row, &row.case.tables().collect::<Vec<_>>()) } else { None }
    }

    fn goal_figure(&self, row: &TrialRow<'_>, tables: &[Option<usize>]) -> Option<Estimate> {
        self.assessor(row).goal_figure(row.trial.variant, row.trial.stage, tables, row.confidence)
    }

    fn assessor(&self, row: &TrialRow<'_>) -> &Assessor<'a> {
        &self.assessors[self.layout.plan.variant(row.trial.variant).case]
    }
}
