//! One case of the experiment, as it is stored.

use lab_engine::Value;
use lab_experiment::Method;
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
        Self {
            name: case.name.clone(),
            seed: case.seed,
            race: case.search.method != Method::Grid,
            optimised: case.search.method.optimises(),
            max_games: case.games.looks().map(|looks| looks.ceiling),
            goal: GoalInfo::new(layout, &case.goal),
            axes: AxisInfo::all(layout, index, &variants),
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
