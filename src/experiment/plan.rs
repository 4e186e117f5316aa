//! A validated experiment: what to play, and which questions to answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::assign::Ranges;
use super::document::Node;
use super::layers::{Layers, Resolved};
use super::search::{Choices, Search};
use super::sweep::{Axis, Path};
use super::{Goal, InputError, Override, Recipe, ReportOptions};
use crate::engine::Value;
use crate::language::Language;
use crate::sim::{Entry, SeedKey, Series, Setup};

pub(crate) struct Plan {
    pub title: Option<String>,
    pub game: Entry,
    /// The file with its overrides applied.
    pub document: Value,
    pub cases: Vec<Case>,
    pub variants: Vec<Variant>,
    pub questions: Vec<Question>,
    pub warnings: Vec<String>,
    pub language: Language,
    pub report: ReportOptions,
    /// The command of every outside bot that it can start. With any, its games cannot be repeated.
    pub programs: indexmap::IndexSet<Vec<String>>,
    /// All that it was loaded from.
    pub recipe: Recipe,
}

pub(crate) struct Case {
    /// Empty when the file has no cases.
    pub name: String,
    pub seed: u64,
    /// Games for each variant and line-up of a grid.
    pub games: u64,
    pub axes: Vec<Axis>,
    /// For each axis, whether it is answered separately.
    pub per: Vec<bool>,
    pub goal: Goal,
    pub search: Search,
    pub robustness: Vec<Robustness>,
    /// Every setting of the baseline.
    pub baseline: Value,
    pub(super) layers: Vec<Node>,
}

/// Other agents or another table size, to replay the leaders under.
pub(crate) struct Robustness {
    pub name: String,
    /// The size of the table, where it is the baseline's.
    pub players: usize,
    pub(super) layer: Node,
}

/// A variant's row in the summary, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct VariantId(pub usize);

pub(crate) struct Variant {
    pub case: usize,
    pub baseline: bool,
    pub label: String,
    /// The value at each of [`Case::paths`].
    pub values: Vec<Option<Value>>,
    pub players: usize,
    pub agents: Arc<[String]>,
    pub line_ups: u64,
    /// The value of `prefer`, or 0.
    pub preference: f64,
    /// The values of the settings that `require` names.
    pub settings: Vec<f64>,
    pub(super) programs: Vec<Vec<String>>,
    /// `None` for a baseline that the sweep lacks.
    pub(super) choices: Option<Choices>,
}

/// Variants that compete for one recommendation.
pub(crate) struct Question {
    pub case: usize,
    /// The case and circumstances in words; empty when there are none.
    pub label: String,
    pub variants: Vec<VariantId>,
    /// The variant that is the baseline in these circumstances.
    pub baseline: Option<VariantId>,
}

/// Each stage has games of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize)]
pub(crate) enum Stage {
    Search,
    /// The extra race by which `prefer` steers a grid.
    RunOff,
    Confirmation,
    Robustness,
    /// The sample that the design report watches.
    Study,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::RunOff => "run-off",
            Self::Confirmation => "confirmation",
            Self::Robustness => "robustness",
            Self::Study => "study",
        }
    }
}

/// The games of one variant, in one stage, at its own table or at one of [`Case::robustness`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub variant: VariantId,
    pub robustness: Option<usize>,
    pub stage: Stage,
}

impl Case {
    /// Every swept setting.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.axes.iter().flat_map(|axis| &axis.paths)
    }

    /// The variant's own table, then each robustness table.
    pub fn tables(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        std::iter::once(None).chain((0..self.robustness.len()).map(Some))
    }

    /// The tables that a variant is judged at.
    pub fn judged_tables(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        self.tables().take(if self.goal.worst_case { usize::MAX } else { 1 })
    }
}

impl Variant {
    /// False for a baseline that was added because the sweep lacks it.
    pub fn is_on_grid(&self) -> bool {
        self.choices.is_some()
    }

    /// The name of its value on a paired axis.
    pub fn option_name<'a>(&self, case: &'a Case, axis: usize) -> Option<&'a str> {
        case.axes[axis].option_name(self.choices.as_ref()?[axis])
    }
}

/// The layers that swept values add.
pub(super) fn swept_layers(axes: &[Axis], choices: Option<&[u64]>) -> Vec<Node> {
    axes.iter().zip(choices.unwrap_or_default()).map(|(axis, &choice)| axis.layer(choice)).collect()
}

impl Plan {
    /// The most games that a variant plays in one stage.
    pub const MAX_GAMES: u64 = super::limits::GAMES as u64;

    /// The arguments that name this very experiment on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let sets = self.recipe.overrides.iter().flat_map(Override::arguments);
        let exec = (!self.programs.is_empty()).then(|| "--allow-exec".to_owned());
        [self.recipe.named.clone()].into_iter().chain(sets).chain(exec).collect()
    }

    pub fn variant(&self, id: VariantId) -> &Variant {
        &self.variants[id.0]
    }

    pub fn case_of(&self, id: VariantId) -> &Case {
        &self.cases[self.variant(id).case]
    }

    /// The setup of a variant at one of its tables, or why that robustness table cannot apply to it.
    pub fn setup(&self, id: VariantId, robustness: Option<usize>) -> Result<Setup, InputError> {
        let case = self.case_of(id);
        let swept = swept_layers(&case.axes, self.variant(id).choices.as_deref());
        let extra = robustness.map(|index| &case.robustness[index].layer);
        let layers = Layers { game: &self.game, nodes: case.layers.iter().chain(&swept).chain(extra).collect() };
        let resolved = layers.resolve(Ranges::Checked)?;
        if let Some(extra) = extra {
            layers.validate(&resolved)?;
            ensure_applies(extra, &resolved, &case.goal)?;
            if resolved.programs().any(|program| !self.programs.contains(&program)) {
                return Err(InputError::new("with this variant, it would start a program that was not listed"));
            }
        }
        Ok(resolved.setup)
    }

    /// The series of a trial, one for each line-up.
    ///
    /// Their seeds follow from what is being asked, never from its place in the sweep.
    pub fn series(&self, trial: Trial) -> Result<Vec<Series>, InputError> {
        let (case, setup) = (self.case_of(trial.variant), Arc::new(self.setup(trial.variant, trial.robustness)?));
        let swept = case.paths().zip(&self.variant(trial.variant).values);
        let mut swept: Vec<_> = swept.filter_map(|(path, value)| Some((path.join("."), value.clone()?))).collect();
        swept.sort_by(|a, b| a.0.cmp(&b.0));
        let table = trial.robustness.map_or("", |index| &case.robustness[index].name);
        let names = [trial.stage.name(), &case.name, table].map(Value::from);
        let key = SeedKey::of(&format!("{} {} {}", case.seed, Value::list(names), Value::table(swept)));
        let series = |(index, line_up)| Series { setup: setup.clone(), line_up, key: key.child(index) };
        Ok((0..).zip(setup.line_ups()).map(series).collect())
    }
}

fn ensure_applies(layer: &Node, resolved: &Resolved, goal: &Goal) -> Result<(), InputError> {
    let changed = layer.read("agents", Node::table)?.unwrap_or_default();
    if let Some(absent) = changed.iter().find(|entry| !resolved.involves(&entry.key)) {
        return Err(InputError::new(format!("the agent `{}` is not at the table", absent.key)));
    }
    if goal.seat_targets.as_ref().is_some_and(|targets| targets.len() != resolved.setup.players) {
        return Err(InputError::new("`seat_targets` is for another number of players"));
    }
    Ok(())
}
