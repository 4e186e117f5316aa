//! The top level of the manifest: the run and its game.

use indexmap::IndexMap;
use lab_agents::learned::{FailedComparison, TrainingRecord};
use lab_engine::{GameInfo, Rivalry, Unit, Value, WinCondition};
use lab_experiment::{Replicate, Stage, TrainingJob, VariantId};
use lab_run::Evidence;
use lab_search::Answer;
use lab_text::language::{Glossary, Language, japanese_for, local};
use serde::{Deserialize, Serialize};

use super::{AnswerInfo, CaseInfo, FigureInfo, FigureName, Sense};
use crate::cards::CardTest;
use crate::column::{Column, EstimateColumn};
use crate::exact::ExactResult;
use crate::layout::{WideLayout, variant_ids};
use crate::{TableName, schema};

pub(super) const FORMAT_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub lab_version: String,
    pub title: Option<String>,
    pub game: GameFacts,
    /// False when the run was interrupted.
    pub complete: bool,
    /// False when outside bots played, whose moves the seed does not fix.
    pub repeatable: bool,
    pub lang: Language,
    pub games_played: u64,
    pub games_by_stage: IndexMap<String, u64>,
    pub tables: Vec<TableName>,
    /// The file, with the command line's overrides.
    pub experiment: Value,
    /// The arguments that name it to `lab run` and `lab replay`.
    pub arguments: Vec<String>,
    /// The estimates of the wide tables, by column.
    pub figures: IndexMap<EstimateColumn, FigureInfo>,
    pub cases: Vec<CaseInfo>,
    pub answers: Vec<AnswerInfo>,
    /// The baselines that were added because their sweeps lack them.
    pub off_grid: Vec<VariantId>,
    /// The columns that a goal names, but whose team or value never occurred.
    pub unseen: Vec<EstimateColumn>,
    /// The column that counts each variant's changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes_column: Option<Column<Option<u64>>>,
    /// Games in which the rules named only part of a winning team. The whole team was given the win.
    pub split_teams: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub learned: Vec<LearnedInfo>,
    /// The variants that were solved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exact: Vec<ExactResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub card_tests: Vec<CardTest>,
    /// The cards that are meant to be needed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub essential: Vec<String>,
    /// The game's own agent that `greedy` and `mcts` are measured against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_bot: Option<String>,
    /// For each searching agent, the agents that it could not be measured against.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub failed_comparisons: IndexMap<String, Vec<FailedComparison>>,
}

#[derive(Serialize, Deserialize)]
pub struct LearnedInfo {
    /// Those that play with this player.
    pub agents: Vec<String>,
    pub case: usize,
    /// Which of their trainings it is. A player's trainings come in a row.
    #[serde(default, skip_serializing_if = "Replicate::is_first")]
    pub replicate: Replicate,
    /// The saved player that it is, and the one that its training went on from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    pub record: TrainingRecord,
}

#[derive(Serialize, Deserialize)]
pub struct GameFacts {
    pub name: String,
    pub title: String,
    pub version: u64,
    pub caveat: Option<String>,
    /// The game's metrics that have one figure a game.
    pub metrics: IndexMap<String, Unit>,
    #[serde(default)]
    pub rivalry: Rivalry,
    #[serde(default)]
    pub lowest_wins: bool,
    #[serde(default)]
    pub tags: Vec<TagInfo>,
    #[serde(flatten)]
    pub glossary: Glossary,
}

#[derive(Serialize, Deserialize)]
pub struct TagInfo {
    pub name: String,
    /// False for a tag of the whole game.
    pub per_seat: bool,
}

impl LearnedInfo {
    fn new(job: &TrainingJob) -> Option<Self> {
        Some(Self {
            agents: job.agents.clone(),
            case: job.case,
            replicate: job.replicate,
            file: job.config.file.clone(),
            from: job.config.from.clone(),
            record: job.player.as_ref()?.record.clone(),
        })
    }
}

