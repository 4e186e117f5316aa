//! Format version 1, and its migration.
//!
//! It described figures, goals and axes only by their columns and their English. This is the one place
//! that works out from such text what it stood for.

use indexmap::IndexMap;
use lab_engine::{Unit, Value};
use lab_experiment::VariantId;
use lab_text::language::Language;
use serde::Deserialize;

use super::goal::{RankedBy, Target};
use super::{
    AnswerInfo, AxisInfo, AxisKind, CaseInfo, FieldGroup, FigureInfo, FigureName, GameFacts, GoalInfo, PackedField,
    Sense,
};
use crate::column::{Column, EstimateColumn};
use crate::label::Label;
use crate::{Frame, Row, TableName, schema};

#[derive(Deserialize)]
pub(crate) struct Manifest {
    lab_version: String,
    title: Option<String>,
    game: GameFacts,
    complete: bool,
    repeatable: bool,
    lang: Language,
    games_played: u64,
    games_by_stage: IndexMap<String, u64>,
    pub(super) tables: Vec<TableName>,
    experiment: Value,
    arguments: Vec<String>,
    figures: IndexMap<EstimateColumn, Figure>,
    cases: Vec<Case>,
    answers: Vec<AnswerInfo>,
}

#[derive(Deserialize)]
struct Figure {
    words: String,
    unit: Unit,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    seed: u64,
    race: bool,
    goal: Goal,
    axes: Vec<Axis>,
    baseline: Value,
}

#[derive(Deserialize)]
struct Goal {
    sense: Sense,
    column: EstimateColumn,
    table_column: EstimateColumn,
    words: String,
    unit: Unit,
    tolerance: f64,
    seat_targets: Option<Vec<f64>>,
    require: Vec<String>,
    prefer: Option<String>,
}

#[derive(Deserialize)]
struct Axis {
    column: String,
    per: bool,
    fields: IndexMap<String, String>,
}

type Figures = IndexMap<EstimateColumn, FigureInfo>;

impl Manifest {
    pub(super) fn migrate(self, summary: &Frame) -> super::Manifest {
        let mut figures = Figures::new();
        for (column, figure) in self.figures {
            let name = figure_name(column.name(), &figure.words, &self.game);
            figures.insert(column, FigureInfo { english: figure.words, unit: figure.unit, name });
        }
        let mut cases = Vec::new();
        let mut off_grid = Vec::new();
        for (index, case) in self.cases.into_iter().enumerate() {
            let answers: Vec<_> = self.answers.iter().filter(|answer| answer.case == index).collect();
            let mut variants: Vec<_> = answers.iter().flat_map(|answer| &answer.variants).copied().collect();
            variants.sort();
            let rows: Vec<_> = variants.iter().filter_map(|id| summary.row(id.0)).collect();
            let case = case.migrate(&figures, &answers, &rows);
            off_grid.extend(baseline_off_grid(&case, &rows));
            cases.push(case);
        }
        super::Manifest {
            learned: Vec::new(),
            exact: Vec::new(),
            card_tests: Vec::new(),
            essential: Vec::new(),
            own_bot: None,
            failed_comparisons: IndexMap::new(),
            format_version: super::run::FORMAT_VERSION,
            lab_version: self.lab_version,
            title: self.title,
            game: self.game,
            complete: self.complete,
            repeatable: self.repeatable,
            lang: self.lang,
            games_played: self.games_played,
            games_by_stage: self.games_by_stage,
            tables: self.tables,
            experiment: self.experiment,
            arguments: self.arguments,
            figures,
            cases,
            answers: self.answers,
            off_grid,
            unseen: Vec::new(),
            changes_column: None,
            split_teams: 0,
        }
    }
}

fn figure_name(column: &str, words: &str, game: &GameFacts) -> FigureName {
    if game.metrics.contains_key(column) {
        return FigureName::Metric { metric: column.to_owned(), seat: None };
    }
    if let Some(agent) = column.strip_suffix("_win_rate")
        && words == format!("{agent} win rate")
    {
        return FigureName::AgentWinRate { agent: agent.to_owned() };
    }
    if let Some((number, figure)) = column.strip_prefix("seat").and_then(|rest| rest.split_once('_'))
        && let Ok(seat) = number.parse()
    {
        return match figure {
            "win_rate" => FigureName::SeatWinRate { seat },
            metric => FigureName::Metric { metric: metric.to_owned(), seat: Some(seat) },
        };
    }
    match column {
        "seat_gap" => FigureName::SeatGap,
        "rounds" => FigureName::Rounds,
        "tie_rate" => FigureName::TieRate,
        "capped_rate" => FigureName::CappedRate,
        "forfeit_rate" => FigureName::ForfeitRate,
        "median_rounds" => FigureName::MedianRounds,
        _ => FigureName::Metric { metric: column.to_owned(), seat: None },
    }
}

