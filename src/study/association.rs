//! Which cards go with winning, among players at a like stage and standing.
//!
//! Events are sorted into strata by stage, seat, agent, team and lead. A card's effect is how much more often
//! its users won than those in the same strata who did not use it then. The game is the sampling unit.
//!
//! A card that scores goes with winning for that alone. So the same is measured again by the lead after the move,
//! which leaves what the card does beyond its points.

use lab_engine::{GameInfo, Name, Seat};
use lab_sim::TraceEvent;
use lab_stats::{Confidence, Estimate};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sample::{GameSample, STAGES, SampledGame};
use super::{Measure, MeasureEstimate};

/// The leads at one stage are cut into at most this many bands, of about equal numbers.
const BANDS: usize = 24;
/// A stratum counts only with this many events to compare with.
const FEWEST_OTHERS: f64 = 5.0;
/// A card is judged only when it could be compared in this many games.
const FEWEST_GAMES: usize = 30;
const MOST_OPTIONS: usize = 200;
/// Stages go on to twice the usual length, and all later events share the last.
const LAST_STAGE: usize = 2 * STAGES;

/// The card or the action of an event.
type OptionOf = fn(&TraceEvent) -> Option<u16>;

/// The lead before the move of an event, or after it.
type LeadOf = fn(&TraceEvent) -> f32;

/// What events have in common when they are compared.
#[derive(PartialEq, Eq, Hash)]
struct Stratum {
    stage: usize,
    band: usize,
    seat: Seat,
    agent: usize,
    /// Without these two, whatever only a stronger team can do would look strong.
    team: Option<Name>,
    team_size: usize,
}

/// Sorts a sample's events into strata.
struct Strata {
    lead: LeadOf,
    games: usize,
    /// Decisions in all those games.
    steps: usize,
    /// For each stage, the leads at which one band ends and the next begins.
    cuts: Vec<Vec<f32>>,
}

impl Strata {
    fn new(sample: &GameSample, lead: LeadOf) -> Self {
        let last_events = sample.games.iter().filter_map(|game| game.trace.events.last());
        let steps = last_events.map(|last| last.step as usize + 1).sum();
        let mut strata = Self { lead, games: sample.games.len(), steps, cuts: Vec::new() };
        let mut leads = vec![Vec::new(); LAST_STAGE + 1];
        for event in sample.games.iter().flat_map(|game| &game.trace.events) {
            leads[strata.stage(event)].push(lead(event));
        }
        strata.cuts = leads.into_iter().map(cuts).collect();
        strata
    }

    /// A stage is a share of the usual length, not of this game's, which the card may have changed.
    fn stage(&self, event: &TraceEvent) -> usize {
        (event.step as usize * STAGES * self.games / self.steps.max(1)).min(LAST_STAGE)
    }

    fn of(&self, game: &SampledGame, event: &TraceEvent) -> Stratum {
        let stage = self.stage(event);
        // A lead that is itself a cut, as level is and as common whole numbers are, has a band to itself.
        let lead = (self.lead)(event);
        let passed = self.cuts[stage].iter().map(|&cut| usize::from(lead >= cut) + usize::from(lead > cut));
        let seat = event.seat;
        let sides = &game.trace.sides;
        Stratum {
            stage,
            band: passed.sum(),
            seat,
            agent: game.seats[seat.index()],
            team: sides.team(seat),
            team_size: sides.allies(seat).len(),
        }
    }
}

/// Being level is always a cut.
fn cuts(mut leads: Vec<f32>) -> Vec<f32> {
    leads.sort_unstable_by(f32::total_cmp);
    (1..BANDS).filter_map(|band| leads.get(band * leads.len() / BANDS).copied()).chain([0.0]).collect()
}

struct StratifiedEvent {
    game: u32,
    /// Strata are numbered as they first occur.
    stratum: u32,
    option: Option<u16>,
    won: f32,
}

/// Every event of a sample, game by game.
struct StratifiedEvents {
    all: Vec<StratifiedEvent>,
    strata: usize,
}

/// The events of one stratum that used an option, and those that did not.
#[derive(Clone, Copy, Default)]
struct Comparison {
    users: f64,
    user_wins: f64,
    others: f64,
    other_wins: f64,
}

