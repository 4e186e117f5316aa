//! `manifest.json`: all that a report needs besides the tables. It holds nothing that varies between
//! two runs of one experiment, such as a time.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::TableName;
use crate::engine::{Field, GameInfo, Unit, Value};
use crate::experiment::{Case, Goal, Method, Objective, Plan, Stage, VariantId, packed_fields};
use crate::language::{Language, local};
use crate::run::{Answer, Evidence};

const FORMAT_VERSION: u64 = 1;
pub(super) const TARGET_MISS: &str = "target_miss";
pub(super) const WORST_CASE: &str = "worst_case";

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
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
    pub figures: IndexMap<String, FigureInfo>,
    pub cases: Vec<CaseInfo>,
    pub answers: Vec<Answer>,
    /// The baselines that were added because their sweeps lack them.
    #[serde(default)]
    pub off_grid: Vec<VariantId>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GameFacts {
    pub name: String,
    pub title: String,
    pub version: u64,
    pub caveat: Option<String>,
    /// The game's metrics that have one figure a game.
    pub metrics: IndexMap<String, Unit>,
    /// Its words in Japanese, by their English.
    pub japanese: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FigureInfo {
    pub words: String,
    pub unit: Unit,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CaseInfo {
    pub name: String,
    pub seed: u64,
    pub race: bool,
    pub goal: GoalInfo,
    pub axes: Vec<AxisInfo>,
    /// Every setting of the baseline, defaults included.
    pub baseline: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sense {
    /// The seat gap should be within the tolerance.
    Fairness,
    /// The miss from the targets should be within the tolerance.
    Target,
    Minimize,
    Maximize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GoalInfo {
    pub sense: Sense,
    /// The column that variants are ranked by.
    pub column: String,
    /// The column of the same figure at one table. It differs from `column` in a worst-case goal.
    pub table_column: String,
    pub words: String,
    pub unit: Unit,
    pub tolerance: f64,
    pub seat_targets: Option<Vec<f64>>,
    pub require: Vec<String>,
    pub prefer: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AxisInfo {
    pub column: String,
    pub words: String,
    /// Whether each value is answered separately.
    pub per: bool,
    /// The column and the words of each field of a packed parameter.
    pub fields: IndexMap<String, String>,
}

pub(super) fn field_column(path: &[String], field: &Field) -> String {
    format!("{}.{}.{}", path.join("."), field.group, field.name)
}

impl Manifest {
    pub(super) fn new(
        plan: &Plan,
        evidence: &Evidence,
        answers: Option<Vec<Answer>>,
        figures: IndexMap<String, FigureInfo>,
    ) -> Self {
        let info = plan.game.info();
        let stages = [Stage::Search, Stage::RunOff, Stage::Confirmation, Stage::Robustness];
        let games_by_stage = IndexMap::from(stages.map(|stage| (stage.name().to_owned(), evidence.games_in(stage))));
        let metrics = info.metrics.iter().filter(|metric| !metric.per_seat);
        Self {
            format_version: FORMAT_VERSION,
            lab_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: plan.title.clone(),
            game: GameFacts {
                name: info.name.clone(),
                title: info.title.clone(),
                version: info.version,
                caveat: info.caveat.clone(),
                japanese: info.japanese.clone(),
                metrics: metrics.map(|metric| (metric.term.name.clone(), metric.unit)).collect(),
            },
            complete: answers.is_some(),
            repeatable: plan.programs.is_empty(),
            lang: plan.language,
            games_played: games_by_stage.values().sum(),
            games_by_stage,
            tables: Vec::new(),
            experiment: plan.document.clone(),
            arguments: plan.arguments(),
            figures,
            cases: plan.cases.iter().map(|case| CaseInfo::new(info, case)).collect(),
            answers: answers.unwrap_or_else(|| plan.questions.iter().map(|q| Answer::unfinished(plan, q)).collect()),
            off_grid: (0..plan.variants.len()).map(VariantId).filter(|&id| !plan.variant(id).is_on_grid()).collect(),
        }
    }

    /// Runs `write` in the run's language.
    pub fn speak<T>(&self, write: impl FnOnce() -> T) -> T {
        self.lang.speak(&self.game.japanese, write)
    }

    /// The experiment's own title, or else the game's.
    pub fn heading(&self) -> String {
        self.title.clone().unwrap_or_else(|| local(&self.game.title))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let manifest: Self = crate::output::parse_versioned(bytes, FORMAT_VERSION)?;
        let whole = manifest.answers.iter().all(|answer| answer.case < manifest.cases.len());
        if whole { Ok(manifest) } else { Err("an answer belongs to no case".to_owned()) }
    }
}

impl CaseInfo {
    fn new(info: &GameInfo, case: &Case) -> Self {
        let axes = case.axes.iter().zip(&case.per).map(|(axis, &per)| {
            let whole = axis.paths.first().filter(|_| !axis.is_paired());
            let fields = whole.into_iter().flat_map(|path| {
                let named = |field| (field_column(path, field), format!("{}: {}", field.group_words(), field.name));
                packed_fields(info, path).unwrap_or_default().iter().map(named)
            });
            AxisInfo { column: axis.name.clone(), words: axis.words(), per, fields: fields.collect() }
        });
        Self {
            name: case.name.clone(),
            seed: case.seed,
            race: case.search.method != Method::Grid,
            goal: GoalInfo::new(info, &case.goal),
            axes: axes.collect(),
            baseline: case.baseline.clone(),
        }
    }
}

impl GoalInfo {
    fn new(info: &GameInfo, goal: &Goal) -> Self {
        let (sense, column, words, unit) = match &goal.objective {
            Objective::Minimize(figure) => {
                let sense = if goal.is_about_seats() { Sense::Fairness } else { Sense::Minimize };
                (sense, figure.column(info), figure.words(info), figure.unit(info))
            }
            Objective::Maximize(figure) => {
                (Sense::Maximize, figure.column(info), figure.words(info), figure.unit(info))
            }
            Objective::Target(targets) => {
                let targets: Vec<_> =
                    targets.iter().map(|(figure, at)| format!("{} = {at}", figure.words(info))).collect();
                (Sense::Target, TARGET_MISS.to_owned(), format!("miss from {}", targets.join(", ")), Unit::Rate)
            }
        };
        Self {
            sense,
            column: if goal.worst_case { WORST_CASE.to_owned() } else { column.clone() },
            table_column: column,
            words: if goal.worst_case { format!("worst-case {words}") } else { words },
            unit,
            tolerance: goal.tolerance,
            seat_targets: goal.seat_targets.clone(),
            require: goal.require.iter().map(|(text, _)| text.clone()).collect(),
            prefer: goal.prefer.clone(),
        }
    }

    /// The tolerance, if it applies to the goal's own figure.
    pub fn limit(&self) -> Option<f64> {
        matches!(self.sense, Sense::Fairness | Sense::Target).then_some(self.tolerance)
    }
}
