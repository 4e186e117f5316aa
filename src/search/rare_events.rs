//! A metric that is 0 in all of one variant's games may be a rare event, which other variants' games have met.

use std::collections::{BTreeMap, HashMap};

use lab_engine::{GameInfo, Unit};
use lab_experiment::{Figure, Plan, VariantId};
use lab_run::{Evidence, Observed};
use lab_sim::Ratio;
use lab_stats::Confidence;

/// Luck alone hides an event that should have come this often in under one variant of 20,000.
const EXPECTED_TO_RULE_OUT: f64 = 10.0;

/// For each amount that a case's goal names, its events a game in the variants that had any.
pub(crate) struct EventRates(HashMap<Figure, f64>);

#[derive(Default)]
struct Totals {
    sum: f64,
    squares: f64,
    games: f64,
}

impl EventRates {
    pub fn new(plan: &Plan, case: usize, evidence: &Evidence) -> Self {
        let rate = |figure: &Figure| {
            let mut by_variant: BTreeMap<VariantId, Totals> = BTreeMap::new();
            for (trial, observed) in evidence.observed.iter().filter(|(it, _)| plan.variant(it.variant).case == case) {
                let Some(sums) = counts(figure, plan.game.info(), observed) else { continue };
                let totals = by_variant.entry(trial.variant).or_default();
                totals.sum += sums.t as f64;
                totals.squares += sums.tt as f64;
                totals.games += sums.c as f64;
            }
            let with_events = || by_variant.values().filter(|totals| totals.squares > 0.0);
            // As many equal events as would give these sums.
            let events: f64 = with_events().map(|totals| totals.sum * totals.sum / totals.squares).sum();
            (events > 0.0).then(|| (figure.clone(), events / with_events().map(|totals| totals.games).sum::<f64>()))
        };
        Self(plan.cases[case].goal.named.iter().filter_map(rate).collect())
    }

    /// Whether `games` that lack the figure's event are too few to tell that from luck.
    pub fn could_hide(&self, figure: &Figure, games: u64, confidence: Confidence) -> bool {
        self.0.get(figure).is_some_and(|rate| rate * games as f64 * confidence.games_times() < EXPECTED_TO_RULE_OUT)
    }
}

/// How many games there were, if the figure is an amount that was 0 in them all.
pub(crate) fn games_without_event(figure: &Figure, info: &GameInfo, observed: &Observed) -> Option<u64> {
    counts(figure, info, observed).filter(|sums| sums.tt == 0).map(|sums| sums.c)
}

fn counts<'a>(figure: &Figure, info: &GameInfo, observed: &'a Observed) -> Option<&'a Ratio> {
    let sums = observed.tally.metrics.get(figure.metric_place(info, observed.players())?)?;
    (figure.unit(info) == Unit::Amount && !sums.has_negative).then_some(sums)
}