impl Comparison {
    fn counts(&self) -> bool {
        self.others >= FEWEST_OTHERS
    }

    /// The users' wins beyond what they would have had at the others' rate.
    fn extra_wins(&self) -> f64 {
        self.user_wins - self.users * self.other_wins / self.others
    }
}

impl StratifiedEvents {
    fn new(sample: &GameSample, option: OptionOf, lead: LeadOf) -> Self {
        let strata = Strata::new(sample, lead);
        let mut numbers = FxHashMap::default();
        let mut all = Vec::new();
        for (index, game) in (0..).zip(&sample.games) {
            for event in &game.trace.events {
                let next = numbers.len() as u32;
                let stratum = *numbers.entry(strata.of(game, event)).or_insert(next);
                all.push(StratifiedEvent {
                    game: index,
                    stratum,
                    option: option(event),
                    won: game.share(event.seat) as f32,
                });
            }
        }
        Self { all, strata: numbers.len() }
    }

    /// One for each stratum.
    fn comparisons(&self, option: u16) -> Vec<Comparison> {
        let mut comparisons = vec![Comparison::default(); self.strata];
        for event in &self.all {
            let sums = &mut comparisons[event.stratum as usize];
            if event.option == Some(option) {
                sums.users += 1.0;
                sums.user_wins += f64::from(event.won);
            } else {
                sums.others += 1.0;
                sums.other_wins += f64::from(event.won);
            }
        }
        comparisons
    }

    /// `None` when the option could be compared in too few games.
    fn effect(&self, measure: Measure, option: u16, confidence: Confidence) -> Option<MeasureEstimate> {
        let comparisons = self.comparisons(option);
        let counted = comparisons.iter().filter(|sums| sums.counts());
        let users: f64 = counted.clone().map(|sums| sums.users).sum();
        let effect = counted.map(Comparison::extra_wins).sum::<f64>() / users;

        // The error comes from each game's influence on the estimate, through its users and through its others.
        let mut squares = 0.0;
        let mut games_with_users = 0;
        for game in self.all.chunk_by(|a, b| a.game == b.game) {
            let mut influence = 0.0;
            let mut used = false;
            for event in game {
                let sums = &comparisons[event.stratum as usize];
                if !sums.counts() {
                    continue;
                }
                let surprise = f64::from(event.won) - sums.other_wins / sums.others;
                let uses = event.option == Some(option);
                influence += if uses { surprise - effect } else { -surprise * sums.users / sums.others };
                used |= uses;
            }
            squares += influence * influence;
            games_with_users += usize::from(used);
        }
        let enough = games_with_users >= FEWEST_GAMES;
        MeasureEstimate::new(
            measure,
            games_with_users,
            enough.then(|| Estimate::with_error(effect, squares.sqrt() / users, confidence)),
        )
    }
}

/// A game that names no cards has its actions compared instead.
pub(crate) fn estimates(sample: &GameSample, info: &GameInfo) -> Vec<MeasureEstimate> {
    if sample.cards.is_empty() {
        let actions = info.actions.iter().map(|action| &action.name).collect();
        effects(sample, Measure::ActionEffect, actions, |event| event.action)
    } else {
        effects(sample, Measure::CardEffect, sample.cards.iter().take(MOST_OPTIONS).collect(), |event| event.card)
    }
}

/// The intervals hold for all at once.
fn effects(sample: &GameSample, measure: Measure, names: Vec<&String>, option: OptionOf) -> Vec<MeasureEstimate> {
    let confidence = Confidence::SINGLE.across(names.len());
    let by_lead = |measure, lead: LeadOf| -> Vec<MeasureEstimate> {
        let events = StratifiedEvents::new(sample, option, lead);
        let options = names.par_iter().enumerate();
        options.filter_map(|(index, name)| Some(events.effect(measure, index as u16, confidence)?.of(name))).collect()
    };
    let mut estimates = by_lead(measure, |event| event.lead);
    estimates.extend(by_lead(Measure::EffectBeyondScore, |event| event.lead_after));
    estimates
}