impl Manifest {
    pub(crate) fn new(layout: &WideLayout<'_>, evidence: &Evidence, answers: Option<Vec<Answer>>) -> Self {
        let plan = layout.plan;
        let info = plan.game.info();
        let stages = [Stage::Search, Stage::RunOff, Stage::Confirmation, Stage::Robustness];
        let games_by_stage = IndexMap::from(stages.map(|stage| (stage.name().to_owned(), evidence.games_in(stage))));
        let figures = layout.figures.iter().map(|(column, figure)| (column.clone(), FigureInfo::new(info, figure)));
        let cases: Vec<_> = (0..plan.cases.len()).map(|case| CaseInfo::new(layout, case)).collect();
        let complete = answers.is_some();
        let answers = answers.unwrap_or_else(|| plan.questions.iter().map(|q| Answer::unfinished(plan, q)).collect());
        Self {
            format_version: FORMAT_VERSION,
            lab_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: plan.title.clone(),
            game: GameFacts::new(info, &plan.japanese),
            complete,
            repeatable: plan.programs.is_empty(),
            lang: plan.language,
            games_played: games_by_stage.values().sum(),
            games_by_stage,
            tables: Vec::new(),
            experiment: plan.document.clone(),
            arguments: plan.arguments(),
            figures: figures.collect(),
            answers: answers.into_iter().map(|answer| AnswerInfo::new(layout, &cases, answer)).collect(),
            cases,
            off_grid: variant_ids(plan).filter(|&id| !plan.variant(id).is_on_grid()).collect(),
            unseen: layout.unseen.iter().map(|figure| layout.figure_column(figure)).collect(),
            changes_column: layout.has_choices.then(|| schema::CHANGES.clone()),
            split_teams: evidence.observed.values().map(|observed| observed.tally.split_teams).sum(),
            learned: plan.training_jobs.iter().filter_map(LearnedInfo::new).collect(),
            exact: Vec::new(),
            card_tests: Vec::new(),
            essential: plan.report.essential.iter().map(|name| info.in_own_words(name).to_owned()).collect(),
            own_bot: lab_study::own_bot(info).map(str::to_owned),
            failed_comparisons: IndexMap::new(),
        }
    }

    /// Runs `write` in the run's language.
    pub fn speak<T>(&self, write: impl FnOnce() -> T) -> T {
        self.lang.speak(&self.game.glossary, write)
    }

    /// The experiment's own title, or else the game's.
    pub fn heading(&self) -> String {
        self.title_words().unwrap_or_else(|| local(&self.game.title))
    }

    /// The experiment's own title, in the reader's language if it has that.
    pub fn title_words(&self) -> Option<String> {
        self.title.as_ref().map(|title| japanese_for(title).unwrap_or_else(|| title.clone()))
    }

    /// Whether the question is about fairness, and all of its variants are solved. Its games then decide nothing.
    pub fn is_settled_exactly(&self, answer: &AnswerInfo) -> bool {
        let (goal, is_solved) =
            (&self.cases[answer.case].goal, |id| self.exact.iter().any(|it| it.variant == id && it.gap.is_some()));
        goal.sense == Sense::Fairness
            && goal.require.is_empty()
            && goal.within.is_empty()
            && answer.variants.iter().copied().all(is_solved)
    }

    /// The trainings of each learned player.
    pub fn trainings(&self) -> impl Iterator<Item = &[LearnedInfo]> {
        self.learned.chunk_by(|_, next| !next.replicate.is_first())
    }

    pub fn has_several_trainings(&self) -> bool {
        self.trainings().any(|own| own.len() > 1)
    }

    pub fn games_in(&self, stage: Stage) -> u64 {
        self.games_by_stage.get(stage.name()).copied().unwrap_or(0)
    }

    /// A figure's column in the wide tables, if the run has that figure.
    pub fn column_of(&self, name: &FigureName) -> Option<&EstimateColumn> {
        self.figures.iter().find(|(_, figure)| figure.name == *name).map(|(column, _)| column)
    }

    /// The teams that played anywhere in the run.
    pub fn teams(&self) -> Vec<&str> {
        let mut teams = Vec::new();
        for name in self.occurred() {
            if let FigureName::TeamWinRate { team } = name {
                teams.push(team.as_str());
            }
        }
        teams
    }

    /// The values that a tag had anywhere in the run.
    pub fn values_of(&self, tag: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for name in self.occurred() {
            if let FigureName::TagShare { tag: own, value } = name
                && own == tag
            {
                values.push(value.as_str());
            }
        }
        values
    }

    fn occurred(&self) -> impl Iterator<Item = &FigureName> {
        self.figures.iter().filter(|(column, _)| !self.unseen.contains(column)).map(|(_, figure)| &figure.name)
    }
}

impl GameFacts {
    pub fn win_condition(&self) -> WinCondition {
        WinCondition { rivalry: self.rivalry, lowest_wins: self.lowest_wins }
    }

    fn new(info: &GameInfo, more_japanese: &[(String, String)]) -> Self {
        let metrics = info.metrics.iter().filter(|metric| !metric.per_seat);
        Self {
            name: info.name.clone(),
            title: info.title.clone(),
            version: info.version,
            caveat: info.caveat.clone(),
            metrics: metrics.map(|metric| (metric.term.name.clone(), metric.unit)).collect(),
            rivalry: info.rivalry,
            lowest_wins: info.lowest_wins,
            tags: info.tags.iter().map(|tag| TagInfo { name: tag.name().to_owned(), per_seat: tag.per_seat }).collect(),
            glossary: Glossary { japanese: [&info.japanese, more_japanese].concat(), ..info.glossary() },
        }
    }
}
