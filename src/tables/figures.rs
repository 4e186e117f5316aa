//! The wide tables, with every figure of a variant on one row.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Table;
use super::manifest::{FigureInfo, TARGET_MISS, WORST_CASE, field_column};
use crate::engine::Value;
use crate::experiment::{Figure, Objective, Plan, Stage, Trial, VariantId, is_deck, packed_fields};
use crate::run::{Answer, Evidence, Judge, fresh_trial};
use crate::stats::Confidence;

pub(super) struct Figures<'a> {
    plan: &'a Plan,
    evidence: &'a Evidence,
    /// The columns of swept values, over all cases.
    swept: IndexSet<String>,
    figures: Vec<(String, Figure)>,
}

impl<'a> Figures<'a> {
    pub fn new(plan: &'a Plan, evidence: &'a Evidence) -> Self {
        let info = plan.game.info();
        let observed = || evidence.observed.values();
        let planned = plan.variants.iter().map(|variant| (variant.players, &variant.agents));
        let tables = planned.chain(observed().map(|observed| (observed.players(), &observed.agents)));
        let players = tables.clone().map(|(players, _)| players).max().unwrap_or(1);
        let agents: IndexSet<&String> = tables.flat_map(|(_, agents)| agents.iter()).collect();
        let figures = Figure::all(info, players, agents).into_iter().map(|figure| (figure.column(info), figure));
        let baselines = (0..plan.variants.len()).map(VariantId).filter(|&id| plan.variant(id).baseline);
        let swept = baselines.flat_map(|id| swept_cells(plan, id)).map(|(column, _)| column).collect();
        Self { plan, evidence, swept, figures: figures.collect() }
    }

    /// Each figure by its column.
    pub fn described(&self) -> IndexMap<String, FigureInfo> {
        let info = self.plan.game.info();
        let described = |(column, figure): &(String, Figure)| {
            (column.clone(), FigureInfo { words: figure.words(info), unit: figure.unit(info) })
        };
        self.figures.iter().map(described).collect()
    }

    pub fn summary(&self) -> Table {
        let mut table = Table::default();
        for variant in (0..self.plan.variants.len()).map(VariantId) {
            self.add_row(&mut table, Trial { variant, robustness: None, stage: Stage::Search }, Confidence::SINGLE);
        }
        table
    }

    pub fn confirmed(&self, answers: &[Answer]) -> Table {
        self.finalists(answers, |robustness| robustness.is_none())
    }

    pub fn robustness(&self, answers: &[Answer]) -> Table {
        self.finalists(answers, |robustness| robustness.is_some())
    }

    /// The fresh games at the `wanted` tables, with intervals that hold for all of a question's finalists.
    fn finalists(&self, answers: &[Answer], wanted: fn(Option<usize>) -> bool) -> Table {
        let mut table = Table::default();
        for answer in answers {
            let case = &self.plan.cases[answer.case];
            let tables = case.tables().filter(|&robustness| wanted(robustness));
            let trials = tables.flat_map(|at| answer.finalists.iter().map(move |&variant| fresh_trial(variant, at)));
            let confidence = Confidence::SINGLE.across(answer.finalists.len());
            for trial in trials.filter(|trial| self.evidence.observed.contains_key(trial)) {
                self.add_row(&mut table, trial, confidence);
                table.value("recommended", Some((answer.recommended == Some(trial.variant)).into()));
                if let Some(index) = trial.robustness {
                    table.text("robustness", &case.robustness[index].name);
                }
            }
        }
        table
    }

    fn add_row(&self, table: &mut Table, trial: Trial, confidence: Confidence) {
        let (plan, id) = (self.plan, trial.variant);
        let (info, variant, case) = (plan.game.info(), plan.variant(id), plan.case_of(id));
        let observed = self.evidence.observed.get(&trial);
        table.add_row().count("variant", id.0 as u64).text("case", &case.name);
        table.value("baseline", Some(variant.baseline.into())).text("label", &variant.label);
        let mut cells: HashMap<_, _> = swept_cells(plan, id).into_iter().collect();
        for column in &self.swept {
            table.value(column, cells.remove(column).flatten());
        }
        table.count("games", observed.map_or(0, |observed| observed.tally.games));
        for (column, figure) in &self.figures {
            table.estimate(
                column,
                observed.and_then(|observed| observed.estimate(figure, info, &case.goal, confidence)),
            );
            if *figure == Figure::SeatGap {
                let verdict = observed.and_then(|observed| observed.verdict(info, &case.goal, confidence));
                table.text("verdict", verdict.map_or("", |verdict| verdict.name()));
            }
        }
        let judge = Judge::new(plan, variant.case, self.evidence);
        let is_target = |objective: &Objective| matches!(objective, Objective::Target(_));
        if plan.cases.iter().any(|case| is_target(&case.goal.objective)) {
            let miss = judge.goal_figure(id, trial.stage, &[trial.robustness], confidence);
            table.estimate(TARGET_MISS, miss.filter(|_| is_target(&case.goal.objective)));
        }
        if plan.cases.iter().any(|case| case.goal.worst_case) {
            let worst = judge.goal_figure(id, trial.stage, &case.tables().collect::<Vec<_>>(), confidence);
            table.estimate(WORST_CASE, worst.filter(|_| case.goal.worst_case));
        }
    }
}

/// A column for each paired axis, each swept path, and each field of one.
fn swept_cells(plan: &Plan, id: VariantId) -> Vec<(String, Option<Value>)> {
    let (variant, case) = (plan.variant(id), plan.case_of(id));
    let (mut cells, mut values) = (Vec::new(), variant.values.iter());
    for (index, axis) in case.axes.iter().enumerate() {
        if axis.is_paired() {
            cells.push((axis.name.clone(), variant.option_name(case, index).map(Value::from)));
        }
        for (path, value) in axis.paths.iter().zip(&mut values) {
            let named = || variant.option_name(case, index).map(Value::from);
            cells.push((path.join("."), if is_deck(plan.game.info(), path) { named() } else { value.clone() }));
            for (bit, field) in packed_fields(plan.game.info(), path).unwrap_or_default().iter().enumerate() {
                let packed = value.as_ref().and_then(Value::as_int);
                cells.push((field_column(path, field), packed.map(|packed| (packed >> bit & 1).into())));
            }
        }
    }
    cells
}
