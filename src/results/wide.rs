//! The wide tables, with every figure of a variant on one row.

use super::Frame;
use super::columns::Columns;
use super::layout::{BAND_MISS, Layout, TARGET_MISS, WORST_CASE, has_target};
use super::manifest::AnswerInfo;
use super::variants::{Variants, variant_ids};
use lab_experiment::{Case, Figure, Stage, Trial};
use lab_run::{Evidence, Observed};
use lab_search::{Judge, fresh_trial};
use lab_stats::{Confidence, Estimate, Verdict};

pub(crate) struct Wide<'a> {
    layout: &'a Layout<'a>,
    evidence: &'a Evidence,
    variants: &'a Variants,
    /// One for each case.
    judges: Vec<Judge<'a>>,
}

/// What one row is about.
struct TrialRow<'a> {
    trial: Trial,
    case: &'a Case,
    /// `None` if the run was interrupted before it.
    observed: Option<&'a Observed>,
    confidence: Confidence,
    recommended: bool,
}

impl<'a> Wide<'a> {
    pub fn new(layout: &'a Layout<'a>, evidence: &'a Evidence, variants: &'a Variants) -> Self {
        let judges = (0..layout.plan.cases.len()).map(|case| Judge::new(layout.plan, case, evidence)).collect();
        Self { layout, evidence, variants, judges }
    }

    pub fn summary(&self) -> Frame {
        let trials =
            variant_ids(self.layout.plan).map(|variant| Trial { variant, robustness: None, stage: Stage::Search });
        let rows: Vec<_> = trials.map(|trial| self.row(trial)).collect();
        self.shared_columns(&rows).finish()
    }

    pub fn confirmed(&self, answers: &[AnswerInfo]) -> Frame {
        let rows = self.fresh_rows(answers, Stage::Confirmation);
        let mut columns = self.shared_columns(&rows);
        columns.flag("recommended", |row| Some(row.recommended));
        columns.finish()
    }

    pub fn robustness(&self, answers: &[AnswerInfo]) -> Frame {
        let rows = self.fresh_rows(answers, Stage::Robustness);
        // Without such tables, an axis may have the name of the last column.
        if rows.is_empty() {
            return Frame::default();
        }
        let mut columns = self.shared_columns(&rows);
        columns.flag("recommended", |row| Some(row.recommended));
        columns.optional_text("robustness", |row| Some(&row.case.robustness[row.trial.robustness?].name));
        columns.finish()
    }

    fn row(&self, trial: Trial) -> TrialRow<'a> {
        TrialRow {
            trial,
            case: self.layout.plan.case_of(trial.variant),
            observed: self.evidence.observed.get(&trial),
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
                    rows.push(TrialRow { confidence, recommended, ..self.row(fresh_trial(variant, table)) });
                }
            }
        }
        rows.retain(|row| row.trial.stage == stage && row.observed.is_some());
        rows
    }

    fn shared_columns<'r>(&self, rows: &'r [TrialRow<'a>]) -> Columns<'r, TrialRow<'a>> {
        let plan = self.layout.plan;
        let mut columns = self.variants.start_wide(rows, |row| row.trial.variant);
        for column in self.layout.swept_columns() {
            columns.values(column, |row| self.layout.swept_value(row.trial.variant, column));
        }
        columns.count("games", |row| row.observed.map_or(0, |observed| observed.tally.games));
        for (column, figure) in &self.layout.figures {
            columns.estimate(column, |row| self.estimate(row, figure));
            if *figure == Figure::fairness(plan.game.info()) {
                columns.optional_text("verdict", |row| self.verdict(row).map(Verdict::name));
            }
        }
        if plan.cases.iter().any(|case| has_target(case)) {
            columns.estimate(TARGET_MISS, |row| self.target_miss(row));
        }
        if plan.cases.iter().any(|case| !case.goal.within.is_empty()) {
            columns.estimate(BAND_MISS, |row| self.judge(row).band_miss(row.observed?, row.confidence));
        }
        if plan.cases.iter().any(|case| case.goal.worst_case) {
            columns.estimate(WORST_CASE, |row| self.worst_case(row));
        }
        if let Some(column) = &self.layout.changes {
            columns.count(column, |row| plan.variant(row.trial.variant).changes as u64);
        }
        columns
    }

    fn estimate(&self, row: &TrialRow<'_>, figure: &Figure) -> Option<Estimate> {
        row.observed?.estimate(figure, self.layout.plan.game.info(), &row.case.goal, row.confidence)
    }

    fn verdict(&self, row: &TrialRow<'_>) -> Option<Verdict> {
        row.observed?.verdict(self.layout.plan.game.info(), &row.case.goal, row.confidence).ok()
    }

    fn target_miss(&self, row: &TrialRow<'_>) -> Option<Estimate> {
        if has_target(row.case) { self.goal_figure(row, &[row.trial.robustness]) } else { None }
    }

    fn worst_case(&self, row: &TrialRow<'_>) -> Option<Estimate> {
        if row.case.goal.worst_case { self.goal_figure(row, &row.case.tables().collect::<Vec<_>>()) } else { None }
    }

    fn goal_figure(&self, row: &TrialRow<'_>, tables: &[Option<usize>]) -> Option<Estimate> {
        self.judge(row).goal_figure(row.trial.variant, row.trial.stage, tables, row.confidence)
    }

    fn judge(&self, row: &TrialRow<'_>) -> &Judge<'a> {
        &self.judges[self.layout.plan.variant(row.trial.variant).case]
    }
}
