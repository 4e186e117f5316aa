//! Which actions get used, and how many of each component.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use lab_engine::GameInfo;
use lab_sim::ActionUse;
use lab_stats::{Confidence, Estimate, Moments};

use super::sample::GameSample;
use super::{Measure, MeasureEstimate};

/// The share of games that the box should hold enough for.
const ENOUGH: f64 = 0.99;

pub(crate) fn estimates(sample: &GameSample, info: &GameInfo) -> Vec<MeasureEstimate> {
    let games = sample.games.len();
    let sure = Confidence::SINGLE;
    let mut estimates = Vec::new();
    let mut add = |measure, item: &str, estimate| {
        estimates.extend(MeasureEstimate::new(measure, games, estimate).map(|estimate| estimate.of(item)))
    };
    for (index, action) in info.actions.iter().enumerate() {
        let uses = || sample.games.iter().map(|game| game.trace.actions[index]);
        if action.is_implied && uses().all(|used| used.offered == 0) {
            continue;
        }
        let share = |of: fn(&ActionUse) -> bool| lab_stats::rate(uses().filter(of).count() as f64, games as f64, sure);
        add(Measure::ActionOffered, &action.name, share(|used| used.offered > 0));
        add(Measure::ActionUsed, &action.name, share(|used| used.chosen > 0));
        let decisions = Moments::of(uses().map(|used| (used.chosen.into(), used.offered.into())));
        add(Measure::ActionChosen, &action.name, lab_stats::rate_of_ratio(decisions, sure));
    }
    let mut by_component: IndexMap<&String, Vec<u32>> = IndexMap::new();
    for (component, &peak) in sample.games.iter().flat_map(|game| &game.trace.peaks) {
        by_component.entry(component).or_default().push(peak);
    }
    for (component, peaks) in by_component {
        let mut counts = BTreeMap::new();
        peaks.iter().for_each(|&peak| *counts.entry(peak).or_default() += 1);
        add(Measure::ComponentsUsual, component, lab_stats::median(&counts, sure));
        add(Measure::ComponentsEnough, component, lab_stats::quantile(&counts, ENOUGH, sure));
        add(Measure::ComponentsMost, component, peaks.iter().max().map(|&most| Estimate::exactly(most.into())));
    }
    estimates
}