/// A baseline that the sweep lacked came last. It shows by a value that no other variant has.
fn baseline_off_grid(case: &CaseInfo, rows: &[Row<'_>]) -> Option<VariantId> {
    let (last, others) = rows.split_last()?;
    let is_alone_on = |axis: &AxisInfo| {
        let own = last.get(&axis.column);
        others.iter().all(|other| other.get(&axis.column) != own)
    };
    (last.get(schema::BASELINE) && !others.is_empty() && case.axes.iter().any(is_alone_on)).then(|| last.variant())
}

impl Case {
    fn migrate(self, figures: &Figures, answers: &[&AnswerInfo], rows: &[Row<'_>]) -> CaseInfo {
        let axes = self.axes.iter().map(|axis| self.migrate_axis(axis)).collect();
        let mut case = CaseInfo {
            swept_agents: Default::default(),
            name: self.name,
            seed: self.seed,
            race: self.race,
            max_games: None,
            optimised: false,
            goal: self.goal.migrate(figures),
            axes,
            baseline: self.baseline,
            players_differ: answers.windows(2).any(|two| two[0].players != two[1].players),
            has_only_english_labels: false,
        };
        // The axes are taken as rightly understood only if they give every label that was stored.
        let has_its_label =
            |row: &Row<'_>| Label::of_variant(&case, |column| row.get(column)).words() == row.get(schema::LABEL);
        case.has_only_english_labels = !Language::stored(|| rows.iter().all(has_its_label));
        case
    }

    fn migrate_axis(&self, axis: &Axis) -> AxisInfo {
        let path: Vec<&str> = axis.column.split('.').collect();
        let rule = |name: &str| self.baseline.get("rules")?.get(name);
        let kind = match path[..] {
            ["players"] => AxisKind::Players,
            ["rules", name] if !axis.fields.is_empty() => packed(name, axis.fields.keys()),
            ["rules", name] if matches!(rule(name), Some(Value::Table(_))) => AxisKind::Deck,
            ["rules", name, _, _] if matches!(rule(name), Some(Value::Int(_))) => {
                packed(name, self.axes.iter().map(|axis| &axis.column))
            }
            ["rules" | "agents" | "table", ..] => AxisKind::Setting { values: IndexMap::new() },
            _ => AxisKind::Paired,
        };
        AxisInfo::described(Column::named(&axis.column), path.into_iter().map(str::to_owned).collect(), axis.per, kind)
    }
}

/// The packed parameter `name`, with those of its fields that are among `columns`.
fn packed<'a>(name: &str, columns: impl Iterator<Item = &'a String>) -> AxisKind {
    let prefix = format!("rules.{name}.");
    let field = |column: &String| {
        let (group, name) = column.strip_prefix(&prefix)?.split_once('.')?;
        let group = FieldGroup::of(&lab_engine::Field::new(group, name));
        Some(PackedField { group, name: name.to_owned(), column: Some(Column::named(column)), baseline: false })
    };
    AxisKind::Packed { name: name.to_owned(), fields: columns.filter_map(field).collect() }
}

impl Goal {
    fn migrate(self, figures: &Figures) -> GoalInfo {
        let ranked_by = match figures.get(&self.table_column) {
            Some(figure) => RankedBy::Figure(figure.name.clone()),
            None => RankedBy::MissFrom(targets(&self.words, figures)),
        };
        GoalInfo {
            sense: self.sense,
            worst_case: self.column != self.table_column,
            column: self.column,
            table_column: self.table_column,
            english: self.words,
            unit: self.unit,
            tolerance: self.tolerance,
            seat_targets: self.seat_targets,
            team_targets: None,
            within: Vec::new(),
            require: self.require,
            prefer: self.prefer,
            ranked_by,
        }
    }
}

/// The targets in "miss from rounds = 12, seat 1 win rate = 0.5".
fn targets(words: &str, figures: &Figures) -> Vec<Target> {
    let mut rest = words.split_once("miss from ").map_or("", |(_, listed)| listed);
    let mut targets = Vec::new();
    while let Some(figure) = figures.values().find(|figure| rest.starts_with(&format!("{} = ", figure.english))) {
        let from_number = &rest[figure.english.len() + " = ".len()..];
        let (number, others) = from_number.split_once(", ").unwrap_or((from_number, ""));
        targets.extend(number.parse().ok().map(|at| Target { figure: figure.name.clone(), at }));
        rest = others;
    }
    targets
}
