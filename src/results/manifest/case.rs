//! One case of the experiment, as it is stored.

use indexmap::IndexMap;

use lab_engine::Value;
use lab_experiment::{Method, Trial};
use serde::{Deserialize, Serialize};

use super::{AxisInfo, GoalInfo};
use crate::layout::{WideLayout, variant_ids};

#[derive(Serialize, Deserialize)]
pub struct CaseInfo {
    pub name: String,
    pub seed: u64,
    /// Whether its games come from a budget, as an optimiser's do too.
    pub race: bool,
    #[serde(default)]
    pub optimised: bool,
    /// With `games = "auto"`, the most games of a variant and line-up in one stage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_games: Option<u64>,
    pub goal: GoalInfo,
    pub axes: Vec<AxisInfo>,
    /// Every setting of the baseline, defaults included.
    pub baseline: Value,
    /// The settings of each agent that a sweep of `table.agents` seats.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub swept_agents: IndexMap<String, Value>,
    /// Whether its variants differ in their number of players.
    pub players_differ: bool,
    /// Version 1 did not always store enough to make a label again. Its own is then shown.
    #[serde(skip)]
    pub has_only_english_labels: bool,
}

impl CaseInfo {
    pub(crate) fn new(layout: &WideLayout<'_>, index: usize) -> Self {
        let plan = layout.plan;
        let case = &plan.cases[index];
        let variants: Vec<_> = variant_ids(plan).filter(|&id| plan.variant(id).case == index).collect();
        let axes = AxisInfo::all(layout, index, &variants);
        let swept = if axes.iter().any(AxisInfo::seats_agents) { &variants[..] } else { &[] };
        let series = swept.iter().filter_map(|&id| plan.series(Trial::searched(id)).ok()?.into_iter().next());
        let swept_agents =
            series.flat_map(|series| series.setup.agents.clone()).map(|agent| (agent.name, agent.settings.0));
        Self {
            swept_agents: swept_agents.collect(),
            name: case.name.clone(),
            seed: case.seed,
            race: case.search.method != Method::Grid,
            optimised: case.search.method.optimises(),
            max_games: case.games.looks().map(|looks| looks.ceiling),
            goal: GoalInfo::new(layout, &case.goal),
            axes,
            baseline: case.space.baseline_settings(),
            players_differ: variants.windows(2).any(|two| plan.variant(two[0]).players != plan.variant(two[1]).players),
            has_only_english_labels: false,
        }
    }

    /// The baseline's value.
    pub(crate) fn present(&self, path: &[String]) -> Option<&Value> {
        path.iter().try_fold(&self.baseline, |value, key| value.get(key))
    }
}
